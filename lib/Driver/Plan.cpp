#include "Driver/Plan.h"
#include "Driver/Siblings.h"
#include "Project/Callers.h"
#include "Project/FileKind.h"
#include "Project/IncludeResolver.h"
#include "Project/Includers.h"
#include "Project/StringHosts.h"
#include "Scan/LeadingIncludes.h"
#include "Scan/Tokens.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {
namespace {

class Planner {
public:
  explicit Planner(Workspace &Space)
      : Space(Space), Store(Space.store()), Including(Space),
        Calling(Space, Including) {}

  void addPath(const std::string &Path) {
    if (!Store.isFolder(Path)) {
      Result.Named.insert(Path);
      if (!kernelStringsOf(Store, Path).empty())
        WithStrings.insert(Path);
      if (hasOnlyStrings(Store, Path) ||
          (kindOfFile(Path) == FileKind::Python &&
           Store.get(Path).isReadable()))
        return;
      bool AsHeader =
          isHeader(kindOfFile(Path)) && Store.get(Path).isReadable();
      (AsHeader ? Result.Headers : Sources).insert(Path);
      return;
    }
    Listing Found = Space.repositoryOf(Path).ownFilesIn(Path);
    for (const std::string &File : Found.Files)
      // macOS leaves its metadata in "._NAME" beside each file.
      if ((kindOfFile(File) != FileKind::Other || isUncheckedSource(File)) &&
          !sys::path::filename(File).starts_with("._"))
        addIfCuda(File);
    for (const auto &[Folder, Cause] : Found.Failures)
      if (!Space.isExcluded(joinPath(Folder, "*")))
        Units[Folder].Problem = Cause;
  }

  void addAffectedBy(const std::string &Path) {
    if (Store.isFolder(Path))
      return addPath(Path);
    // A commit also names the files that it deletes.
    if (!Store.isFile(Path))
      return;
    if (kindOfFile(Path) == FileKind::Python)
      return addIfCuda(Path);
    std::vector<std::string> Changed = Including.of(Path);
    Changed.push_back(Path);
    for (const std::string &File : Changed) {
      addIfCuda(File);
      for (const std::string &Callee : Calling.calleesOf(File))
        addIfCuda(Callee);
    }
  }

  Expected<Plan> finish() {
    dropBundles();
    demoteIncludedSources();
    if (Space.settings().IsQuick)
      Result.PassedOver = thinSiblings(Space, Sources);
    if (Error Failure = addUnits(Sources))
      return Failure;
    if (Error Failure = addIncluders())
      return Failure;
    return finishWithOrphans({});
  }

  Expected<Plan> finishWithOrphans(ArrayRef<std::string> MoreHeaders) {
    Result.Headers.insert(MoreHeaders.begin(), MoreHeaders.end());
    if (Error Failure = addOrphans())
      return Failure;
    assignOwners();
    if (Error Failure = addStringHosts())
      return Failure;
    for (const std::string &Path : Unchecked)
      if (!Units.count(Path) && !Claims.count(Path))
        Result.Skipped.push_back(Path);
    for (auto &[Path, Planned] : Units) {
      Planned.Path = Path;
      Result.Units.push_back(std::move(Planned));
    }
    return std::move(Result);
  }

private:
  Error addUnits(const std::set<std::string> &Paths) {
    for (const std::string &Path : Paths)
      if (!Units.count(Path))
        if (Error Failure = addUnit(Path))
          return Failure;
    return Error::success();
  }

  /// How directly a unit includes a header. Lower is better.
  using Claim = std::tuple<bool, unsigned, std::string>;

