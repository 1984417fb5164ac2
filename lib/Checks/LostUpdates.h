// Updates in global memory that the kernel's own arithmetic brings to one
// place.

#ifndef WARPLINT_CHECKS_LOSTUPDATES_H
#define WARPLINT_CHECKS_LOSTUPDATES_H

#include "Checks/Check.h"

namespace warplint {

/// Whether the update is lost for just the sizes that the kernel is written to
/// handle: in its code for a tail, at an index that it clamps, or at one that
/// it picks from so many. Other sizes may avoid the race, and that is no
/// excuse.
bool isLostByDesign(const FunctionFacts &Facts, const Fault &Update,
                    const Evidence &Given);

} // namespace warplint

#endif
