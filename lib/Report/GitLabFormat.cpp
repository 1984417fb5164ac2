// GitLab's Code Quality report.

#include "Report/Formats.h"
#include "Report/Serialise.h"

using namespace llvm;

namespace warplint {

static json::Object issue(StringRef Check, StringRef Description,
                          StringRef Fingerprint, StringRef Severity,
                          StringRef Path, unsigned Line) {
  return json::Object{
      {"type", "issue"},
      {"check_name", Check.str()},
      {"description", validUTF8(Description)},
      {"categories", json::Array{"Bug Risk"}},
      {"fingerprint", Fingerprint.str()},
      {"severity", Severity},
      {"location", json::Object{{"path", validUTF8(Path)},
                                {"lines", json::Object{{"begin", Line}}}}}};
}

void writeGitLab(const Results &Shown, raw_ostream &Out) {
  json::Array Issues;
  for (const Warning &Found : Shown.Warnings)
    Issues.push_back(
        issue(Found.Check, Found.Message, Found.Fingerprint,
              Found.ShownFrom == Level::Default ? "major" : "minor",
              Shown.fromRoot(Found.Where.File), Found.Where.Line));
  // The format has no other way to say that a file was not found clean.
  for (const FileReport &File : Shown.Run.Files) {
    if (File.Covered == Coverage::Whole)
      continue;
    std::string Path = Shown.fromRoot(File.Path);
    Issues.push_back(
        issue("warplint-coverage", describeProblems(File), fingerprint(Path, 0),
              File.Covered == Coverage::Failed ? "major" : "info", Path, 1));
  }
  json::OStream(Out, /*IndentSize=*/2).value(std::move(Issues));
  Out << '\n';
}

} // namespace warplint
