#include "Parse/FunctionSpans.h"
#include "Parse/FillHoles.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {
namespace {

bool isReferenced(const FunctionDecl &Function) {
  if (const FunctionTemplateDecl *Template =
          Function.getDescribedFunctionTemplate();
      Template && any_of(Template->specializations(),
                         [](const Decl *Each) { return Each->isReferenced(); }))
    return true;
  // Uses of a class template's members are recorded on their instantiations.
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Function.getDeclContext());
      Class && Class->isDependentContext()) {
    const ClassTemplateDecl *Template = Class->getDescribedClassTemplate();
    return !Template || !Template->specializations().empty();
  }
  return Function.isReferenced();
}

bool isUnknownType(QualType Ty) {
  const RecordDecl *Class = Ty.isNull() ? nullptr : Ty->getAsRecordDecl();
  return Class && Class->getIdentifier() && Class->getName() == UnknownTypeName;
}

/// Whether it fills a hole with `int`, whatever its true width.
bool isGuessedInteger(QualType Ty) {
  for (const TypedefType *Alias;
       !Ty.isNull() && (Alias = Ty->getAs<TypedefType>());
       Ty = Alias->desugar())
    if (Alias->getDecl()->getName().starts_with("$"))
      return Ty->isIntegerType();
  return false;
}

bool hasUnknownSize(QualType Ty) {
  return isUnknownType(Ty) || isGuessedInteger(Ty);
}

/// Whether a pointer is computed from a kernel's arguments alone.
bool isFromKernelArguments(const Expr &Pointer) {
  llvm::SmallSetVector<const Stmt *, 16> Parts;
  Parts.insert(&Pointer);
  for (size_t At = 0; At < Parts.size(); ++At) {
    const auto *Value = dyn_cast_or_null<Expr>(Parts[At]);
    if (!Value || (Value->isPRValue() && Value->getType()->isArithmeticType()))
      continue;
    if (isa<CallExpr, RecoveryExpr>(Value))
      return false;
    Parts.insert(Value->child_begin(), Value->child_end());
    const auto *Use = dyn_cast<DeclRefExpr>(Value);
    if (!Use)
      continue;
    const auto *Variable = dyn_cast<VarDecl>(Use->getDecl());
    if (isa_and_present<ParmVarDecl>(Variable)) {
      if (!cast<Decl>(Variable->getDeclContext())->hasAttr<CUDAGlobalAttr>())
        return false;
    } else if (Variable && Variable->hasLocalStorage() && Variable->getInit() &&
               Variable->getType()->isPointerType()) {
      Parts.insert(Variable->getInit());
    } else {
      return false;
    }
  }
  return true;
}

UnknownSizes unknownSizesIn(const Stmt &S) {
  bool IsNeeded = false;
  if (const auto *Shift = dyn_cast<BinaryOperator>(&S);
      Shift && Shift->isShiftOp()) {
    const auto *Bits =
        dyn_cast<IntegerLiteral>(Shift->getRHS()->IgnoreParenImpCasts());
    IsNeeded = Bits && Bits->getValue().uge(std::numeric_limits<int>::digits) &&
               isGuessedInteger(Shift->getLHS()->getType());
  } else if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(&S)) {
    IsNeeded = hasUnknownSize(Trait->getTypeOfArgument());
  } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&S)) {
    const Expr &Viewed = *Cast->getSubExpr();
    IsNeeded = hasUnknownSize(Cast->getTypeAsWritten()->getPointeeType()) ||
               hasUnknownSize(Viewed.getType()->getPointeeType());
    if (IsNeeded && Viewed.getType()->isPointerType() &&
        isFromKernelArguments(Viewed))
      return UnknownSizes::InGlobalMemory;
  }
  return IsNeeded ? UnknownSizes::Anywhere : UnknownSizes::Nowhere;
}

class SpanFinder {
public:
  SpanFinder(const ASTContext &Context, bool HadErrors)
      : Context(Context), Sources(Context.getSourceManager()),
        HadErrors(HadErrors) {}

  void visitScope(const DeclContext &Scope) {
    // What a precompiled header holds is not the user's, and costly to load.
    for (const Decl *Member : Scope.noload_decls())
      if (!Member->isImplicit() &&
          !Sources.isInSystemHeader(
              Sources.getExpansionLoc(Member->getLocation())))
        visit(Member);
  }

