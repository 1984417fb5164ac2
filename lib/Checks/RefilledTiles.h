// Races on a tile whose reads start at a place that loaded data picks.

#ifndef WARPLINT_CHECKS_REFILLEDTILES_H
#define WARPLINT_CHECKS_REFILLEDTILES_H

#include "Checks/Check.h"

namespace warplint {

/// Whether a loop's next round fills a tile that this round still walks over.
/// The barrier after the store shows that threads read each other's elements,
/// wherever the data lets the walk start.
bool refillsTile(const FunctionFacts &Facts, const Fault &Race,
                 const Scenario &Choices);

} // namespace warplint

#endif
