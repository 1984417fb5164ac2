// Judges who takes part in each collective.
//
// A lane that is missing now may yet exit, or make the same call in the other
// arm of a branch. So an absence stays open until that lane does one of these,
// rejoins the callers, or runs off the kernel's end.

#ifndef WARPLINT_WITNESS_ATTENDANCE_H
#define WARPLINT_WITNESS_ATTENDANCE_H

#include "Analysis/Facts.h"
#include "Witness/BlockState.h"

namespace warplint {

class Attendance {
public:
  Attendance(const Facts &Known, const BlockState &State, Observations &Seen)
      : Known(Known), State(State), Seen(Seen) {}

  /// Lanes of one warp that call with one mask.
  struct Group {
    ir::ValueId Site;
    unsigned Warp;
    uint32_t Callers, Mask;
    InputSet MaskInputs;
  };
  struct Roll {
    /// The callers that the mask names. None if the call is at fault.
    uint32_t Members;
    /// Named and alive, but elsewhere.
    uint32_t Missing = 0;
    uint32_t Absence = ir::None;
  };

  Roll warpCall(const Group &Call);
  /// Returns whether every thread that has not exited is there.
  bool barrier(ir::ValueId Site);

  /// Notes a read of lanes that take no part. A reader's tag is the result plus
  /// its lane.
  UndefinedTag undefinedRead(Fault Read, uint32_t Absence);
  void useUndefined(UndefinedTag Tag, ir::ValueId Use, unsigned Thread);

  void rejoin();
  void exit();
  void finish(bool RanToEnd);

  /// A fault at Site with the lanes as they stand.
  Fault snapshot(Fault::Rule Broken, ir::ValueId Site, const LaneSet &Callers,
                 const LaneSet &Culprits) const;
  /// Threads with an open absence: their order in time is not settled.
  const LaneSet &unsettled() const { return Unsettled; }
  bool isOverloaded() const;

private:
  struct Absence {
    Fault IfConfirmed;
    LaneSet Came, Missing;
    /// The lanes parted on a guess, or the call is at fault already.
    bool IsExcused;
    enum { Open, Confirmed, Exited, Met } Outcome = Open;
  };
  struct UndefinedRead {
    Fault Read;
    uint32_t Absence;
  };
  struct UndefinedUse {
    UndefinedTag Tag;
    ir::ValueId Use;
    bool Guessed;
  };

  uint32_t open(Fault IfConfirmed);
  bool meetSiblings(const Group &Call, uint32_t &Met);
  template <class Visitor> void updateOpen(Visitor Visit);
  void report(const Absence &Settled);
  void reportUse(const UndefinedUse &Used);
  bool findParting(Fault &Found) const;

  const Facts &Known;
  const BlockState &State;
  Observations &Seen;
  std::deque<Absence> Absences;
  std::vector<uint32_t> StillOpen;
  LaneSet Unsettled;
  std::deque<UndefinedRead> UndefinedReads;
  std::vector<UndefinedUse> Uses;
  llvm::DenseSet<uint32_t> UsedReads;
};

} // namespace warplint

#endif
