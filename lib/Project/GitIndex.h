// The files that git tracks, read from its index without running it.

#ifndef WARPLINT_PROJECT_GITINDEX_H
#define WARPLINT_PROJECT_GITINDEX_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace warplint {

/// Sorted, and with WorkTree's path. No submodules; none if there is no index.
std::vector<std::string> trackedFilesOf(llvm::StringRef WorkTree);

} // namespace warplint

#endif
