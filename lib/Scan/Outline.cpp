#include "Scan/Outline.h"
#include "Scan/Tokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include <limits>

using namespace llvm;

namespace warplint {
namespace {

/// Only the intrinsics: a library's collective cannot be told by one word.
bool isPrimitive(StringRef Word) {
  return Word.consume_front("__") &&
         (Word.starts_with("shfl") || Word.starts_with("syncthreads") ||
          Word.ends_with("_sync") ||
          isOneOf(Word, {"syncwarp", "activemask", "ballot", "any", "all"}));
}

bool isDeviceWord(StringRef Word) {
  return isOneOf(Word, {"__global__", "__device__", "__shared__", "threadIdx",
                        "blockIdx"}) ||
         isPrimitive(Word);
}

/// Whether a name and a parenthesis after it would begin a declaration.
bool isTypeWord(const Token &Word) {
  return Word.Kind == Token::Word &&
         !isOneOf(Word.Text, {"return", "else", "do", "new", "if", "unroll"});
}

/// The name of the function that Tokens define, or null for a mere declaration.
const Token *definedFunction(ArrayRef<Token> Tokens) {
  const Token *Word = nullptr, *Name = nullptr;
  int Parentheses = 0, Angles = 0;
  for (const Token &Next : Tokens) {
    if (Next.InDirective)
      continue;
    if (Next.Text == ";" || Next.Text == "__global__")
      return nullptr;
    if (Next.Text == "(") {
      if (Parentheses++ == 0 && Word && Word->Text != "__attribute__")
        Name = Word;
    } else if (Next.Text == ")") {
      --Parentheses;
    } else if (Parentheses == 0) {
      if (Next.Text == "{")
        return Name;
      Angles += int(Next.Text.count('<')) - int(Next.Text.count('>'));
      if (Next.Kind == Token::Word && Angles <= 0)
        Word = &Next;
    }
  }
  return nullptr;
}

Equalities equalitiesIn(ArrayRef<Token> Tokens) {
  Equalities Found;
  for (; Tokens.size() >= 3; Tokens = Tokens.drop_front())
    if (Tokens[0].Kind == Token::Word && Tokens[1].Text == "==" &&
        Tokens[2].Kind == Token::Number)
      Found.emplace_back(Tokens[0].Text, Tokens[2].Text);
  return Found;
}

class OutlineBuilder {
public:
  Outline build(ArrayRef<Token> Tokens) {
    while (!Tokens.empty()) {
      size_t Length = 1;
      if (Tokens.front().StartsDirective) {
        while (Length < Tokens.size() && Tokens[Length].InDirective &&
               !Tokens[Length].StartsDirective)
          ++Length;
        if (Length > 1)
          readDirective(Tokens[1], Tokens.slice(2, Length - 2));
      } else {
        readCode(Tokens.front(), Tokens.drop_front());
        FollowsType = isTypeWord(Tokens.front());
      }
      Tokens = Tokens.drop_front(Length);
    }
    return std::move(Result);
  }

private:
  void readCode(const Token &First, ArrayRef<Token> Rest) {
    noteCode();
    noteCudaCode(First);
    if (First.Text == "<<<")
      mark(Mark::Launch, First);
    if (First.Kind != Token::Word)
      return;
    Result.HasDeviceCode |= isDeviceWord(First.Text);
    Result.ReadsArchitecture |= First.Text == "__CUDA_ARCH__";
    if (First.Text == "__global__") {
      if (const Token *Name = definedFunction(Rest))
        mark(Mark::Kernel, *Name);
    } else if (isPrimitive(First.Text) && !FollowsType && !Rest.empty() &&
               Rest.front().Text == "(") {
      mark(Mark::Primitive, First);
    }
  }

  void readDirective(const Token &Name, ArrayRef<Token> Rest) {
    if (Name.Text.starts_with("if")) {
      openArm(Name, Rest, Arm());
    } else if (Name.Text.starts_with("el") && Current != NoArm) {
      Arm Earlier = Result.Arms[Current];
      closeArm(Name);
      openArm(Name, Rest, std::move(Earlier));
    } else if (Name.Text == "endif" && Current != NoArm) {
      closeArm(Name);
    } else if (Name.Text == "error") {
      mark(Mark::ErrorDirective, Name);
    } else if (Name.Text == "include" && !Rest.empty()) {
      readInclude(Rest);
    } else if (Name.Text == "define" && !Rest.empty()) {
      readDefinition(Rest.front(), Rest.drop_front());
    }
  }

