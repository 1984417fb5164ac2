#include "Scan/Holes.h"
#include "Model/FunctionNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {
namespace {

bool mentions(StringRef Word, std::initializer_list<StringRef> Parts) {
  return any_of(
      Parts, [&](StringRef Part) { return Word.contains_insensitive(Part); });
}

bool isAssignment(StringRef Text) {
  return isOneOf(Text, {"++", "--"}) ||
         (Text.ends_with("=") && !isOneOf(Text, {"==", "!=", "<=", ">="}));
}

/// As in kBlockSize.
bool isSpeltLikeConstant(StringRef Word) {
  return Word.size() > 1 && Word[0] == 'k' && isUpper(Word[1]);
}

bool isSpeltLikeType(StringRef Word) {
  return Word.ends_with_insensitive("_t") || Word.ends_with("type") ||
         (isUpper(Word.front()) && any_of(Word, isLower));
}

/// As in size_type, index_t, PetscInt and magma_int_t.
bool isSpeltLikeIndexType(StringRef Word) {
  bool HasSuffix = Word.consume_back_insensitive("_t") ||
                   Word.consume_back_insensitive("_type") ||
                   Word.consume_back("Type");
  if (Word.ends_with("Int") || Word.ends_with_insensitive("_int"))
    return !mentions(Word, {"big", "fast", "vec", "shape", "atomic", "mod",
                            "uint", "u_int", "unsigned"});
  return HasSuffix &&
         any_of(std::array{"size", "index", "idx", "offset", "dim", "mask"},
                [&](StringRef End) { return Word.ends_with_insensitive(End); });
}

/// As in LANE_ID.
bool isSpeltLikeIndex(StringRef Word) {
  return mentions(Word, {"IDX", "INDEX", "RANK"}) ||
         Word.ends_with_insensitive("ID") || Word.ends_with_insensitive("LANE");
}

bool namesFunctionQualifier(StringRef Word) {
  return Word.ends_with("_KERNEL") ||
         mentions(Word, {"DEVICE", "HOST", "INLINE", "GLOBAL", "_HD", "FUNC"});
}

} // namespace

Hole HoleReader::hole(Hole::Class Kind, size_t First, size_t End) const {
  Hole Result{Kind};
  Result.Line = Tokens[First].Line;
  int Angles = 0;
  for (size_t I = First; I < End; ++I) {
    StringRef Text = text(I);
    if (Text == "<")
      ++Angles;
    // The rest of ">>" closes what the hole stands in.
    if (Text.count('>') == Text.size() && Angles > 0) {
      Text = Text.take_front(Angles);
      Angles -= int(Text.size());
    }
    if (Text != "typename" && Text != "template")
      Result.Name += Text;
    Result.Tokens.emplace_back(Text.data() - Start, Text.size());
  }
  return Result;
}

bool HoleReader::isBarrierMacro(size_t At) const {
  StringRef Word = text(At);
  return isSpeltLikeMacro(Word) && startsStatement(At) &&
         mentions(Word, {"SYNC", "BARRIER", "FENCE"}) &&
         !mentions(Word, {"ASYNC"}) && isAdjacent(At, At + 1) &&
         (Tokens[At + 1].Kind == Token::Word
              ? Tokens[At + 1].Line > Tokens[At].Line
              : text(At + 1) == "}");
}