  void addIfCuda(StringRef Found) {
    FileKind Kind = kindOfFile(Found);
    // Most of these have no kernel, and their settings need not be read.
    if (!isCxxOrCuda(Found) && !Store.contains(Found, "__global__"))
      return;
    if (Space.isExcluded(Found) || Store.isFolder(Found))
      return;
    const std::string &Path = Store.canonical(Found);
    if (isUncheckedSource(Found) && spellsKernel(Store.get(Path).text()))
      Unchecked.insert(Path);
    if (!kernelStringsOf(Store, Path).empty())
      WithStrings.insert(Path);
    if (hasOnlyStrings(Store, Path))
      return;
    if (isCudaSource(Store, Found) ||
        (Kind == FileKind::CudaHeader && !Store.get(Path).isReadable()))
      Sources.insert(Path);
    else if (Kind == FileKind::CudaHeader ||
             (Kind == FileKind::Header && definesDeviceCode(Path)))
      Result.Headers.insert(Path);
  }

  bool definesDeviceCode(StringRef Path) {
    SourceFile &Source = Store.get(Path);
    StringRef Text = Source.text();
    return (Text.contains("__") || Text.contains("Idx")) &&
           Source.outline().HasDeviceCode;
  }

  /// A file that only includes sources which all begin alike has nothing that
  /// they lack, and needs the memory of all at once.
  std::vector<std::string> partsOfBundle(const std::string &Path) {
    const std::string &Text = Store.get(Path).text();
    std::vector<std::string> Names = leadingIncludes(Text), Parts;
    if (Names.size() < 2 || Result.Named.count(Path) ||
        !tokenise(blankLeadingIncludes(Text, Names.size())).empty())
      return {};
    std::set<std::vector<std::string>> Beginnings;
    for (StringRef Name : Names) {
      const std::string &Part = Parts.emplace_back(canonicalPath(
          joinPath(sys::path::parent_path(Path), Name.trim("\"<>"))));
      if (!isCudaSource(Store, Part))
        return {};
      Beginnings.insert(leadingIncludes(Store.get(Part).text()));
    }
    if (Beginnings.size() != 1 || Beginnings.begin()->empty())
      return {};
    return Parts;
  }

  void dropBundles() {
    for (const std::string &Path : std::set(Sources))
      if (std::vector<std::string> Parts = partsOfBundle(Path);
          !Parts.empty() && all_of(Parts, [&](const std::string &Each) {
            return Sources.count(Each);
          }))
        Sources.erase(Path);
  }

  bool isBundled(const std::string &Path) {
    return any_of(Including.of(Path), [&](const std::string &Includer) {
      return !Sources.count(Includer) &&
             is_contained(partsOfBundle(Includer), Path);
    });
  }

  /// A "kernel.cu" that a "main.cu" includes often makes no sense alone.
  void demoteIncludedSources() {
    StringSet<> Included;
    for (const std::string &Path : Sources)
      for (StringRef Member : Including.closureOf(Path).keys())
        if (Member != Path)
          Included.insert(Member);
    for (const std::string &Path : std::set(Sources)) {
      SourceFile &Source = Store.get(Path);
      if (Source.isReadable() &&
          (Included.contains(Path) || Including.isIncludedBySibling(Path)) &&
          !Source.vocabulary().Declared.contains("main") && !isBundled(Path)) {
        Sources.erase(Path);
        Result.Headers.insert(Path);
      }
    }
  }

  Error addUnit(const std::string &Path) {
    PlannedUnit &Added = Units[Path];
    Added.Path = Path;
    Added.Problem = Store.get(Path).problem();
    if (!Added.Problem.empty())
      return Error::success();
    if (Error Failure = Space.flagsFor(Path).moveInto(Added.Flags))
      return Failure;
    if (hasOnlyStrings(Store, Path)) {
      Added.Bytes = Store.get(Path).text().size();
      return Error::success();
    }
    IncludeClosure Closure = includeClosureOf(Space, Path, Added.Flags);
    // A file that is asked for by name gets its parse, and any complaint.
    Added.IsHostOnly = !Closure.MayHoldDeviceCode &&
                       !Result.Named.count(Path) && !WithStrings.count(Path);
    if (Closure.MayHoldDeviceCode)
      Added.Callers = Calling.of(Path);
    for (const IncludeClosure::Member &Member : Closure.Members) {
      Added.Bytes += Store.get(Member.Path).text().size();
      if (Member.Path == Path)
        continue;
      Claim Mine{Member.IsConditional, Member.Depth, Path};
      Claim &Best = Claims.try_emplace(Member.Path, Mine).first->second;
      Best = std::min(Best, Mine);
    }
    return Error::success();
  }

