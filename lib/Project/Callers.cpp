#include "Project/Callers.h"
#include "Project/FileKind.h"
#include "Support/Paths.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using sys::path::parent_path;

namespace warplint {
namespace {

/// A name that more sources mention is too common to tell anything.
constexpr size_t MaxMentions = 64;

bool isSource(StringRef Path) {
  FileKind Kind = kindOfFile(Path);
  return Kind == FileKind::Cuda || Kind == FileKind::Cxx;
}

bool isWordByte(char C) { return isAlnum(C) || C == '_'; }

/// Clear of the values that DenseSet reserves.
uint64_t hashOf(StringRef Word) { return xxh3_64bits(Word) >> 1; }

size_t sharedLength(StringRef A, StringRef B) {
  return A.take_front(mismatch(A, B).first - A.begin()).rfind('/') + 1;
}

bool isNamedAsTest(StringRef Path) {
  std::string Lower = Path.lower();
  SmallVector<StringRef> Parts;
  SplitString(Lower, Parts, "/_-.");
  return any_of(Parts,
                [](StringRef Part) {
                  return Part.starts_with("test") ||
                         Part.starts_with("bench") ||
                         is_contained({"unittest", "unittests", "gtest",
                                       "example", "examples", "sample",
                                       "samples", "demo", "demos"},
                                      Part);
                }) ||
         Path.contains("Test");
}

/// Whether Text has Word, and after it Next.
bool hasWord(StringRef Text, StringRef Word, StringRef Next) {
  for (size_t At = Text.find(Word); At != StringRef::npos;
       At = Text.find(Word, At + 1))
    if (StringRef Rest = Text.substr(At + Word.size());
        (At == 0 || !isWordByte(Text[At - 1])) &&
        (Rest.empty() || !isWordByte(Rest.front())) &&
        Rest.ltrim().starts_with(Next))
      return true;
  return false;
}

/// The repository's files are sorted, so those below a folder are a run.
ArrayRef<std::string> filesBelow(StringRef Folder, Repository &Tree) {
  std::string Prefix = (Folder.rtrim('/') + "/").str();
  ArrayRef<std::string> Files = Tree.files();
  return Files.drop_front(lower_bound(Files, Prefix) - Files.begin())
      .take_while([&](StringRef Path) { return Path.starts_with(Prefix); });
}

} // namespace

bool isTestOf(StringRef File, StringRef Callee) {
  return isNamedAsTest(File.drop_front(sharedLength(File, Callee)));
}

const Linkage &Callers::linkage(StringRef File) {
  auto [Entry, IsNew] = Linkages.try_emplace(File);
  if (IsNew)
    Entry->second = linkageOf(Store.get(File).code());
  return Entry->second;
}

bool Callers::mentions(StringRef File, StringRef Name) {
  auto [Entry, IsNew] = Words.try_emplace(File);
  std::vector<uint64_t> &Hashes = Entry->second;
  if (IsNew) {
    DenseSet<uint64_t> Seen;
    StringRef Text = Store.get(File).text();
    while (!(Text = Text.drop_until(isWordByte)).empty()) {
      StringRef Word = Text.take_while(isWordByte);
      Seen.insert(hashOf(Word));
      Text = Text.drop_front(Word.size());
    }
    Hashes.assign(Seen.begin(), Seen.end());
    sort(Hashes);
  }
  return binary_search(Hashes, hashOf(Name));
}

bool Callers::holdsProgram(StringRef Folder, Repository &Tree) {
  auto [Entry, IsNew] = HoldsProgram.try_emplace(Folder);
  if (IsNew)
    Entry->second = any_of(filesBelow(Folder, Tree), [&](StringRef Path) {
      return parent_path(Path) == Folder && isSource(Path) &&
             !isNamedAsTest(sys::path::filename(Path)) &&
             hasWord(Store.get(Path).text(), "main", "(");
    });
  return Entry->second;
}

/// A repository of many programs has each in a folder, with its main.
StringRef Callers::programFolderOf(StringRef File) {
  StringRef Folder = parent_path(File);
  Repository &Tree = Space.repositoryOf(Folder);
  while (Folder.size() > Tree.root().size() && !holdsProgram(Folder, Tree))
    Folder = parent_path(Folder);
  return Folder;
}

bool Callers::seesDeclaration(StringRef Caller, StringRef Name,
                              StringRef Callee) {
  const StringSet<> &Closure = Including.closureOf(Caller);
  std::string Scope = linkage(Callee).Exported.lookup(Name);
  return !Closure.contains(Callee) &&
         any_of(Closure.keys(), [&](StringRef Path) {
           return mentions(Path, Name) &&
                  (Scope.empty() || mentions(Path, Scope)) &&
                  Store.get(Path).vocabulary().Declared.contains(Name);
         });
}

/// Less those that are nearer to another definition than to File's.
std::vector<StringRef> Callers::usersOf(StringRef Name, StringRef File,
                                        ArrayRef<StringRef> Sources) {
  std::vector<StringRef> Users, Rivals;
  for (StringRef Path : Sources)
    if (mentions(Path, Name))
      Users.push_back(Path);
  if (Users.size() > MaxMentions)
    return {};
  // Most headers only declare it.
  erase_if(Users, [&](StringRef Path) {
    return !isSource(Path) && !linkage(Path).Calls.contains(Name);
  });
  for (StringRef Path : Users)
    if (linkage(Path).Exported.contains(Name))
      Rivals.push_back(Path);
  erase_if(Users, [&](StringRef User) {
    // A wrapper may bear the name of what it calls in another namespace.
    const Linkage &Own = linkage(User);
    bool IsWrapper =
        Own.Calls.contains(Name) &&
        StringRef(Store.get(User).text()).contains(("::" + Name + "(").str());
    return (Own.Defined.contains(Name) && !IsWrapper) ||
           any_of(Rivals,
                  [&](StringRef Rival) {
                    return Rival != User &&
                           sharedLength(User, Rival) > sharedLength(User, File);
                  }) ||
           !seesDeclaration(User, Name, File);
  });
  return Users;
}

const std::vector<std::string> &Callers::of(StringRef File) {
  auto [Entry, IsNew] = Found.try_emplace(File);
  std::vector<std::string> &Result = Entry->second;
  if (!IsNew || !isSource(File) || linkage(File).Exported.empty())
    return Result;
  const StringSet<> &Included = Including.closureOf(File);
  std::vector<StringRef> Sources;
  for (StringRef Path :
       filesBelow(programFolderOf(File), Space.repositoryOf(parent_path(File))))
    if (isCxxOrCuda(Path) && !Included.contains(Path))
      Sources.push_back(Path);

  std::set<std::string> Users;
  bool IsCalled = false;
  for (StringRef Name : linkage(File).Exported.keys())
    for (StringRef User : usersOf(Name, File, Sources)) {
      Users.insert(Store.canonical(User));
      // A binding tells nothing new, unless the file's own calls would pass for
      // the only ones.
      IsCalled |= linkage(User).Calls.contains(Name) ||
                  linkage(File).Calls.contains(Name);
    }
  Users.erase(File.str());
  if (IsCalled)
    Result.assign(Users.begin(), Users.end());
  sort(Result, [&](StringRef A, StringRef B) {
    return std::pair(sharedLength(B, File), A) <
           std::pair(sharedLength(A, File), B);
  });
  return Result;
}

std::vector<std::string> Callers::calleesOf(StringRef File) {
  std::vector<std::string> Callees;
  if (!isCxxOrCuda(File))
    return Callees;
  auto IsMentioned = [&](StringRef Name) { return mentions(File, Name); };
  for (const std::string &Path : Space.repositoryOf(parent_path(File)).files())
    if (isSource(Path) && isWithin(File, programFolderOf(Path)) &&
        isCudaSource(Store, Path) &&
        any_of(linkage(Path).Exported.keys(), IsMentioned) &&
        is_contained(of(Store.canonical(Path)), File))
      Callees.push_back(Path);
  return Callees;
}

} // namespace warplint
