#include "Scan/Linkage.h"
#include "Scan/Tokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace warplint {
namespace {

bool has(ArrayRef<Token> Head, StringRef Word) {
  return any_of(Head, [&](const Token &Each) { return Each.Text == Word; });
}

/// The word before the last parenthesis that a type precedes.
StringRef functionNameIn(ArrayRef<Token> Head) {
  StringRef Name, Word;
  int Parentheses = 0, Angles = 0;
  for (const Token &Next : Head) {
    if (Parentheses == 0 && Angles <= 0 &&
        (Next.Text == "=" || Next.Text == ":"))
      return Next.Text == ":" ? Name : "";
    if (Next.Text == "(" && Parentheses++ == 0 && Angles <= 0 &&
        Word != "__attribute__" && Word != "noexcept")
      Name = Word;
    else if (Next.Text == ")")
      --Parentheses;
    if (Parentheses == 0 && Next.Text != "->")
      Angles += int(Next.Text.count('<')) - int(Next.Text.count('>'));
    if (Parentheses == 0 && Angles <= 0 && Next.Kind == Token::Word)
      Word = Next.Text;
  }
  return Name;
}

/// Notes the calls in the braces that Tokens start with. Gives their length.
size_t readBody(ArrayRef<Token> Tokens, Linkage &Result) {
  int Depth = 0;
  for (auto [At, Next] : enumerate(Tokens.drop_back())) {
    Depth += (Next.Text == "{") - (Next.Text == "}");
    if (Depth == 0)
      return At + 1;
    if (Next.Kind == Token::Word &&
        is_contained({"(", "<", "<<<"}, Tokens[At + 1].Text))
      Result.Calls[Next.Text].push_back(Next.Line);
  }
  return Tokens.size();
}

} // namespace

Linkage linkageOf(const std::string &Text) {
  std::vector<Token> Tokens = tokenise(Text);
  erase_if(Tokens, [](const Token &Each) { return Each.InDirective; });
  Linkage Result;
  // The last word before each open scope: for a namespace with no name, the
  // keyword.
  SmallVector<StringRef> Scopes;
  for (size_t First = 0, At = 0; At < Tokens.size(); ++At) {
    StringRef Next = Tokens[At].Text;
    ArrayRef<Token> Head = ArrayRef(Tokens).slice(First, At - First);
    if (Next == "{" && !Head.empty() &&
        (has(Head, "namespace") || Head.back().Kind == Token::String)) {
      Scopes.push_back(Head.back().Kind == Token::Word ? Head.back().Text : "");
    } else if (Next == "{") {
      At += readBody(ArrayRef(Tokens).drop_front(At), Result) - 1;
      if (StringRef Name = functionNameIn(Head); !Name.empty()) {
        Result.Defined.insert(Name);
        // A macro that defines a function has no type before it.
        if (!is_contained(Scopes, "namespace") && Name != "main" &&
            Head.front().Text != Name && !has(Head, "static") &&
            !has(Head, "inline") && !has(Head, "__device__")) {
          // Overloads in several namespaces leave the namespace open.
          StringRef Scope = Scopes.empty() ? "" : Scopes.back();
          std::string &Known =
              Result.Exported.try_emplace(Name, Scope).first->second;
          if (Known != Scope)
            Known.clear();
        }
      }
    } else if (Next == "}" && !Scopes.empty()) {
      Scopes.pop_back();
    } else if (Next != ";" && Next != "}") {
      continue;
    }
    First = At + 1;
  }
  return Result;
}

} // namespace warplint
