// Tells sources from headers, and CUDA from C++, by a file's name.

#ifndef WARPLINT_PROJECT_FILEKIND_H
#define WARPLINT_PROJECT_FILEKIND_H

#include "llvm/ADT/StringRef.h"

namespace warplint {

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
