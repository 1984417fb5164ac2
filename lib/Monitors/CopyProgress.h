// What each thread of a block has done about its asynchronous copies: the
// groups that it has closed and waited for, and the mbarriers that it has told
// of them. A copy is known by its thread, its queue and its time.

#ifndef WARPLINT_MONITORS_COPYPROGRESS_H
#define WARPLINT_MONITORS_COPYPROGRESS_H

#include "Monitors/SignalChain.h"

namespace warplint {

/// How far a copy has come.
struct CopyStatus {
  enum Stage : uint8_t {
    /// It is in no group, and no mbarrier knows of it.
    Uncommitted,
    /// Its thread has not waited since Instr closed its group.
    Committed,
    /// The wait at Instr has left its group in flight.
    LeftInFlight,
    /// Its own thread has waited for it at Instr.
    Awaited,
    /// Instr has left it to an mbarrier.
    OnBarrier,
  };
  Stage Reached = Uncommitted;
  ir::ValueId Instr = ir::None;
  /// Of Instr.
  Timestamp Time = 0;
  /// The groups that the wait leaves in flight, and those that were closed
  /// between the copy's and the wait.
  unsigned Allowed = 0, Newer = 0;
};

class CopyProgress {
public:
  void clear() { OfThread.clear(); }
  /// Takes a Commit, an Await, an AwaitOldest or an Attach.
  void step(const BlockState &State, const Handover &Event, Timestamp Now);

  CopyStatus statusOf(unsigned Thread, ir::CopyQueue Queue,
                      Timestamp Issued) const;
  /// Whether the test holds for a barrier whose phase awaits the copy. It is
  /// given a time at which that phase was open.
  bool anyPhase(unsigned Thread, ir::CopyQueue Queue, Timestamp Issued,
                llvm::function_ref<bool(unsigned, Timestamp)> Test) const;

private:
  struct Event {
    Timestamp Time = 0;
    ir::ValueId Instr = ir::None;
    /// The barrier, or the groups that a wait allows.
    unsigned Number = 0;
  };
  struct History {
    /// By group: where it was closed, and for the first few, awaited.
    std::vector<Event> Commits, Waits;
    std::vector<Event> Attachments;
    Event LastWait;
    /// The groups that there were at the last wait.
    size_t GroupsThen = 0;
  };

  static llvm::ArrayRef<Event> after(llvm::ArrayRef<Event> Events,
                                     Timestamp Time);

  std::vector<std::array<History, ir::NumCopyQueues>> OfThread;
};

} // namespace warplint

#endif
