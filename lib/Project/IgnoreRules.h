// Patterns in the syntax of .gitignore.

#ifndef WARPLINT_PROJECT_IGNORERULES_H
#define WARPLINT_PROJECT_IGNORERULES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace warplint {

class IgnoreRules {
public:
  /// Adds one line of a .gitignore that stands in Folder. Later lines win.
  void add(llvm::StringRef Folder, llvm::StringRef Line);

  /// Adds the lines of File, if it exists.
  void addFile(llvm::StringRef Folder, llvm::StringRef File);

  /// Judges Path alone, as a walk that has entered its folder needs.
  bool ignores(llvm::StringRef Path, bool IsFolder) const;

  /// Judges the folders above the file too.
  bool ignoresFileOrAbove(llvm::StringRef Path) const;

private:
  struct Rule {
    std::string Folder;
    std::vector<std::string> Segments;
    bool IsNegated = false;
    bool FoldersOnly = false;
  };
  std::vector<Rule> Rules;
};

} // namespace warplint

#endif
