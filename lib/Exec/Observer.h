// What the executor tells of a launch as it runs. Each event is sent once for
// an instruction, with all the threads that it concerns. An event says what
// happened; whether that is a fault is for the observer to say.

#ifndef WARPLINT_EXEC_OBSERVER_H
#define WARPLINT_EXEC_OBSERVER_H

#include "Exec/LaneSnapshot.h"
#include "Exec/Memory.h"

namespace warplint {

struct ThreadPlace {
  unsigned Thread;
  Memory::Place At;
};

/// A thread's value, with a number of the observer's choice.
struct FollowedRead {
  unsigned Thread, Label;
};

/// A watched read or write. A copy is both, one after the other.
struct Access {
  ir::ValueId Instr;
  bool IsWrite;
  unsigned Bytes;
  const Value &Address;
  /// In the order of the threads. It leaves out those whose place or order in
  /// time is not certain, and those on a path whose lanes are a guess.
  llvm::ArrayRef<ThreadPlace> Places;
  /// Whether it leaves out any for an opaque address or condition.
  bool IsPartlyUnknown;
  /// A store to one place in shared memory, by whichever threads a guess has
  /// picked. Places has one of them.
  bool IsByAnyThread;
  /// What a store writes, or a load or an atomic has read. Its bits hold only
  /// if the instruction is needed exactly.
  const Value &Data;
  /// Counted from 0, for each loop around it, the outermost first.
  llvm::ArrayRef<uint16_t> Rounds;
  /// An observer adds the values that it wants to hear the use of, if the
  /// slice follows this instruction.
  std::vector<FollowedRead> &Follow;
};

struct WarpLanes {
  unsigned Warp;
  ir::LaneMask Lanes;
};

/// Threads that wait for each other.
struct Synchronisation {
  enum Effect {
    /// The lanes meet, as at a shuffle or a vote, which orders no memory.
    Meeting,
    /// Memory is ordered within each group.
    WarpBarrier,
    /// Memory is ordered across the block too.
    BlockBarrier,
    /// And across the blocks of its cluster.
    ClusterBarrier,
    /// And across all blocks.
    GridBarrier,
    /// A memory fence, at which nobody waits.
    Fence,
    /// Something that is not understood, which may be any barrier or none.
    Unknown,
  };
  Effect Does;
  llvm::ArrayRef<WarpLanes> Groups;
  /// None if it is no instruction of the program.
  ir::ValueId Instr = ir::None;
};

/// A step of a protocol, as far as it bears on the order of accesses.
struct Handover {
  enum Step {
    /// The threads arrive at the barrier, with all that they know.
    Release,
    /// Its phase is complete.
    Complete,
    /// The threads have waited for its latest complete phase.
    Acquire,
    /// It has forgotten all that was released to it.
    Reset,
    /// Its phase awaits the threads' earlier copies of the queue.
    Attach,
    Commit,
    /// The threads' groups are complete, but for the latest Count.
    Await,
    AwaitOldest,
    ProxyFence,
    /// The threads have waited for other blocks, which have not been run.
    AwaitBlocks,
    /// The two halves of the cluster's barrier, as they bear on other blocks.
    ArriveInCluster,
    AwaitCluster,
    /// What has become of the copies in flight is not known.
    LoseCopies,
  };
  Step Does;
  ThreadSet Threads;
  ir::ValueId Instr = ir::None;
  /// Counted from 0 in each block.
  unsigned Barrier = 0;
  ir::CopyQueue Queue = ir::CopyQueue::Plain;
  unsigned Count = 0;
  /// A release covers only what came before a fence, and an acquisition only
  /// what comes after one.
  bool IsRelaxed = false;
  /// An Attach whose mbarrier another block may wait for.
  bool MayReachPeers = false;
};

/// Threads that wait for each other for ever, or that misuse a named barrier.
struct Impasse {
  struct Party {
    enum Need {
      /// The rest of the block or the warp, at the same call.
      Company,
      /// The other lanes of their warps, at a named barrier.
      Lanes,
      /// More threads, at a named barrier or the cluster's.
      Threads,
      /// More arrivals, or bytes, at an mbarrier.
      Phase,
      /// Nothing: they come to a named barrier again, before it is complete.
      Turn,
    };
    Need Lacks;
    ir::ValueId Site;
    ThreadSet Who;
    /// Those that are needed and are not there, if that is known.
    ThreadSet Missing;
    unsigned Expected = 0, Arrived = 0;
    int64_t Bytes = 0;
    /// The mbarrier's initialisation, or the earlier arrival.
    ir::ValueId Origin = ir::None;
    /// The mbarrier has yet to complete a phase.
    bool IsInFirstPhase = false;
    /// The calls that have arrived at it.
    llvm::SmallVector<ir::ValueId, 2> Arrivals;
  };
  /// The likeliest cause comes first.
  std::vector<Party> Parties;
  /// Threads that have left the kernel.
  ThreadSet Gone;
};

/// How the threads at a collective differ from those that it waits for.
enum class Mismatch {
  /// The culprits make the call, and their mask leaves them out.
  CallersUnnamed,
  /// The mask names the culprits, which make the call with another mask.
  MasksDiffer,
  /// The culprits go around the call.
  WentAround,
  /// The culprits make the same call in another arm of a branch.
  MetInOtherArm,
  /// The culprits do not come, and exit afterwards.
  ExitedLater,
  /// The culprits have exited, or do not exist.
  AlreadyGone,
  /// The culprits are warps of the callers' warpgroup, and never make the call.
  WarpsAbsent,
};

/// A value that was read from a lane that took no part has had an effect.
struct UndefinedUse {
  /// At the read. The culprits are the lanes that were read.
  LaneSnapshot Lanes;
  unsigned Reader, Source;
  /// Otherwise the source has exited, is outside the mask or does not exist.
  bool SourceWentAround;
  ir::ValueId User;
};

/// A value from Access::Follow has had an effect.
struct FollowedUse {
  unsigned Label;
  ir::ValueId User;
  /// Whether the path to the user is a guess.
  bool IsGuessed;
};

class Observer {
public:
  virtual ~Observer() = default;

