#include "Scan/Repair.h"
#include "Model/Respelling.h"
#include "Scan/OtherVendors.h"
#include "Scan/Tokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {
namespace {

/// In GBK and Shift JIS the second byte of a character may be a backslash,
/// which at the end of a comment would comment out the next line too.
void endCommentsAtTheirLine(std::string &Text) {
  for (size_t At = Text.find('\\', 1); At != std::string::npos;
       At = Text.find('\\', At + 1)) {
    if (isASCII(Text[At - 1]) || (Text[At + 1] != '\n' && Text[At + 1] != '\r'))
      continue;
    StringRef Before = StringRef(Text).take_front(At);
    if (Before.drop_front(Before.rfind('\n') + 1).contains("//"))
      Text[At] = ' ';
  }
}

/// In inline PTX nvcc takes "%laneid" or "%p1" for a register, and Clang for an
/// operand.
void hideRegisterSigns(std::string &Text) {
  auto NextRegister = [](StringRef Ptx, size_t From) {
    size_t At = Ptx.find('%', From);
    while (At < Ptx.size() - 1 && !isAlpha(Ptx[At + 1]))
      At = Ptx.find('%', At + 1 + (Ptx[At + 1] == '%'));
    return At < Ptx.size() - 1 ? At : StringRef::npos;
  };
  if (!StringRef(Text).contains("asm") ||
      NextRegister(Text, 0) == StringRef::npos)
    return;
  bool InAsm = false;
  for (const Token &Each : tokenise(Text)) {
    InAsm = (InAsm && Each.Text != ";") ||
            is_contained({"asm", "__asm", "__asm__"}, Each.Text);
    if (Each.Kind != Token::String || (!InAsm && !Each.Text.contains(".reg ")))
      continue;
    for (size_t At = NextRegister(Each.Text, 0); At != StringRef::npos;
         At = NextRegister(Each.Text, At + 1))
      Text[Each.Text.data() - Text.data() + At] = HiddenRegisterSign;
  }
}

/// nvcc lets the comma between two operands of an asm statement be left out.
void separateAsmOperands(std::string &Text) {
  if (!StringRef(Text).contains("asm"))
    return;
  std::vector<Token> Tokens = tokenise(Text);
  // For each open parenthesis: whether a constraint stands before it.
  SmallVector<bool> AreOperands;
  for (size_t At = 1; At + 2 < Tokens.size(); ++At) {
    if (Tokens[At].Text == "(")
      AreOperands.push_back(Tokens[At - 1].Kind == Token::String);
    if (Tokens[At].Text != ")" || AreOperands.empty() ||
        !AreOperands.pop_back_val() || Tokens[At + 1].Kind != Token::String ||
        Tokens[At + 2].Text != "(")
      continue;
    if (char &Gap = Text[Tokens[At + 1].Text.data() - Text.data() - 1];
        Gap == ' ')
      Gap = ',';
  }
}

/// nvcc takes "<<<grid, {x, y}>>>", where Clang wants a type before the brace.
/// It goes in place of the nearest space.
void nameLaunchDimensions(std::string &Text) {
  for (size_t At = Text.find("<<<"); At != std::string::npos;
       At = Text.find("<<<", At + 3)) {
    size_t End = Text.find_first_of(";\"", At);
    StringRef Launch = StringRef(Text).slice(At, End);
    if (!Launch.contains(">>>"))
      continue;
    End = At + Launch.find(">>>");
    for (size_t Brace = Text.find('{', At); Brace < End;
         Brace = Text.find('{', Brace + 2)) {
      StringRef Before = StringRef(Text).slice(At, Brace).rtrim();
      size_t Space =
          Text[Brace - 1] == ' ' ? Brace - 1 : Text.find_first_of(" \n", Brace);
      if ((Before != "<<<" && !Before.ends_with(",")) || Space >= End ||
          Text[Space] != ' ')
        continue;
      Text[Space] = DimensionsMacro.front();
      if (Space > Brace)
        std::rotate(&Text[Brace], &Text[Space], &Text[Space + 1]);
    }
  }
}

/// A conditional, from its "#if" to its "#endif".
struct HostConditional {
  /// Its __CUDA_ARCH__, if it tests only whether that is defined.
  const Token *Macro = nullptr;
  bool InHostArm = false;
  bool HostArmLaunches = false;
  bool DeviceArmHasCode = false;
};

/// Directive starts with the word after the "#".
HostConditional readConditional(ArrayRef<Token> Directive) {
  HostConditional Read;
  bool IsNegated = Directive.front().Text == "ifndef";
  for (const Token &Next : Directive.drop_front()) {
    if (Next.Text == "__CUDA_ARCH__") {
      if (Read.Macro)
        return {};
      Read.Macro = &Next;
      Read.InHostArm = IsNegated;
    } else if (Next.Kind == Token::Number) {
      return {};
    } else if (Next.Text != "defined" && Next.Text != "(") {
      IsNegated = Next.Text == "!";
    }
  }
  return Read;
}

/// A declaration at namespace scope, as indices of its tokens.
struct Unclosed {
  size_t First;
  size_t OpenBracket;
};

bool opensScope(ArrayRef<Token> Head) {
  return any_of(Head, [](const Token &T) { return T.Text == "namespace"; }) ||
         (!Head.empty() && Head.back().Kind == Token::String);
}

/// The first declaration from Start on whose bracket is still open at a kernel
/// or at the end.
std::optional<Unclosed> findUnclosed(ArrayRef<Token> Tokens, size_t Start) {
  Unclosed Current{Start, Start};
  std::string Open;
  for (size_t I = Start; I < Tokens.size(); ++I) {
    StringRef Text = Tokens[I].Text;
    if (Text == "__global__" && !Open.empty())
      return Current;
    if (Text == "{" && Open.empty() &&
        opensScope(Tokens.slice(Current.First, I - Current.First))) {
      Current.First = I + 1;
    } else if (Text == "{" || Text == "(") {
      if (Open.empty())
        Current.OpenBracket = I;
      Open += Text;
    } else if (Text == ")" && StringRef(Open).ends_with("(")) {
      Open.pop_back();
    } else if (Text == "}" || Text == ";") {
      if (size_t Brace = Open.rfind('{');
          Text == "}" && Brace != std::string::npos)
        Open.resize(Brace);
      if (Open.empty())
        Current.First = I + 1;
    }
  }
  return Open.empty() ? std::nullopt : std::optional(Current);
}

/// Where the author took the declaration to end, judging by indentation.
size_t findIntendedEnd(ArrayRef<Token> Tokens, const Unclosed &Broken) {
  unsigned Margin = Tokens[Broken.First].Column;
  for (size_t I = Broken.OpenBracket + 1; I < Tokens.size(); ++I) {
    const Token &Next = Tokens[I];
    if (Next.Line == Tokens[I - 1].Line || Next.Column > Margin)
      continue;
    if (Next.Text == "}")
      return I + 1;
    if (Next.Kind == Token::Word)
      return I;
  }
  return Tokens.size();
}

} // namespace

