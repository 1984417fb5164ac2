// Small questions about paths.

#ifndef WARPLINT_DRIVER_FILENAMES_H
#define WARPLINT_DRIVER_FILENAMES_H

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

/// Relative to the current directory if it is below it.
std::string shownPath(llvm::StringRef Path);

enum class FileKind { Cuda, CudaHeader, Header, Cxx, Other };

/// Judged by the extension, in any letter case.
FileKind kindOfFile(llvm::StringRef Path);

inline bool isNamedAsCuda(llvm::StringRef Path) {
  FileKind Kind = kindOfFile(Path);
  return Kind == FileKind::Cuda || Kind == FileKind::CudaHeader;
}

inline bool isHeader(FileKind Kind) {
  return Kind == FileKind::CudaHeader || Kind == FileKind::Header;
}

} // namespace warplint

#endif
