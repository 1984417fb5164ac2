#include "Project/CompileDatabase.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace clang::tooling;

namespace warplint {
namespace {

constexpr StringLiteral DatabaseName = "compile_commands.json";

/// Builds name these folders as a matter of course, which would make every
/// parse a slow one.
bool holdsLibraryWithStandIns(StringRef Folder) {
  for (StringRef Header : {"crt/host_defines.h", "cub/cub.cuh", "ATen/ATen.h",
                           "torch/all.h", "thrust/version.h"})
    if (sys::fs::exists(joinPath(Folder, Header)))
      return true;
  return false;
}

} // namespace

Expected<CompileDatabase> CompileDatabase::read(StringRef Path) {
  std::string File =
      sys::fs::is_directory(Path) ? joinPath(Path, DatabaseName) : Path.str();
  Expected<std::string> Text = readDocument(File);
  if (!Text)
    return createStringError(shownPath(File) + ": " +
                             toString(Text.takeError()));
  std::string Problem;
  auto Parsed = JSONCompilationDatabase::loadFromBuffer(
      *Text, Problem, JSONCommandLineSyntax::AutoDetect);
  if (!Parsed)
    return createStringError(shownPath(File) + ": " + Problem);
  CompileDatabase Database;
  for (CompileCommand &Each : Parsed->getAllCompileCommands())
    Database.Commands.try_emplace(
        canonicalPath(joinPath(Each.Directory, Each.Filename)),
        Command{Each.Directory, std::move(Each.CommandLine)});
  return Database;
}

std::optional<std::string> CompileDatabase::findIn(StringRef Folder) {
  for (StringRef Build : {"", "build", "build/Release", "build/Debug",
                          "cmake-build-release", "cmake-build-debug"}) {
    std::string File = joinPath(joinPath(Folder, Build), DatabaseName);
    if (sys::fs::is_regular_file(File))
      return File;
  }
  return std::nullopt;
}

Expected<CompileFlags> CompileDatabase::flagsFor(StringRef File,
                                                 StringRef Root) const {
  auto Listed = Commands.find(File);
  if (Listed == Commands.end())
    return CompileFlags();
  Expected<CompileFlags> Flags =
      parseFlags(Listed->second.Arguments, Listed->second.Folder);
  if (!Flags)
    return Flags;
  Flags->Unrecognised.clear();
  // This build's GPU says nothing of those that the code is written for.
  Flags->Architectures.clear();
  for (std::string &Folder : std::exchange(Flags->SystemFolders, {}))
    (isWithin(Folder, Root) ? Flags->IncludeFolders : Flags->SystemFolders)
        .push_back(std::move(Folder));
  for (auto *Folders : {&Flags->IncludeFolders, &Flags->SystemFolders})
    for (std::string &Folder : std::exchange(*Folders, {}))
      (holdsLibraryWithStandIns(Folder) && !isWithin(File, Folder)
           ? Flags->LibraryFolders
           : *Folders)
          .push_back(std::move(Folder));
  return Flags;
}

} // namespace warplint
