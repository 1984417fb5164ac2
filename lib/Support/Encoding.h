// Turns the bytes of a file into text, and back. Nothing else decodes.

#ifndef WARPLINT_SUPPORT_ENCODING_H
#define WARPLINT_SUPPORT_ENCODING_H

#include "llvm/Support/Error.h"
#include <string>

namespace warplint {

enum class Encoding {
  /// UTF-8, or anything else that keeps ASCII as it is.
  Bytes,
  Utf16Little,
  Utf16Big,
};

struct DecodedText {
  /// What Clang is given, and what the offsets in a report refer to.
  std::string Text;
  Encoding SavedAs = Encoding::Bytes;
};

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

/// Fails for a binary file and for one past the size limit.
llvm::Expected<DecodedText> decodeSource(llvm::StringRef Bytes);
llvm::Expected<DecodedText> readSource(llvm::StringRef Path);

/// The inverse of decodeSource.
std::string encodeSource(const DecodedText &Source);

/// The text of a settings file, a baseline or a report, with no byte order
/// mark. It may be of any size, and may come from a pipe.
llvm::Expected<std::string> readDocument(llvm::StringRef Path);

} // namespace warplint

#endif
