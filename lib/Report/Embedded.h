// Text files that are compiled into the program.

#ifndef WARPLINT_REPORT_EMBEDDED_H
#define WARPLINT_REPORT_EMBEDDED_H

#include "llvm/ADT/StringRef.h"

namespace warplint {

/// The text of a file that CMakeLists.txt embeds, by its last path component.
/// Empty if there is none.
llvm::StringRef embeddedText(llvm::StringRef Name);

/// The Markdown of docs/checks/<CheckName>.md. Empty for an unknown check.
llvm::StringRef checkPage(llvm::StringRef CheckName);

} // namespace warplint

#endif
