// Small questions about paths.

#ifndef WARPLINT_SUPPORT_PATHS_H
#define WARPLINT_SUPPORT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace warplint {

/// Absolute and free of symbolic links, as far as the path exists.
std::string canonicalPath(const llvm::Twine &Path);

/// Name itself if it is absolute, else Name in Folder.
std::string joinPath(llvm::StringRef Folder, const llvm::Twine &Name);

/// Whether Path is Folder or stands below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The current directory, with symbolic links resolved.
std::string currentDirectory();

/// Path relative to Directory if it lies beneath it, otherwise unchanged.
std::string relativeTo(llvm::StringRef Directory, llvm::StringRef Path);

/// Path, taken from Directory unless it is absolute.
std::string absoluteFrom(llvm::StringRef Directory, llvm::StringRef Path);

/// Percent-encodes all but the characters that are safe in a URI's path.
std::string percentEncode(llvm::StringRef Path);

/// Relative to the current directory if it is below it.
std::string shownPath(llvm::StringRef Path);

} // namespace warplint

#endif
