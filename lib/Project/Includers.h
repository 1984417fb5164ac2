// Finds the files through which a header can be checked.

#ifndef WARPLINT_PROJECT_INCLUDERS_H
#define WARPLINT_PROJECT_INCLUDERS_H

#include "Project/Workspace.h"

namespace warplint {

/// Whether the file is compiled as CUDA: by its name, or a kernel or launch in
/// it.
bool isCudaSource(SourceStore &Store, llvm::StringRef Path);

class Includers {
public:
  explicit Includers(Workspace &Space) : Space(Space) {}

  /// The files of its repository that include Header, directly or not, less
  /// those that are excluded. Sorted.
  std::vector<std::string> of(llvm::StringRef Header);

  /// A few CUDA sources that include Header and between them use most of what
  /// it declares, themselves or through other headers.
  std::vector<std::string> bestSourcesFor(llvm::StringRef Header);

  /// Whether a file in the same folder includes Path.
  bool isIncludedBySibling(llvm::StringRef Path);

  /// File, and all that it may include.
  const llvm::StringSet<> &closureOf(llvm::StringRef File);

private:
  /// By an included file's name in lower case, the files that name it.
  using Index = llvm::StringMap<std::vector<llvm::StringRef>>;

  void addTo(Index &Naming, llvm::StringRef Path);
  const Index &indexOf(Repository &Tree);
  bool includes(llvm::StringRef File, llvm::StringRef Header);

  Workspace &Space;
  llvm::StringMap<Index> IndexOfRoot, IndexOfSiblings;
  llvm::StringMap<llvm::StringSet<>> Closures;
};

} // namespace warplint

#endif
