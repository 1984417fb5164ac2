// The #include directives that a file begins with, before all else.

#ifndef WARPLINT_SCAN_LEADINGINCLUDES_H
#define WARPLINT_SCAN_LEADINGINCLUDES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace warplint {

/// Each with its quotes or angle brackets.
std::vector<std::string> leadingIncludes(llvm::StringRef Text);

/// Text with spaces in place of the first Count of them.
std::string blankLeadingIncludes(std::string Text, size_t Count);

} // namespace warplint

#endif
