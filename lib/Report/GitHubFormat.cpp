// GitHub Actions' workflow commands, which become annotations on a pull
// request.

#include "Report/Formats.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {

static std::string escape(StringRef Text, StringRef Special = "%\r\n") {
  std::string Escaped;
  for (char C : Text) {
    if (Special.contains(C))
      Escaped += "%" + toHex(StringRef(&C, 1));
    else
      Escaped += C;
  }
  return Escaped;
}

static std::string escapeProperty(StringRef Text) {
  return escape(Text, "%\r\n:,");
}

void writeGitHub(const Results &Shown, raw_ostream &Out) {
  for (const Warning &Found : Shown.Warnings) {
    std::string Story = printable(Found.Message);
    for (const Note &Step : Found.Notes)
      Story += "\n" + printable(Shown.describe(Step));
    Position At = Shown.Sources.position(Found.Where);
    Out << "::warning file=" << escapeProperty(Shown.fromRoot(Found.Where.File))
        << ",line=" << At.Line << ",col=" << At.Column
        << ",title=" << escapeProperty(Found.Check) << "::" << escape(Story)
        << '\n';
  }
  for (const FileReport &File : Shown.Run.Files)
    if (File.Covered != Coverage::Whole)
      Out << (File.Covered == Coverage::Failed ? "::error" : "::notice")
          << " file=" << escapeProperty(Shown.fromRoot(File.Path))
          << ",title=warplint::" << escape(printable(describeProblems(File)))
          << '\n';
}

} // namespace warplint
