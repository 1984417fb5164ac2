#include "Project/TidySettings.h"
#include "Model/Checks.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;
using clang::tidy::GlobList;

namespace warplint {
namespace {

SmallVector<StringRef> splitGlobs(StringRef List) {
  SmallVector<StringRef> Globs;
  SplitString(List, Globs, ", \t\r\n");
  return Globs;
}

bool matchesACheck(StringRef Globs) {
  GlobList List(Globs);
  return any_of(allChecks(), [&](const CheckInfo &Info) {
    return List.contains(Info.Name);
  });
}

/// A list written for other checks, such as "-*,bugprone-*", has no say. In one
/// that picks some of ours, "-*" means what it does in clang-tidy.
std::string globsMeantForUs(StringRef List) {
  SmallVector<StringRef> Globs = splitGlobs(List);
  bool PicksOurs = any_of(Globs, [](StringRef Glob) {
    return Glob.starts_with("cuda") && matchesACheck(Glob);
  });
  if (!PicksOurs)
    erase_if(Globs, [](StringRef Glob) { return !Glob.starts_with("-cuda"); });
  return join(Globs, ",");
}

/// The files that apply to Path, merged. clang-tidy's own provider would print
/// an error in one of them and go on without it.
Expected<ClangTidyOptions> readConfiguration(StringRef Path) {
  SmallVector<ClangTidyOptions, 1> NearestFirst;
  for (StringRef Folder = sys::path::parent_path(Path); !Folder.empty();
       Folder = sys::path::parent_path(Folder)) {
    SmallString<256> File(Folder);
    sys::path::append(File, ".clang-tidy");
    if (!sys::fs::is_regular_file(File))
      continue;
    Expected<std::string> Text = readDocument(File);
    if (!Text)
      return createFileError(File, Text.takeError());
    if (Text->empty())
      continue;
    std::string Problem;
    auto Parsed = clang::tidy::parseConfigurationWithDiags(
        MemoryBufferRef(*Text, File), [&](const SMDiagnostic &Diagnostic) {
          if (Problem.empty())
            Problem = (":" + Twine(Diagnostic.getLineNo()) + ": " +
                       Diagnostic.getMessage())
                          .str();
        });
    // One written for another version of clang-tidy need not stop the run.
    if (!Parsed && !StringRef(*Text).contains("cuda-"))
      break;
    if (!Parsed)
      return createStringError(shownPath(File) + Problem);
    NearestFirst.push_back(std::move(*Parsed));
    if (!NearestFirst.back().InheritParentConfig.value_or(false))
      break;
  }
  ClangTidyOptions Merged;
  unsigned Priority = 0;
  for (const ClangTidyOptions &Options : reverse(NearestFirst))
    Merged.mergeWith(Options, ++Priority);
  return Merged;
}

} // namespace

Expected<ClangTidyOptions> tidySettingsFor(StringRef Path, StringRef Checks,
                                           Level Shown) {
  Expected<ClangTidyOptions> Options = readConfiguration(Path);
  if (!Options)
    return Options;
  std::string Globs = "cuda-*";
  std::string Configured = globsMeantForUs(Options->Checks.value_or(""));
  for (StringRef More : {StringRef(Configured), Checks})
    if (!More.empty())
      Globs += ("," + More).str();
  Options->Checks = Globs;
  // Most warp code stands in headers, so a filter meant for style checks must
  // not hide it. ExcludeHeaderFilterRegex still applies.
  Options->HeaderFilterRegex = ".*";
  if (Shown != Level::Default)
    for (const CheckInfo &Info : allChecks())
      Options->CheckOptions[(Info.Name +
                             (Shown == Level::Strict ? ".Strict" : ".Pedantic"))
                                .str()] =
          ClangTidyOptions::ClangTidyValue("true", /*Priority=*/1000);
  return Options;
}

bool enablesAnyCheck(const ClangTidyOptions &Options) {
  return matchesACheck(Options.Checks.value_or(""));
}

Error validateCheckGlobs(StringRef Checks) {
  for (StringRef Glob : splitGlobs(Checks))
    if (!matchesACheck(Glob.ltrim('-')))
      return createStringError("'" + Glob +
                               "' matches no check; see --list-checks");
  if (!matchesACheck(("cuda-*," + Checks).str()))
    return createStringError("--checks switches every check off");
  return Error::success();
}

} // namespace warplint
