// Threads that wait for each other: at named barriers, mbarriers and the
// cluster's barrier, and at any other collective once they are out of step.
//
// A thread that must wait is stopped, and the others run on. The run is one
// legal order of events, in which every copy is complete as soon as it may be.
// Whatever is not understood loses track of all barriers for the rest of the
// block: nobody waits from then on, and nothing is known to be unordered.

#ifndef WARPLINT_EXEC_PROTOCOLS_H
#define WARPLINT_EXEC_PROTOCOLS_H

#include "Exec/Collectives.h"

namespace warplint {

class Protocols {
public:
  Protocols(Interpreter &Run, Collectives &Calls, const ObserverList &Observers,
            Reach &Sites);

  /// Stops the active threads that cannot make the call yet.
  void gather(ir::ValueId Id);
  /// Whether the call is to be executed here, and not as a plain collective.
  bool handles(ir::ValueId Id) const;
  /// Sets the interpreter's result.
  void execute(ir::ValueId Id);
  void breakStall();
  void cutLoop(const Loop &Shortened);
  /// The active threads branch on an opaque value, or are steered.
  void guessBranch(bool PartsThreads);
  void loseTrack(Doubt Cause);

private:
  /// These cannot be the address of an mbarrier.
  static constexpr Key ClusterBarrier = 1, FirstNamedBarrier = 2;

  struct Barrier {
    /// For an mbarrier.
    ir::ValueId Init = ir::None;
    llvm::SmallVector<ir::ValueId, 2> Arrivals;
    /// Arrivals; for a named barrier threads, or 0 for the whole block.
    int64_t Expected = 0, Arrived = 0;
    /// The arrivals of this phase at the same barrier in other blocks.
    int64_t SentToPeers = 0;
    /// Whether other blocks may arrive at it.
    bool HasPeers = false;
    /// What later phases expect.
    int64_t NextExpected = 0;
    /// Expected, and not yet copied.
    int64_t Bytes = 0;
    /// When the phase first met a copy whose size is not known, or 0.
    uint64_t HiddenSince = 0;
    bool ExpectsBytes = false;
    unsigned Phase = 0;
    /// Of a named barrier: the warps that have arrived, each with its call.
    llvm::SmallDenseMap<unsigned, ir::ValueId, 4> Warps;
  };
  /// A warp's arrival at a named barrier, since which it has waited for
  /// nothing.
  struct LooseArrival {
    unsigned Warp, Barrier;
    ir::ValueId Site;
    /// Whether another warp has waited for it.
    bool WasAwaited = false;
  };
  struct Waiter {
    Impasse::Party::Need Lacks;
    ir::ValueId Site;
    ThreadSet Threads;
    unsigned Barrier = 0;
  };

  // Protocols.cpp
  const Value &operand(ir::ValueId Id, ir::CollectiveOperand Role) {
    return Run.operand(F[Id].Operands[Role]);
  }
  ir::SiteKind kindOf(ir::ValueId Id) const { return Facts.siteOf(Id).Kind; }
  bool holdsStep(ir::BlockId Begin, ir::BlockId End, unsigned Traits) const;
  bool isUnderstood(ir::ValueId Id);
  /// Calls Visit for each set of active threads with the same operands.
  void forEachGroup(
      ir::ValueId Id,
      llvm::function_ref<void(const ThreadSet &, unsigned First)> Visit);
  unsigned barrierNamed(Key Name);
  void hand(Handover Event);
  void wait(const Waiter &New);
  void enlist(const Waiter &New);
  /// Resumes those of each waiter's threads that Pick gives.
  ThreadSet release(llvm::function_ref<ThreadSet(const Waiter &)> Pick);
  ThreadSet waiting(llvm::function_ref<bool(const Waiter &)> Test) const;
  void actOnCopies(ir::ValueId Id);
  void mapShared(ir::ValueId Id);

  // Company.cpp
  void awaitCompany(ir::ValueId Id);
  ThreadSet missingAt(ir::ValueId Id, const ThreadSet &There);
  bool areSiblings(ir::ValueId First, ir::ValueId Second) const;
  bool hasSibling(ir::ValueId Id);
  bool joinSiblings();
  bool dismissCompany();

  // NamedBarriers.cpp
  void arriveByName(ir::ValueId Id);
  ir::ValueId earlierArrival(unsigned Number, unsigned Warp) const;
  void countWarps(unsigned Number);
  void countWarp(unsigned Number, unsigned Warp, ir::ValueId Site);
  void completeNamed(unsigned Number);
  void countClusterArrivals(ir::ValueId Id);
  void arriveInCluster(ir::ValueId Id);
  void awaitCluster(ir::ValueId Id);
  ThreadSet lateForCluster(unsigned Thread) const;
  void advanceCluster();

  // Mbarriers.cpp
  std::optional<unsigned> mbarrierOf(ir::ValueId Id, unsigned Thread);
  void actOnMbarrier(ir::ValueId Id);
  void initialise(ir::ValueId Id, unsigned Thread);
  void arrive(ir::ValueId Id, unsigned Number, const ThreadSet &Threads);
  void awaitPhase(ir::ValueId Id);
  void completePhase(unsigned Number);
  bool completeHiddenCopy();
  bool failTests();

  // Peers.cpp
  /// Returns false if the barrier is in the threads' own block.
  bool arriveAtPeer(ir::ValueId Id, const ThreadSet &Threads);
  bool completeWithPeers();

  // Impasses.cpp
  Doubt doubtAboutImpasse() const;
  Impasse::Party describe(const Waiter &Stuck);
  void report(const Impasse &Found);
  void reportDeadlock();

  Interpreter &Run;
  const FunctionFacts &Facts;
  const ir::Function &F;
  BlockState &State;
  Collectives &Calls;
  const ObserverList &Observers;
  Reach &Sites;

  std::vector<Barrier> Barriers;
  llvm::DenseMap<Key, unsigned> BarrierNumbers;
  std::vector<Waiter> Waiters;
  std::vector<LooseArrival> Loose;
  /// Stopped threads that have been let through. Of those: the ones whose test
  /// fails, and the ones whose block barrier is behind them.
  ThreadSet Admitted, Failed, Met;
  /// By test: the threads for which it has failed the last time.
  llvm::DenseMap<ir::ValueId, ThreadSet> FailedAt;
  /// The stalls since the last arrival or meeting.
  unsigned IdleStalls = 0;
  /// By thread: its arrivals at the cluster's barrier.
  std::vector<unsigned> ClusterArrivals;
  llvm::DenseMap<ir::ValueId, bool> HasSibling;
  /// By the block of a branch that was guessed: whether it decides any step.
  llvm::DenseMap<ir::BlockId, bool> GuessedSteps;
  /// Whether a guess has decided if some step on a barrier is taken.
  bool HasGuessedStep = false;
  /// Why the barriers are no longer followed.
  Doubt Lost = Doubt::None;
};

} // namespace warplint

#endif
