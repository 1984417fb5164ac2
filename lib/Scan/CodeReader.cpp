#include "Scan/CodeReader.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {

bool CodeReader::isSpecifier(StringRef Word) {
  return isOneOf(
      Word,
      {"const",        "volatile",         "static",          "inline",
       "extern",       "constexpr",        "typedef",         "typename",
       "friend",       "virtual",          "explicit",        "mutable",
       "register",     "__global__",       "__device__",      "__host__",
       "__shared__",   "__constant__",     "__forceinline__", "__inline__",
       "__noinline__", "__grid_constant__"});
}

bool CodeReader::isTypeKeyword(StringRef Word) {
  return isOneOf(Word, {"void", "bool", "char", "short", "int", "long", "float",
                        "double", "signed", "unsigned", "auto", "struct",
                        "class", "union", "enum", "decltype"});
}

bool CodeReader::isVerb(StringRef Word) {
  return isOneOf(Word, {"return",   "case",     "else",   "do",        "throw",
                        "goto",     "if",       "for",    "while",     "switch",
                        "sizeof",   "new",      "delete", "and",       "or",
                        "not",      "xor",      "using",  "namespace", "define",
                        "operator", "template", "unroll"});
}

bool isSpeltLikeMacro(StringRef Word) {
  return (Word.size() > 1 && none_of(Word, isLower)) ||
         (Word.starts_with("__") && Word.ends_with("__"));
}

CodeReader::CodeReader(const std::string &Text)
    : Start(Text.data()), Tokens(tokenise(Text)) {}

StringRef CodeReader::text(size_t At) const {
  return At < Tokens.size() ? Tokens[At].Text : "";
}

bool CodeReader::isName(size_t At) const {
  return At < Tokens.size() && Tokens[At].Kind == Token::Word &&
         !isVerb(text(At)) && !isSpecifier(text(At)) &&
         !isTypeKeyword(text(At));
}

/// Whether the later token continues the code or the directive of the earlier.
bool CodeReader::isAdjacent(size_t At, size_t Other) const {
  size_t Later = std::max(At, Other);
  return Later < Tokens.size() && !Tokens[Later].StartsDirective &&
         Tokens[At].InDirective == Tokens[Other].InDirective;
}

std::optional<size_t> CodeReader::tokenAt(unsigned Offset) const {
  auto Found = partition_point(Tokens, [&](const Token &Each) {
    return Each.Text.data() < Start + Offset;
  });
  if (Found == Tokens.end() || Found->Text.data() != Start + Offset)
    return std::nullopt;
  return Found - Tokens.begin();
}

/// At itself if no bracket opens there, or it is never closed.
size_t CodeReader::pastBrackets(size_t At) const {
  if (!isOneOf(text(At), {"(", "[", "{"}))
    return At;
  int Depth = 0;
  for (size_t I = At; I < Tokens.size() && I < At + 50 * MaxDistance; ++I) {
    Depth +=
        isOneOf(text(I), {"(", "[", "{"}) - isOneOf(text(I), {")", "]", "}"});
    if (Depth == 0)
      return I + 1;
  }
  return At;
}

/// At itself if no template arguments start there. A comparison has a space
/// before its sign, or is never closed.
size_t CodeReader::pastTemplateArguments(size_t At) const {
  if (text(At) != "<" ||
      (text(At - 1).end() != text(At).begin() && text(At - 1) != "template"))
    return At;
  int Depth = 0;
  for (size_t I = At; I < At + MaxDistance && isAdjacent(At, I);
       I = std::max(I + 1, pastBrackets(I))) {
    StringRef Next = text(I);
    if (isOneOf(Next, {";", ")", "]", "}", "<<<"}))
      break;
    if (Next == "<")
      ++Depth;
    else if (Next.count('>') == Next.size())
      Depth -= int(Next.size());
    if (Depth <= 0)
      return I + 1;
  }
  return At;
}

size_t CodeReader::startOfName(size_t At) const {
  while (true) {
    size_t Colons = At - 1 - (text(At - 1) == "template");
    if (text(Colons) != "::")
      return At;
    size_t Scope = Colons - 1;
    if (text(Scope).ends_with(">") && text(Scope) != "->")
      for (size_t I = Scope; I > 0 && I + MaxDistance > Scope; --I)
        if (pastTemplateArguments(I) == Colons) {
          Scope = I - 1;
          break;
        }
    if (!isName(Scope))
      return Colons;
    At = Scope;
  }
}

size_t CodeReader::endOfName(size_t First) const {
  size_t End = First + (text(First) == "::");
  while (true) {
    End = pastTemplateArguments(End + 1);
    size_t Next = End + 1 + (text(End + 1) == "template");
    if (text(End) != "::" || !isName(Next))
      return End;
    End = Next;
  }
}

bool CodeReader::startsStatement(size_t At) const {
  return At == 0 || !isAdjacent(At - 1, At) ||
         isOneOf(text(At - 1), {";", "{", "}", "else", "do"}) ||
         (text(At - 1) == ":" &&
          isOneOf(text(At - 2), {"public", "private", "protected"}));
}

size_t CodeReader::startOfStatement(size_t At) const {
  size_t First = At;
  while (!startsStatement(First) && First + MaxDistance > At)
    --First;
  return First;
}

/// Before At, that is.
bool CodeReader::statementHas(size_t At,
                              std::initializer_list<StringRef> Words) const {
  for (size_t I = startOfStatement(At); I < At; ++I)
    if (isOneOf(text(I), Words))
      return true;
  return false;
}

/// The innermost that is open at At, be it an angle bracket.
size_t CodeReader::enclosingBracket(size_t At) const {
  int Depth = 0;
  for (size_t I = At - 1; I < At && I + MaxDistance > At && text(I) != ";";
       --I) {
    Depth +=
        isOneOf(text(I), {")", "]", "}"}) - isOneOf(text(I), {"(", "[", "{"});
    if (Depth < 0 || (Depth == 0 && pastTemplateArguments(I) > At))
      return I;
  }
  return Nowhere;
}

/// Whether a declaration with its own type, or with none, starts there.
bool CodeReader::startsDeclaration(size_t At) const {
  if (isOneOf(text(At), {"const", "volatile"}))
    return startsDeclaration(At + 1);
  if (isSpecifier(text(At)) || isTypeKeyword(text(At)) ||
      isOneOf(text(At), {"~", "template"}))
    return true;
  if (!isName(At))
    return false;
  size_t Next = endOfName(At);
  while (isOneOf(text(Next), {"*", "&", "&&", "const", "__restrict__"}))
    ++Next;
  return isName(Next) || text(Next) == "operator";
}

bool CodeReader::followsType(size_t At) const {
  StringRef Before = text(At - 1);
  return At > 0 && isAdjacent(At - 1, At) && text(At - 2) != "define" &&
         (isTypeKeyword(Before) || isOneOf(Before, {"*", "&"}) ||
          (isName(At - 1) && !isSpeltLikeMacro(Before)));
}

} // namespace warplint
