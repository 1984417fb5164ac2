// What the dataflow proves about who takes part in a collective.

#ifndef WARPLINT_ANALYSIS_CLEARANCE_H
#define WARPLINT_ANALYSIS_CLEARANCE_H

#include "Analysis/Facts.h"

namespace warplint {

enum class Clearance {
  Cleared,
  /// Safe unless a launch ends in a partly filled warp.
  ClearedForWholeWarps,
  Suspect,
};

Clearance clearCollective(const FunctionFacts &Facts, ir::ValueId Collective);

/// Whether an assertion or the launch bounds may ask for a partly filled warp.
bool asksForOddShape(const FunctionFacts &Facts);

} // namespace warplint

#endif
