#include "Parse/SalvageInstance.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace warplint {

/// An error in a declaration hides those after it, so one attempt may not do.
constexpr unsigned MaxAttempts = 4;

namespace {

/// Takes the diagnostics in its lifetime, and keeps only their locations.
class ErrorLocations : public DiagnosticConsumer {
public:
  explicit ErrorLocations(DiagnosticsEngine &Engine)
      : Engine(Engine), Outer(Engine.getClient()), Owned(Engine.takeClient()),
        WereSuppressed(Engine.getSuppressAllDiagnostics()) {
    Engine.setSuppressAllDiagnostics(false);
    Engine.setClient(this, /*ShouldOwnClient=*/false);
  }
  ErrorLocations(const ErrorLocations &) = delete;
  ~ErrorLocations() override {
    Engine.setSuppressAllDiagnostics(WereSuppressed);
    Engine.setClient(Outer, /*ShouldOwnClient=*/Owned.release() != nullptr);
  }

  void HandleDiagnostic(DiagnosticsEngine::Level,
                        const Diagnostic &Info) override {
    if (Info.getLocation().isValid())
      Found.insert(Info.getLocation());
  }

  llvm::DenseSet<SourceLocation> Found;

private:
  DiagnosticsEngine &Engine;
  DiagnosticConsumer *Outer;
  std::unique_ptr<DiagnosticConsumer> Owned;
  bool WereSuppressed;
};

/// Replaces expressions in a template's text, for as long as it lives.
class PatternEditor {
public:
  explicit PatternEditor(ASTContext &Context) : Context(Context) {}
  PatternEditor(const PatternEditor &) = delete;
  ~PatternEditor() {
    for (auto [Place, Original] : llvm::reverse(Replaced))
      *Place = Original;
  }

  /// Gives whether anything was replaced.
  bool replaceErrors(Stmt &Body, const llvm::DenseSet<SourceLocation> &Errors) {
    size_t Before = Replaced.size();
    visit(Body, Errors);
    return Replaced.size() > Before;
  }

private:
  static bool callsUndeclared(const Stmt &S,
                              const llvm::DenseSet<SourceLocation> &Errors) {
    const auto *Call = dyn_cast<CallExpr>(&S);
    const auto *Name =
        Call ? dyn_cast<UnresolvedLookupExpr>(Call->getCallee()) : nullptr;
    return Name && !Name->getNumDecls() && Name->getName().isIdentifier() &&
           Errors.contains(Name->getNameLoc());
  }

  /// Whether any expression may stand among its parts.
  static bool takesAnyExpression(const Stmt &S) {
    if (const auto *If = dyn_cast<IfStmt>(&S))
      return !If->isConstexpr();
    return isa<CompoundStmt, ForStmt, WhileStmt, DoStmt, ReturnStmt>(S);
  }

  bool holdsError(const Stmt &S,
                  const llvm::DenseSet<SourceLocation> &Errors) const {
    return S.getSourceRange().isValid() &&
           llvm::any_of(Errors, [&](SourceLocation Error) {
             return Context.getSourceManager().isPointWithin(
                 Error, S.getBeginLoc(), S.getEndLoc());
           });
  }

  /// Replaces the smallest expressions that it can. A launch stays, since Clang
  /// may have recovered from its error.
  void visit(Stmt &S, const llvm::DenseSet<SourceLocation> &Errors) {
    for (Stmt *&Part : S.children()) {
      if (!Part || isa<RecoveryExpr>(Part))
        continue;
      if (callsUndeclared(*Part, Errors)) {
        auto *Call = cast<CallExpr>(Part);
        llvm::SmallVector<Expr *> Operands{Call->getCallee()};
        llvm::append_range(Operands, Call->arguments());
        replace(Part, Operands);
        continue;
      }
      size_t Before = Replaced.size();
      visit(*Part, Errors);
      if (Replaced.size() == Before && isa<Expr>(Part) &&
          !isa<CUDAKernelCallExpr>(Part) && takesAnyExpression(S) &&
          holdsError(*Part, Errors))
        replace(Part, variablesIn(*Part));
    }
  }

  /// What the expression may have read or written.
  static llvm::SmallVector<Expr *> variablesIn(Stmt &Whole) {
    llvm::SmallVector<Expr *> Names;
    for (llvm::SmallVector<Stmt *> Work{&Whole}; !Work.empty();) {
      Stmt *S = Work.pop_back_val();
      if (!isa_and_nonnull<Expr>(S) || isa<PackExpansionExpr, CXXFoldExpr>(S))
        continue;
      if (auto *Name = dyn_cast<DeclRefExpr>(S))
        if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
            Variable && Variable->hasLocalStorage())
          Names.push_back(Name);
      llvm::copy(S->children(), std::back_inserter(Work));
    }
    return Names;
  }

  void replace(Stmt *&Place, ArrayRef<Expr *> Operands) {
    Replaced.emplace_back(&Place, Place);
    Place =
        RecoveryExpr::Create(Context, Context.DependentTy, Place->getBeginLoc(),
                             Place->getEndLoc(), Operands);
  }

  ASTContext &Context;
  llvm::SmallVector<std::pair<Stmt **, Stmt *>> Replaced;
};

} // namespace

void salvageInstance(Sema &Actions, FunctionDecl &Failed) {
  const FunctionDecl *Pattern = Failed.getTemplateInstantiationPattern();
  if (!Pattern || !Pattern->getBody() || Pattern->isInvalidDecl() ||
      Failed.getBody() || Failed.getReturnType()->isUndeducedType() ||
      isa<CXXConstructorDecl>(Failed))
    return;
  PatternEditor Editor(Actions.Context);
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    ErrorLocations Errors(Actions.getDiagnostics());
    Failed.setInvalidDecl(false);
    Failed.setWillHaveBody(false);
    Actions.InstantiateFunctionDefinition(Failed.getPointOfInstantiation(),
                                          &Failed);
    if (Failed.getBody() && !Failed.isInvalidDecl())
      return;
    Failed.setInvalidDecl();
    if (!Editor.replaceErrors(*Pattern->getBody(), Errors.Found))
      return;
  }
}

} // namespace warplint