Hole::Class HoleReader::qualifierKind(size_t At, size_t End) const {
  StringRef Word = text(At);
  size_t Open = End;
  while (Open < End + MaxDistance && isAdjacent(At, Open) &&
         !isOneOf(text(Open), {"(", ";", "{", "=", "[", ",", ")"}))
    Open = std::max(Open + 1, pastTemplateArguments(Open));
  bool IsDefinition = Tokens[At].InDirective && !isAdjacent(At, Open);
  if (text(Open) != "(" && !IsDefinition && text(Open - 1) != "operator")
    return mentions(Word, {"SHARED", "SMEM"}) ? Hole::Shared
           : mentions(Word, {"CONSTEXPR"})    ? Hole::Constexpr
                                              : Hole::Blank;
  if (End != At + 1 ||
      statementHas(Open, {"__global__", "__device__", "__host__"}))
    return Hole::Blank;
  if (mentions(Word, {"GLOBAL", "KERNEL"}) && !mentions(Word, {"DEVICE"})) {
    size_t Name =
        text(End) == "__launch_bounds__" ? pastBrackets(End + 1) : End;
    bool LacksType = !statementHas(At, {"void"}) && isName(Name) &&
                     !isSpeltLikeMacro(text(Name)) && text(Name + 1) == "(";
    return LacksType ? Hole::VoidKernel : Hole::Kernel;
  }
  if (mentions(Word, {"CONSTEXPR"}) && !mentions(Word, {"DEVICE"}))
    return Hole::Constexpr;

  size_t Body = pastBrackets(Open);
  while (isName(Body) || isSpecifier(text(Body)))
    ++Body;
  bool RunsOnDevice = mentions(Word, {"DEVICE"}) ||
                      !mentions(Word, {"HOST", "API", "EXPORT", "EXTERN", "DLL",
                                       "VISIB", "DEPRECATED"});
  for (size_t I = Body, Last = pastBrackets(Body); I < Last; ++I) {
    if (text(I) == "<<<")
      return Hole::Blank;
    RunsOnDevice |= isOneOf(text(I), {"threadIdx", "blockIdx"});
  }
  return RunsOnDevice ? Hole::DeviceFunction : Hole::Blank;
}

std::optional<Hole> HoleReader::qualifierAt(size_t At) const {
  StringRef Word = text(At);
  if (!isName(At) || !isSpeltLikeMacro(Word) || Word == "__restrict__" ||
      isOneOf(text(At - 1), {"::", ".", "->", "define", "##", "#"}) ||
      isBarrierMacro(At))
    return std::nullopt;
  size_t End = text(At + 1) == "(" ? pastBrackets(At + 1) : At + 1;
  bool IsHint = mentions(Word, {"UNROLL", "PRAGMA", "ALIGN", "LAUNCH_BOUNDS",
                                "UNUSED", "RESTRICT", "GRID_CONSTANT"});
  bool Fits = false;
  if (!isAdjacent(At, End))
    Fits = mentions(Word, {"UNROLL", "RESTRICT"}) ||
           (End == At + 1 && namesFunctionQualifier(Word));
  else if (isOneOf(text(End), {"for", "while", "do"}))
    Fits = IsHint;
  else if (End != At + 1)
    // A statement that starts so may be a loop or a test.
    Fits = (IsHint || followsType(At) || isSpecifier(text(At - 1))) &&
           (isName(End) || startsDeclaration(End));
  else
    Fits = startsDeclaration(End) || text(End) == "__launch_bounds__" ||
           (followsType(At) && isName(End)) ||
           (namesFunctionQualifier(Word) && !Word.ends_with("_T") &&
            (text(End) == "operator" || (isName(End) && text(End + 1) == "(")));
  if (!Fits)
    return std::nullopt;
  return hole(IsHint ? Hole::Blank : qualifierKind(At, End), At, End);
}

bool HoleReader::isType(size_t First, size_t End) const {
  StringRef Before = text(First - 1), After = text(End);
  if ((isSpecifier(Before) && isAdjacent(First - 1, First)) ||
      isOneOf(Before, {"new", "public", "private", "protected"}) ||
      (Before == "=" && text(First - 3) == "using") ||
      (Before == "<" && text(First - 2).ends_with("_cast")))
    return true;
  if (isAdjacent(First, End) &&
      (isName(End) || isSpecifier(After) || isOneOf(After, {"{", "operator"})))
    return true;
  if (isOneOf(After, {"*", "&", "&&"})) {
    StringRef Next = text(End + 1);
    if (isOneOf(Next, {")", ",", ">", ">>", "const", "__restrict__"}))
      return true;
    // A parameter, or a product among arguments.
    size_t Open = enclosingBracket(First);
    bool IsParameter = isOneOf(Before, {"(", ","}) && text(Open) == "(" &&
                       isName(Open - 1) && followsType(startOfName(Open - 1)) &&
                       !statementHas(Open, {"=", "return", "dim3"});
    return startsStatement(First) || IsParameter;
  }
  if (Before == "(" && After == ")" && !isName(First - 2) &&
      !isOneOf(text(First - 2), {"if", "while", "switch", "constexpr"}) &&
      End + 1 < Tokens.size() &&
      (Tokens[End + 1].Kind != Token::Other || text(End + 1) == "("))
    return true;
  // Only its spelling tells of a template argument, or of a macro's body.
  size_t Last = End - 1;
  if (text(Last).ends_with(">"))
    for (Last = First; pastTemplateArguments(Last + 1) < End;)
      Last = std::max(Last + 1, pastTemplateArguments(Last + 1));
  bool IsAlone =
      !isAdjacent(First, End) || (isOneOf(Before, {"<", ",", "="}) &&
                                  (After == "," || After.starts_with(">")) &&
                                  text(enclosingBracket(First)) == "<");
  return IsAlone && !text(Last).ends_with("_v") &&
         (isSpeltLikeType(text(Last)) || Last + 1 != End);
}

