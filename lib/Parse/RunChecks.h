// Runs the clang-tidy checks on a parsed unit, as clang-tidy itself would.

#ifndef WARPLINT_PARSE_RUNCHECKS_H
#define WARPLINT_PARSE_RUNCHECKS_H

#include "Model/Finding.h"

namespace clang {
class ASTContext;
namespace tidy {
struct ClangTidyOptions;
} // namespace tidy
} // namespace clang

namespace warplint {

/// The unit's report, less the findings that NOLINT or a filter suppresses.
UnitReport runChecks(clang::ASTContext &Context,
                     const clang::tidy::ClangTidyOptions &Options);

} // namespace warplint

#endif
