#include "Driver/Workspace.h"
#include "Driver/FileNames.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace warplint {

/// Reads the file of type T at Path once.
template <typename T>
static Expected<const T *> readOnce(StringMap<T> &Known, StringRef Path) {
  if (auto Entry = Known.find(Path); Entry != Known.end())
    return &Entry->second;
  Expected<T> Read = T::read(Path);
  if (!Read)
    return Read.takeError();
  return &Known.try_emplace(Path, std::move(*Read)).first->second;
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
    if (Entry->second)
      return readOnce(Databases, *Entry->second);
  }
  return nullptr;
}

Expected<CompileFlags> Workspace::flagsFor(StringRef File) {
  CompileFlags Flags;
  Expected<const CompileDatabase *> Database = databaseFor(File);
  if (!Database)
    return Database.takeError();
  if (*Database)
    if (Error Failure =
            (*Database)
                ->flagsFor(File, repositoryOf(parent_path(File)).root())
                .moveInto(Flags))
      return Failure;
  Expected<const ProjectFile *> Project = projectFileFor(File);
  if (!Project)
    return Project.takeError();
  if (*Project)
    Flags.overrideWith((*Project)->Flags);
  Flags.overrideWith(Asked.Flags);
  return Flags;
}

bool Workspace::isExcluded(StringRef File) {
  // flagsFor reports a project file that cannot be read.
  const ProjectFile *Project =
      expectedToOptional(projectFileFor(File)).value_or(nullptr);
  return Asked.Excluded.ignoresFileOrAbove(File) ||
         (Project && Project->Excluded.ignoresFileOrAbove(File));
}

} // namespace warplint