bool HoleReader::isArrayBound(size_t First) const {
  size_t Open = enclosingBracket(First);
  return text(Open) == "[" && isName(Open - 1) && followsType(Open - 1) &&
         !isOneOf(text(Open - 2), {"*", "&"});
}

bool HoleReader::mustBeConstant(size_t First) const {
  return isArrayBound(First) || text(enclosingBracket(First)) == "<" ||
         statementHas(First, {"static_assert", "case", "__launch_bounds__",
                              "__shared__", "alignas", "__align__", "using",
                              "typedef", "template", "unroll", "constexpr"});
}

bool HoleReader::isCheck(size_t First, size_t End, bool InDeviceCode) const {
  size_t Past = pastBrackets(End);
  if (!startsStatement(First) && text(First - 1) != ")")
    return false;
  // A macro may hold any statement, unless it only says or stops something.
  if (isSpeltLikeMacro(text(End - 1)))
    return text(Past) != ";" || mentions(text(End - 1), {"RETURN", "_IF"}) ||
           !((End + 1 < Past && Tokens[End + 1].Kind == Token::String) ||
             mentions(text(End - 1), {"UNREACHABLE", "NOT_IMPL", "PRINT",
                                      "UNUSED", "PREFETCH"}));
  if (text(Past) != ";")
    return false;
  for (size_t I = End; I < Past; ++I)
    if (isOneOf(text(I), {"==", "!=", "<=", ">="}))
      return true;
  return !InDeviceCode || mentions(text(End - 1), {"assert", "check"});
}

bool HoleReader::isExtent(size_t First) const {
  size_t Open = enclosingBracket(First);
  return text(Open - 1) == "dim3" || text(Open - 2) == "dim3";
}

size_t HoleReader::argumentsAt(size_t Open) const {
  size_t Past = pastBrackets(Open), Arguments = Past > Open + 2;
  for (size_t I = Open + 1; I + 1 < Past;
       I = std::max({I + 1, pastBrackets(I), pastTemplateArguments(I)}))
    Arguments += text(I) == ",";
  return Arguments;
}

/// Whether the value of the call is used, and its name is that of a formula.
bool HoleReader::isArithmetic(size_t First, size_t End) const {
  std::string Name;
  for (size_t I = First; I < End; I = std::max(I + 1, pastTemplateArguments(I)))
    Name += text(I) == "<" ? "" : text(I);
  size_t Past = pastBrackets(End);
  bool FollowsCast = text(First - 3) == "(" && !isVerb(text(First - 4)) &&
                     text(First - 2) != "void";
  bool IsStatement =
      text(Past) == ";" &&
      (startsStatement(First) || (text(First - 1) == ")" && !FollowsCast));
  return !IsStatement && isNamedAsArithmetic(Name, argumentsAt(End));
}

/// A call whose name and arguments leave no doubt about what it does.
std::optional<Hole> HoleReader::knownCallAt(size_t First, size_t End) const {
  constexpr size_t LaunchArguments = 5;
  Hole Known = hole(Hole::Launcher, First, End);
  if (mentions(Known.Name, {"launch", "KERNEL_CALL"}) &&
      !mentions(Known.Name, {"check", "coop", "cluster"}) &&
      argumentsAt(End) > LaunchArguments)
    return Known;
  std::optional<CommonHelper> Helper = commonHelperNamed(Known.Name);
  if (!Helper || Helper->Arguments != argumentsAt(End))
    return std::nullopt;
  // Of objects it gives an object, which is no constant and no extent.
  if (isExtent(First) ||
      (mustBeConstant(First) &&
       any_of(tokens().slice(End, pastBrackets(End) - End),
              [](const Token &Each) { return Each.Text == "{"; })))
    return std::nullopt;
  Known.Kind = Hole::CommonHelper;
  return Known;
}

