// Where the threads of the running block stand.

#ifndef WARPLINT_EXEC_BLOCKSTATE_H
#define WARPLINT_EXEC_BLOCKSTATE_H

#include "Exec/ThreadSet.h"
#include "IR/IR.h"

namespace warplint {

using Dim3 = std::array<uint32_t, 3>;

/// Threads going different ways at a branch.
struct Parting {
  ir::ValueId Branch;
  ThreadSet Took, Left;
  /// Its condition was opaque or undefined.
  bool IsGuess;
};

struct BlockState {
  Dim3 Index{};
  /// The block's extent, if it is only the default shape.
  std::optional<Dim3> AssumedExtent;
  unsigned Threads = 1;
  ThreadSet Present, Active, Exited;
  /// The members of Active, in order.
  std::vector<uint16_t> ActiveThreads;
  /// Threads whose path rests on a guess.
  ThreadSet Guessed;
  /// Threads that may have waited their turn, as on a lock.
  ThreadSet Arbitrated;
  /// The latest last.
  std::deque<Parting> Partings;

  unsigned warps() const { return (Threads + ir::WarpSize - 1) / ir::WarpSize; }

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
