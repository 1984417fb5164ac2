// Races between a write to shared memory and the access that needs what it
// wrote, with nothing between the two that could order them:
//
//   - a variable's first writes, and a read or an atomic whose place does not
//     depend on its thread's index. That either races with them, or finds
//     memory that nobody has written;
//   - atomics that gather a result, and a read of it.
//
// Neither needs particular sizes or data, so no run has to come there.

#ifndef WARPLINT_ANALYSIS_HANDOFFS_H
#define WARPLINT_ANALYSIS_HANDOFFS_H

#include "Analysis/DeducedRace.h"
#include "Analysis/Signals.h"

namespace warplint {

/// At most one for each write.
std::vector<DeducedRace> findUnorderedHandoffs(const FunctionFacts &Facts,
                                               const SignalRoles &Roles);

} // namespace warplint

#endif