std::optional<std::string> joinLaunchBrackets(const std::string &Text) {
  if (!StringRef(Text).contains("<< <") &&
      !(StringRef(Text).contains("<<<") && StringRef(Text).contains(">> >")))
    return std::nullopt;
  std::string Joined = Text;
  std::vector<Token> Tokens = tokenise(Text);
  auto Join = [&](size_t At) {
    if (const char *Gap = Tokens[At].Text.end(); *Gap == ' ' || *Gap == '\t')
      std::swap(Joined[Gap - Text.data()],
                Joined[Tokens[At + 1].Text.data() - Text.data()]);
  };
  bool InLaunch = false;
  for (size_t At = 1; At + 2 < Tokens.size(); ++At) {
    StringRef Own = Tokens[At].Text, Next = Tokens[At + 1].Text;
    if (Own == "<<" && Next == "<" && Tokens[At - 1].Text != "operator") {
      Join(At);
      InLaunch = true;
    } else if (InLaunch && Own == ">>" && Next == ">" &&
               Tokens[At + 2].Text == "(") {
      Join(At);
      InLaunch = false;
    } else {
      InLaunch = Own == "<<<" || (InLaunch && Own != ";" && Own != ">>>");
    }
  }
  return Joined == Text ? std::nullopt : std::optional(std::move(Joined));
}

