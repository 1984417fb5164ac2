// How reports spell paths.

#ifndef WARPLINT_REPORT_PATHS_H
#define WARPLINT_REPORT_PATHS_H

#include "Report/RunReport.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace warplint {

/// The current directory, with symbolic links resolved.
std::string currentDirectory();

/// What the paths in a run's reports are relative to: the top of the Git work
/// tree that holds the current directory, or else that directory. If none of
/// the files lies there, the top of the first file's work tree.
std::string findReportRoot(const RunReport &Run);

/// Path relative to Directory if it lies beneath it, otherwise unchanged.
std::string relativeTo(llvm::StringRef Directory, llvm::StringRef Path);

/// Path, taken from Directory unless it is absolute.
std::string absoluteFrom(llvm::StringRef Directory, llvm::StringRef Path);

/// Percent-encodes all but the characters that are safe in a URI's path.
std::string percentEncode(llvm::StringRef Path);

using PathMapper = llvm::function_ref<std::string(llvm::StringRef)>;
void mapPaths(UnitReport &Unit, PathMapper Map);
void mapPaths(FileReport &File, PathMapper Map);

} // namespace warplint

#endif