std::optional<Hole> HoleReader::callAt(size_t First, size_t End,
                                       bool InDeviceCode) const {
  if (std::optional<Hole> Known = knownCallAt(First, End))
    return Known;
  if (mustBeConstant(First) && !statementHas(First, {"decltype"}))
    return hole(Hole::Constant, First, pastBrackets(End));
  // An intrinsic that is not known may be a site.
  if (text(First).starts_with("__") &&
      !mentions(text(First), {"__nv_cvt", "__nv_fp", "__nv_bfloat"}))
    return std::nullopt;
  if (StringRef Name = text(First);
      End == First + 1 && isSpeltLikeMacro(Name)) {
    if (Name.contains_insensitive("STATIC_ASSERT"))
      return hole(Hole::Blank, First, pastBrackets(End));
    if (InDeviceCode && (Name.ends_with("ASSERT") || Name.ends_with("ASSUME")))
      return hole(Hole::Assertion, First, End);
  }
  if (isCheck(First, End, InDeviceCode)) {
    if (End == First + 1)
      return std::nullopt;
    return hole(Hole::Check, First, End);
  }
  bool IsExtent = isExtent(First);
  if (!IsExtent && InDeviceCode && isArithmetic(First, End))
    return hole(Hole::PureFunction, First, End);
  Hole Callee =
      hole(IsExtent ? Hole::IntegerFunction : Hole::Function, First, End);
  if (InDeviceCode && isNamedAsWarpFunction(Callee.Name))
    Callee.Kind = Hole::WarpFunction;
  return Callee;
}

std::optional<Hole> HoleReader::valueAt(size_t First, size_t End) const {
  if (isAssignment(text(End)) || isOneOf(text(First - 1), {"++", "--"}) ||
      text(End) == "<<<")
    return std::nullopt;
  bool IsAddressTaken = text(First - 1) == "&" &&
                        isOneOf(text(First - 2), {"(", ",", "=", "return"});
  if (isOneOf(text(End), {".", "->", "["}) || IsAddressTaken)
    return hole(Hole::Object, First, End);
  StringRef Word = text(First);
  bool IsFixed = End > First + 1 || isSpeltLikeConstant(Word) ||
                 mustBeConstant(First) ||
                 (isSpeltLikeMacro(Word) && !isSpeltLikeIndex(Word) &&
                  (Tokens[First].InDirective ||
                   statementHas(First, {"const", "<<<", "dim3"})));
  Hole Value = hole(IsFixed ? Hole::Constant : Hole::Varying, First, End);
  if (isNamedAsWarpSize(Value.Name))
    Value.Kind = Hole::WarpSize;
  Value.IsArrayBound = isArrayBound(First);
  return Value;
}

std::optional<Hole> HoleReader::nameAt(size_t At, bool InDeviceCode) const {
  size_t First = startOfName(At), End = endOfName(First);
  if (text(First - 1) == "->" && text(First - 2) == ")" && text(End) == "{")
    return hole(Hole::Type, First, End);
  if (!isName(At) || End <= At || isOneOf(text(First - 1), {".", "->", "##"}) ||
      text(End) == "##" || (text(First) == "::" && text(First - 1) == ")"))
    return std::nullopt;
  size_t Statement = startOfStatement(First);
  if (text(End) == ";" &&
      (text(Statement) == "namespace" ||
       (text(Statement) == "using" && !statementHas(First, {"="}))))
    return hole(Hole::Blank, Statement, End);
  if (isBarrierMacro(First))
    return hole(Hole::Barrier, First, End);
  if (isOneOf(text(First - 2), {"sizeof", "alignof"}) && text(End) == ")")
    return hole(Hole::Constant, First - 2, End + 1);
  if (text(First - 1) == "typename")
    return hole(Hole::Type, First - 1, End);
  if (isType(First, End) && !isNamedAsWarpSize(text(End - 1))) {
    size_t Open = enclosingBracket(First);
    bool IsOfConstant = isName(End) && (text(Open - 1) == "template" ||
                                        (text(End + 1) == "=" &&
                                         text(First - 1) == "constexpr" &&
                                         !text(End - 1).ends_with(">")));
    bool IsInteger = IsOfConstant || (isSpeltLikeIndexType(text(End - 1)) &&
                                      !isOneOf(text(End), {"{", "::"}));
    return hole(IsInteger ? Hole::IntegerType : Hole::Type, First, End);
  }
  if (text(End) == "(" && isAdjacent(First, End))
    return callAt(First, End, InDeviceCode);
  // By itself it may be a macro for any statement.
  if (startsStatement(First) && text(End) == ";")
    return std::nullopt;
  return valueAt(First, End);
}

