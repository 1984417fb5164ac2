// Works out who takes part in each collective. Its result depends on that, and
// the observers hear of every mismatch.
//
// A lane that is missing now may yet exit, or make the same call in the other
// arm of a branch. So an absence stays open until that lane does one of these,
// rejoins the callers, or runs off the kernel's end.

#ifndef WARPLINT_EXEC_ATTENDANCE_H
#define WARPLINT_EXEC_ATTENDANCE_H

#include "Analysis/Facts.h"
#include "Exec/Observer.h"
#include "Exec/Reach.h"

namespace warplint {

/// Lanes of one warp that call with one mask.
struct WarpCall {
  ir::ValueId Site;
  unsigned Warp;
  ir::LaneMask Callers, Mask;
  InputSet MaskInputs;

  LaneSnapshot snapshot(const BlockState &State, ir::LaneMask Culprits) const;
};

class Attendance {
public:
  Attendance(const FunctionFacts &Facts, const BlockState &State,
             const ObserverList &Observers, Reach &Sites)
      : Facts(Facts), State(State), Observers(Observers), Sites(Sites) {}

  using AbsenceId = uint32_t;

  struct Attendees {
    /// Empty if the callers disagree with their mask.
    ir::LaneMask Members;
    /// Named and alive, but elsewhere.
    ir::LaneMask Missing;
    AbsenceId Absence = ir::None;
  };

  Attendees warpCall(const WarpCall &Call);
  /// Returns whether every thread that has not exited is there.
  bool barrier(ir::ValueId Site);

  void regroup();
  void exit();
  /// Every thread has exited or run off the kernel's end.
  void reachEnd();

  /// What became of the missing threads; nothing while that is open.
  std::optional<Mismatch> outcomeOf(AbsenceId Id) const {
    return Absences[Id].Outcome;
  }
  /// Threads with an open absence: their order in time is not settled.
  const ThreadSet &unsettled() const { return Unsettled; }
  size_t size() const { return Absences.size(); }
  size_t openCount() const { return StillOpen.size(); }

private:
  struct Absence {
    LaneSnapshot AtCall;
    ThreadSet Came, Missing;
    /// The lanes parted on a guess, or the call has a mismatch already.
    bool IsExcused;
    std::optional<Mismatch> Outcome;
  };

  ir::SiteKind kindOf(ir::ValueId Site) const {
    return Facts.siteOf(Site).Kind;
  }
  AbsenceId open(LaneSnapshot AtCall);
  AbsenceId meetOtherArm(const WarpCall &Call);
  template <class Visitor> void updateOpen(Visitor Visit);
  void reportSettled(const Absence &Settled);
  void reportExitsBefore(ir::ValueId Barrier);

  const FunctionFacts &Facts;
  const BlockState &State;
  const ObserverList &Observers;
  Reach &Sites;
  std::deque<Absence> Absences;
  std::vector<AbsenceId> StillOpen;
  ThreadSet Unsettled;
  /// The barriers that have been reported for threads that exited earlier, each
  /// with whether that was on a guessed path.
  llvm::DenseSet<std::pair<ir::ValueId, unsigned>> ReportedExits;
};

} // namespace warplint

#endif
