// Races on a tile or a reduction's scratch that is filled again too soon.
//
// A store fills an array, a block barrier follows, and other threads read what
// it wrote. If the same store then runs again at the same places, with nothing
// to order it, it races with those reads. That holds whatever the sizes and the
// strides are, so no run has to know them.

#ifndef WARPLINT_ANALYSIS_REFILLS_H
#define WARPLINT_ANALYSIS_REFILLS_H

#include "Analysis/DeducedRace.h"
#include "Analysis/Signals.h"

namespace warplint {

/// At most one for each store, with the first of Reads that it races with.
std::vector<DeducedRace>
findUnorderedRefills(const FunctionFacts &Facts, const SignalRoles &Roles,
                     llvm::ArrayRef<ir::ValueId> Reads);

} // namespace warplint

#endif
