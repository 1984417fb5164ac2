// The checks, one file each. Some explain a witness; the others need no
// execution and read the facts alone.

#ifndef WARPLINT_CHECKS_RULES_H
#define WARPLINT_CHECKS_RULES_H

#include "Checks/Explainer.h"

namespace warplint {

Draft explainDivergentSync(const Explainer &Say, const Witness &Seen);
Draft explainInactiveSourceLane(const Explainer &Say, const Witness &Seen);
Draft explainDivergentBarrier(const Explainer &Say, const Witness &Seen);
Draft explainCheckThenSet(const Explainer &Say, const Witness &Seen);
Draft explainImplicitLockstep(const Explainer &Say, const Witness &Seen);
Draft explainShuffleWidth(const Explainer &Say, const Witness &Seen);

void findMixedPointerSelects(const Explainer &Say, std::vector<Draft> &Found);
void findActiveMaskMisuses(const Explainer &Say, std::vector<Draft> &Found);
void findConstantBadWidths(const Explainer &Say, std::vector<Draft> &Found);
void findLegacyIntrinsics(const Explainer &Say, std::vector<Draft> &Found);

} // namespace warplint

#endif
