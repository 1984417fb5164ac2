// The lambdas that are parts of a template's own text: see LocalLambdas.h.

#include "Frontend/Lowering.h"

using namespace clang;

namespace warplint {
using ir::None;

bool Lowering::isLocal(const LambdaExpr *Lambda) {
  return Lambda && Unit.callGraph()[Unit.functionId(Function)].hasPart(Lambda);
}

static bool isCopied(const LambdaExpr &Lambda, const ValueDecl *Variable) {
  for (const LambdaCapture &Each : Lambda.explicit_captures())
    if (Each.capturesVariable() && Each.getCapturedVar() == Variable)
      return Each.getCaptureKind() == LCK_ByCopy;
  return Lambda.getCaptureDefault() == LCD_ByCopy;
}

void Lowering::capture(const LambdaExpr &Lambda) {
  for (const LambdaCapture &Each : Lambda.explicit_captures())
    if (Lambda.isInitCapture(&Each))
      declare(llvm::cast<VarDecl>(Each.getCapturedVar()));
  Places Captured;
  for (llvm::SmallVector<const Stmt *, 32> Work{Lambda.getBody()};
       !Work.empty();) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    llvm::append_range(Work, S->children());
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    const ValueDecl *Variable = Name ? Name->getDecl() : nullptr;
    if (!Addresses.contains(Variable) || Captured.contains(Variable) ||
        Lambda.getCallOperator()->Encloses(Variable->getDeclContext()))
      continue;
    ValueId Place = Addresses.lookup(Variable);
    QualType Ty = typeOf(Name);
    if (isCopied(Lambda, Variable) && Layout.sizeOf(Ty)) {
      ValueId Original = std::exchange(Place, B.slot(Layout.sizeOf(Ty)));
      if (Layout.isAggregate(Ty))
        copy(Place, Original, Ty);
      else
        B.store(Place = B.slot(0), B.load(scalarAt(Name), Original));
    }
    Captured[Variable] = Place;
  }
  LambdaCaptures[&Lambda] = std::move(Captured);
}

/// The place of the parameter, and its type if the argument decides that.
Lowering::BoundParameter Lowering::pass(const Expr *Given,
                                        const ParmVarDecl &Param) {
  QualType Ty = Param.getType();
  bool IsReference = Ty->isReferenceType() && Given->isGLValue();
  Ty = Ty.getNonReferenceType();
  if (Ty->getAs<TemplateTypeParmType>() && !typeOf(Given)->isVoidType())
    Ty = IsReference ? typeOf(Given)
                     : Context.getAdjustedParameterType(typeOf(Given));
  if (IsReference && Context.hasSameUnqualifiedType(Ty, typeOf(Given)))
    return {address(Given), Ty, scalarAt(Given)};
  if (Layout.isAggregate(Ty))
    return {IsReference ? address(Given) : argument(Given, Ty), Ty};
  // An argument of another type is converted, unless it is to be written.
  if (IsReference && !Ty.isConstQualified())
    return {address(Given), Ty, scalarAt(Given)};
  ValueId Passed = Ty->isDependentType() && !Ty->isPointerType()
                       ? value(Given)
                       : value(Given, Layout.scalarOf(Ty)),
          Own = B.slot(0);
  B.store(Own, Passed);
  return {Own, Ty, B.typeOf(Passed)};
}

Lowering::MaybeLowered Lowering::callLocalLambda(const CallSite &Call) {
  const LambdaExpr *Lambda = lambdaCalledBy(*Call.Whole);
  if (!isLocal(Lambda))
    return std::nullopt;
  if (llvm::cast<CallExpr>(Call.Whole)->getCallee()->IgnoreParens() == Lambda)
    capture(*Lambda);
  const CXXMethodDecl *Operator = Lambda->getCallOperator();
  // An argument may call the same lambda, so none is bound before the last.
  llvm::SmallVector<BoundParameter> Passed;
  for (auto [At, Param] : llvm::enumerate(Operator->parameters()))
    Passed.push_back(pass(At < Call.Arguments.size() ? Call.Arguments[At]
                                                     : Param->getDefaultArg(),
                          *Param));
  llvm::SaveAndRestore CallersPlaces(Addresses);
  for (auto [Variable, Place] : LambdaCaptures.lookup(Lambda))
    Addresses[Variable] = Place;
  for (auto [Param, Own] : llvm::zip_equal(Operator->parameters(), Passed)) {
    Addresses[Param] = Own.Place;
    ParameterTypes[Param] = Own.Ty;
    DeducedTypes.erase(Param);
    if (Own.Scalar != ir::Type::Void)
      DeducedTypes[Param] = Own.Scalar;
  }

  QualType Returned = Operator->getReturnType();
  LambdaExit Exit{Lambda, {B.newBlock(), Locals.size()}, B.slot(0)};
  if (!Returned->isDependentType() && !Returned->isUndeducedType())
    Exit.Ty = Layout.scalarOf(Returned);
  llvm::SaveAndRestore Inside(InLambda, &Exit);
  llvm::SaveAndRestore OwnLabels(Labels, decltype(Labels)());
  llvm::SaveAndRestore CallersNames(Declared);
  llvm::append_range(Declared, Operator->parameters());
  statement(Lambda->getBody());
  B.enter(Exit.To.Block);
  return Exit.Ty == ir::Type::Void ? None : B.load(Exit.Ty, Exit.Result);
}

void Lowering::returnFromLambda(ValueId Result) {
  assert(InLambda && "the function itself returns");
  if (Result != None) {
    if (InLambda->Ty == ir::Type::Void)
      InLambda->Ty = B.typeOf(Result);
    B.store(InLambda->Result, B.convert(Result, InLambda->Ty));
  }
  leaveFor({InLambda->To.Block, InLambda->To.Survivors, B.Loc});
}

} // namespace warplint
