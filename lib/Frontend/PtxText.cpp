#include "Frontend/PtxText.h"
#include "Model/Respelling.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint {
using llvm::StringRef;

StringRef PtxStatement::find(StringRef Start) const {
  const auto *Found = llvm::find_if(
      Modifiers, [&](StringRef Each) { return Each.starts_with(Start); });
  return Found == Modifiers.end() ? "" : *Found;
}

std::string cleanPtx(StringRef Text) {
  std::string Clean;
  while (!Text.empty()) {
    if (Text.starts_with("//") || Text.starts_with("/*")) {
      Text = Text.drop_front(2).split(Text[1] == '/' ? "\n" : "*/").second;
      Clean += ' ';
      continue;
    }
    Clean += Text.front() == HiddenRegisterSign ? '%' : Text.front();
    Text = Text.drop_front(Text.starts_with("%%") ? 2 : 1);
  }
  return Clean;
}

/// Takes a name or a dotted opcode off the front.
static StringRef takeWord(StringRef &Text) {
  size_t Length = 0;
  while (Length < Text.size()) {
    if (Text.substr(Length).starts_with("::"))
      Length += 2;
    else if (llvm::isAlnum(Text[Length]) ||
             StringRef("_$%=.!").contains(Text[Length]))
      ++Length;
    else
      break;
  }
  StringRef Word = Text.take_front(Length);
  Text = Text.drop_front(Length).ltrim();
  return Word;
}

/// At the commas outside brackets and braces.
static llvm::SmallVector<StringRef> splitOperands(StringRef Text) {
  llvm::SmallVector<StringRef> Operands;
  size_t Begin = 0;
  int Depth = 0;
  for (size_t At = 0; At <= Text.size() && Depth >= 0; ++At) {
    char Next = At < Text.size() ? Text[At] : '}';
    Depth += StringRef("[{(").contains(Next) - StringRef("]})").contains(Next);
    if (Depth >= 0 && (Depth || Next != ','))
      continue;
    if (StringRef Operand = Text.slice(Begin, At).trim(); !Operand.empty())
      Operands.push_back(Operand);
    Begin = At + 1;
  }
  return Operands;
}

std::vector<PtxStatement> parsePtx(StringRef Whole) {
  std::vector<PtxStatement> Statements;
  for (StringRef Text : llvm::split(Whole, ';')) {
    StringRef Word;
    for (;;) {
      for (Text = Text.ltrim(); Text.starts_with("{") || Text.starts_with("}");
           Text = Text.drop_front().ltrim())
        Statements.push_back({"", "", Text.take_front()});
      Word = takeWord(Text);
      if (Word.empty() || !Text.consume_front(":"))
        break;
      Statements.push_back({Word});
    }
    PtxStatement New;
    if (Word.empty() && Text.consume_front("@")) {
      Text = Text.ltrim();
      New.Guard = takeWord(Text);
      Word = takeWord(Text);
    }
    if (Word.empty())
      continue;
    New.Opcode = Word.take_front(Word.find('.', 1));
    for (Word = Word.drop_front(New.Opcode.size());; Word = takeWord(Text)) {
      Word.split(New.Modifiers, '.', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
      if (!Text.starts_with("."))
        break;
    }
    New.Operands = splitOperands(Text);
    Statements.push_back(std::move(New));
  }
  return Statements;
}

llvm::SmallVector<StringRef> membersOf(StringRef Operand) {
  llvm::SmallVector<StringRef> Members;
  llvm::SplitString(Operand, Members, "{},| \t\r\n");
  return Members;
}

} // namespace warplint
