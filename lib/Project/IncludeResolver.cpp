#include "Project/IncludeResolver.h"
#include "Project/FileKind.h"
#include "Support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace warplint {
namespace {

std::string withForwardSlashes(StringRef Name) {
  return sys::path::convert_to_slash(Name, sys::path::Style::windows);
}

/// "/b/c.h" for "../b/c.h": what the path of the header must end in.
std::string pathSuffixOf(StringRef Name) {
  SmallString<128> Clean(withForwardSlashes(Name));
  sys::path::remove_dots(Clean, /*remove_dot_dot=*/true);
  StringRef Rest = Clean;
  while (Rest.consume_front("../"))
    continue;
  return ("/" + Rest).str();
}

size_t sharedFolders(StringRef A, StringRef B) {
  auto Difference = std::mismatch(A.begin(), A.end(), B.begin(), B.end());
  return std::count(A.begin(), Difference.first, '/');
}

/// Keeps the candidates with the highest score.
template <typename Scorer>
void keepBest(SmallVectorImpl<StringRef> &Candidates, Scorer Score) {
  if (Candidates.size() < 2)
    return;
  auto Best = Score(Candidates.front());
  for (StringRef Candidate : Candidates)
    Best = std::max(Best, Score(Candidate));
  erase_if(Candidates, [&](StringRef Each) { return Score(Each) < Best; });
}

/// Of equally near headers, the one that declares most of what the includer
/// uses. None if they are all strangers to it.
std::optional<std::string> chooseByContents(SourceStore &Store,
                                            SmallVectorImpl<StringRef> &Tied,
                                            StringRef Includer) {
  const StringSet<> &Used = Store.get(Includer).vocabulary().Mentioned;
  auto Usefulness = [&](StringRef Path) {
    return count_if(Store.get(Path).vocabulary().Declared.keys(),
                    [&](StringRef Name) { return Used.contains(Name); });
  };
  bool AreCopies = all_of(Tied, [&](StringRef Path) {
    return Store.get(Path).hash() == Store.get(Tied.front()).hash();
  });
  keepBest(Tied, Usefulness);
  keepBest(Tied, [](StringRef Path) { return -int(Path.count('/')); });
  if (Tied.size() > 1 && !AreCopies && Usefulness(Tied.front()) == 0)
    return std::nullopt;
  return Store.canonical(Tied.front());
}

/// Whether a header that only shares its name with a stand-in is the one meant.
/// A repository's cuda_runtime.h or time.h is mostly a shim for other
/// platforms, which declares what the real one does.
bool isNamesake(SourceStore &Store, StringRef Header, StringRef StandIn,
                StringRef Includer) {
  const Outline &Code = Store.get(Header).outline();
  const StringSet<> &Own = Store.get(Header).vocabulary().Declared;
  const StringSet<> &Real = Store.get(StandIn).vocabulary().Mentioned;
  if (Own.contains("__global__") || Own.contains("__device__"))
    return false;
  if (Code.has(Mark::Kernel))
    return true;
  const StringSet<> &Used = Store.get(Includer).vocabulary().Mentioned;
  size_t Copied = 0, Useful = 0;
  for (StringRef Word : Own.keys())
    if (Real.contains(Word) || Word.starts_with("__") ||
        Word.starts_with("cuda"))
      ++Copied;
    else
      Useful += Used.contains(Word);
  return Useful > 0 && 2 * Copied <= Own.size();
}

bool isUnderIncludeGuardOnly(const Outline &File, ArmIndex Within) {
  if (Within == NoArm)
    return true;
  const Arm &Holder = File.Arms[Within];
  return Holder.Parent == NoArm &&
         any_of(File.Definitions, [&](const MacroDefinition &Definition) {
           return Definition.Within == Within &&
                  is_contained(Holder.Macros, Definition.Name);
         });
}

/// Where the compiler itself would find the header.
std::optional<std::string> findOnPath(SourceStore &Store,
                                      const Include &Directive,
                                      StringRef Includer,
                                      const CompileFlags &Flags) {
  SmallVector<StringRef> Folders;
  if (!Directive.IsAngled)
    Folders.push_back(parent_path(Includer));
  append_range(Folders, Flags.IncludeFolders);
  for (StringRef Folder : Folders)
    if (std::string Path = joinPath(Folder, withForwardSlashes(Directive.Name));
        Store.isFile(Path))
      return Store.canonical(Path);
  return std::nullopt;
}

ResolvedInclude resolve(Workspace &Space, const Include &Directive,
                        StringRef Includer, StringRef MainFile,
                        const CompileFlags &Flags) {
  ResolvedInclude Found;
  Found.IsConditional = !isUnderIncludeGuardOnly(
      Space.store().get(Includer).outline(), Directive.Within);
  if (auto Path = findOnPath(Space.store(), Directive, Includer, Flags)) {
    Found.Path = *Path;
  } else if (auto Inferred = inferInclude(Space, Directive.Name, Includer,
                                          MainFile, /*PreferVendored=*/false)) {
    Found.Path = *Inferred;
    if (StringRef Folder = *Inferred; Folder.consume_back("/" + Directive.Name))
      Found.SearchFolder = Folder;
  }
  return Found;
}

} // namespace

