// The tree of files that a source file belongs to.

#ifndef WARPLINT_PROJECT_REPOSITORY_H
#define WARPLINT_PROJECT_REPOSITORY_H

#include "Project/IgnoreRules.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace warplint {

/// The root of the repository that holds the canonical Folder: its git work
/// tree, else the current directory, else the highest folder nearby that looks
/// like the top of a project.
std::string findRoot(llvm::StringRef Folder);

struct Listing {
  /// Sorted.
  std::vector<std::string> Files;
  /// Folders that could not be read, each with the cause.
  std::vector<std::pair<std::string, std::string>> Failures;
};

class Repository {
public:
  explicit Repository(std::string Root) : Root(std::move(Root)) {}

  const std::string &root() const { return Root; }

  /// The files below Folder that git would not ignore, less those of
  /// submodules. Like git, it does not follow links to folders.
  Listing ownFilesIn(llvm::StringRef Folder) const;

  /// All files that git would not ignore, up to a limit. Listed on first use.
  llvm::ArrayRef<std::string> files();

  /// Those of files() with this name, in any letter case.
  llvm::ArrayRef<llvm::StringRef> filesNamed(llvm::StringRef Name);

private:
  std::string Root;
  std::optional<std::vector<std::string>> Files;
  llvm::StringMap<std::vector<llvm::StringRef>> ByLowerName;
};

} // namespace warplint

#endif
