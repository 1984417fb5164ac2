// The files as Clang sees them.
//
// Sources come from the store, decoded and repaired. Two folders on the search
// path exist only here. Each answers a name with a one-line file that includes
// the real one, so that Clang knows every header by its own path.

#ifndef WARPLINT_PARSE_SOURCEFILESYSTEM_H
#define WARPLINT_PARSE_SOURCEFILESYSTEM_H

#include "Parse/Unit.h"
#include "Project/Workspace.h"
#include "Support/Paths.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace warplint {

/// One answer of inferInclude, kept so that a cache can ask again.
struct InferredInclude {
  std::string Name, Includer;
  bool PreferVendored = false;
  /// Empty if there was none.
  std::string Found;

  bool operator<(const InferredInclude &Other) const {
    return std::tie(Name, Includer, PreferVendored) <
           std::tie(Other.Name, Other.Includer, Other.PreferVendored);
  }
};

/// What the parses of one unit share.
struct ParseContext {
  Workspace &Space;
  const Unit &Parsed;
  std::set<InferredInclude> Inferred;
  /// By path, the text reduced to its directives.
  llvm::StringMap<std::string> Directives;
  /// It comes from a string, whose compiler may be given names that it lacks.
  bool IsFragment = false;
};

class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  static constexpr llvm::StringLiteral Root = "/.warplint";
  static constexpr llvm::StringLiteral InferredFolder = "/.warplint/inferred";
  static constexpr llvm::StringLiteral AliasFolder = "/.warplint/aliases";
  /// Included after the prelude; it holds the macros of the command line.
  static constexpr llvm::StringLiteral MacroFile = "/.warplint/macros.h";
  static constexpr llvm::StringLiteral ImpliedFile = "/.warplint/implied.h";
  /// Included after that; it declares what fills the holes.
  static constexpr llvm::StringLiteral HoleFile = "/.warplint/holes.h";
  static constexpr llvm::StringLiteral HoleTypeFile = "/.warplint/types.h";
  static constexpr llvm::StringLiteral VoidFile = "/.warplint/void.h";
  static constexpr llvm::StringLiteral EmptyFile = "/.warplint/empty.cu";
  /// The main file of a parse that is to pause. It holds a few semicolons.
  static constexpr llvm::StringLiteral PauseFile = "/.warplint/pause.cu";
  static constexpr llvm::StringLiteral PreludeFile = "/.warplint/prelude.pch";

  static bool isSynthetic(llvm::StringRef Path) { return isWithin(Path, Root); }

  /// The canonical path of a file that Clang knows by Name.
  static std::string canonicalName(llvm::StringRef Name, SourceStore &Store);

  /// With DirectivesOnly, files hold nothing else, for a quick preprocessing.
  SourceFileSystem(ParseContext &Context, const Configuration &Config,
                   bool DirectivesOnly);

  /// Names the user's file that is being read, or none for a system header.
  void setIncluder(llvm::StringRef Path) { Includer = Path; }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  bool isFramework(llvm::StringRef Path) const;

  /// Puts back what stood in the holes, so that messages quote the real text.
  void restoreHoles();

  /// Files that the user's code includes, which exist but cannot be read.
  const std::set<std::string> &unreadable() const { return Unreadable; }

private:
  struct Entry {
    llvm::sys::fs::UniqueID Identity;
    std::string Text;
  };

  const Entry *lookUp(llvm::StringRef Path);
  std::optional<std::string> syntheticText(llvm::StringRef Path);
  std::optional<std::string> sourceText(const std::string &Path);
  std::string macroText() const;
  std::string libraryVersions(llvm::StringRef StandIn) const;
  std::string laterIncludes() const;

  ParseContext &Context;
  const Configuration &Config;
  bool DirectivesOnly;
  std::string Includer;
  llvm::StringMap<Entry> Entries;
  std::set<std::string> Unreadable;
};

} // namespace warplint

#endif
