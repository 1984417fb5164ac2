// Counts in messages.

#ifndef WARPLINT_SUPPORT_PLURAL_H
#define WARPLINT_SUPPORT_PLURAL_H

#include "llvm/ADT/Twine.h"

namespace warplint {

/// "1 file", "2 files".
inline std::string counted(size_t Count, llvm::StringRef Noun) {
  return (llvm::Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace warplint

#endif
