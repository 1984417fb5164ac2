#include "Support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {

std::string canonicalPath(const Twine &Path) {
  SmallString<256> Result;
  if (!sys::fs::real_path(Path, Result))
    return Result.str().str();
  Result = joinPath(currentDirectory(), Path);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  StringRef Folder = sys::path::parent_path(Result);
  if (Folder.empty())
    return Result.str().str();
  return joinPath(canonicalPath(Folder), sys::path::filename(Result));
}

std::string joinPath(StringRef Folder, const Twine &Name) {
  if (sys::path::is_absolute(Name))
    return Name.str();
  SmallString<256> Result(Folder);
  sys::path::append(Result, Name);
  return Result.str().str();
}

bool isWithin(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path.consume_front(Folder) &&
         (Path.empty() || Path.front() == '/' || Folder.back() == '/');
}

std::string currentDirectory() {
  SmallString<256> Directory;
  if (sys::fs::real_path(".", Directory))
    return "/";
  return Directory.str().str();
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

std::string shownPath(StringRef Path) {
  return relativeTo(currentDirectory(), Path);
}

} // namespace warplint
