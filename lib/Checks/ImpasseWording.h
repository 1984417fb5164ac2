// The warning for threads that cannot go on: who waits where, and for how many.

#ifndef WARPLINT_CHECKS_IMPASSEWORDING_H
#define WARPLINT_CHECKS_IMPASSEWORDING_H

#include "Checks/Explainer.h"

namespace warplint {

Draft explainImpasse(const FindingExplainer &Explainer, const Witness &Run);

} // namespace warplint

#endif
