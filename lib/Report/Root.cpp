#include "Report/Root.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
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

} // namespace warplint
