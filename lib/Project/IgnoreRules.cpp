#include "Project/IgnoreRules.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

using namespace llvm;

namespace warplint {
namespace {

bool matches(ArrayRef<std::string> Segments, StringRef Path) {
  // Rests holds what may be left of the path after the segments so far.
  SmallVector<StringRef, 8> Rests{Path};
  for (const std::string &Segment : Segments) {
    SmallVector<StringRef, 8> Next;
    if (Segment == "**") {
      for (StringRef Rest = Rests.front(); !Rest.empty();
           Rest = Rest.split('/').second)
        Next.push_back(Rest);
    } else {
      for (StringRef Rest : Rests) {
        auto [Name, After] = Rest.split('/');
        if (!Name.empty() &&
            fnmatch(Segment.c_str(), SmallString<64>(Name).c_str(), 0) == 0)
          Next.push_back(After);
      }
    }
    if (Next.empty())
      return false;
    Rests = std::move(Next);
  }
  return Rests.back().empty();
}

} // namespace

void IgnoreRules::add(StringRef Folder, StringRef Line) {
  Line = Line.rtrim();
  if (Line.empty() || Line.front() == '#')
    return;
  Rule Added{Folder.str()};
  Added.IsNegated = Line.consume_front("!");
  Added.FoldersOnly = Line.consume_back("/");
  if (Line.empty())
    return;
  if (!Line.contains('/'))
    Added.Segments.emplace_back("**");
  for (StringRef Segment : split(Line, '/'))
    if (!Segment.empty() && Segment != ".")
      Added.Segments.push_back(Segment.str());
  if (Added.Segments.empty())
    return;
  if (Added.Segments.back() == "**")
    Added.Segments.emplace_back("*");
  Rules.push_back(std::move(Added));
}

void IgnoreRules::addFile(StringRef Folder, StringRef File) {
  std::optional<DecodedText> Read = expectedToOptional(readSource(File));
  if (!Read)
    return;
  for (StringRef Line : split(withoutByteOrderMark(Read->Text), '\n'))
    // To git, "./src" and "a//b" match nothing.
    if (!Line.starts_with("./") && !Line.starts_with("!./") &&
        !Line.contains("/./") && !Line.contains("//"))
      add(Folder, Line);
}

bool IgnoreRules::ignores(StringRef Path, bool IsFolder) const {
  for (const Rule &Each : reverse(Rules))
    if ((IsFolder || !Each.FoldersOnly) && isWithin(Path, Each.Folder) &&
        matches(Each.Segments, Path.drop_front(Each.Folder.size()).ltrim('/')))
      return !Each.IsNegated;
  return false;
}

bool IgnoreRules::ignoresFileOrAbove(StringRef Path) const {
  for (StringRef At = Path; !At.empty(); At = sys::path::parent_path(At))
    if (ignores(At, /*IsFolder=*/At.size() != Path.size()))
      return true;
  return false;
}

} // namespace warplint
