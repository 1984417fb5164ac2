// Where a fault that no run has shown may still be reported.

#ifndef WARPLINT_CHECKS_INREACH_H
#define WARPLINT_CHECKS_INREACH_H

#include "Analysis/Facts.h"

namespace warplint {

/// By block. Data may lead anywhere. Any other way must have been taken, if a
/// run has come to its branch.
std::vector<bool> blocksInReach(const FunctionFacts &Facts,
                                llvm::ArrayRef<uint8_t> Coverage);

} // namespace warplint

#endif
