// Recognises a list in shared memory that threads fill with the elements which
// pass a test. Its addresses depend on data, but need no indices to collide.

#ifndef WARPLINT_CHECKS_COMPACTION_H
#define WARPLINT_CHECKS_COMPACTION_H

#include "Checks/Check.h"

namespace warplint {

/// Whether one side of the race appends to such a list, and the other goes
/// through it up to its length.
bool readsCompactedList(const FunctionFacts &Facts, const Fault &Race);

} // namespace warplint

#endif
