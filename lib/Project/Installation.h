// Finds the files that are installed with warplint.

#ifndef WARPLINT_PROJECT_INSTALLATION_H
#define WARPLINT_PROJECT_INSTALLATION_H

#include "Project/SourceStore.h"
#include <optional>

namespace warplint {

class Installation {
public:
  /// Looks beside the running program, in ../share/warplint.
  static llvm::Expected<Installation> find();

  /// Where Clang's own headers stand, under "include".
  const std::string &clangResources() const { return ClangResources; }

  /// A file or folder of the stand-in headers, such as "cuda".
  std::string standIn(const llvm::Twine &Name) const;

  /// The stand-in that answers #include <Name>, if there is one.
  std::optional<std::string> standInFor(llvm::StringRef Name,
                                        SourceStore &Store) const;

  /// The exact names in the table of aliases.
  std::vector<std::string> aliasNames() const;
  /// Changes when an alias may lead elsewhere.
  uint64_t aliasesHash() const { return AliasesHash; }

  bool isStandardLibrary(llvm::StringRef StandIn) const;

  /// Changes with each build of the program and with the table of aliases.
  const std::string &identity() const { return Identity; }

private:
  Installation() = default;

  std::string StandIns, ClangResources, Identity;
  uint64_t AliasesHash = 0;
  /// From a header's name, or a prefix and "*", to its stand-in.
  llvm::StringMap<std::string> Aliases;
};

} // namespace warplint

#endif