  std::vector<FunctionSpan> Spans;

private:
  void visit(const Decl *Member) {
    if (const auto *Friend = dyn_cast<FriendDecl>(Member))
      Member = Friend->getFriendDecl();
    if (const auto *Template = dyn_cast_or_null<TemplateDecl>(Member))
      Member = Template->getTemplatedDecl();
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Member)) {
      if (Function->doesThisDeclarationHaveABody())
        addSpan(*Function);
    } else if (const auto *Scope = dyn_cast_or_null<DeclContext>(Member)) {
      visitScope(*Scope);
    }
  }

  std::pair<unsigned, unsigned> linesOf(SourceRange Range) const {
    CharSourceRange Expanded = Sources.getExpansionRange(Range);
    return {Sources.getExpansionLineNumber(Expanded.getBegin()),
            Sources.getExpansionLineNumber(Expanded.getEnd())};
  }

  void addSpan(const FunctionDecl &Function) {
    FunctionSpan Span;
    SourceLocation Name = Sources.getExpansionLoc(Function.getLocation());
    Span.Name = Function.getNameAsString();
    Span.File = Sources.getFilename(Name);
    Span.Line = Sources.getExpansionLineNumber(Name);
    Span.Column = Sources.getExpansionColumnNumber(Name);
    std::tie(Span.FirstLine, Span.LastLine) =
        linesOf(Function.getSourceRange());
    Span.IsKernel = Function.hasAttr<CUDAGlobalAttr>();
    const auto *Device = Function.getAttr<CUDADeviceAttr>();
    Span.IsDevice = Device && !Device->isImplicit();
    Span.IsReferenced = isReferenced(Function);
    Span.HasErrors = Function.isInvalidDecl();
    if (HadErrors)
      inspect(Function.getBody(), Span);
    // An instantiation loses more than the statement that has the error.
    bool IsTemplate =
        Function.isTemplated() || Function.isTemplateInstantiation();
    Span.HasBrokenLaunch |=
        (Function.isInvalidDecl() || (IsTemplate && Span.HasErrors)) &&
        !Span.Launches.empty();
    Spans.push_back(std::move(Span));
  }

  /// Whether a statement is written between the tokens at After and Before.
  bool holdsStatement(SourceLocation After, SourceLocation Before) const {
    auto [File, From] =
        Sources.getDecomposedLoc(Sources.getExpansionRange(After).getEnd());
    auto [SameFile, To] = Sources.getDecomposedExpansionLoc(Before);
    if (File.isInvalid() || File != SameFile || From >= To)
      return false;
    StringRef Text = Sources.getBufferData(File);
    if (StringRef Gap = Text.slice(From, To);
        !Gap.contains(';') || Gap.count('#') > Gap.count("#pragma"))
      return false;
    Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
              Text.begin(), Text.begin() + From, Text.end());
    clang::Token Next;
    Raw.LexFromRawLexer(Next);
    bool HasName = false;
    for (int Depth = 0; !Raw.LexFromRawLexer(Next) &&
                        Sources.getFileOffset(Next.getLocation()) < To;) {
      Depth += Next.is(tok::l_paren) - Next.is(tok::r_paren);
      if (Next.is(tok::semi) && HasName)
        return true;
      if (Next.is(tok::raw_identifier) && Depth == 0)
        HasName |=
            !Context.Idents.get(Next.getRawIdentifier()).hadMacroDefinition();
    }
    return false;
  }

  /// Clang drops the uses of a member that had an error without a word.
  bool lostStatement(const CompoundStmt &Block) const {
    SourceLocation Last = Block.getLBracLoc();
    for (const Stmt *Each : Block.body()) {
      if (holdsStatement(Last, Each->getBeginLoc()))
        return true;
      Last = Each->getEndLoc();
    }
    return holdsStatement(Last, Block.getRBracLoc());
  }

  void inspect(const Stmt *Body, FunctionSpan &Span) const {
    for (SmallVector<const Stmt *> Pending{Body}; !Pending.empty();) {
      const Stmt *Next = Pending.pop_back_val();
      if (!Next)
        continue;
      if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Next)) {
        Span.Launches.push_back(linesOf(Next->getSourceRange()));
        Span.HasBrokenLaunch |=
            Launch->containsErrors() && !Launch->getDirectCallee();
      }
      if (const auto *Block = dyn_cast<CompoundStmt>(Next))
        Span.HasErrors |= lostStatement(*Block);
      Span.Sizes = std::max(Span.Sizes, unknownSizesIn(*Next));
      if (const auto *Value = dyn_cast<Expr>(Next))
        Span.HasErrors |= Value->containsErrors();
      if (const auto *Declarations = dyn_cast<DeclStmt>(Next))
        for (const Decl *Each : Declarations->decls())
          Span.HasErrors |= Each->isInvalidDecl();
      append_range(Pending, Next->children());
    }
  }

  const ASTContext &Context;
  const SourceManager &Sources;
  bool HadErrors;
};

} // namespace

std::vector<FunctionSpan> findFunctionSpans(ASTContext &Context,
                                            bool HadErrors) {
  SpanFinder Finder(Context, HadErrors);
  Finder.visitScope(*Context.getTranslationUnitDecl());
  return std::move(Finder.Spans);
}

} // namespace warplint
