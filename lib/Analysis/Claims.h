// Lost updates of one count, by threads that have each claimed something else.
//
// In `if (atomicCAS(&level[v], -1, d) == -1) list[(*count)++] = v`, the atomic
// keeps two threads from one vertex, and none from the count. Runs seldom show
// it: their data must lead two threads to different vertices that are both
// free.

#ifndef WARPLINT_ANALYSIS_CLAIMS_H
#define WARPLINT_ANALYSIS_CLAIMS_H

#include "Analysis/DeducedRace.h"
#include "Analysis/Signals.h"

namespace warplint {

std::vector<DeducedRace>
findCountsAfterClaims(const FunctionFacts &Facts, const SignalRoles &Roles,
                      llvm::ArrayRef<ir::ValueId> Accesses);

} // namespace warplint

#endif
