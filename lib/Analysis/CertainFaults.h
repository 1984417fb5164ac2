// Collectives that break their rule whenever they are reached, whatever the
// sizes, the data and the unknown code around them are. Only the first two
// threads of a block are looked at, since any block has those.

#ifndef WARPLINT_ANALYSIS_CERTAINFAULTS_H
#define WARPLINT_ANALYSIS_CERTAINFAULTS_H

#include "Analysis/Facts.h"

namespace warplint {

struct SkippingThread {
  unsigned Thread;
  /// The branch that sends it around, and whether its test holds for it.
  ir::ValueId Branch;
  bool TestHolds;
};

/// For a barrier right under a test such as `threadIdx.x == 0`.
std::optional<SkippingThread> findSkippingThread(const FunctionFacts &Facts,
                                                 ir::ValueId Barrier);

/// For a call that whole warps make: its constant mask, if that lacks lane 0.
std::optional<ir::LaneMask> findMaskWithoutCaller(const FunctionFacts &Facts,
                                                  ir::ValueId Call);

} // namespace warplint

#endif
