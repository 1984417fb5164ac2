#include "Report/SourceLines.h"
#include "Support/Encoding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace warplint {

/// Bytes in the first character. One for a byte that is not UTF-8.
static size_t characterLength(StringRef Text) {
  if (isLegalUTF8Sequence(Text.bytes_begin(), Text.bytes_end()))
    return getNumBytesForUTF8(Text.front());
  return 1;
}

/// Removes the first character, and says how many columns it takes.
static unsigned takeCharacter(StringRef &Text, ColumnUnit Unit) {
  size_t Length = characterLength(Text);
  Text = Text.drop_front(Length);
  if (Unit == ColumnUnit::Byte)
    return Length;
  return Unit == ColumnUnit::UTF16 && Length == 4 ? 2 : 1;
}

void SourceLines::set(StringRef Path, std::string Text) {
  File Entry;
  Entry.MarkLength = Text.size() - withoutByteOrderMark(Text).size();
  if (!Text.empty())
    Entry.LineStarts.push_back(0);
  for (size_t At = 0; At + 1 < Text.size(); ++At)
    if (Text[At] == '\n' || (Text[At] == '\r' && Text[At + 1] != '\n'))
      Entry.LineStarts.push_back(At + 1);
  Entry.Text = std::move(Text);
  Files[Path] = std::move(Entry);
}

const SourceLines::File &SourceLines::load(StringRef Path) {
  if (!Files.contains(Path))
    set(Path,
        expectedToOptional(readSource(Path)).value_or(DecodedText()).Text);
  return Files[Path];
}

size_t SourceLines::File::textStart(unsigned Line) const {
  return std::max(LineStarts[Line - 1], MarkLength);
}

size_t SourceLines::File::offsetOf(const Location &Where) const {
  size_t Offset = LineStarts[Where.Line - 1] + std::max(Where.Column, 1U) - 1;
  return std::clamp(Offset, MarkLength, Text.size());
}

std::optional<StringRef> SourceLines::line(StringRef Path, unsigned Number) {
  const File &Source = load(Path);
  if (Number == 0 || Number > Source.LineStarts.size())
    return std::nullopt;
  return StringRef(Source.Text)
      .drop_front(Source.textStart(Number))
      .take_until([](char C) { return C == '\n' || C == '\r'; });
}

StringRef SourceLines::textBefore(const Location &Where) {
  std::optional<StringRef> Line = line(Where.File, Where.Line);
  if (!Line)
    return "";
  const File &Source = load(Where.File);
  return Line->take_front(Source.offsetOf(Where) -
                          Source.textStart(Where.Line));
}

StringRef SourceLines::tokenAt(const Location &Where) {
  StringRef Rest = line(Where.File, Where.Line)
                       .value_or("")
                       .drop_front(textBefore(Where).size());
  StringRef Word =
      Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
  if (Rest.empty() || !Word.empty())
    return Word;
  return Rest.take_front(characterLength(Rest));
}

Position SourceLines::position(const Location &Where, unsigned Skip) {
  if (!line(Where.File, Where.Line))
    return {std::max(Where.Line, 1U), std::max(Where.Column, 1U) + Skip};
  const File &Source = load(Where.File);
  size_t Offset = Source.offsetOf(Where) + Skip;
  unsigned Line =
      upper_bound(Source.LineStarts, Offset) - Source.LineStarts.begin();
  StringRef Before =
      StringRef(Source.Text).slice(Source.textStart(Line), Offset);
  unsigned Column = 1;
  while (!Before.empty())
    Column += takeCharacter(Before, Unit);
  return {Line, Column};
}

size_t SourceLines::offset(StringRef Path, Position At) {
  const std::string &Text = load(Path).Text;
  std::optional<StringRef> Rest = line(Path, At.Line);
  if (!Rest)
    return Text.size();
  for (unsigned Column = 1; Column < At.Column && !Rest->empty();)
    Column += takeCharacter(*Rest, Unit);
  return Rest->data() - Text.data();
}

} // namespace warplint
