// The further runs for a race that depends on lengths which the kernel loads.

#ifndef WARPLINT_CHECKS_LOADEDLENGTHS_H
#define WARPLINT_CHECKS_LOADEDLENGTHS_H

#include "Checks/Check.h"

namespace warplint {

/// Whether a block comes into another's row only because a loaded length is
/// longer than the row, as no real one is.
bool needsLongLength(const FunctionFacts &Facts, const Fault &Race,
                     const Evidence &Given);

/// Whether a loaded length takes a thread past the end of its row, whose width
/// is a free size: the race moves with the width, and shorter lengths avoid it.
bool needsLengthPastRow(const Fault &Race, const Evidence &Given);

/// Whether a loop to a loaded length runs into a part that lies at a free
/// offset, and a length that fits before that offset avoids the race.
bool needsLengthPastOffset(const FunctionFacts &Facts, const Fault &Race,
                           const Evidence &Given);

/// Whether each address has a number of its own that the whole block loads.
/// They may be offsets, which keep two parts apart.
bool haveUnrelatedLengths(const FunctionFacts &Facts, const Fault &Race);

/// Whether the only data in the two addresses is numbers that the whole block
/// loads, and the race stays whether they are small or large. Such numbers are
/// sizes, and no indices that must collide.
bool holdsForAllLengths(const FunctionFacts &Facts, const Fault &Race,
                        const Evidence &Given);

} // namespace warplint

#endif
