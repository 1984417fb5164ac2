#include "Report/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {

static std::optional<std::string> workTreeAround(StringRef Directory) {
  for (; !Directory.empty(); Directory = sys::path::parent_path(Directory))
    if (sys::fs::exists(Directory + "/.git"))
      return Directory.str();
  return std::nullopt;
}

std::string currentDirectory() {
  SmallString<256> Directory;
  if (sys::fs::real_path(".", Directory))
    return "/";
  return Directory.str().str();
}

std::string findReportRoot(const RunReport &Run) {
  std::string Here = currentDirectory();
  std::string Root = workTreeAround(Here).value_or(Here);
  bool AllOutside = all_of(Run.Files, [&](const FileReport &File) {
    return sys::path::is_absolute(relativeTo(Root, File.Path));
  });
  if (Run.Files.empty() || !AllOutside)
    return Root;
  return workTreeAround(sys::path::parent_path(Run.Files.front().Path))
      .value_or(Root);
}

std::string relativeTo(StringRef Directory, StringRef Path) {
  StringRef Rest = Path;
  if (Rest.consume_front(Directory.rtrim('/')) && Rest.consume_front("/"))
    return Rest.str();
  return Path.str();
}

std::string absoluteFrom(StringRef Directory, StringRef Path) {
  if (Path.empty() || sys::path::is_absolute(Path))
    return Path.str();
  SmallString<256> Joined(Directory);
  sys::path::append(Joined, Path);
  sys::path::remove_dots(Joined, /*remove_dot_dot=*/true);
  return Joined.str().str();
}

std::string percentEncode(StringRef Path) {
  std::string Encoded;
  for (char C : Path) {
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Encoded += C;
    else
      Encoded += "%" + toHex(StringRef(&C, 1));
  }
  return Encoded;
}

void mapPaths(UnitReport &Unit, PathMapper Map) {
  auto Move = [&](Location &Where) { Where.File = Map(Where.File); };
  for (Finding &Found : Unit.Findings) {
    Move(Found.Where);
    for (Note &Step : Found.Notes)
      Move(Step.Where);
    for (Replacement &Edit : Found.Fix)
      Move(Edit.Where);
    if (Found.AssumedEntry)
      Move(*Found.AssumedEntry);
  }
  for (KernelReport &Kernel : Unit.Kernels)
    Move(Kernel.Where);
  for (SiteReport &Site : Unit.Sites)
    Move(Site.Where);
  for (Location &Entry : Unit.KnownEntries)
    Move(Entry);
}

void mapPaths(FileReport &File, PathMapper Map) {
  File.Path = Map(File.Path);
  mapPaths(File.Unit, Map);
}

} // namespace warplint
