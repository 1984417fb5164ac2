// Races within a warp that gathers a list in shared memory: each lane that a
// vote picks stores at its rank, and lanes then read up to the new length with
// nothing between that orders memory. Data decides which lane fills a place, so
// for some data it is not the reader, and no run has to come there.

#ifndef WARPLINT_ANALYSIS_APPENDS_H
#define WARPLINT_ANALYSIS_APPENDS_H

#include "Analysis/DeducedRace.h"
#include "Analysis/Signals.h"

namespace warplint {

/// At most one for each store.
std::vector<DeducedRace> findUnorderedAppends(const FunctionFacts &Facts,
                                              const SignalRoles &Roles);

} // namespace warplint

#endif