  void openArm(const Token &Name, ArrayRef<Token> Condition, Arm Opened) {
    for (const Token &Next : Condition) {
      if (Next.Kind == Token::Number)
        Opened.Numbers.push_back(Next.Text.str());
      else if (Next.Kind == Token::Word &&
               !isOneOf(Next.Text,
                        {"defined", "true", "false", "and", "or", "not"}))
        Opened.Macros.push_back(Next.Text.str());
    }
    Opened.Compared = equalitiesIn(Condition);
    Opened.FirstLine = (Condition.empty() ? Name : Condition.back()).Line + 1;
    Opened.LastLine = std::numeric_limits<unsigned>::max();
    Opened.Parent = Current;
    Opened.HasCode = Opened.HasCudaCode = false;
    Opened.IsDead = Condition.size() == 1 &&
                    isOneOf(Condition.front().Text, {"0", "false"});
    Current = Result.Arms.size();
    Result.Arms.push_back(std::move(Opened));
  }

  void closeArm(const Token &Name) {
    Arm &Closed = Result.Arms[Current];
    Closed.LastLine = Name.Line - 1;
    Current = Closed.Parent;
    if (Closed.HasCode)
      noteCode();
  }

  void readInclude(ArrayRef<Token> Operand) {
    noteCode();
    StringRef Spelling(Operand.front().Text.begin(),
                       Operand.back().Text.end() -
                           Operand.front().Text.begin());
    bool IsAngled = Spelling.front() == '<';
    if (IsAngled || Spelling.front() == '"')
      Result.Includes.push_back(
          {Spelling.drop_front().split(IsAngled ? '>' : '"').first.str(),
           IsAngled, Current, Operand.front().Line});
    else
      Result.HasComputedInclude = true;
  }

  void readDefinition(const Token &Name, ArrayRef<Token> Body) {
    noteCode();
    MacroDefinition Definition{Name.Text.str(), {}, Current};
    bool HasParameters = *Name.Text.end() == '(';
    for (const Token &Next : Body) {
      noteCudaCode(Next);
      if (Next.Kind != Token::Word)
        continue;
      Result.HasDeviceCode |= isDeviceWord(Next.Text);
      if (!HasParameters)
        Definition.Words.push_back(Next.Text.str());
    }
    Definition.IsSwitch = Body.size() == 1 && isOneOf(Body[0].Text, {"0", "1"});
    Definition.Compared = equalitiesIn(Body);
    Definition.IsDefault = Current != NoArm && !Body.empty() &&
                           is_contained(Result.Arms[Current].Macros, Name.Text);
    Result.Definitions.push_back(std::move(Definition));
  }

  void noteCode() {
    if (Current != NoArm)
      Result.Arms[Current].HasCode = true;
  }

  void noteCudaCode(const Token &Next) {
    if (Current != NoArm && (Next.Text == "<<<" || isDeviceWord(Next.Text)))
      for (ArmIndex At = Current; At != NoArm; At = Result.Arms[At].Parent)
        Result.Arms[At].HasCudaCode = true;
  }

  void mark(Mark::Class Kind, const Token &At) {
    Result.Marks.push_back({Kind, At.Text.str(), At.Line, At.Column, Current});
  }

  Outline Result;
  ArmIndex Current = NoArm;
  bool FollowsType = false;
};

bool looksDeclared(const Token &Before, const Token &After) {
  if (isOneOf(Before.Text, {"struct", "class", "define"}))
    return true;
  return After.Text == "(" &&
         (isTypeWord(Before) || isOneOf(Before.Text, {">", "&"}));
}

} // namespace

bool Outline::has(Mark::Class Kind) const {
  return any_of(Marks, [&](const Mark &Each) { return Each.Kind == Kind; });
}

Outline outlineOf(const std::string &Text) {
  std::vector<Token> Tokens = tokenise(Text);
  Outline Result = OutlineBuilder().build(Tokens);
  Result.QuotesKernel = any_of(Tokens, [](const Token &Each) {
    return Each.Kind != Token::Word && Each.Text.contains("__global__");
  });
  return Result;
}

Vocabulary vocabularyOf(const std::string &Text) {
  Vocabulary Result;
  std::vector<Token> Tokens = tokenise(Text);
  for (size_t I = 0; I < Tokens.size(); ++I) {
    if (Tokens[I].Kind != Token::Word)
      continue;
    Result.Mentioned.insert(Tokens[I].Text);
    if (I > 0 && I + 1 < Tokens.size() &&
        !isOneOf(Tokens[I].Text, {"for", "if", "while", "sizeof"}) &&
        looksDeclared(Tokens[I - 1], Tokens[I + 1]))
      Result.Declared.insert(Tokens[I].Text);
  }
  return Result;
}

} // namespace warplint
