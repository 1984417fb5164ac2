// Whether a NOLINT that names another check hides a finding.

#ifndef WARPLINT_TIDY_HIDDENALIASES_H
#define WARPLINT_TIDY_HIDDENALIASES_H

#include "Model/Finding.h"
#include "clang/Basic/SourceManager.h"

namespace warplint {

bool hasHiddenAlias(const Finding &Found, clang::SourceManager &Sources);

} // namespace warplint

#endif
