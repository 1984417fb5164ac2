#include "Project/Workspace.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;
using sys::path::parent_path;

namespace warplint {

/// Reads the file of type T at Path once.
template <typename T>
static Expected<const T *> readOnce(StringMap<T> &Cached, StringRef Path) {
  if (auto Entry = Cached.find(Path); Entry != Cached.end())
    return &Entry->second;
  Expected<T> Read = T::read(Path);
  if (!Read)
    return Read.takeError();
  return &Cached.try_emplace(Path, std::move(*Read)).first->second;
}

Expected<Workspace> Workspace::open(Settings Asked) {
  Expected<Installation> Installed = Installation::find();
  if (!Installed)
    return Installed.takeError();
  Workspace Space(std::move(Asked), std::move(*Installed));
  if (!Space.Asked.CudaPath.empty()) {
    if (Error Failure = Toolkit::at(Space.Asked.CudaPath).moveInto(Space.Cuda))
      return Failure;
  } else if (!Space.Asked.NoToolkit) {
    Space.Cuda = Toolkit::find();
  }
  if (!Space.Asked.BuildPath.empty())
    if (auto Read = readOnce(Space.Databases, Space.Asked.BuildPath); !Read)
      return Read.takeError();
  return Space;
}

Repository &Workspace::repositoryOf(StringRef Folder) {
  std::string &Root = RootOfFolder[Folder];
  if (Root.empty())
    Root = findRoot(Folder);
  return Repositories.try_emplace(Root, Root).first->second;
}

Expected<const ProjectFile *> Workspace::projectFileFor(StringRef File) {
  for (StringRef At = parent_path(File); !At.empty(); At = parent_path(At))
    if (std::string Path = joinPath(At, ProjectFile::Name); Store.isFile(Path))
      return readOnce(ProjectFiles, Path);
  return nullptr;
}

Expected<const CompileDatabase *> Workspace::databaseFor(StringRef File) {
  if (!Asked.BuildPath.empty())
    return readOnce(Databases, Asked.BuildPath);
  StringRef Root = repositoryOf(parent_path(File)).root();
  for (StringRef At = parent_path(File); isWithin(At, Root);
       At = parent_path(At)) {
    auto [Entry, IsNew] = DatabaseInFolder.try_emplace(At);
    if (IsNew)
      Entry->second = CompileDatabase::findIn(At);
    if (!Entry->second)
      continue;
    Expected<const CompileDatabase *> Read =
        readOnce(Databases, *Entry->second);
    if (!Read)
      Entry->second.reset();
    return Read;
  }
  return nullptr;
}

Expected<CompileFlags> Workspace::databaseFlagsFor(StringRef File) {
  Expected<const CompileDatabase *> Database = databaseFor(File);
  if (!Database)
    return Database.takeError();
  if (!*Database)
    return CompileFlags();
  return (*Database)->flagsFor(File, repositoryOf(parent_path(File)).root());
}

Expected<const ClangTidyOptions *> Workspace::tidyOptionsFor(StringRef File) {
  if (!TidyOptionsOfFolder.contains(parent_path(File))) {
    auto Read = tidySettingsFor(File, Asked.Checks, Asked.Shown);
    if (!Read)
      return Read.takeError();
    TidyOptionsOfFolder[parent_path(File)] = std::move(*Read);
  }
  return &TidyOptionsOfFolder[parent_path(File)];
}

Expected<CompileFlags> Workspace::tidyFlagsFor(StringRef File) {
  Expected<const ClangTidyOptions *> Options = tidyOptionsFor(File);
  if (!Options)
    return Options.takeError();
  std::vector<std::string> Words;
  for (const auto &List : {(*Options)->ExtraArgsBefore, (*Options)->ExtraArgs})
    if (List)
      append_range(Words, *List);
  Expected<CompileFlags> Flags =
      parseFlags(Words, repositoryOf(parent_path(File)).root());
  // They are there to get clang-tidy's one pass through the file.
  if (Flags) {
    Flags->Unrecognised.clear();
    Flags->Architectures.clear();
  }
  return Flags;
}

Expected<CompileFlags> Workspace::flagsFor(StringRef File) {
  CompileFlags Flags;
  if (Error Failure = databaseFlagsFor(File).moveInto(Flags)) {
    if (!Asked.BuildPath.empty())
      return Failure;
    Warnings.insert("not using the compile database: " +
                    toString(std::move(Failure)));
  }
  Expected<CompileFlags> FromTidy = tidyFlagsFor(File);
  if (!FromTidy)
    return FromTidy.takeError();
  Flags.overrideWith(*FromTidy);
  Expected<const ProjectFile *> Project = projectFileFor(File);
  if (!Project)
    return Project.takeError();
  if (*Project)
    Flags.overrideWith((*Project)->Flags);
  Flags.overrideWith(Asked.Flags);
  return Flags;
}

bool Workspace::isExcluded(StringRef File) {
  // flagsFor reports the settings that cannot be read.
  const ClangTidyOptions *Tidy =
      expectedToOptional(tidyOptionsFor(File)).value_or(nullptr);
  const ProjectFile *Project =
      expectedToOptional(projectFileFor(File)).value_or(nullptr);
  return Asked.Excluded.ignoresFileOrAbove(File) ||
         (Tidy && !enablesAnyCheck(*Tidy)) ||
         (Project && Project->Excluded.ignoresFileOrAbove(File));
}

} // namespace warplint
