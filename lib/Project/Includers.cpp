#include "Project/Includers.h"
#include "Project/FileKind.h"
#include "Project/IncludeResolver.h"
#include "Scan/Linkage.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using sys::path::parent_path;

namespace warplint {
namespace {

/// Each costs a parse, and a header may have hundreds of includers.
constexpr size_t MaxSourcesForHeader = 4;

constexpr unsigned MaxCallsBetween = 6;

/// Those whose bodies lead to one of Names through so many others.
StringSet<> namesLeadingTo(const MentionGraph &Graph, StringSet<> Names,
                           unsigned Distance) {
  while (Distance--) {
    StringSet<> Users;
    for (const auto &Each : Graph)
      if (any_of(Names.keys(),
                 [&](StringRef Name) { return Each.second.contains(Name); }))
        Users.insert(Each.first());
    Names = std::move(Users);
  }
  return Names;
}

StringSet<> namesReachedFrom(const MentionGraph &Graph, StringSet<> Names) {
  for (auto Open = to_vector(Names.keys()); !Open.empty();)
    if (auto Body = Graph.find(Open.pop_back_val()); Body != Graph.end())
      for (StringRef Word : Body->second.keys())
        if (Names.insert(Word).second)
          Open.push_back(Word);
  return Names;
}

void eraseAll(StringSet<> &From, const StringSet<> &Names) {
  for (StringRef Name : Names.keys())
    From.erase(Name);
}

std::string lowerName(StringRef Path) {
  return sys::path::filename(Path, sys::path::Style::windows).lower();
}

/// A superset of the names that Text includes, far quicker than tokenising.
std::vector<std::string> namesAfterInclude(StringRef Text) {
  std::vector<std::string> Names;
  while (!Text.empty()) {
    Text = Text.split('#').second.ltrim(" \t");
    if (!Text.consume_front("include"))
      continue;
    StringRef Operand = Text.ltrim(" \t").substr(1);
    Names.push_back(
        lowerName(Operand.substr(0, Operand.find_first_of("\">\n"))));
  }
  return Names;
}

} // namespace

bool isCudaSource(SourceStore &Store, StringRef Path) {
  if (kindOfFile(Path) != FileKind::Cxx)
    return kindOfFile(Path) == FileKind::Cuda;
  SourceFile &Source = Store.get(Path);
  StringRef Text = Source.code();
  return (Text.contains("__global__") && Source.outline().has(Mark::Kernel)) ||
         (Text.contains("<<<") && Source.outline().has(Mark::Launch));
}

void Includers::addTo(Index &Naming, StringRef Path) {
  for (StringRef Name : namesAfterInclude(Space.store().get(Path).text()))
    Naming[Name].push_back(Path);
}

const Includers::Index &Includers::indexOf(Repository &Tree) {
  auto [Entry, IsNew] = IndexOfRoot.try_emplace(Tree.root());
  if (IsNew)
    for (StringRef Path : Tree.files())
      if (isCxxOrCuda(Path))
        addTo(Entry->second, Path);
  return Entry->second;
}

const StringSet<> &Includers::closureOf(StringRef File) {
  auto [Entry, IsNew] = Closures.try_emplace(File);
  if (IsNew) {
    // Whoever goes on to analyse the file reports what is wrong with its flags.
    CompileFlags Flags =
        expectedToOptional(Space.flagsFor(File)).value_or(CompileFlags());
    for (const auto &Member : includeClosureOf(Space, File, Flags).Members)
      Entry->second.insert(Member.Path);
  }
  return Entry->second;
}

bool Includers::includes(StringRef File, StringRef Header) {
  return File != Header && closureOf(File).contains(Header);
}

std::vector<std::string> Includers::of(StringRef Header) {
  const Index &Naming = indexOf(Space.repositoryOf(parent_path(Header)));
  std::set<std::string> Found;
  StringSet<> Visited;
  for (SmallVector<std::string> Names{lowerName(Header)}; !Names.empty();)
    for (StringRef Path : Naming.lookup(Names.pop_back_val())) {
      if (!Visited.insert(Path).second)
        continue;
      // How a header's own includes resolve depends on who includes it.
      Names.push_back(lowerName(Path));
      const std::string &Canonical = Space.store().canonical(Path);
      if (!Space.isExcluded(Canonical) && includes(Canonical, Header))
        Found.insert(Canonical);
    }
  return {Found.begin(), Found.end()};
}

std::vector<std::string> Includers::bestSourcesFor(StringRef Header) {
  SourceStore &Store = Space.store();
  std::vector<std::string> Sources, Chosen;
  MentionGraph Graph;
  addMentions(Store.get(Header).text(), Graph);
  StringSet<> Unused, Leads;
  Unused.insert(Graph.keys().begin(), Graph.keys().end());
  for (std::string &Path : of(Header))
    if (isCudaSource(Store, Path))
      Sources.push_back(std::move(Path));
    else if (isHeader(kindOfFile(Path)))
      addMentions(Store.get(Path).text(), Graph);

  auto Uses = [&](StringRef Path) {
    const StringSet<> &Words = Store.get(Path).vocabulary().Mentioned;
    return count_if(Leads.keys(),
                    [&](StringRef Name) { return Words.contains(Name); });
  };
  auto Merit = [&](StringRef Path) {
    return std::tuple(Uses(Path), parent_path(Path) == parent_path(Header),
                      -int64_t(Store.get(Path).text().size()));
  };
  auto Best = [&] {
    return max_element(
        Sources, [&](StringRef A, StringRef B) { return Merit(A) < Merit(B); });
  };
  // The fewer calls lie between, the fewer arms they rule out.
  for (unsigned Distance = 0; Distance <= MaxCallsBetween; ++Distance) {
    Leads = namesLeadingTo(Graph, Unused, Distance);
    while (!Sources.empty() && Chosen.size() < MaxSourcesForHeader) {
      auto Next = Best();
      if (Uses(*Next) == 0)
        break;
      const StringSet<> &Words = Store.get(*Next).vocabulary().Mentioned;
      eraseAll(Leads, Words);
      eraseAll(Unused, namesReachedFrom(Graph, Words));
      Chosen.push_back(std::move(*Next));
      Sources.erase(Next);
    }
  }
  // A method may be all that names it.
  Leads = Store.get(Header).vocabulary().Declared;
  if (Chosen.empty() && !Sources.empty())
    Chosen.push_back(*Best());
  return Chosen;
}

bool Includers::isIncludedBySibling(StringRef Path) {
  auto [Entry, IsNew] = IndexOfSiblings.try_emplace(parent_path(Path));
  std::error_code Failure;
  if (IsNew)
    for (sys::fs::directory_iterator Sibling(parent_path(Path), Failure), End;
         !Failure && Sibling != End; Sibling.increment(Failure))
      if (isCxxOrCuda(Sibling->path()))
        addTo(Entry->second, Space.store().canonical(Sibling->path()));
  return any_of(Entry->second.lookup(lowerName(Path)), [&](StringRef Sibling) {
    return !Space.isExcluded(Sibling) && includes(Sibling, Path);
  });
}

} // namespace warplint