/// nvcc preprocesses twice, and so takes `#define UNROLL #pragma unroll`.
static void blankPragmasInMacros(std::string &Text) {
  bool MayHaveOne = false;
  for (size_t At = 0; (At = Text.find("#pragma", At)) != std::string::npos;
       ++At)
    MayHaveOne |=
        StringRef(Text).slice(Text.rfind('\n', At) + 1, At).contains("define");
  if (!MayHaveOne)
    return;
  std::vector<Token> Tokens = tokenise(Text);
  for (size_t First = 2; First + 1 < Tokens.size(); ++First)
    if (Tokens[First - 2].Text == "define" && Tokens[First].Text == "#" &&
        Tokens[First + 1].Text == "pragma")
      for (size_t At = First; At < Tokens.size() && Tokens[At].InDirective &&
                              !Tokens[At].StartsDirective;
           ++At)
        std::fill_n(&Text[Tokens[At].Text.data() - Text.data()],
                    Tokens[At].Text.size(), ' ');
}

void respellForClang(std::string &Text) {
  blankForeignJinjaArms(Text);
  blankPragmasInMacros(Text);
  endCommentsAtTheirLine(Text);
  hideRegisterSigns(Text);
  separateAsmOperands(Text);
  nameLaunchDimensions(Text);
}

void blankSystemHeaderPragmas(std::string &Text) {
  if (!StringRef(Text).contains("system_header"))
    return;
  std::vector<Token> Tokens = tokenise(Text);
  for (size_t I = 2; I < Tokens.size(); ++I)
    if (StringRef Word = Tokens[I].Text;
        (Tokens[I - 2].Text == "pragma" && Word == "system_header") ||
        (Tokens[I - 2].Text == "_Pragma" && Word.contains("system_header")))
      Text.replace(Word.data() - Text.data() + Word.find("system_header"), 6,
                   "      ");
}

void showHostArms(std::string &Text, bool AtAnyCost) {
  if (!StringRef(Text).contains("<<<") ||
      !StringRef(Text).contains("__CUDA_ARCH__"))
    return;
  std::vector<Token> Tokens = tokenise(Text);
  std::vector<HostConditional> Open;
  for (auto [At, Next] : enumerate(Tokens)) {
    StringRef Directive =
        At > 0 && Tokens[At - 1].StartsDirective ? Next.Text : "";
    if (Directive.starts_with("if")) {
      Open.push_back(readConditional(
          ArrayRef(Tokens).drop_front(At).take_while([](const Token &Each) {
            return Each.InDirective && !Each.StartsDirective;
          })));
    } else if (Directive.starts_with("el") && !Open.empty()) {
      Open.back().InHostArm = !Open.back().InHostArm;
    } else if (Directive == "endif" && !Open.empty()) {
      const HostConditional &Closed = Open.back();
      if (Closed.Macro && Closed.HostArmLaunches &&
          (AtAnyCost || !Closed.DeviceArmHasCode))
        Text.replace(Closed.Macro->Text.data() - Text.data(), 6, "__HOST");
      Open.pop_back();
    } else if (!Next.InDirective || Directive == "define" ||
               Directive == "include") {
      for (HostConditional &Each : Open) {
        Each.HostArmLaunches |= Each.InHostArm && Next.Text == "<<<";
        Each.DeviceArmHasCode |= !Each.InHostArm;
      }
    }
  }
}

RepairedText blankUnclosedDeclarations(const std::string &Text,
                                       const BitVector &Visible) {
  std::vector<Token> Tokens = tokenise(Text);
  erase_if(Tokens, [&](const Token &Each) {
    return Each.InDirective || Each.Line >= Visible.size() ||
           !Visible[Each.Line];
  });
  RepairedText Repaired{Text};
  size_t End = 0;
  while (std::optional<Unclosed> Broken = findUnclosed(Tokens, End)) {
    End = findIntendedEnd(Tokens, *Broken);
    Repaired.BlankedAt.push_back(Tokens[Broken->First].Line);
    for (size_t I = Broken->First; I < End; ++I)
      for (const char &Byte : Tokens[I].Text)
        if (!isSpace(Byte))
          Repaired.Text[&Byte - Text.data()] = ' ';
  }
  return Repaired;
}

} // namespace warplint
