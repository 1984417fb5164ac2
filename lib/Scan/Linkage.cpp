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
        !isOneOf(Word, {"__attribute__", "noexcept", "alignas", "__align__"}))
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

/// The length of the braces that Tokens start with.
size_t lengthOfBody(ArrayRef<Token> Tokens) {
  int Depth = 0;
  for (auto [At, Next] : enumerate(Tokens)) {
    Depth += (Next.Text == "{") - (Next.Text == "}");
    if (Depth == 0)
      return At + 1;
  }
  return Tokens.size();
}

/// Whatever has braces, and stands in nothing but namespaces.
struct Definition {
  ArrayRef<Token> Head, Body;
  /// The last word before each open scope: for a namespace with no name, the
  /// keyword.
  ArrayRef<StringRef> Scopes;
};

void forEachDefinition(std::vector<Token> Tokens,
                       function_ref<void(const Definition &)> Visit) {
  erase_if(Tokens, [](const Token &Each) { return Each.InDirective; });
  SmallVector<StringRef> Scopes;
  for (size_t First = 0, At = 0; At < Tokens.size(); ++At) {
    StringRef Next = Tokens[At].Text;
    ArrayRef<Token> Head = ArrayRef(Tokens).slice(First, At - First);
    if (Next == "{" && !Head.empty() &&
        (has(Head, "namespace") || Head.back().Kind == Token::String)) {
      Scopes.push_back(Head.back().Kind == Token::Word ? Head.back().Text : "");
    } else if (Next == "{") {
      ArrayRef<Token> Body = ArrayRef(Tokens).drop_front(At);
      Body = Body.take_front(lengthOfBody(Body));
      Visit({Head, Body, Scopes});
      At += Body.size() - 1;
    } else if (Next == "}" && !Scopes.empty()) {
      Scopes.pop_back();
    } else if (Next != ";" && Next != "}") {
      continue;
    }
    First = At + 1;
  }
}

/// The first word after the last "struct" or "class" that is no attribute.
StringRef classNameIn(ArrayRef<Token> Head) {
  StringRef Name;
  bool IsNamed = true;
  int Parentheses = 0;
  for (auto [Next, After] : zip_longest(Head, Head.drop_front(!Head.empty()))) {
    Parentheses += (Next->Text == "(") - (Next->Text == ")");
    if (isOneOf(Next->Text, {"struct", "class"}))
      IsNamed = false;
    else if (!IsNamed && !Parentheses && Next->Kind == Token::Word &&
             !(After && After->Text == "(")) {
      Name = Next->Text;
      IsNamed = true;
    }
  }
  return Name;
}

} // namespace

Linkage linkageOf(const std::string &Text) {
  Linkage Result;
  forEachDefinition(tokenise(Text), [&](const Definition &Each) {
    const auto &[Head, Body, Scopes] = Each;
    for (auto [Word, After] : zip(Body, Body.drop_front()))
      if (Word.Kind == Token::Word && isOneOf(After.Text, {"(", "<", "<<<"}))
        Result.Calls[Word.Text].push_back(Word.Line);
    StringRef Name = functionNameIn(Head);
    if (Name.empty())
      return;
    Result.Defined.insert(Name);
    // A macro that defines a function has no type before it.
    if (is_contained(Scopes, "namespace") || Name == "main" ||
        Head.front().Text == Name || has(Head, "static") ||
        has(Head, "inline") || has(Head, "__device__"))
      return;
    // Overloads in several namespaces leave the namespace open.
    StringRef Scope = Scopes.empty() ? "" : Scopes.back();
    std::string &Known = Result.Exported.try_emplace(Name, Scope).first->second;
    if (Known != Scope)
      Known.clear();
  });
  return Result;
}

void addMentions(const std::string &Text, MentionGraph &Graph) {
  auto Add = [&](StringRef Name, ArrayRef<Token> Body) {
    for (const Token &Each : Body)
      if (Each.Kind == Token::Word && !Name.empty())
        Graph[Name].insert(Each.Text);
  };
  std::vector<Token> Tokens = tokenise(Text);
  for (ArrayRef<Token> Rest = Tokens; Rest.size() > 2; Rest = Rest.drop_front())
    if (Rest[0].StartsDirective && Rest[1].Text == "define")
      Add(Rest[2].Text, Rest.drop_front(3).take_while([](const Token &Each) {
        return Each.InDirective && !Each.StartsDirective;
      }));
  forEachDefinition(std::move(Tokens), [&](const Definition &Each) {
    StringRef Function = functionNameIn(Each.Head);
    Add(Function.empty() ? classNameIn(Each.Head) : Function, Each.Body);
  });
}

} // namespace warplint
