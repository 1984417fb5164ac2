// Reading and replacing whole files. An error gives only the cause: the caller
// knows what the file is for.

#ifndef WARPLINT_SUPPORT_FILES_H
#define WARPLINT_SUPPORT_FILES_H

#include "llvm/Support/Error.h"

namespace warplint {

llvm::Expected<std::string> readWholeFile(llvm::StringRef Path);

/// Whether Path is a device or a pipe.
bool isStream(llvm::StringRef Path);

/// Whether replaceFile can be expected to work, without touching Path.
llvm::Error checkWritable(llvm::StringRef Path);

/// Replaces Path atomically, keeping its permissions and following a symbolic
/// link. A stream is written to in place.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Text);

/// As replaceFile, for a file that exists, keeping its owner and its other
/// names too. Where a new file cannot have those, it is written in place.
llvm::Error rewriteFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace warplint

#endif
