// Which wait is missing where an access meets an asynchronous one. Each
// function adds the notes, and sets the warning's cause.

#ifndef WARPLINT_CHECKS_WAITADVICE_H
#define WARPLINT_CHECKS_WAITADVICE_H

#include "Checks/Explainer.h"
#include "Monitors/RacePair.h"

namespace warplint {

/// Barrier names what would make the two threads meet.
void adviseWaitForCopy(Draft &Warning, const FindingExplainer &Explainer,
                       const RacePair &Pair, llvm::StringRef Barrier,
                       bool IsWithinRole);
void adviseWaitForProduct(Draft &Warning, const FindingExplainer &Explainer,
                          const RacePair &Pair);
/// For a read of tensor memory, and a product that starts there afterwards.
void adviseOnTensorMemory(Draft &Warning, const FindingExplainer &Explainer,
                          const Fault &Race);

} // namespace warplint

#endif
