// Which hangs may be reported though the launch's numbers were made up.

#ifndef WARPLINT_SEARCH_CERTAINHANGS_H
#define WARPLINT_SEARCH_CERTAINHANGS_H

#include "Search/Trial.h"

namespace warplint {

/// Whether threads hang at an mbarrier that has never had all its arrivals,
/// though no made-up number says how many it needs, gets or the block has.
bool lacksFirstArrivals(const FunctionFacts &Facts, const Fault &Found,
                        const Outcome &Ran);

/// An arrival that no run has made may be what a hang lacks.
bool sawEveryArrival(const FunctionFacts &Facts, const Reach &Sites);

} // namespace warplint

#endif
