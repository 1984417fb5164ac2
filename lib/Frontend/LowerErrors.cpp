// Host code that did not parse. Much of it is a check from an absent header, so
// the sizes that it names may be restricted in some unknown way.

#include "Frontend/Lowering.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

static bool hasWord(StringRef Name, std::initializer_list<StringRef> Words) {
  return llvm::any_of(
      Words, [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

/// Whether a name is that of something which may reject its arguments.
static bool isNamedAsCheck(StringRef Name) {
  return hasWord(Name, {"check", "assert", "require", "enforce", "ensure",
                        "expect", "verify", "valid", "_if"});
}

/// Whether a name is that of something which does not come back.
static bool isNamedAsFailure(StringRef Name) {
  return !isNamedAsCheck(Name) &&
         hasWord(Name, {"throw", "fatal", "abort", "panic", "unreachable"});
}

void Lowering::testUnknown(ArrayRef<ValueId> Tested) {
  if (Tested.empty())
    return;
  BlockId Fails = B.newBlock(), Holds = B.newBlock();
  B.branch(opaque(ir::Type::Bool, Tested, B.Loc), Holds, Fails);
  B.enter(Fails);
  B.leave(Op::Trap);
  B.enter(Holds);
}

Lowering::MaybeLowered Lowering::undeclaredCheck(const CallSite &Call) {
  bool IsError = isa<RecoveryExpr>(Call.Whole);
  // In a template, an undeclared name may yet be found through its arguments.
  bool IsUndeclared =
      IsError || (!Call.Callee && Call.IsUnresolved && !Call.Object &&
                  Call.Name == Call.Name.upper());
  if (!IsUndeclared || Call.Name.empty())
    return std::nullopt;
  auto Unknown = [&] { return opaque(ir::Type::I32, {}, B.Loc, ir::Varying); };
  if (isNamedAsFailure(Call.Name)) {
    B.leave(Op::Trap);
    return Unknown();
  }
  // What did not parse and is given a comparison is most likely a check macro
  // from a missing header. Taking it for one can only hide a finding.
  bool MayBeNegated =
      hasWord(Call.Name, {"_if", "_not", "false", "_eq", "_ne"});
  if (IsError && !MayBeNegated && !Call.Arguments.empty() &&
      typeOf(Call.Arguments[0])->isBooleanType()) {
    assume(Call.Arguments[0]);
    return Unknown();
  }
  if (isDeviceCode(Function) ||
      !(isNamedAsCheck(Call.Name) || Call.Name == Call.Name.upper()))
    return std::nullopt;
  llvm::SmallVector<ValueId> Tested;
  for (const Expr *Given : Call.Arguments)
    if (Given->isGLValue() && Layout.isAggregate(typeOf(Given)))
      discard(Given);
    else if (ValueId Each = value(Given); B.typeOf(Each) != ir::Type::Ptr)
      Tested.push_back(Each);
  testUnknown(Tested);
  return Unknown();
}

/// The words between two tokens. Nothing if a directive stands there, since the
/// preprocessor may then have skipped them.
static llvm::SmallVector<StringRef> wordsBetween(SourceLocation After,
                                                 SourceLocation Before,
                                                 const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Begin] =
      Sources.getDecomposedLoc(Sources.getExpansionRange(After).getEnd());
  auto [EndFile, End] = Sources.getDecomposedExpansionLoc(Before);
  if (File != EndFile || Begin >= End)
    return {};
  StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Text.begin(), Text.begin() + Begin, Text.end());
  llvm::SmallVector<StringRef> Words;
  Token Next;
  Raw.LexFromRawLexer(Next);
  for (;;) {
    Raw.LexFromRawLexer(Next);
    if (Next.is(tok::eof) || Sources.getFileOffset(Next.getLocation()) >= End)
      return Words;
    if (Next.is(tok::hash))
      return {};
    if (Next.is(tok::raw_identifier))
      Words.push_back(Next.getRawIdentifier());
  }
}

void Lowering::droppedStatements(SourceLocation After, SourceLocation Before) {
  if (!Context.getDiagnostics().hasErrorOccurred() || isDeviceCode(Function) ||
      !isUsers(Function) || After.isInvalid() || Before.isInvalid())
    return;
  llvm::SmallVector<StringRef> Words = wordsBetween(After, Before, Context);
  // An instantiation lacks the arms that `if constexpr` discards.
  if (Words.empty() || Words.front() == "else")
    return;
  auto Ends = [](StringRef Word) {
    return Word == "throw" || Word == "return" || isNamedAsFailure(Word);
  };
  bool IsConditional = llvm::any_of(Words, [](StringRef Word) {
    return Word == "if" || Word == "switch" || Word == "for" ||
           Word == "while" || isNamedAsCheck(Word);
  });
  bool MayEnd = llvm::any_of(Words, Ends);
  // As in `throw Error()` and `LOG(FATAL)`.
  if (!IsConditional && llvm::any_of(ArrayRef(Words).take_front(2), Ends))
    return B.leave(Op::Trap);
  if (!MayEnd && llvm::none_of(Words, isNamedAsCheck))
    return;
  llvm::SmallVector<ValueId> Tested;
  for (const VarDecl *Variable : Declared) {
    QualType Ty = Variable->getType().getNonReferenceType();
    if (!llvm::is_contained(Words, nameOf(Variable)) ||
        !Addresses.contains(Variable))
      continue;
    for (Types::Leaf Part : Layout.leavesOf(Ty).value_or(Types::Leaves()))
      if (Part.Ty != ir::Type::Ptr)
        Tested.push_back(
            B.load(Part.Ty, B.offset(Addresses.lookup(Variable), Part.Offset)));
  }
  testUnknown(Tested);
}

} // namespace warplint
