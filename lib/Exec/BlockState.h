// Where the threads of the running block stand.

#ifndef WARPLINT_EXEC_BLOCKSTATE_H
#define WARPLINT_EXEC_BLOCKSTATE_H

#include "Exec/ThreadSet.h"
#include "IR/IR.h"
#include "llvm/ADT/MapVector.h"

namespace warplint {

using Dim3 = std::array<uint32_t, 3>;

/// Threads going different ways at a branch.
struct Parting {
  ir::ValueId Branch;
  ThreadSet Took, Left;
  /// Its condition was opaque or undefined.
  bool IsGuess;
};

/// How much of a path is a guess. Each takes in the ones before it.
enum class Guess : uint8_t {
  /// Which warps take it. The lanes of each keep together.
  Warps,
  /// Whether it is taken at all, or up to which thread.
  Extent,
  /// Which lanes take it.
  Lanes,
};

class GuessedThreads {
public:
  void add(Guess Level, const ThreadSet &Threads) {
    for (unsigned Each = 0; Each <= unsigned(Level); ++Each)
      Sets[Each] |= Threads;
  }
  void add(const GuessedThreads &Other) {
    for (unsigned Each = 0; Each < Sets.size(); ++Each)
      Sets[Each] |= Other.Sets[Each];
  }
  const ThreadSet &atLeast(Guess Level) const { return Sets[unsigned(Level)]; }

private:
  std::array<ThreadSet, unsigned(Guess::Lanes) + 1> Sets;
};

struct BlockState {
  Dim3 Index{};
  /// Nothing unless the kernel or its launch states it.
  std::optional<Dim3> ClusterExtent;
  /// The block's extent, if it is only the default shape.
  std::optional<Dim3> AssumedExtent;
  /// Whether the host code leaves the extent open, launch or not.
  bool IsExtentFree = false;
  unsigned Threads = 1;
  ThreadSet Present, Active, Exited;
  /// Threads that have run off the kernel's end, which is no exit.
  ThreadSet Returned;
  /// Some threads have stopped to wait, and not all have met again since.
  bool IsInterleaved = false;
  /// The members of Active, in order.
  std::vector<uint16_t> ActiveThreads;
  /// Threads whose path rests on a guess.
  GuessedThreads Guessed;
  /// Threads that may have waited their turn, as on a lock.
  ThreadSet Arbitrated;
  /// The marks of the conditions that have led the active threads here.
  uint8_t ControlMarks = 0;
  /// The same for each branch so far, by its block, if it had any.
  llvm::SmallMapVector<ir::BlockId, uint8_t, 4> BranchMarks;
  /// The barriers of the cluster and of the grid that it has passed.
  std::vector<ir::ValueId> WideBarriers;
  /// Whether some loop has been cut short.
  bool IsPastCut = false;
  /// The latest last.
  std::deque<Parting> Partings;

  /// The index of the block's cluster, and its rank there. A block of an
  /// unknown cluster stands alone.
  std::pair<Dim3, unsigned> placeInCluster() const {
    Dim3 Extent = ClusterExtent.value_or(Dim3{1, 1, 1}), Cluster;
    unsigned Rank = 0;
    for (unsigned Axis : {2, 1, 0}) {
      Cluster[Axis] = Index[Axis] / Extent[Axis];
      Rank = Rank * Extent[Axis] + Index[Axis] % Extent[Axis];
    }
    return {Cluster, Rank};
  }

  ThreadSet running() const { return Present - Exited - Returned; }
  unsigned warps() const { return (Threads + ir::WarpSize - 1) / ir::WarpSize; }

  /// Whether what a thread does, or what its warp does, rests on a guess.
  bool isGuessed(unsigned Thread) const {
    return Guessed.atLeast(Guess::Extent).has(Thread);
  }

  /// The lanes that exist and have not exited.
  ir::LaneMask liveLanes(unsigned Warp) const {
    return Present.warp(Warp) - Exited.warp(Warp);
  }

  /// Calls Visit(Thread) for the members of Set, in order.
  template <class Visitor>
  void forEachThread(const ThreadSet &Set, Visitor Visit) const {
    for (unsigned Warp = 0; Warp < warps(); ++Warp)
      for (unsigned Lane : Set.warp(Warp))
        Visit(Warp * ir::WarpSize + Lane);
  }

  /// The last branch at which the two threads went different ways.
  const Parting *partingOf(unsigned A, unsigned B) const {
    for (auto It = Partings.rbegin(); It != Partings.rend(); ++It)
      if ((It->Took.has(A) && It->Left.has(B)) ||
          (It->Took.has(B) && It->Left.has(A)))
        return &*It;
    return nullptr;
  }
};

} // namespace warplint

#endif
