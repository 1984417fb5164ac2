// Code that did not parse. On the host much of it is a check from an absent
// header, so the sizes that it names may be restricted in some unknown way. On
// the device it may be a barrier. Where the AST has nothing left of it, its
// words are all there is to go by.

#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

using WordList = llvm::SmallVector<StringRef>;

static bool hasWord(StringRef Name, std::initializer_list<StringRef> Words) {
  return llvm::any_of(
      Words, [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

/// Whether a name is that of something which acts on any status but zero.
static bool isNamedAsStatusCheck(StringRef Name) {
  return hasWord(Name, {"_on_err", "_on_fail"}) || Name.contains("OnErr") ||
         Name.contains("OnFail");
}

/// Whether a name is that of something which may reject its arguments.
static bool isNamedAsCheck(StringRef Name) {
  return hasWord(Name, {"check", "assert", "require", "enforce", "ensure",
                        "expect", "verify", "valid", "_if", "unless"}) ||
         isNamedAsStatusCheck(Name);
}

static bool speaksOfFailure(StringRef Name) {
  return hasWord(Name,
                 {"throw", "raise", "fatal", "abort", "panic", "unreachable"});
}

/// Whether a name is that of something which does not come back.
static bool isNamedAsFailure(StringRef Name) {
  return !isNamedAsCheck(Name) && speaksOfFailure(Name);
}

/// Any macro may hide a check, but for those that only observe.
static bool mayBeCheck(StringRef Name) {
  return isNamedAsCheck(Name) ||
         (Name == Name.upper() &&
          !hasWord(Name, {"log", "trace", "print", "nvtx", "profil", "time",
                          "debug", "warn", "info", "unused"}));
}

static bool isNamedAsBarrier(StringRef Name) {
  return hasWord(Name, {"sync", "barrier", "wait", "arrive", "fence"});
}

static bool mayRunOnHost(const FunctionDecl *Function) {
  return !isDeviceCode(Function) || Function->hasAttr<CUDAHostAttr>();
}

/// The words and equals signs from the token at Begin on, up to End or else to
/// a semicolon. Nothing if a directive stands there, since it may have had them
/// skipped.
static std::optional<WordList>
readWords(SourceLocation Begin, SourceLocation End, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, First] = Sources.getDecomposedSpellingLoc(Begin);
  StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Text.begin(), Text.begin() + First, Text.end());
  unsigned Last = End.isValid() ? Sources.getDecomposedSpellingLoc(End).second
                                : Text.size();
  WordList Words;
  bool IsInPragma = false;
  for (Token Next;;) {
    Raw.LexFromRawLexer(Next);
    if (Next.is(tok::eof) || (End.isInvalid() && Next.is(tok::semi)) ||
        Sources.getFileOffset(Next.getLocation()) >= Last)
      return Words;
    if (Next.isAtStartOfLine())
      IsInPragma = false;
    if (Next.is(tok::hash) && Next.isAtStartOfLine()) {
      IsInPragma = Text.drop_front(Raw.getCurrentBufferOffset())
                       .ltrim()
                       .starts_with("pragma");
      if (!IsInPragma)
        return std::nullopt;
    }
    if (IsInPragma)
      continue;
    if (Next.is(tok::raw_identifier))
      Words.push_back(Next.getRawIdentifier());
    else if (Next.is(tok::equal))
      Words.push_back("=");
  }
}

static WordList wordsFrom(SourceLocation Begin, SourceLocation End,
                          const ASTContext &Context) {
  return readWords(Begin, End, Context).value_or(WordList());
}

/// Acts on the words of code that the AST lacks.
class Lowering::LostCode {
public:
  /// Where is some place in the code.
  LostCode(Lowering &Outer, WordList Words, SourceLocation Where)
      : Outer(Outer), B(Outer.B), Layout(Outer.Layout), Words(std::move(Words)),
        Where(Where) {}

  static bool isWorthReading(const Lowering &Outer) {
    return Outer.Context.getDiagnostics().hasErrorOccurred() &&
           isUsers(Outer.Function);
  }

  void lower() {
    // An instantiation lacks the arms that `if constexpr` discards.
    if (Words.empty() || Words.front() == "else")
      return;
    if (isDeviceCode(Outer.Function) && llvm::any_of(Words, isNamedAsBarrier))
      B.emit(Op::External, ir::Type::Void, {}, 0, ir::MaySynchronise);
    if (!mayRunOnHost(Outer.Function))
      return;
    if (Words.front() == "return" && llvm::none_of(Words, isNamedAsFailure) &&
        isLastReturn())
      return returnUnknown();
    // As in `throw Error()` and `LOG(FATAL)`.
    if (llvm::none_of(Words, isConditional) &&
        llvm::any_of(ArrayRef(Words).take_front(2), ends))
      return B.leave(Op::Trap);
    if (llvm::any_of(Words, ends) || llvm::any_of(Words, isNamedAsCheck) ||
        mayBeCheck(Words.front()))
      testWhatIsNamed();
    forgetWhatIsAssigned();
  }

  /// Clang keeps no call of a function whose result has an unknown type, as a
  /// library's status has, nor the variable whose member is asked about it.
  void lowerLostChecks() {
    bool AsksStatus = Words.size() == 3 && Words[0] == "if" &&
                      hasWord(Words[2], {"ok", "err", "fail", "succe"});
    if (AsksStatus || llvm::any_of(Words, [&](StringRef Word) {
          return isNamedAsCheck(Word) && namesInvalidFunction(Word);
        }))
      testWhatIsNamed();
  }

private:
  bool namesInvalidFunction(StringRef Word) const {
    DeclarationName Name(&Outer.Context.Idents.get(Word));
    for (const DeclContext *Scope = Outer.Function; Scope;
         Scope = Scope->getLookupParent())
      if ((Scope->isFileContext() || Scope->isRecord()) &&
          llvm::any_of(Scope->lookup(Name), [](const NamedDecl *Each) {
            return Each->getAsFunction() && Each->isInvalidDecl();
          }))
        return true;
    return false;
  }

  /// An earlier one may report a failed check, but this is the usual way out.
  bool isLastReturn() const {
    const SourceManager &Sources = Outer.Context.getSourceManager();
    const Stmt *Body = Outer.InLambda ? Outer.InLambda->Lambda->getBody()
                                      : Outer.Function->getBody();
    // It may begin with the last word of the statement before.
    WordList Rest =
        wordsFrom(Sources.getExpansionLoc(Where),
                  Sources.getExpansionLoc(Body->getEndLoc()), Outer.Context);
    return Outer.ResultAddress != None || Outer.InLambda
               ? llvm::count(Rest, "return") <= 1
               : Rest.size() <= Words.size() + 1;
  }

  void returnUnknown() {
    // The result may be a verdict on what it names.
    testWhatIsNamed();
    if (Outer.InLambda)
      return Outer.returnFromLambda(
          Outer.opaque(ir::Type::I32, {}, Where.getRawEncoding(), ir::Varying));
    if (Outer.ResultAddress != None) {
      QualType Ty = Outer.Function->getReturnType();
      Outer.overwrite(Outer.ResultAddress,
                      Ty->isReferenceType() ? Outer.Context.VoidPtrTy : Ty, {},
                      Where.getRawEncoding(), ir::Varying);
    }
    Outer.leaveFor({Outer.Epilogue, 0, B.Loc});
  }

  void forgetWhatIsAssigned() {
    for (auto [Word, Next] : llvm::zip(Words, llvm::drop_begin(Words)))
      for (const VarDecl *Variable : Outer.Declared)
        if (Next == "=" && Word == nameOf(Variable) &&
            Outer.Addresses.contains(Variable) &&
            !Variable->getType().isConstQualified())
          Outer.overwrite(Outer.addressOfVariable(Variable),
                          Variable->getType().getNonReferenceType(), {},
                          Variable->getLocation().getRawEncoding());
  }
  static bool ends(StringRef Word) {
    return Word == "throw" || Word == "return" || isNamedAsFailure(Word);
  }

  static bool isConditional(StringRef Word) {
    return Word == "if" || Word == "switch" || Word == "for" ||
           Word == "while" || isNamedAsCheck(Word);
  }

  bool names(const NamedDecl *Named) const {
    return llvm::is_contained(Words, nameOf(Named));
  }

  void testWhatIsNamed() {
    // A macro's parameters stand for what it was given.
    if (Where.isMacroID()) {
      CharSourceRange Use =
          Outer.Context.getSourceManager().getExpansionRange(Where);
      llvm::append_range(
          Words, wordsFrom(Use.getBegin(), Use.getEnd(), Outer.Context));
    }
    for (const VarDecl *Variable : Outer.Declared)
      if (Outer.Addresses.contains(Variable))
        addVariable(Variable);
    if (Outer.This != None)
      addMembersOfThis(llvm::cast<CXXMethodDecl>(Outer.Function)->getParent());
    Outer.testUnknown(Tested);
  }

  void addVariable(const ValueDecl *Variable) {
    if (names(Variable))
      add(Outer.addressOfVariable(Variable),
          Variable->getType().getNonReferenceType());
  }

  void addMembersOfThis(const CXXRecordDecl *Class) {
    if (!Class->isLambda()) {
      addNamedMembers(Outer.This, Class);
      return;
    }
    for (const LambdaCapture &Each : Class->captures())
      if (Each.capturesVariable())
        addVariable(Each.getCapturedVar());
      else if (Each.capturesThis() && Outer.ThisCapture)
        addNamedMembers(
            Outer.thisPointer(),
            Outer.ThisCapture->getType()->getPointeeCXXRecordDecl());
  }

  /// Gives whether there were any.
  bool addNamedMembers(ValueId Object, const RecordDecl *Class) {
    bool Any = false;
    if (!Class || !Class->getDefinition() || !Open.insert(Class).second)
      return false;
    for (const FieldDecl *Field : Class->getDefinition()->fields())
      if (names(Field)) {
        add(B.offset(Object, Layout.offsetOf(Field)), Field->getType());
        Any = true;
      }
    Open.erase(Class);
    return Any;
  }

  void add(ValueId Place, QualType Ty) {
    if (const CXXRecordDecl *Class = Ty->getPointeeCXXRecordDecl()) {
      addNamedMembers(B.load(ir::Type::Ptr, Place), Class);
      return;
    }
    if (Ty->isPointerType() || addNamedMembers(Place, Ty->getAsRecordDecl()))
      return;
    // A tensor or a container keeps its sizes behind a pointer.
    for (Types::Leaf Part : Layout.leavesOf(Ty).value_or(Types::Leaves())) {
      ValueId Held = B.load(Part.Ty, B.offset(Place, Part.Offset));
      if (Part.Ty == ir::Type::Ptr)
        B.emit(Op::Clobber, ir::Type::Void, Held, 0, ir::Presumed);
      else
        Tested.push_back(Held);
    }
  }

  Lowering &Outer;
  ir::Builder &B;
  const Types &Layout;
  WordList Words;
  SourceLocation Where;
  llvm::SmallVector<ValueId> Tested;
  /// The classes whose members are being added.
  llvm::SmallPtrSet<const RecordDecl *, 4> Open;
};

void Lowering::testUnknown(ArrayRef<ValueId> Tested) {
  if (Tested.empty())
    return;
  BlockId Fails = B.newBlock(), Holds = B.newBlock();
  B.branch(opaque(ir::Type::Bool, Tested, B.Loc), Holds, Fails);
  B.enter(Fails);
  B.leave(Op::Trap);
  B.enter(Holds);
}

/// As C libraries, MATLAB, R and many programs call what ends the process.
static bool isNamedAsExit(StringRef Name) {
  return llvm::is_contained(
             {"die", "err", "errx", "error", "Rf_error", "MPI_Abort"}, Name) ||
         Name.starts_with("mexErrMsg") ||
         Name.starts_with_insensitive("fatal") ||
         Name.starts_with_insensitive("panic");
}

/// A host function whose body is elsewhere, and whose result is nothing.
static bool isProcedureWithoutBody(const FunctionDecl *Callee) {
  return Callee && !Callee->hasBody() && !isDeviceCode(Callee) &&
         Callee->getReturnType()->isVoidType();
}

Lowering::MaybeLowered Lowering::undeclaredCheck(const CallSite &Call) {
  bool IsError = isa<RecoveryExpr>(Call.Whole);
  // In a template, an undeclared name may yet be found through its arguments.
  bool IsUndeclared =
      IsError || (!Call.Callee && Call.IsUnresolved && !Call.Object &&
                  Call.Name == Call.Name.upper());
  auto Unknown = [&] { return opaque(ir::Type::I32, {}, B.Loc, ir::Varying); };
  bool HasNoBody = isProcedureWithoutBody(Call.Callee);
  if (mayRunOnHost(Function) && !Call.Object && !Call.Arguments.empty() &&
      isNamedAsExit(Call.Name) &&
      (IsUndeclared || HasNoBody || (Call.Callee && !isUsers(Call.Callee)))) {
    B.leave(Op::Trap);
    return HasNoBody ? None : Unknown();
  }
  if (HasNoBody && isUsers(Call.Callee) && !Call.Object &&
      isNamedAsCheck(Call.Name) &&
      llvm::all_of(Call.Arguments, [&](const Expr *Given) {
        return Given->isPRValue() &&
               (typeOf(Given)->isIntegerType() ||
                isa<StringLiteral>(Given->IgnoreParenImpCasts()));
      })) {
    llvm::SmallVector<ValueId> Tested;
    for (const Expr *Given : Call.Arguments)
      if (typeOf(Given)->isIntegerType())
        Tested.push_back(value(Given));
    testUnknown(Tested);
    return None;
  }
  if (!IsUndeclared || Call.Name.empty())
    return std::nullopt;
  auto IsGivenFailure = [&] {
    ValueId Status =
        Call.Arguments.empty() || !typeOf(Call.Arguments[0])->isEnumeralType()
            ? None
            : folded(Call.Arguments[0]);
    return Status != None && B.constantOf(Status) != 0u;
  };
  // An undeclared severity is missing from the arguments.
  if (isNamedAsFailure(Call.Name) ||
      (isNamedAsStatusCheck(Call.Name) && speaksOfFailure(Call.Name) &&
       IsGivenFailure()) ||
      (Call.Name.ends_with("LOG") &&
       llvm::any_of(
           ArrayRef(wordsFrom(Call.NameLoc, {}, Context)).take_front(2),
           isNamedAsFailure))) {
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
  bool IsMacro = Call.Name == Call.Name.upper();
  if (!mayRunOnHost(Function) || !(IsMacro || isNamedAsCheck(Call.Name)))
    return std::nullopt;
  llvm::SmallVector<ValueId> Tested;
  for (const Expr *Given : Call.Arguments)
    if (Given->isGLValue() && Layout.isAggregate(typeOf(Given)))
      discard(Given);
    else if (ValueId Each = value(Given); B.typeOf(Each) != ir::Type::Ptr)
      Tested.push_back(Each);
  if (mayBeCheck(Call.Name))
    testUnknown(Tested);
  return Unknown();
}

/// Operands of unknown type often fit no operator or conversion. Unlike a call,
/// that neither changes them nor synchronises.
Lowering::MaybeLowered Lowering::failedOperator(const CallSite &Call) {
  ArrayRef<const Expr *> Parts = Call.Arguments;
  if (!isa<RecoveryExpr>(Call.Whole) || mayRunOnHost(Function) ||
      Parts.empty() || Parts[0]->getBeginLoc() != Call.Whole->getBeginLoc())
    return std::nullopt;
  const SourceManager &Sources = Context.getSourceManager();
  std::optional<Token> Sign =
      Lexer::findNextToken(Sources.getSpellingLoc(Parts[0]->getEndLoc()),
                           Sources, Context.getLangOpts());
  llvm::SmallVector<ValueId> Inputs;
  if (Parts.size() == 3 && Sign && Sign->is(tok::question)) {
    BlockId Arms[] = {B.newBlock(), B.newBlock()}, Join = B.newBlock();
    condition(Parts[0], Arms[0], Arms[1]);
    ValueId Chosen = B.slot(ir::sizeOf(ir::Type::U32));
    for (auto [Start, Arm] : llvm::zip(Arms, Parts.drop_front())) {
      B.enter(Start);
      FullExpression Whole(*this);
      B.store(Chosen, opaque(ir::Type::U32, digest(Arm), B.Loc));
      B.jump(Join);
    }
    B.enter(Join);
    Inputs.push_back(B.load(ir::Type::U32, Chosen));
  } else if (Parts.size() == 1
                 ? Parts[0]->getEndLoc() == Call.Whole->getEndLoc() &&
                       !Statuses.contains(Call.Whole)
                 : Parts.size() == 2 && Sign &&
                       Sign->isOneOf(tok::plus, tok::minus, tok::star,
                                     tok::slash, tok::equalequal,
                                     tok::exclaimequal, tok::greater)) {
    for (const Expr *Each : Parts)
      Inputs.push_back(digest(Each));
  } else {
    return std::nullopt;
  }
  return unknownResult(Call, Inputs, ir::Varying);
}

/// The words between two tokens, with the place where they are written: in the
/// innermost macro, or else the file, whose text has both.
static std::pair<std::optional<WordList>, SourceLocation>
wordsBetween(SourceLocation After, SourceLocation Before,
             const ASTContext &Context) {
  if (After.isInvalid() || Before.isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  for (;; After = Sources.getImmediateExpansionRange(After).getEnd()) {
    SourceLocation End = Before;
    while (End.isMacroID() && !Sources.isWrittenInSameFile(After, End))
      End = Sources.getImmediateExpansionRange(End).getBegin();
    if (Sources.isWrittenInSameFile(After, End)) {
      SourceLocation Spelt = Sources.getSpellingLoc(After);
      SourceLocation Begin = Spelt.getLocWithOffset(int(
          Lexer::MeasureTokenLength(Spelt, Sources, Context.getLangOpts())));
      return {After < End ? readWords(Begin, End, Context) : WordList(), After};
    }
    if (!After.isMacroID())
      return {};
  }
}

void Lowering::droppedStatements(SourceLocation After, SourceLocation Before) {
  if (!SawError && !LostCode::isWorthReading(*this))
    return;
  auto [Words, Where] = wordsBetween(After, Before, Context);
  // A statement that used what did not parse may be missing here.
  if (SawError && (!Words || !Words->empty() || !isDeviceCode(Function)))
    B.emit(Op::External, ir::Type::Void, {}, 0, ir::MaySynchronise);
  if (Words && LostCode::isWorthReading(*this))
    LostCode(*this, std::move(*Words), Where).lower();
}

void Lowering::lostChecks(const Stmt *S) {
  if (!LostCode::isWorthReading(*this) || !mayRunOnHost(Function))
    return;
  const auto *If = dyn_cast<IfStmt>(S);
  const auto *E = If ? If->getCond() : dyn_cast<Expr>(S);
  const auto *Declarations = dyn_cast<DeclStmt>(S);
  if (SourceLocation Begin = S->getBeginLoc();
      Begin.isValid() &&
      (Declarations ? llvm::any_of(Declarations->decls(),
                                   std::mem_fn(&Decl::isInvalidDecl))
                    : E && E->containsErrors()))
    LostCode(
        *this,
        wordsFrom(Begin, If ? If->getRParenLoc() : SourceLocation(), Context),
        Begin)
        .lowerLostChecks();
}

void Lowering::brokenStatement(const Stmt *S) {
  SourceLocation Begin = S->getBeginLoc();
  if (!LostCode::isWorthReading(*this) || Begin.isInvalid())
    return;
  // Clang leaves an empty statement for one arm of an `if`, and takes
  // `unknown::check(n)` for a declaration of n.
  const auto *Declarations = dyn_cast<DeclStmt>(S);
  const auto *Variable = Declarations && Declarations->isSingleDecl()
                             ? dyn_cast<VarDecl>(Declarations->getSingleDecl())
                             : nullptr;
  // Clang keeps none of an initialiser that it cannot make sense of.
  bool LostInitialiser =
      Variable && !mayRunOnHost(Function) &&
      (Variable->getInit()
           ? Variable->getInit()->containsErrors()
           : llvm::is_contained(wordsFrom(Begin, {}, Context), "="));
  // A constructor may have run, or an arm or an initialiser have had a call.
  if (isDeviceCode(Function) &&
      (Declarations ? llvm::any_of(Declarations->decls(),
                                   std::mem_fn(&Decl::isInvalidDecl)) ||
                          (SawError && LostInitialiser && !Variable->getInit())
                    : SawError && !wordsFrom(Begin, {}, Context).empty()))
    B.emit(Op::External, ir::Type::Void, {}, 0, ir::MaySynchronise);
  if (Declarations && !LostInitialiser &&
      !(Variable && Variable->isInvalidDecl() &&
        llvm::any_of(Declared, [&](const VarDecl *Earlier) {
          return Earlier->getDeclName() == Variable->getDeclName();
        })))
    return;
  // After a label it stands at the colon, and what follows is a gap.
  if (*Context.getSourceManager().getCharacterData(Begin) != ':')
    LostCode(*this, wordsFrom(Begin, {}, Context), Begin).lower();
}

} // namespace warplint
