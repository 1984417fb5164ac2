// Reads .clang-tidy files.

#ifndef WARPLINT_PROJECT_TIDYSETTINGS_H
#define WARPLINT_PROJECT_TIDYSETTINGS_H

#include "Model/Checks.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Error.h"

namespace warplint {

/// The clang-tidy options for the file at the absolute Path. Every check is on
/// unless a glob that names "cuda" says otherwise; Checks has the last word.
llvm::Expected<clang::tidy::ClangTidyOptions>
tidySettingsFor(llvm::StringRef Path, llvm::StringRef Checks, Level Shown);

bool enablesAnyCheck(const clang::tidy::ClangTidyOptions &Options);

/// Fails if a glob of the list matches no check, as a misspelt one would, or if
/// the list leaves no check on.
llvm::Error validateCheckGlobs(llvm::StringRef Checks);

} // namespace warplint

#endif
