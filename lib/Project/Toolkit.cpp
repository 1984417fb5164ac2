#include "Project/Toolkit.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace warplint {
namespace {

std::vector<std::string> entriesOf(StringRef Folder) {
  std::vector<std::string> Entries;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    Entries.push_back(Entry->path());
  sort(Entries);
  return Entries;
}

std::optional<std::string> findHeader(ArrayRef<std::string> Folders,
                                      StringRef Name) {
  for (StringRef Folder : Folders)
    if (std::string Path = joinPath(Folder, Name); sys::fs::exists(Path))
      return Path;
  return std::nullopt;
}

/// Conda keeps the headers under "targets", and the wheels of CUDA 12 keep them
/// in a folder for each library.
std::vector<std::string> includeFoldersOf(StringRef Top) {
  std::vector<std::string> Parts{Top.str()}, Folders;
  append_range(Parts, entriesOf(joinPath(Top, "targets")));
  if (sys::path::filename(Top) == "nvidia")
    append_range(Parts, entriesOf(Top));
  for (StringRef Part : Parts)
    for (StringRef Name : {"include", "include/cccl"}) {
      std::string Folder = canonicalPath(joinPath(Part, Name));
      if (sys::fs::is_directory(Folder) && !is_contained(Folders, Folder))
        Folders.push_back(std::move(Folder));
    }
  return Folders;
}

/// The folder above the "bin" that holds Program.
std::string prefixOf(StringRef Program) {
  return sys::path::parent_path(sys::path::parent_path(Program)).str();
}

std::vector<std::string> likelyPlaces() {
  std::vector<std::string> Places;
  for (StringRef Variable : {"CUDA_HOME", "CUDA_PATH"})
    Places.push_back(sys::Process::GetEnv(Variable).value_or(""));
  if (ErrorOr<std::string> Compiler = sys::findProgramByName("nvcc"))
    Places.push_back(prefixOf(canonicalPath(*Compiler)));
  Places.insert(Places.end(), {"/usr/local/cuda", "/opt/cuda"});
  if (ErrorOr<std::string> Python = sys::findProgramByName("python3"))
    for (StringRef Version : entriesOf(joinPath(prefixOf(*Python), "lib")))
      if (sys::path::filename(Version).starts_with("python3"))
        Places.push_back(joinPath(Version, "site-packages/nvidia"));
  return Places;
}

} // namespace

Expected<Toolkit> Toolkit::at(StringRef Folder) {
  Toolkit Found{includeFoldersOf(canonicalPath(Folder))};
  for (StringRef Name : {"cuda.h", "cuda_runtime.h", "crt/host_defines.h"})
    if (!findHeader(Found.IncludeFolders, Name))
      return createStringError("no CUDA toolkit in '" + Folder + "': " + Name +
                               " is missing");
  std::string Path = *findHeader(Found.IncludeFolders, "cuda.h");
  Expected<DecodedText> Header = readSource(Path);
  if (!Header)
    return createFileError(Path, Header.takeError());
  if (StringRef(Header->Text)
          .split("#define CUDA_VERSION ")
          .second.ltrim()
          .consumeInteger(10, Found.Version))
    return createStringError("no CUDA_VERSION in '" + Path + "'");
  return Found;
}

std::optional<Toolkit> Toolkit::find() {
  for (StringRef Place : likelyPlaces())
    if (!Place.empty())
      if (std::optional<Toolkit> Found = expectedToOptional(at(Place)))
        return Found;
  return std::nullopt;
}

} // namespace warplint
