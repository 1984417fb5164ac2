// Over which group of threads each value is the same, and which group runs each
// block together.
//
// A forward dataflow to a fixed point. A value is no more uniform than its
// operands. A branch lowers everything in its region to its own scope, and the
// phis at its join too; that covers values read after a loop that lanes leave
// at different times. It may call a uniform value divergent, never the reverse.

#ifndef WARPLINT_ANALYSIS_UNIFORMITY_H
#define WARPLINT_ANALYSIS_UNIFORMITY_H

#include "Analysis/ControlFlow.h"
#include "Analysis/PointerOrigins.h"

namespace warplint {

/// Each is a subgroup of the one before, so scopes compare.
enum class Scope : uint8_t { Grid, Block, Warp, Lane };

struct Uniformity {
  std::vector<Scope> OfValue, OfBlock;
  /// The group that leaves the kernel together at an early `return`.
  Scope OfExits = Scope::Grid;
};

enum class Memories {
  MayChange,
  /// Threads that read one address get one value, as they do where nothing
  /// races, and a block passes its barriers together. No site may be cleared on
  /// that.
  AreSettled,
};

Uniformity findUniformity(const ir::Module &M, const ir::Function &F,
                          const ControlFlow &Flow,
                          const std::vector<Origin> &Origins,
                          Memories Assumed = Memories::MayChange);

/// Whether arithmetic alone leads from the thread's index to the value.
bool countsThreads(const ir::Function &F, ir::ValueId Id);
/// As `threadIdx.x / 32` and `blockDim.x >> 5` do.
bool countsWarps(const ir::Function &F, const ir::Instr &I);

} // namespace warplint

#endif
