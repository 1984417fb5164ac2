#include "Project/Installation.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <cerrno>

using namespace llvm;

namespace warplint {

Expected<Installation> Installation::find() {
  // The name matters where there is no /proc, as in a chroot.
  static int Anchor;
  std::string Program =
      sys::fs::getMainExecutable(program_invocation_name, &Anchor);
  std::string Shared =
      joinPath(sys::path::parent_path(sys::path::parent_path(Program)),
               "share/warplint");

  Installation Found;
  Found.StandIns = canonicalPath(joinPath(Shared, "include"));
  Found.ClangResources = joinPath(Shared, "clang");
  if (!sys::fs::is_directory(Found.ClangResources))
    Found.ClangResources = WARPLINT_CLANG_RESOURCES;

  std::string TablePath = Found.standIn("aliases.txt");
  SourceFile Table(readSource(TablePath));
  if (!Table.isReadable())
    return createStringError("the installation is incomplete: " + TablePath +
                             ": " + Table.problem());
  for (StringRef Line : split(Table.text(), '\n')) {
    auto [Name, Rest] = getToken(Line.split('#').first);
    if (!Name.empty())
      Found.Aliases[Name] = Found.standIn(Rest.trim());
  }

  Found.AliasesHash = xxh3_64bits(Found.StandIns + Table.text());

  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Program, Status))
    return createFileError(Program, Failure);
  Found.Identity = formatv(
      "{0} {1} {2} {3} {4}", WARPLINT_VERSION, Program, Status.getSize(),
      Status.getLastModificationTime().time_since_epoch().count(),
      Found.AliasesHash);
  return Found;
}

std::string Installation::standIn(const Twine &Name) const {
  return joinPath(StandIns, Name);
}

std::optional<std::string> Installation::standInFor(StringRef Name,
                                                    SourceStore &Store) const {
  if (Name.starts_with(".") || Name.starts_with("/"))
    return std::nullopt;
  for (StringRef Library : {"cuda/", "torch/", "std/"})
    if (std::string Path = standIn(Library + Name); Store.isFile(Path))
      return Path;
  if (auto Exact = Aliases.find(Name); Exact != Aliases.end())
    return Exact->second;
  for (; !Name.empty(); Name = Name.drop_back())
    if (auto Prefix = Aliases.find((Name + "*").str()); Prefix != Aliases.end())
      return Prefix->second;
  return std::nullopt;
}

std::vector<std::string> Installation::aliasNames() const {
  std::vector<std::string> Names;
  for (StringRef Name : Aliases.keys())
    if (!Name.ends_with("*"))
      Names.push_back(Name.str());
  return Names;
}

bool Installation::isStandardLibrary(StringRef StandIn) const {
  return isWithin(StandIn, standIn("std"));
}

} // namespace warplint
