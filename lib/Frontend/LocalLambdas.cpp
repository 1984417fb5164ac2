#include "Frontend/LocalLambdas.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint {

/// Each call repeats its lambda's text, which nested calls multiply.
constexpr size_t MaxNodes = 100000;

static const LambdaExpr *lambdaNamedBy(const Stmt &S) {
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable ? lambdaIn(*Variable) : dyn_cast<LambdaExpr>(&S);
}

const LambdaExpr *lambdaIn(const VarDecl &Variable) {
  if (isa<ParmVarDecl>(Variable) || !Variable.hasLocalStorage() ||
      Variable.isInvalidDecl() || !Variable.getInit() ||
      !Variable.getType()->getContainedAutoType())
    return nullptr;
  return dyn_cast<LambdaExpr>(Variable.getInit()->IgnoreParens());
}

const LambdaExpr *lambdaCalledBy(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  return Call && Call->isTypeDependent()
             ? lambdaNamedBy(*Call->getCallee()->IgnoreParens())
             : nullptr;
}

/// Whether the call can be lowered from the arguments' values and places alone.
static bool isPlainCall(const CallExpr &Call, const LambdaExpr &Lambda) {
  const CXXMethodDecl *Operator = Lambda.getCallOperator();
  QualType Returned = Operator->getReturnType();
  const AutoType *Deduced = Returned->getContainedAutoType();
  return !Operator->isInvalidDecl() && !Lambda.isMutable() &&
         Lambda.getExplicitTemplateParameters().empty() &&
         !Returned->isReferenceType() &&
         !(Deduced && Deduced->isDecltypeAuto()) &&
         Call.getNumArgs() <= Operator->getNumParams() &&
         Call.getNumArgs() >= Operator->getMinRequiredArguments() &&
         llvm::none_of(Call.arguments(), llvm::IsaPred<PackExpansionExpr>) &&
         llvm::none_of(Operator->parameters(),
                       [](const ParmVarDecl *Each) {
                         return Each->isParameterPack() ||
                                Each->isInvalidDecl();
                       }) &&
         llvm::none_of(Lambda.captures(), [](const LambdaCapture &Each) {
           return Each.getCaptureKind() == LCK_StarThis;
         });
}

namespace {

class LambdaFinder {
public:
  LambdaSet run(const Stmt &Body) {
    // What a rejected lambda names is used outside the function.
    for (size_t Before = SIZE_MAX; Before != Rejected.size();) {
      Before = Rejected.size();
      Called.clear();
      Declared.clear();
      Work.assign(1, {&Body, true});
      for (size_t Nodes = 0; !Work.empty(); ++Nodes) {
        if (Nodes == MaxNodes)
          return {};
        auto [S, IsInPlace] = Work.pop_back_val();
        visit(*S, IsInPlace);
      }
      for (const LambdaExpr *Each : Declared)
        if (!Called.contains(Each))
          Rejected.insert(Each);
      for (const LambdaExpr *Each : Called)
        if (!Declared.contains(Each))
          Rejected.insert(Each);
    }
    return Called;
  }

private:
  template <class Range> void push(Range &&Parts, bool IsInPlace) {
    for (const Stmt *Each : Parts)
      if (Each)
        Work.emplace_back(Each, IsInPlace);
  }

  void declare(const LambdaExpr &Lambda) {
    Declared.insert(&Lambda);
    for (const LambdaCapture &Each : Lambda.explicit_captures())
      if (Lambda.isInitCapture(&Each))
        if (const Expr *Init = cast<VarDecl>(Each.getCapturedVar())->getInit())
          Work.emplace_back(Init, true);
  }

  void visit(const Stmt &S, bool IsInPlace) {
    if (const LambdaExpr *Lambda = lambdaCalledBy(S);
        Lambda && IsInPlace && !Rejected.contains(Lambda) &&
        isPlainCall(cast<CallExpr>(S), *Lambda)) {
      if (cast<CallExpr>(S).getCallee()->IgnoreParens() == Lambda)
        declare(*Lambda);
      Called.insert(Lambda);
      Work.emplace_back(Lambda->getBody(), IsInPlace);
      return push(cast<CallExpr>(S).arguments(), IsInPlace);
    }
    if (const LambdaExpr *Lambda = lambdaNamedBy(S))
      Rejected.insert(Lambda);
    const auto *Declarations = dyn_cast<DeclStmt>(&S);
    const auto *Variable =
        Declarations && Declarations->isSingleDecl()
            ? dyn_cast<VarDecl>(Declarations->getSingleDecl())
            : nullptr;
    if (const LambdaExpr *Lambda = Variable ? lambdaIn(*Variable) : nullptr;
        Lambda && IsInPlace && !Rejected.contains(Lambda))
      return declare(*Lambda);
    push(S.children(), IsInPlace && !isa<LambdaExpr>(S));
  }

  LambdaSet Called, Declared, Rejected;
  /// Each with whether it is lowered as a part of the function.
  llvm::SmallVector<std::pair<const Stmt *, bool>, 64> Work;
};

} // namespace

LambdaSet findLocalLambdas(const FunctionDecl &Function) {
  if (!Function.isDependentContext() || !Function.getBody())
    return {};
  return LambdaFinder().run(*Function.getBody());
}

} // namespace warplint
