// The instructions that a verdict depends on. Most of a kernel computes data
// that no rule looks at, and the executor leaves it out, loops and all.

#ifndef WARPLINT_ANALYSIS_SLICE_H
#define WARPLINT_ANALYSIS_SLICE_H

#include "Analysis/Suspects.h"

namespace warplint {

enum class Need : uint8_t {
  /// Not run. A branch that is not run goes straight to its join.
  Skipped,
  /// Run for its effect, or to pass an undefined value on. Operands that are
  /// skipped count as opaque.
  Run,
  /// Its result is needed, and so is all that it is computed from.
  Exact,
};

struct Slice {
  /// By value.
  std::vector<Need> Needs;
  /// By block: the instructions that are not skipped.
  std::vector<std::vector<ir::ValueId>> Bodies;
  /// If not, what is only run needs no values from memory, and keeps none
  /// there.
  bool CarriesUndefined = false;
};

/// With FollowsShuffles it also holds all that the value of a suspect shuffle
/// can flow into, which shows whether an undefined one is used.
Slice sliceForSuspects(const Facts &Known, const Suspects &Wanted,
                       bool FollowsShuffles);
Slice sliceForLaunches(const Facts &Known);

} // namespace warplint

#endif
