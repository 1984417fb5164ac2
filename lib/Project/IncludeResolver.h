// Finds the header that an #include means when no flag says where it is.
//
// Each name is resolved by itself. Adding the header's folder to the search
// path would let its neighbours shadow other headers.

#ifndef WARPLINT_PROJECT_INCLUDERESOLVER_H
#define WARPLINT_PROJECT_INCLUDERESOLVER_H

#include "Project/Workspace.h"

namespace warplint {

/// The repository's file for `#include "Name"` in Includer, while MainFile is
/// compiled. A library that has stand-ins is left to them, unless
/// PreferVendored is set or Includer is part of that library.
std::optional<std::string> inferInclude(Workspace &Space, llvm::StringRef Name,
                                        llvm::StringRef Includer,
                                        llvm::StringRef MainFile,
                                        bool PreferVendored);

/// The files that a unit may include, whichever way its conditionals go.
struct IncludeClosure {
  struct Member {
    std::string Path;
    /// Counted in #include directives from the main file.
    unsigned Depth = 0;
    /// Some directive on the way stands under more than an include guard.
    bool IsConditional = false;
    /// For an inferred include, the folder that a build would pass with -I.
    std::string SearchFolder;
  };
  /// The main file first.
  std::vector<Member> Members;
  bool MayHoldDeviceCode = false;
};

IncludeClosure includeClosureOf(Workspace &Space, llvm::StringRef MainFile,
                                const CompileFlags &Flags);

} // namespace warplint

#endif
