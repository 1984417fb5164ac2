#include "Driver/FileNames.h"
#include "Report/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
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

std::string shownPath(StringRef Path) {
  return relativeTo(currentDirectory(), Path);
}

FileKind kindOfFile(StringRef Path) {
  std::string Extension = sys::path::extension(Path).lower();
  auto IsOneOf = [&](std::initializer_list<StringRef> Extensions) {
    return is_contained(Extensions, Extension);
  };
  if (Extension == ".cu")
    return FileKind::Cuda;
  if (Extension == ".cuh")
    return FileKind::CudaHeader;
  if (IsOneOf({".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".inc", ".ipp",
               ".tpp", ".tcc", ".hu"}))
    return FileKind::Header;
  if (IsOneOf({".cpp", ".cc", ".cxx", ".c"}))
    return FileKind::Cxx;
  return FileKind::Other;
}

} // namespace warplint
