// The run of a race again, with other data in memory.

#ifndef WARPLINT_CHECKS_OTHERDATA_H
#define WARPLINT_CHECKS_OTHERDATA_H

#include "Search/Trial.h"

namespace warplint {

/// What is the same over this group is the same in the two threads.
Scope scopeOfBoth(const Fault &Race);

/// Whether some array holds a number of its own.
bool fillsArrays(const Attempt &Run);

/// The race's run with another pattern of data. If it took arrays filled with
/// numbers of their own to get there, those that neither pick the threads nor
/// give their addresses stay as they are.
Scenario withOtherData(const FunctionFacts &Facts, const Fault &Race,
                       const Attempt &From, DataPattern Data);

} // namespace warplint

#endif
