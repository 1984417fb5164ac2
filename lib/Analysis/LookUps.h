// Races on one element of a row that the block writes.
//
// The threads write a row between them, and one or all of them read it at an
// index that the whole block has loaded, such as a label or a threshold's bin.
// With nothing to order the two, they race for every index in the row but the
// reader's own, though the small numbers that runs load seldom show it.
// The same goes for a scatter into a row that they still fill with one value.

#ifndef WARPLINT_ANALYSIS_LOOKUPS_H
#define WARPLINT_ANALYSIS_LOOKUPS_H

#include "Analysis/DeducedRace.h"
#include "Analysis/Signals.h"

namespace warplint {

/// Among these accesses: at most one for each read or scatter.
std::vector<DeducedRace>
findUnorderedLookUps(const FunctionFacts &Facts, const SignalRoles &Roles,
                     llvm::ArrayRef<ir::ValueId> Accesses);

} // namespace warplint

#endif