std::optional<std::string> inferInclude(Workspace &Space, StringRef Name,
                                        StringRef Includer, StringRef MainFile,
                                        bool PreferVendored) {
  const Installation &Installed = Space.installation();
  std::optional<std::string> StandIn =
      Installed.standInFor(Name, Space.store());
  if (StandIn && isWithin(*StandIn, Installed.standIn("frameworks/fallback")))
    StandIn.reset();
  bool IsCommonName =
      StandIn && (!Name.contains('/') || Installed.isStandardLibrary(*StandIn));
  if (IsCommonName && !StringRef(Space.store().get(Includer).text())
                           .contains(("\"" + Name + "\"").str()))
    return std::nullopt;

  std::string Suffix = pathSuffixOf(Name);
  SmallVector<StringRef> Candidates;
  for (StringRef Path : Space.repositoryOf(parent_path(MainFile))
                            .filesNamed(sys::path::filename(Suffix))) {
    if (Path == Includer || !Path.ends_with_insensitive(Suffix))
      continue;
    StringRef Library = Path.drop_back(Suffix.size() - Suffix.find('/', 1));
    if (IsCommonName
            ? isNamesake(Space.store(), Path, *StandIn, Includer)
            : !StandIn || PreferVendored || isWithin(Includer, Library))
      Candidates.push_back(Path);
  }
  if (Candidates.empty())
    return std::nullopt;
  keepBest(Candidates, [&](StringRef Path) {
    return std::tuple(sharedFolders(Path, Includer),
                      sharedFolders(Path, MainFile), Path.ends_with(Suffix));
  });
  if (Candidates.size() == 1)
    return Space.store().canonical(Candidates.front());
  return chooseByContents(Space.store(), Candidates, Includer);
}

IncludeClosure includeClosureOf(Workspace &Space, StringRef MainFile,
                                const CompileFlags &Flags) {
  IncludeClosure Closure;
  StringSet<> Visited;
  auto Add = [&](IncludeClosure::Member Found) {
    if (Visited.insert(Found.Path).second)
      Closure.Members.push_back(std::move(Found));
  };
  Add({MainFile.str()});
  for (const std::string &Forced : Flags.ForcedIncludes)
    if (auto Path = findOnPath(Space.store(), {Forced}, MainFile, Flags))
      Add({*Path, 1});

  // Hundreds of units may share hundreds of headers.
  auto &Remembered = Space.resolvedIncludes(
      (parent_path(MainFile) + "\n" + join(Flags.IncludeFolders, "\n")).str());
  for (size_t Next = 0; Next < Closure.Members.size(); ++Next) {
    IncludeClosure::Member Includer = Closure.Members[Next];
    SourceFile &Source = Space.store().get(Includer.Path);
    const Outline &File = Source.outline();
    Closure.MayHoldDeviceCode |=
        File.HasDeviceCode || File.HasComputedInclude || !Source.isReadable();
    auto [Entry, IsNew] = Remembered.try_emplace(Includer.Path);
    if (IsNew)
      for (const Include &Directive : File.Includes)
        Entry->second.push_back(
            resolve(Space, Directive, Includer.Path, MainFile, Flags));
    for (const auto &[Directive, Found] : zip(File.Includes, Entry->second))
      if (Found.Path.empty())
        Closure.MayHoldDeviceCode |=
            !Directive.IsAngled && isNamedAsCuda(Directive.Name);
      else if (!Visited.contains(Found.Path))
        Add({Found.Path, Includer.Depth + 1,
             Includer.IsConditional || Found.IsConditional,
             Found.SearchFolder});
  }
  return Closure;
}

} // namespace warplint
