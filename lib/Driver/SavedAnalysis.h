// A file's analysis and the prelude as bytes, to pass between processes and to
// cache.

#ifndef WARPLINT_DRIVER_SAVEDANALYSIS_H
#define WARPLINT_DRIVER_SAVEDANALYSIS_H

#include "Parse/AnalyseFile.h"

namespace warplint {

std::string saveAnalysis(const FileAnalysis &Analysis);
std::optional<FileAnalysis> loadAnalysis(llvm::StringRef Bytes);

std::string savePrelude(const PrecompiledPrelude &Prelude);
std::optional<PrecompiledPrelude> loadPrelude(llvm::StringRef Bytes);

/// Everything that decides an analysis and is known before it.
std::string cacheKeyOf(Workspace &Space, const Unit &Analysed,
                       const clang::tidy::ClangTidyOptions &Options);

/// Whether the rest, which the analysis found out for itself, still holds.
bool isUpToDate(Workspace &Space, const FileAnalysis &Analysis);

} // namespace warplint

#endif