  Error addIncluders() {
    std::set<std::string> Chosen;
    for (const std::string &Header : Result.Headers) {
      if (!Result.Named.count(Header) && Claims.count(Header))
        continue;
      std::vector<std::string> Best = Including.bestSourcesFor(Header);
      if (count_if(Including.of(Header), [&](StringRef Path) {
            return isCudaSource(Store, Path);
          }) > ptrdiff_t(Best.size()))
        Result.Sampled.insert(Header);
      for (std::string &Source : Best)
        if (!Result.Headers.count(Source))
          Chosen.insert(std::move(Source));
    }
    return addUnits(Chosen);
  }

  /// Headers that no source includes are parsed alone, the outermost first,
  /// since the inner ones often depend on them.
  Error addOrphans() {
    std::vector<std::pair<size_t, std::string>> Orphans;
    for (const std::string &Header : Result.Headers) {
      if (Claims.count(Header))
        continue;
      Expected<CompileFlags> Flags = Space.flagsFor(Header);
      if (!Flags)
        return Flags.takeError();
      IncludeClosure Closure = includeClosureOf(Space, Header, *Flags);
      if (Closure.MayHoldDeviceCode || isNamedAsCuda(Header))
        Orphans.emplace_back(Closure.Members.size(), Header);
    }
    sort(Orphans, std::greater());
    for (const auto &[Reach, Header] : Orphans)
      if (!Claims.count(Header))
        if (Error Failure = addUnit(Header))
          return Failure;
    return Error::success();
  }

  void assignOwners() {
    for (const auto &[Header, Best] : Claims) {
      const auto &[IsConditional, Depth, Owner] = Best;
      if (!Units.count(Header) && Store.get(Header).outline().HasDeviceCode &&
          (Result.Headers.count(Header) ||
           (Depth == 1 && !Space.isExcluded(Header))))
        Units[Owner].OwnedHeaders.insert(Header);
    }
  }

  /// A unit also answers for the strings in the headers that it owns.
  Error addStringHosts() {
    for (const PlannedUnit &Each : make_second_range(Units))
      for (const std::string &Header : Each.OwnedHeaders)
        WithStrings.erase(Header);
    return addUnits(WithStrings);
  }

  Workspace &Space;
  SourceStore &Store;
  Includers Including;
  Callers Calling;
  std::set<std::string> Sources, WithStrings, Unchecked;
  std::map<std::string, PlannedUnit> Units;
  /// By header.
  std::map<std::string, Claim> Claims;
  Plan Result;
};

} // namespace

Expected<Plan> planRun(Workspace &Space, ArrayRef<std::string> Paths,
                       Selection Mode) {
  Planner Planning(Space);
  for (const std::string &Path : Paths)
    if (Mode == Selection::Affected)
      Planning.addAffectedBy(canonicalPath(Path));
    else
      Planning.addPath(canonicalPath(Path));
  Expected<Plan> Planned = Planning.finish();
  if (Planned)
    for (const std::string &Path : Paths)
      Planned->Given.push_back(canonicalPath(Path));
  return Planned;
}

Expected<Plan> planAlone(Workspace &Space, ArrayRef<std::string> Headers) {
  return Planner(Space).finishWithOrphans(Headers);
}

void keepShard(Plan &Planned, const Shard &Part) {
  std::vector<PlannedUnit> All = std::exchange(Planned.Units, {});
  for (size_t I = Part.Index - 1; I < All.size(); I += Part.Count)
    Planned.Units.push_back(std::move(All[I]));
}

} // namespace warplint
