// warplint's checks as clang-tidy checks.

#ifndef WARPLINT_TIDY_TIDYCHECKS_H
#define WARPLINT_TIDY_TIDYCHECKS_H

#include "Model/Finding.h"
#include <functional>

namespace clang::tidy {
class ClangTidyCheckFactories;
} // namespace clang::tidy

namespace warplint {

/// Sees each unit's whole report, before NOLINT and header filters apply.
using ReportObserver = std::function<void(const UnitReport &)>;

/// Adds a factory for each check. Each takes the boolean option "Strict".
void registerTidyChecks(clang::tidy::ClangTidyCheckFactories &Factories,
                        ReportObserver Observer = nullptr);

} // namespace warplint

#endif
