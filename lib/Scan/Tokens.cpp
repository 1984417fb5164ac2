#include "Scan/Tokens.h"
#include "clang/Lex/Lexer.h"

namespace warplint {
namespace {

/// Follows a position that only moves forward, counting lines as Clang does.
class LineCounter {
public:
  explicit LineCounter(const char *Start) : At(Start), LineStart(Start) {}

  void advanceTo(const char *Target) {
    for (; At < Target; ++At)
      if (*At == '\n' || (*At == '\r' && At[1] != '\n')) {
        ++Line;
        LineStart = At + 1;
      }
  }
  unsigned line() const { return Line; }
  unsigned column() const { return At - LineStart + 1; }

private:
  const char *At, *LineStart;
  unsigned Line = 1;
};

Token::Class classOf(const clang::Token &Raw) {
  if (Raw.is(clang::tok::raw_identifier))
    return Token::Word;
  if (Raw.is(clang::tok::numeric_constant))
    return Token::Number;
  return Raw.is(clang::tok::string_literal) ? Token::String : Token::Other;
}

} // namespace

std::vector<Token> tokenise(const std::string &Text) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.CUDA = Language.LineComment = Language.RawStringLiterals = true;
  const char *Start = Text.c_str();
  clang::Lexer Lexer({}, Language, Start, Start, Start + Text.size());
  LineCounter Position(Start);

  std::vector<Token> Tokens;
  Tokens.reserve(Text.size() / 5);
  bool InDirective = false;
  clang::Token Raw;
  for (Lexer.LexFromRawLexer(Raw); Raw.isNot(clang::tok::eof);
       Lexer.LexFromRawLexer(Raw)) {
    const char *Begin = Lexer.getBufferLocation() - Raw.getLength();
    Position.advanceTo(Begin);
    if (Raw.isAtStartOfLine())
      InDirective = Raw.is(clang::tok::hash);
    Tokens.push_back({{Begin, Raw.getLength()},
                      Position.line(),
                      Position.column(),
                      classOf(Raw),
                      InDirective,
                      InDirective && Raw.isAtStartOfLine()});
  }
  return Tokens;
}

std::string directivesOnly(const std::string &Text) {
  std::string Result;
  unsigned Line = 1;
  const char *Copied = nullptr;
  for (const Token &Next : tokenise(Text)) {
    if (!Next.InDirective)
      continue;
    if (Next.StartsDirective) {
      Result.append(Next.Line - Line, '\n');
      Copied = Next.Text.begin();
    }
    Result.append(Copied, Next.Text.end());
    Copied = Next.Text.end();
    Line = Next.Line + Next.Text.count('\n');
  }
  return Result + '\n';
}

} // namespace warplint