std::optional<Hole> HoleReader::formulaAt(size_t At) const {
  std::optional<Hole> Called =
      nameAt(At + (text(At) == "::"), /*InDeviceCode=*/true);
  if (Called &&
      is_contained({Hole::PureFunction, Hole::CommonHelper}, Called->Kind))
    return Called;
  return std::nullopt;
}

std::optional<Hole> HoleReader::launchEndAfter(size_t At) const {
  size_t Open = endOfName(startOfName(At));
  Open += text(Open) == ")";
  if (text(Open) != "<<<")
    return std::nullopt;
  for (size_t I = Open; I < Open + MaxDistance && isAdjacent(Open, I);
       I = std::max(I + 1, pastBrackets(I)))
    if (text(I) == ">>>" && text(I + 1) == "(") {
      Hole End = hole(Hole::LaunchEnd, I, I + 1);
      End.Name.clear();
      return End;
    }
  return std::nullopt;
}

std::vector<StringRef> HoleReader::declaratorsAfter(const Hole &Type) const {
  std::optional<size_t> First = tokenAt(Type.Tokens.front().first),
                        Last = tokenAt(Type.Tokens.back().first);
  if (!First || !Last)
    return {};
  size_t Next = *Last + 1;
  while (isOneOf(text(Next), {"*", "&", "&&", "const", "__restrict__"}))
    ++Next;
  if (!isName(Next) || !isAdjacent(*Last, Next))
    return {};
  std::vector<StringRef> Names;
  if (startsStatement(*First))
    Names = declaratorsFrom(Next);
  else if (text(enclosingBracket(*First)) == "(")
    Names = parametersFrom(Next);
  Names.push_back(text(Next));
  return Names;
}

std::vector<StringRef> HoleReader::laterDeclarators(const Hole &Bound) const {
  std::optional<size_t> First = tokenAt(Bound.Tokens.front().first);
  return First ? declaratorsFrom(enclosingBracket(*First))
               : std::vector<StringRef>();
}

/// The names that follow a comma in the rest of the statement.
std::vector<StringRef> HoleReader::declaratorsFrom(size_t At) const {
  std::vector<StringRef> Names;
  for (; At < Tokens.size() && !isOneOf(text(At), {";", ")", "}"});
       At = std::max(At + 1, pastBrackets(At)))
    if (text(At) == "," && isName(At + 1))
      Names.push_back(text(At + 1));
  return Names;
}

/// The names in the rest of a list of parameters.
std::vector<StringRef> HoleReader::parametersFrom(size_t At) const {
  std::vector<StringRef> Names;
  for (; At < Tokens.size() && !isOneOf(text(At), {";", ")", "{"});
       At = std::max({At + 1, pastBrackets(At), pastTemplateArguments(At)}))
    if (isName(At) && isOneOf(text(At + 1), {",", ")", "=", "["}) &&
        !isOneOf(text(At - 1), {",", "=", "::"}))
      Names.push_back(text(At));
  return Names;
}

std::vector<Hole> HoleReader::membersFrom(size_t At) const {
  std::vector<Hole> Members;
  while (isName(At)) {
    size_t End = pastTemplateArguments(At + 1);
    if (text(End) != "(")
      End = At + 1;
    bool Acts = text(End) == "(" && isNamedAsAction(text(At));
    Members.push_back(hole(Acts ? Hole::Action : Hole::Member,
                           At - (text(At - 1) == "template"), End));
    while (isOneOf(text(End), {"(", "["}) && pastBrackets(End) != End)
      End = pastBrackets(End);
    if (!isOneOf(text(End), {".", "->"}))
      break;
    At = End + 1 + (text(End + 1) == "template");
  }
  return Members;
}

} // namespace warplint
