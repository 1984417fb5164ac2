// clang-tidy with warplint's checks, and able to read nvcc's compile commands.
//
// clang-tidy has no way to take a compile database from its caller. So its -p
// is pointed at a directory that cannot exist, for which every database plugin
// fails but the one below.

#include "Parse/ClangCommand.h"
#include "Project/FileKind.h"
#include "Project/Includers.h"
#include "Support/Paths.h"
#include "clang-tidy/tool/ClangTidyMain.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/CompilationDatabasePluginRegistry.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;
using namespace warplint;

namespace {

constexpr StringLiteral Decoy = "/dev/null/warplint";

/// The user's own -p, if any.
std::string BuildPath;

bool runs(ArrayRef<CompileCommand> Listed, StringRef Compiler) {
  if (Listed.empty())
    return false;
  // Two words, since a launcher such as ccache may come first.
  return any_of(ArrayRef(Listed.front().CommandLine).take_front(2),
                [&](StringRef Word) {
                  return !Word.starts_with("-") &&
                         sys::path::filename(Word).contains(Compiler);
                });
}

/// Gives a CUDA file the flags that warplint would parse it with, unless the
/// build compiles it with Clang. Other files get what clang-tidy would find.
class TranslatingDatabase : public CompilationDatabase {
public:
  std::vector<CompileCommand>
  getCompileCommands(StringRef Path) const override {
    std::vector<CompileCommand> Listed = listedCommands(Path);
    bool IsClangs = runs(Listed, "clang") && Listed.front().Heuristic.empty();
    std::string Canonical = canonicalPath(Path);
    SourceStore Store;
    bool IsCuda = runs(Listed, "nvcc") || isCudaSource(Store, Canonical) ||
                  kindOfFile(Canonical) == FileKind::CudaHeader;
    if (IsClangs || !IsCuda)
      return Listed.empty() ? NoFlags.getCompileCommands(Path) : Listed;

    ExitOnError OrExit("warplint-tidy: ");
    if (!Space) {
      Settings Asked;
      Asked.BuildPath = BuildPath;
      Space = OrExit(Workspace::open(std::move(Asked)));
    }
    return {CompileCommand(
        sys::path::parent_path(Canonical), Canonical,
        OrExit(standaloneCommandFor(*Space, Canonical)).Arguments, "")};
  }

private:
  std::vector<CompileCommand> listedCommands(StringRef Path) const {
    std::string Problem;
    if (!Stock)
      Stock = BuildPath.empty() ? autoDetectFromSource(Path, Problem)
                                : autoDetectFromDirectory(BuildPath, Problem);
    if (Stock)
      return Stock->getCompileCommands(Path);
    if (!BuildPath.empty())
      errs() << Problem;
    return {};
  }

  mutable std::optional<Workspace> Space;
  mutable std::unique_ptr<CompilationDatabase> Stock;
  FixedCompilationDatabase NoFlags{".", {}};
};

class TranslatingPlugin : public CompilationDatabasePlugin {
public:
  std::unique_ptr<CompilationDatabase>
  loadFromDirectory(StringRef Directory, std::string &Problem) override {
    if (Directory == Decoy)
      return std::make_unique<TranslatingDatabase>();
    Problem = "not used here";
    return nullptr;
  }
};

const CompilationDatabasePluginRegistry::Add<TranslatingPlugin>
    Registration("warplint", "Translates nvcc's commands");

} // namespace

int main(int Argc, const char **Argv) {
  ArrayRef<const char *> Given(Argv, Argc);
  // Flags after "--" take the place of any database.
  if (is_contained(Given, StringRef("--")))
    return clang::tidy::clangTidyMain(Argc, Argv);

  std::vector<const char *> Arguments = {Given.front(), "-p", Decoy.begin()};
  for (int Index = 1; Index < Argc; ++Index) {
    StringRef Argument = Given[Index];
    if (Argument.consume_front("-p=") || Argument.consume_front("--p="))
      BuildPath = Argument;
    else if ((Argument == "-p" || Argument == "--p") && Index + 1 < Argc)
      BuildPath = Given[++Index];
    else
      Arguments.push_back(Given[Index]);
  }
  int Count = Arguments.size();
  Arguments.push_back(nullptr);
  return clang::tidy::clangTidyMain(Count, Arguments.data());
}
