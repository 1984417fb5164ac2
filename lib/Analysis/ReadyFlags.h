// Finds, without a run, results that a flag of their own says are ready, and
// that no fence puts before it. A thread writes element `i` of an array and
// then flag `i`; another polls flag `j` and then reads element `j`. Data picks
// `j` in a sparse solver or a graph of tasks, so a run seldom pairs the two.

#ifndef WARPLINT_ANALYSIS_READYFLAGS_H
#define WARPLINT_ANALYSIS_READYFLAGS_H

#include "Analysis/LastBlock.h"

namespace warplint {

/// At most one for each write of a flag, which stands as the ticket.
std::vector<UnpublishedResult> findUnfencedFlags(const FunctionFacts &Facts,
                                                 const SignalRoles &Roles);

} // namespace warplint

#endif
