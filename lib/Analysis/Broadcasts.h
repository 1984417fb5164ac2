// Races on a word of shared memory that the whole block reads: a count, a flag,
// a field of a decoder's state. If nothing that could order them stands on any
// path between such a read and a write, the two race whenever the write is
// reached, whatever the data.

#ifndef WARPLINT_ANALYSIS_BROADCASTS_H
#define WARPLINT_ANALYSIS_BROADCASTS_H

#include "Analysis/DeducedRace.h"
#include "Analysis/Signals.h"

namespace warplint {

/// For these writes: at most one for each read, and only if threads beside the
/// block's first few use what they read.
std::vector<DeducedRace>
findUnorderedBroadcasts(const FunctionFacts &Facts, const SignalRoles &Roles,
                        llvm::ArrayRef<ir::ValueId> Writes);

} // namespace warplint

#endif
