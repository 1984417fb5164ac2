#include "Driver/Fixes.h"
#include "Model/Merge.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include <set>

using namespace llvm;

namespace warplint {
namespace {

using FindingKey = std::tuple<std::string, unsigned, unsigned, std::string>;

FindingKey keyOf(const Finding &Found) {
  return {Found.Where.File, Found.Where.Line, Found.Where.Column, Found.Check};
}

bool isSameEdit(const Replacement &A, const Replacement &B) {
  return std::tie(A.Where.File, A.Where.Offset, A.Length, A.Text) ==
         std::tie(B.Where.File, B.Where.Offset, B.Length, B.Text);
}

bool collide(const Replacement &A, const Replacement &B) {
  return !isSameEdit(A, B) && (A.Where.Offset == B.Where.Offset ||
                               (A.Where.Offset < B.Where.Offset + B.Length &&
                                B.Where.Offset < A.Where.Offset + A.Length));
}

std::string withLineEndsOf(StringRef Source, StringRef Text) {
  bool UsesCarriageReturns = Source.split('\n').first.ends_with("\r");
  std::string Result;
  for (char C : Text) {
    if (C == '\n' && UsesCarriageReturns && !StringRef(Result).ends_with("\r"))
      Result += '\r';
    Result += C;
  }
  return Result;
}

/// The fixes chosen for one file.
class FileEdits {
public:
  /// All of the finding's edits, or none if one is in another's way.
  void tryAdd(const Finding &Found) {
    for (const Replacement &Edit : Found.Fix)
      if (Edit.Where.File != Found.Fix.front().Where.File ||
          any_of(Edits, [&](const auto &Other) {
            return collide(Edit, Other.second);
          }))
        return;
    for (const Replacement &Edit : Found.Fix)
      Edits.try_emplace(Edit.Where.Offset, Edit);
    Findings.push_back(keyOf(Found));
  }

  Error apply(StringRef Path, StringRef Analysed) const {
    Expected<DecodedText> Source = readSource(Path);
    if (!Source)
      return Source.takeError();
    if (Source->Text != Analysed)
      return createStringError("it has changed since it was analysed");
    for (const auto &[Offset, Edit] : reverse(Edits)) {
      if (size_t(Offset) + Edit.Length > Analysed.size())
        return createStringError("a fix lies outside the file");
      Source->Text.replace(Offset, Edit.Length,
                           withLineEndsOf(Analysed, Edit.Text));
    }
    if (Error Failure = checkWritable(Path))
      return Failure;
    return rewriteFile(Path, encodeSource(*Source));
  }

  std::vector<FindingKey> Findings;

private:
  std::map<unsigned, Replacement> Edits;
};

} // namespace

FixOutcome applyFixes(RunReport &Run, SourceStore &Store) {
  std::set<FindingKey> Fixed;
  std::map<std::string, FileEdits> ByFile;
  for (const Finding &Found : mergeFiles(Run.Files).Findings)
    if (!Found.Fix.empty())
      ByFile[Found.Fix.front().Where.File].tryAdd(Found);

  FixOutcome Outcome;
  for (const auto &[Path, Edits] : ByFile) {
    if (Edits.Findings.empty())
      continue;
    const std::string &Analysed = Store.get(Path).text();
    if (Error Failure = Edits.apply(Path, Analysed)) {
      Outcome.Failures.push_back("cannot fix '" + shownPath(Path) +
                                 "': " + toString(std::move(Failure)));
      continue;
    }
    Run.Texts[Path] = Analysed;
    Fixed.insert(Edits.Findings.begin(), Edits.Findings.end());
    ++Outcome.Files;
  }
  Outcome.Findings = Fixed.size();
  for (FileReport &File : Run.Files)
    erase_if(File.Unit.Findings,
             [&](const Finding &Found) { return Fixed.count(keyOf(Found)); });
  return Outcome;
}

} // namespace warplint
