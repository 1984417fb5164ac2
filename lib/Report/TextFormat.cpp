#include "Report/Formats.h"
#include "Support/Paths.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"
#include <set>

using namespace llvm;

namespace warplint {
namespace {

/// Generated code can have lines of megabytes.
constexpr size_t MaxQuotedEachSide = 160;

/// These reorder the text around them, so quoted code could read as other code.
bool isDirectionControl(UTF32 Character) {
  return (Character >= 0x202A && Character <= 0x202E) ||
         (Character >= 0x2066 && Character <= 0x2069);
}

unsigned widthOf(StringRef Printable) {
  int Width = sys::unicode::columnWidthUTF8(Printable);
  return Width < 0 ? Printable.size() : Width;
}

void appendExpandingTabs(std::string &Shown, StringRef Code) {
  constexpr unsigned TabStop = 8;
  for (size_t Tab; (Tab = Code.find('\t')) != StringRef::npos;
       Code = Code.drop_front(Tab + 1)) {
    Shown += printable(Code.take_front(Tab));
    Shown.append(TabStop - widthOf(Shown) % TabStop, ' ');
  }
  Shown += printable(Code);
}

class TextWriter {
public:
  TextWriter(SourceLines &Sources, raw_ostream &Out)
      : Sources(Sources), Out(Out) {}

  void write(const Finding &Found) {
    Quoted.clear();
    writeLabel(Found.Where, "warning", raw_ostream::MAGENTA);
    Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
    Out << printable(Found.Message) << " [" << printable(Found.Check) << ']';
    Out.resetColor() << '\n';
    quote(Found.Where);
    for (const Note &Step : Found.Notes) {
      writeLabel(Step.Where, "note", raw_ostream::CYAN);
      Out << printable(Step.Message) << '\n';
      quote(Step.Where);
    }
  }

private:
  void writeLabel(const Location &Where, StringRef Label,
                  raw_ostream::Colors Colour) {
    Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
    if (!Where.File.empty())
      Out << printable(relativeTo(Here, Where.File)) << ':' << Where.Line << ':'
          << Where.Column << ": ";
    Out.changeColor(Colour, /*Bold=*/true) << Label << ": ";
    Out.resetColor();
  }

  void quote(const Location &Where) {
    std::optional<StringRef> Line = Sources.line(Where.File, Where.Line);
    if (!Line || !Quoted.emplace(Where.File, Where.Line).second)
      return;
    StringRef Before = Sources.textBefore(Where);
    StringRef After = Line->drop_front(Before.size()).rtrim();

    std::string Shown = Before.size() > MaxQuotedEachSide ? "..." : "";
    appendExpandingTabs(Shown, Before.take_back(MaxQuotedEachSide));
    unsigned CaretColumn = widthOf(Shown);
    appendExpandingTabs(Shown, After.take_front(MaxQuotedEachSide));
    if (After.size() > MaxQuotedEachSide)
      Shown += "...";

    std::string Gutter = formatv("{0,5}", Where.Line);
    Out << Gutter << " | " << Shown << '\n';
    Out.indent(Gutter.size()) << " | ";
    Out.indent(CaretColumn).changeColor(raw_ostream::GREEN, /*Bold=*/true);
    Out << '^';
    Out.resetColor() << '\n';
  }

  SourceLines &Sources;
  raw_ostream &Out;
  std::string Here = currentDirectory();
  /// The lines that this finding has quoted already.
  std::set<std::pair<StringRef, unsigned>> Quoted;
};

} // namespace

std::string printable(StringRef Text) {
  std::string Shown;
  for (const UTF8 *At = Text.bytes_begin(); At != Text.bytes_end();) {
    const UTF8 *Start = At;
    UTF32 Character = 0;
    if (convertUTF8Sequence(&At, Text.bytes_end(), &Character,
                            strictConversion) != conversionOK) {
      Shown += formatv("<{0:X-2}>", unsigned(*Start));
      At = Start + 1;
    } else if (!sys::unicode::isPrintable(Character) ||
               isDirectionControl(Character)) {
      Shown += formatv("<U+{0:X-4}>", Character);
    } else {
      Shown.append(Start, At);
    }
  }
  return Shown;
}

void writeText(const Results &Shown, raw_ostream &Out) {
  TextWriter Writer(Shown.Sources, Out);
  for (const Warning &Found : Shown.Warnings)
    Writer.write(Found);
}

} // namespace warplint
