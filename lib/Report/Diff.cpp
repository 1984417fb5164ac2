#include "Report/Diff.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace warplint {

/// Git's output, or the first line of its complaint.
static Expected<std::string> git(StringRef Directory,
                                 ArrayRef<StringRef> Arguments) {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Output, Complaint;
  std::error_code Failure =
      sys::fs::createTemporaryFile("warplint", "", Output);
  FileRemover RemoveOutput(Output);
  if (!Failure)
    Failure = sys::fs::createTemporaryFile("warplint", "", Complaint);
  FileRemover RemoveComplaint(Complaint);
  if (Failure)
    return createStringError("cannot create a temporary file: " +
                             Failure.message());

  SmallVector<StringRef> Command = {"git", "-C", Directory};
  append_range(Command, Arguments);
  if (sys::ExecuteAndWait(*Program, Command, std::nullopt,
                          {StringRef(), Output.str(), Complaint.str()}) == 0)
    return readWholeFile(Output);
  Expected<std::string> Message = readWholeFile(Complaint);
  if (!Message)
    return Message.takeError();
  StringRef Line = StringRef(*Message).split('\n').first;
  Line.consume_front("fatal: ");
  return createStringError(Line);
}

static Expected<std::string> forkPoint(StringRef Top, StringRef Revision) {
  constexpr StringLiteral Advice =
      " (a shallow clone must fetch it and its history first)";
  Expected<std::string> Commit =
      git(Top, {"rev-parse", "--verify", "--quiet", "--end-of-options",
                (Revision + "^{commit}").str()});
  if (errorToBool(Commit.takeError()))
    return createStringError("Git knows no such commit" + Advice);
  Expected<std::string> Fork =
      git(Top, {"merge-base", StringRef(*Commit).trim(), "HEAD"});
  if (errorToBool(Fork.takeError()))
    return createStringError("it shares no history with HEAD" + Advice);
  return StringRef(*Fork).trim().str();
}

/// Git writes an unusual path as a C string, and ends one with spaces by a tab.
static std::string unquote(StringRef Path) {
  Path.consume_back("\t");
  if (!Path.consume_front("\"") || !Path.consume_back("\""))
    return Path.str();
  std::string Plain;
  for (; !Path.empty(); Path = Path.drop_front()) {
    unsigned Octal = 0;
    if (Path.size() < 2 || !Path.consume_front("\\")) {
      Plain += Path.front();
    } else if (Path.size() >= 3 && !Path.take_front(3).getAsInteger(8, Octal)) {
      Plain += char(Octal);
      Path = Path.drop_front(2);
    } else {
      size_t Letter = StringRef("abtnvfr").find(Path.front());
      Plain += Letter == StringRef::npos ? Path.front() : char('\a' + Letter);
    }
  }
  return Plain;
}

Expected<ChangedLines> ChangedLines::since(StringRef Revision,
                                           StringRef Directory) {
  Expected<std::string> TopLine =
      git(Directory, {"rev-parse", "--show-toplevel"});
  if (!TopLine)
    return TopLine.takeError();
  StringRef Top = StringRef(*TopLine).rtrim('\n');
  Expected<std::string> Fork = forkPoint(Top, Revision);
  if (!Fork)
    return Fork.takeError();

  // Each option overrides a setting that would change the patch's form.
  Expected<std::string> Patch = git(
      Top, {"diff", "--unified=0", "--inter-hunk-context=0", "--no-color",
            "--no-ext-diff", "--no-textconv", "--no-prefix", "--find-renames",
            "--submodule=diff", "--ignore-cr-at-eol", *Fork, "--"});
  if (!Patch)
    return Patch.takeError();
  Expected<std::string> Others =
      git(Top, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Others)
    return Others.takeError();

  ChangedLines Changes;
  Changes.Top = Top;
  Changes.readPatch(*Patch);
  for (StringRef Path : split(*Others, '\0'))
    if (!Path.empty())
      Changes.WholeFiles.insert(absoluteFrom(Top, Path));
  return Changes;
}

void ChangedLines::readPatch(StringRef Patch) {
  std::string File;
  // Past a file's header, "+++ " is an added line that starts with "++ ".
  bool InHeader = false;
  for (StringRef Line : split(Patch, '\n')) {
    if (Line.starts_with("diff --git ")) {
      InHeader = true;
    } else if (InHeader && Line.consume_front("+++ ")) {
      File = absoluteFrom(Top, unquote(Line));
      InHeader = false;
    } else if (Line.consume_front("Binary files ") &&
               Line.consume_back(" differ")) {
      // To Git, a source file in UTF-16 is binary.
      WholeFiles.insert(
          absoluteFrom(Top, unquote(Line.rsplit(" and ").second)));
    } else if (Line.starts_with("@@ ")) {
      StringRef Added = Line.split('+').second;
      unsigned First = 0, Count = 1;
      if (Added.consumeInteger(10, First) ||
          (Added.consume_front(",") && Added.consumeInteger(10, Count)))
        continue;
      Ranges[File].emplace_back(First, Count ? First + Count - 1 : First + 1);
    }
  }
}

bool ChangedLines::covers(StringRef Path) const {
  return relativeTo(Top, Path) != Path;
}

bool ChangedLines::contains(const Location &Where) const {
  if (WholeFiles.contains(Where.File))
    return true;
  auto It = Ranges.find(Where.File);
  return It != Ranges.end() && any_of(It->second, [&](const auto &Range) {
           return Range.first <= Where.Line && Where.Line <= Range.second;
         });
}

bool ChangedLines::touches(const Finding &Found) const {
  return contains(Found.Where) || any_of(Found.Notes, [&](const Note &Step) {
           return contains(Step.Where);
         });
}

} // namespace warplint
