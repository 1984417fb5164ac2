// Reads each file once, so that a run sees one version of it.

#ifndef WARPLINT_PROJECT_SOURCESTORE_H
#define WARPLINT_PROJECT_SOURCESTORE_H

#include "Scan/Outline.h"
#include "Support/Encoding.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>
#include <optional>

namespace warplint {

class SourceFile {
public:
  explicit SourceFile(llvm::Expected<DecodedText> Read);

  /// Why it cannot be read. Empty if it can.
  const std::string &problem() const { return Problem; }
  bool isReadable() const { return Problem.empty(); }
  /// Empty if it cannot be read.
  const std::string &text() const { return Text; }
  /// The text with the brackets of each launch joined, to be scanned or parsed.
  const std::string &code() const { return Joined ? *Joined : Text; }
  /// Of the text. Zero if it cannot be read.
  uint64_t hash() const { return Hash; }

  const Outline &outline();
  const Vocabulary &vocabulary();

private:
  std::string Problem, Text;
  std::optional<std::string> Joined;
  uint64_t Hash = 0;
  std::optional<Outline> KnownOutline;
  std::optional<Vocabulary> KnownVocabulary;
};

/// By path, what SourceStore::stateOf gave.
using PathStates = std::map<std::string, uint64_t>;

class SourceStore {
public:
  /// Lives as long as the store.
  SourceFile &get(llvm::StringRef Path);

  /// Whether the file has Word in it. One that does not is not kept in memory.
  bool contains(llvm::StringRef Path, llvm::StringRef Word);

  /// Gives the file at the canonical Path other contents than it has on disk.
  /// Call it before the file is read.
  void substitute(llvm::StringRef Path, llvm::StringRef Bytes);

  /// On disk or substituted, readable or not.
  bool isFile(llvm::StringRef Path) { return typeOf(Path) == Type::File; }
  bool isFolder(llvm::StringRef Path) { return typeOf(Path) == Type::Folder; }

  /// Those directly in the folder, sorted.
  const std::vector<std::string> &filesIn(llvm::StringRef Folder);

  /// A number that changes when Path comes, goes or gets other contents.
  uint64_t stateOf(llvm::StringRef Path);

  /// Every path that Work asks about.
  PathStates pathsUsedBy(llvm::function_ref<void()> Work);

  bool isUnchanged(const PathStates &Earlier);

  /// canonicalPath, remembered.
  const std::string &canonical(llvm::StringRef Path);

private:
  enum class Type { Absent, Folder, File };
  Type typeOf(llvm::StringRef Path);

  llvm::StringSet<> *Used = nullptr;
  llvm::StringMap<SourceFile> Files;
  llvm::StringMap<Type> Types;
  llvm::StringMap<std::string> Canonical;
  llvm::StringMap<std::vector<std::string>> Listings;
};

} // namespace warplint

#endif