  virtual void onLaunchBegin() {}
  /// Not sent if the launch proves invalid.
  virtual void onLaunchEnd() {}
  virtual void onBlockBegin() {}
  /// Sent only if every thread has left the kernel.
  virtual void onBlockEnd(const BlockState &) {}

  virtual void onAccess(const BlockState &, const Access &) {}
  /// A watched call that was not lowered, made by the active threads.
  virtual void onUnknownCall(const BlockState &, ir::ValueId) {}
  /// Sent only if some instruction is watched.
  virtual void onSynchronisation(const BlockState &, const Synchronisation &) {}
  virtual void onHandover(const BlockState &, const Handover &) {}

  /// Sent only if no guess has decided a step of the protocol.
  virtual void onImpasse(const BlockState &, const Impasse &) {}
  /// Sent once it is known what became of the culprits.
  virtual void onMismatch(Mismatch, const LaneSnapshot &) {}
  /// A collective cannot be computed, because an operand has a value for which
  /// it is not defined. The culprits are the callers.
  virtual void onInvalidOperand(const LaneSnapshot &, ir::CollectiveOperand,
                                Cell) {}
  /// Sent at the end of the block, for the first use of each read.
  virtual void onUndefinedUse(const UndefinedUse &) {}
  virtual void onFollowedUse(const FollowedUse &) {}
};

/// Observers that hear of each event in their order.
class ObserverList {
public:
  void add(Observer &New) { Members.push_back(&New); }

  template <class Event, class... Arguments>
  void notify(Event Handler, const Arguments &...Given) const {
    for (Observer *Each : Members)
      (Each->*Handler)(Given...);
  }

private:
  std::vector<Observer *> Members;
};

} // namespace warplint

#endif
