// The accesses to shared or global memory that the dataflow cannot clear of
// races.

#ifndef WARPLINT_ANALYSIS_HAZARDS_H
#define WARPLINT_ANALYSIS_HAZARDS_H

#include "Analysis/Facts.h"

namespace warplint {

/// Whether the instruction certainly writes, or reads, memory of the spaces.
bool writesSpace(const FunctionFacts &Facts, ir::ValueId Id, unsigned Spaces);
bool readsSpace(const FunctionFacts &Facts, ir::ValueId Id, unsigned Spaces);

/// In program order: every write to shared memory, and the reads with no block
/// barrier between them and a write of their variable. Atomics count only near
/// a plain access. All accesses count to a variable that is copied
/// asynchronously, or shared with a cluster.
std::vector<ir::ValueId> findSharedHazards(const FunctionFacts &Facts);

struct GlobalHazards {
  /// In program order: the accesses to what the kernel writes.
  std::vector<ir::ValueId> Accesses;
  /// Those of them to arrays of which each thread touches only the elements of
  /// its own number in the grid. They are safe if the launch has one dimension.
  llvm::DenseSet<ir::ValueId> OfOwnElements;
};
GlobalHazards findGlobalHazards(const FunctionFacts &Facts);

} // namespace warplint

#endif
