// Where the threads of the running block stand, as the judges need to see it.

#ifndef WARPLINT_WITNESS_BLOCKSTATE_H
#define WARPLINT_WITNESS_BLOCKSTATE_H

#include "Witness/Fault.h"

namespace warplint {

/// Threads going different ways at a branch.
struct Parting {
  ir::ValueId Branch;
  LaneSet Took, Left;
  /// Its condition was opaque or undefined.
  bool IsGuess;
};

struct BlockState {
  Dim3 Index{};
  /// The block's extent, if it is only the default shape.
  std::optional<Dim3> AssumedExtent;
  unsigned Threads = 1;
  LaneSet Present, Active, Exited;
  /// The members of Active, in order.
  std::vector<uint16_t> ActiveThreads;
  /// Threads whose path rests on a guess.
  LaneSet Guessed;
  /// Threads that may have waited their turn, as on a lock.
  LaneSet Arbitrated;
  /// The latest last.
  std::deque<Parting> Partings;

  unsigned warps() const { return (Threads + ir::WarpSize - 1) / ir::WarpSize; }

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
