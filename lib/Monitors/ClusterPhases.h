// What the barriers of a cluster order between its blocks.
//
// An access comes before the next arrival of its block, and after the last
// wait. So it precedes one of another block that has waited more often than it
// has arrived. `cluster.sync()` is both at once.

#ifndef WARPLINT_MONITORS_CLUSTERPHASES_H
#define WARPLINT_MONITORS_CLUSTERPHASES_H

#include "Exec/Observer.h"
#include "Monitors/SignalChain.h"
#include "llvm/ADT/SmallSet.h"

namespace warplint {

struct ClusterPhase {
  uint16_t Arrivals = 0, Waits = 0;

  bool precedes(ClusterPhase Other) const { return Arrivals < Other.Waits; }
  bool operator==(ClusterPhase Other) const {
    return Arrivals == Other.Arrivals && Waits == Other.Waits;
  }
};

class ClusterPhases {
public:
  void beginLaunch() { *this = {}; }
  void beginBlock();
  /// Blocks are known by the order in which they have run.
  void place(const BlockState &State, uint32_t Block);
  /// The threads arrive, wait, or do both.
  void advance(const BlockState &State, const ThreadSet &Threads,
               ClusterPhase Steps);
  /// It orders only what a fence has released, which is not followed into other
  /// blocks.
  void relaxLatestArrival(unsigned Thread) {
    Relaxed.insert(OfThread[Thread].Arrivals - 1);
  }

  /// Blocks run in turn, so either may be the earlier one.
  Ordering relate(ClusterPhase A, ClusterPhase B) const;
  /// Of all the running block's threads. Nothing while they differ.
  std::optional<ClusterPhase> common() const { return Common; }
  /// True if a cluster's extent is not known.
  bool mayShareCluster(uint32_t First, uint32_t Second) const;

private:
  /// Empty until the block has used the barrier.
  std::vector<ClusterPhase> OfThread;
  std::optional<ClusterPhase> Common;
  /// Each by the number of arrivals before it.
  llvm::SmallSet<uint16_t, 2> Relaxed;
  llvm::SmallDenseMap<uint32_t, Dim3, 4> ClusterOf;
};

} // namespace warplint

#endif
