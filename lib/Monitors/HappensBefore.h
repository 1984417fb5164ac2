// Which accesses of a launch's threads come before which.
//
// Time counts watched accesses and synchronisations, and blocks run in turn.
// Most questions are answered by the time of the last block barrier, or by a
// warp's vector clocks. Flags and locks are rare, and clocks for them would be
// as wide as the launch. So they are only logged, and the log is followed from
// the earlier access when two accesses are not ordered otherwise. An
// asynchronous copy takes place at any time until somebody has waited for it.

#ifndef WARPLINT_MONITORS_HAPPENSBEFORE_H
#define WARPLINT_MONITORS_HAPPENSBEFORE_H

#include "Analysis/Signals.h"
#include "Monitors/BarrierViews.h"
#include "Monitors/ClusterPhases.h"
#include "Monitors/CopyProgress.h"

namespace warplint {

/// When an access took place.
struct Moment {
  Timestamp Time = 0;
  /// Counts the blocks that have run.
  uint32_t Block = 0;
  /// The grid barriers that the block had passed.
  uint16_t GridPhase = 0;
  ClusterPhase InCluster;
  /// The block had made a choice that, in truth, other blocks may decide.
  bool MayFollowOtherBlocks = false;

  bool hasPhasesOf(const Moment &Other) const {
    return GridPhase == Other.GridPhase && InCluster == Other.InCluster;
  }
};

/// It must hear of each event before the observers that ask it.
class HappensBefore final : public Observer {
public:
  HappensBefore(const ir::Function &F, const SignalRoles &Roles)
      : F(F), Roles(Roles) {}

  /// Whether the run watches every access that has a role.
  bool FollowsSignals = false;

  /// Of the latest access.
  Moment now() const { return Now; }

  /// Whether the access comes before all that the running block does from now.
  bool isBeforeBlockBarrier(Moment Then) const {
    return Then.Block == Now.Block && Then.Time < LastBarrier;
  }
  /// Whether an earlier access comes before what a thread of the running block
  /// does now.
  Ordering relate(Moment Then, unsigned Earlier, unsigned Later) const;
  /// The same for the end of an asynchronous copy that began Then.
  Ordering relateCopy(Moment Then, unsigned Issuer, ir::CopyQueue Queue,
                      unsigned Later) const;
  CopyStatus statusOfCopy(Moment Then, unsigned Issuer,
                          ir::CopyQueue Queue) const {
    return Copies.statusOf(Issuer, Queue, Then.Time);
  }
  /// Whether a proxy fence may have followed a write of the running block.
  bool isFenced(Moment Then, unsigned Writer) const {
    return Then.Block != Now.Block ||
           Then.Time < std::max(LastUnknown, CopiesLostAt) ||
           (Writer < Fenced.size() && Then.Time < Fenced[Writer]);
  }
  /// Whether a collective of two lanes of the running block lies between Then
  /// and now, even one that orders no memory.
  bool haveMet(Moment Then, unsigned Earlier, unsigned Later) const {
    return isInWarp(Then, Earlier, Later) &&
           Meetings[Later / ir::WarpSize].isBefore(Earlier, Then.Time, Later);
  }
  bool isInWarp(Moment Then, unsigned Earlier, unsigned Later) const {
    return Then.Block == Now.Block &&
           Earlier / ir::WarpSize == Later / ir::WarpSize;
  }

  /// Whether some wait of this launch has read the word.
  bool isAwaited(Memory::Place At) const {
    return Awaited.contains(nameOfWord(At));
  }

  /// The launch's log, up to a time or from it on, without the latest access.
  llvm::ArrayRef<SyncRecord> logBefore(Timestamp Time) const;
  llvm::ArrayRef<SyncRecord> logFrom(Timestamp Time) const {
    return logBefore(Now.Time).drop_front(
        logBefore(std::min(Time, Now.Time)).size());
  }

private:
  class WarpClocks {
  public:
    void synchronise(ir::LaneMask Lanes, ir::LaneMask Live, Timestamp Now);
    bool isBefore(unsigned Earlier, Timestamp Time, unsigned Later) const {
      return Time < WholeWarp ||
             (!Clocks.empty() &&
              Time < Clocks[Later % ir::WarpSize][Earlier % ir::WarpSize]);
    }
    /// Raises each lane's entry to what the given lanes know of it.
    void collect(ir::LaneMask Lanes,
                 llvm::MutableArrayRef<Timestamp> Into) const;

  private:
    /// When all live lanes last met. Most warps need no more than this.
    Timestamp WholeWarp = 0;
    std::vector<std::array<Timestamp, ir::WarpSize>> Clocks;
  };

  void onLaunchBegin() override;
  void onBlockBegin() override;
  void onAccess(const BlockState &State, const Access &Event) override;
  void onSynchronisation(const BlockState &State,
                         const Synchronisation &Event) override;
  void onHandover(const BlockState &State, const Handover &Event) override;
  void collect(const BlockState &State, const ThreadSet &Threads,
               BarrierViews::View &Into) const;
  void advanceInCluster(const BlockState &State, const ThreadSet &Threads,
                        ClusterPhase Steps);
  void followOtherBlocks();
  Ordering relateByBarriers(Moment Then, unsigned Earlier,
                            unsigned Later) const;
  void noteFence(const BlockState &State);
  void releaseFenced(const BlockState &State, const Handover &Event);
  Key nameOfWord(Memory::Place At) const;
  void logAccess(SyncRecord::Action Does, const Access &Event);
  void noteUnknown(const BlockState &State);
  bool mayBeOrdered(Moment Then, unsigned Earlier, unsigned Later) const;

  const ir::Function &F;
  const SignalRoles &Roles;
  // Time never starts again, so what earlier blocks left in the clocks orders
  // nothing of this one's.
  Moment Now{1};
  Timestamp LastBarrier = 0, LastUnknown = 0, LastUnknownInWarp = 0,
            LastWait = 0;
  /// When the running block last went by a flag or a counter in free memory.
  Timestamp LastGuessedWait = 0, LastGuessedPoll = 0;
  std::array<WarpClocks, MaxWarps> Barriers, Meetings;
  BarrierViews Views;
  CopyProgress Copies;
  ClusterPhases Clusters;
  Timestamp CopiesLostAt = 0;
  /// A copy that began before this may be awaited by another block, and the
  /// cluster's barrier then passes that on.
  Timestamp LastToldPeers = 0;
  /// All that any thread knew at a proxy fence.
  BarrierViews::View Fenced;
  /// By barrier: the threads that have waited for it, and have yet to fence.
  llvm::SmallDenseMap<unsigned, ThreadSet, 2> RelaxedWaits;
  /// By thread; empty until there is one.
  std::vector<Timestamp> OwnLastUnknown, LastFence;
  std::vector<SyncRecord> Log;
  llvm::DenseSet<Key> Awaited;
  /// By the access's time and thread, each with the time that it has come to.
  mutable llvm::DenseMap<std::pair<Timestamp, unsigned>,
                         std::pair<std::unique_ptr<SignalChain>, Timestamp>>
      Chains;
  /// The entries of the log that they have followed in this launch.
  mutable size_t Followed = 0;
};

} // namespace warplint

#endif
