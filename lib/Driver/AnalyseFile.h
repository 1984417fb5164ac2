// Everything that is done for one file: its passes, and the account of them.

#ifndef WARPLINT_DRIVER_ANALYSEFILE_H
#define WARPLINT_DRIVER_ANALYSEFILE_H

#include "Driver/SourceFileSystem.h"
#include "Report/RunReport.h"

namespace clang::tidy {
struct ClangTidyOptions;
} // namespace clang::tidy

namespace warplint {

struct FileAnalysis {
  FileReport Report;
  /// What --stats tells beyond the report.
  std::vector<std::string> Details;
  /// Those of the unit's own headers that no pass included.
  std::vector<std::string> UnreachedHeaders;

  /// What the result depends on.
  PathStates Inputs;
  std::set<InferredInclude> Inferred;
};

/// To analyse text that is not on disk, substitute it in the workspace's store.
FileAnalysis analyseFile(Workspace &Space, const Unit &Analysed,
                         const clang::tidy::ClangTidyOptions &Options);

} // namespace warplint

#endif
