#include "Project/GitIndex.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;

namespace warplint {
namespace {

std::string contentsOf(StringRef Folder, StringRef Name) {
  return expectedToOptional(readWholeFile(joinPath(Folder, Name))).value_or("");
}

/// A file in place of a folder may name it, as in a linked work tree.
std::string follow(StringRef Folder, StringRef Link, StringRef Prefix,
                   StringRef Otherwise) {
  std::string Text = contentsOf(Folder, Link);
  StringRef Target = StringRef(Text).trim();
  if (Target.empty() || !Target.consume_front(Prefix))
    return Otherwise.str();
  return Target.starts_with("/") ? Target.str() : joinPath(Folder, Target);
}

uint64_t readVarint(const DataExtractor &Index, DataExtractor::Cursor &At) {
  uint8_t Byte = Index.getU8(At);
  uint64_t Value = Byte & 0x7f;
  while (Byte & 0x80) {
    Byte = Index.getU8(At);
    Value = ((Value + 1) << 7) | (Byte & 0x7f);
  }
  return Value;
}

/// The format is that of gitformat-index(5), versions 2 to 4.
std::vector<std::string> namesIn(StringRef Bytes, unsigned HashSize) {
  constexpr uint32_t TypeBits = 0170000, Folder = 0040000, Submodule = 0160000;
  constexpr uint16_t HasMoreFlags = 0x4000;
  DataExtractor Index(Bytes, /*IsLittleEndian=*/false, /*AddressSize=*/4);
  DataExtractor::Cursor At(0);
  bool IsIndex = Index.getBytes(At, 4) == "DIRC";
  uint32_t Version = Index.getU32(At), Count = Index.getU32(At);
  std::vector<std::string> Names;
  std::string Name;
  for (; IsIndex && Version >= 2 && Version <= 4 && Count > 0 && At; --Count) {
    uint64_t Start = At.tell();
    Index.skip(At, 24);
    uint32_t Type = Index.getU32(At) & TypeBits;
    Index.skip(At, 12 + HashSize);
    if (Index.getU16(At) & HasMoreFlags)
      Index.skip(At, 2);
    uint64_t Dropped = Version == 4 ? readVarint(Index, At) : Name.size();
    Name.resize(Name.size() - std::min<uint64_t>(Dropped, Name.size()));
    Name += Index.getCStrRef(At);
    if (Version < 4)
      Index.skip(At, (Start - At.tell()) % 8);
    if (At && Type != Folder && Type != Submodule && !Name.empty() &&
        !StringRef("/" + Name).contains("/../"))
      Names.push_back(Name);
  }
  consumeError(At.takeError());
  return Names;
}

} // namespace

std::vector<std::string> trackedFilesOf(StringRef WorkTree) {
  std::string Own =
      follow(WorkTree, ".git", "gitdir: ", joinPath(WorkTree, ".git"));
  std::string Settings =
      contentsOf(follow(Own, "commondir", "", Own), "config");
  bool HasLongHashes = StringRef(Settings).contains("objectformat = sha256");
  std::vector<std::string> Paths =
      namesIn(contentsOf(Own, "index"), HasLongHashes ? 32 : 20);
  for (std::string &Path : Paths)
    Path = joinPath(WorkTree, Path);
  sort(Paths);
  Paths.erase(unique(Paths), Paths.end());
  return Paths;
}

} // namespace warplint
