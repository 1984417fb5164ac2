#include "Project/SourceStore.h"
#include "Scan/Repair.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace warplint {

/// After a folder's path, it stands for the list of its files.
constexpr StringLiteral ListingSuffix = "/*";

SourceFile::SourceFile(Expected<DecodedText> Read) {
  if (!Read) {
    Problem = toString(Read.takeError());
    return;
  }
  Text = std::move(Read->Text);
  Joined = joinLaunchBrackets(Text);
  Hash = xxh3_64bits(Text);
}

const Outline &SourceFile::outline() {
  if (!KnownOutline)
    KnownOutline = outlineOf(code());
  return *KnownOutline;
}

const Vocabulary &SourceFile::vocabulary() {
  if (!KnownVocabulary)
    KnownVocabulary = vocabularyOf(Text);
  return *KnownVocabulary;
}

SourceFile &SourceStore::get(StringRef Path) {
  if (Used)
    Used->insert(Path);
  const std::string &Key = canonical(Path);
  auto Cached = Files.find(Key);
  if (Cached == Files.end())
    Cached = Files.try_emplace(Key, readSource(Key)).first;
  return Cached->second;
}

bool SourceStore::contains(StringRef Path, StringRef Word) {
  if (!Files.contains(Path)) {
    std::optional<DecodedText> Read = expectedToOptional(readSource(Path));
    if (!Read || !StringRef(Read->Text).contains(Word))
      return false;
  }
  return StringRef(get(Path).text()).contains(Word);
}

void SourceStore::substitute(StringRef Path, StringRef Bytes) {
  Files.try_emplace(Path, decodeSource(Bytes));
  Types[Path] = Type::File;
}

SourceStore::Type SourceStore::typeOf(StringRef Path) {
  if (Used)
    Used->insert(Path);
  auto [Entry, IsNew] = Types.try_emplace(Path, Type::Absent);
  if (sys::fs::file_status Status; IsNew && !sys::fs::status(Path, Status))
    Entry->second = sys::fs::is_directory(Status) ? Type::Folder : Type::File;
  return Entry->second;
}

const std::vector<std::string> &SourceStore::filesIn(StringRef Folder) {
  if (Used)
    Used->insert((Folder + ListingSuffix).str());
  auto [Listed, IsNew] = Listings.try_emplace(Folder);
  if (IsNew) {
    std::error_code Failure;
    for (sys::fs::directory_iterator Entry(Folder, Failure), End;
         !Failure && Entry != End; Entry.increment(Failure))
      if (sys::fs::is_regular_file(Entry->path()))
        Listed->second.push_back(Entry->path());
    sort(Listed->second);
  }
  return Listed->second;
}

uint64_t SourceStore::stateOf(StringRef Path) {
  if (Path.consume_back(ListingSuffix))
    return xxh3_64bits(join(filesIn(Path), "\n"));
  Type Found = typeOf(Path);
  return uint64_t(Found) + (Found == Type::File ? get(Path).hash() : 0);
}

PathStates SourceStore::pathsUsedBy(function_ref<void()> Work) {
  StringSet<> Paths;
  Used = &Paths;
  Work();
  Used = nullptr;
  PathStates States;
  for (StringRef Path : Paths.keys())
    States[Path.str()] = stateOf(Path);
  return States;
}

bool SourceStore::isUnchanged(const PathStates &Earlier) {
  return all_of(Earlier, [&](const auto &Entry) {
    return stateOf(Entry.first) == Entry.second;
  });
}

const std::string &SourceStore::canonical(StringRef Path) {
  auto [Entry, IsNew] = Canonical.try_emplace(Path);
  if (IsNew)
    Entry->second = canonicalPath(Path);
  return Entry->second;
}

} // namespace warplint
