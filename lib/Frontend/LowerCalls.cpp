#include "Frontend/Lowering.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// The overload that a call in a template most likely means, or null.
static const FunctionDecl *likeliestOverload(const OverloadExpr *Overloads,
                                             size_t Arguments) {
  const FunctionDecl *Best = nullptr;
  auto Rank = [](const FunctionDecl *Each) {
    bool TakesClass =
        llvm::any_of(Each->parameters(), [](const ParmVarDecl *Param) {
          return Param->getType().getNonReferenceType()->isRecordType();
        });
    return std::pair(isUsers(Each), !TakesClass);
  };
  for (const NamedDecl *Named : Overloads->decls()) {
    const FunctionDecl *Each = Named->getUnderlyingDecl()->getAsFunction();
    if (!Each || Arguments < Each->getMinRequiredArguments() ||
        (Arguments > Each->getNumParams() && !Each->isVariadic()) ||
        (Overloads->hasExplicitTemplateArgs() &&
         !Each->getDescribedFunctionTemplate()))
      continue;
    if (!Best || Rank(Each) > Rank(Best))
      Best = Each;
  }
  return Best;
}

CallSite Lowering::describeCall(const Expr *E) const {
  CallSite Call;
  Call.Whole = E;
  Call.NameLoc = E->getExprLoc();
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(E)) {
    Call.Callee = Construction->getConstructor();
    llvm::append_range(Call.Arguments, Construction->arguments());
    return Call;
  }
  const Expr *Callee = nullptr;
  if (const auto *Plain = dyn_cast<CallExpr>(E)) {
    Callee = Plain->getCallee();
    Call.Callee = Plain->getDirectCallee();
    llvm::append_range(Call.Arguments, Plain->arguments());
  } else {
    llvm::append_range(Call.Arguments,
                       llvm::cast<RecoveryExpr>(E)->subExpressions());
    if (!Call.Arguments.empty() && isa<OverloadExpr>(Call.Arguments.front())) {
      Callee = Call.Arguments.front();
      Call.Arguments.erase(Call.Arguments.begin());
    }
  }
  Callee = Callee ? Callee->IgnoreParenImpCasts() : nullptr;
  Call.IsUnresolved = !Call.Callee || E->isTypeDependent();
  Call.Name = nameOf(Call.Callee);

  if (const auto *Overloads = dyn_cast_or_null<OverloadExpr>(Callee)) {
    if (!isa<RecoveryExpr>(E))
      Call.Callee = likeliestOverload(Overloads, Call.Arguments.size());
    if (const IdentifierInfo *Spelling =
            Overloads->getName().getAsIdentifierInfo())
      Call.Name = Spelling->getName();
    Call.NameLoc = Overloads->getNameLoc();
    Call.TemplateArguments = Overloads->template_arguments();
    if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(Overloads);
        Member && !Member->isImplicitAccess())
      Call.Object = Member->getBase();
  } else if (const auto *Member = dyn_cast_or_null<MemberExpr>(Callee);
             Member && Call.Callee) {
    Call.Object = Member->getBase();
  } else if (isa<CXXOperatorCallExpr>(E) &&
             isa_and_nonnull<CXXMethodDecl>(Call.Callee)) {
    if (!llvm::cast<CXXMethodDecl>(Call.Callee)
             ->isExplicitObjectMemberFunction()) {
      Call.Object = Call.Arguments.front();
      Call.Arguments.erase(Call.Arguments.begin());
    }
  } else if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(Callee);
             Name && Call.Callee) {
    Call.NameLoc = Name->getLocation();
  } else if (const auto *Dependent =
                 dyn_cast_or_null<CXXDependentScopeMemberExpr>(Callee);
             Dependent && !Dependent->isImplicitAccess()) {
    Call.Object = Dependent->getBase();
  }
  return Call;
}

/// A library's assignment stands at its target, as a number's does, so that a
/// template has one site for float and half. A NOLINT keeps to its line.
static SourceLocation placeOf(const CallSite &Call,
                              const SourceManager &Sources) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
  if (!Operator || !Operator->isAssignmentOp() || !Call.Callee ||
      isUsers(Call.Callee))
    return Call.NameLoc;
  SourceLocation Target = Operator->getArg(0)->getExprLoc();
  return Sources.getExpansionLineNumber(Target) ==
                 Sources.getExpansionLineNumber(Call.NameLoc)
             ? Target
             : Call.NameLoc;
}

ir::ValueId Lowering::call(const Expr *E, ValueId Target) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E))
    return launch(Launch);
  if (E->isPRValue() && Target == None && isa<CallExpr>(E))
    if (const FunctionDecl *Callee = llvm::cast<CallExpr>(E)->getDirectCallee();
        Callee && Callee->isConstexpr())
      if (ValueId Folded = folded(E); Folded != None)
        return Folded;
  CallSite Call = describeCall(E);
  Call.Target = Target;
  if (Target == None && E->isPRValue() && Layout.isAggregate(E->getType()))
    Call.Target = B.slot(Layout.sizeOf(E->getType()));
  auto Here = at(placeOf(Call, Context.getSourceManager()));
  ValueId Result = call(Call);
  if (Call.Target != Target)
    addTemporary(Call.Target, E->getType());
  return Result;
}

/// Whether the method that runs depends on the class of the object.
static bool isDispatched(const CallSite &Call, const FunctionDecl *Caller) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (!Method || !Method->isVirtual() || !Call.Object)
    return false;
  if (const auto *Plain = dyn_cast<CallExpr>(Call.Whole))
    if (const auto *Member =
            dyn_cast<MemberExpr>(Plain->getCallee()->IgnoreParens());
        Member && Member->hasQualifier())
      return false;
  // While it is built or destroyed, an object is of the class at work.
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Caller) &&
      isa<CXXThisExpr>(Call.Object->IgnoreParenImpCasts()))
    return false;
  return Method->getDevirtualizedMethod(Call.Object, /*IsAppleKext=*/false) !=
         Method;
}

ir::ValueId Lowering::call(CallSite &Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (isa_and_nonnull<CXXDestructorDecl>(Method) && Call.Object) {
    destroy(pointerTo(Call.Object), Method->getFunctionObjectParameterType());
    return None;
  }
  if (MaybeLowered Result = callLocalLambda(Call))
    return *Result;
  if (MaybeLowered Result = callThroughPointer(Call))
    return *Result;
  if (Method && Method->isTrivial() && Call.Object &&
      Call.Arguments.size() == 1) {
    ValueId Source = address(Call.Arguments[0]),
            Target = pointerTo(Call.Object);
    copy(Target, Source, Method->getFunctionObjectParameterType());
    return Target;
  }
  const FunctionDecl *Definition =
      Call.Callee ? definitionToEnter(Call.Callee) : nullptr;
  if (!Definition || !isUsers(Definition)) {
    if (MaybeLowered Result = primitive(Call))
      return *Result;
    if (MaybeLowered Result = builtin(Call))
      return *Result;
  }
  ValueId Result = None;
  if (isDispatched(Call, Function))
    Result = isUsers(Method) && !Call.IsUnresolved ? virtualCall(Call)
                                                   : unknownCall(Call);
  else
    Result = Definition ? enter(Call, Definition) : unknownCall(Call);
  if (Call.Callee && Call.Callee->isNoReturn())
    B.leave(Op::Trap);
  return Result;
}

ir::ValueId Lowering::argument(const Expr *E, QualType Parameter) {
  if (Parameter->isReferenceType())
    return address(E);
  if (!Layout.isAggregate(Parameter))
    return value(E);
  ValueId Copy =
      B.slot(Parameter->isDependentType() ? 0 : Layout.sizeOf(Parameter));
  initialise(Copy, Parameter, E);
  addTemporary(Copy, Parameter);
  return Copy;
}

ir::ValueId Lowering::enter(const CallSite &Call,
                            const FunctionDecl *Definition) {
  llvm::SmallVector<ValueId> Operands;
  QualType Returned = Definition->getReturnType();
  if (Layout.isAggregate(Returned))
    Operands.push_back(Call.Target != None ? Call.Target : B.slot(0));
  if (isa<CXXConstructorDecl>(Definition))
    Operands.push_back(Call.Target);
  else if (hasThis(Definition))
    Operands.push_back(Call.Object ? pointerTo(Call.Object) : thisPointer());
  for (auto [Position, Param] : llvm::enumerate(Definition->parameters())) {
    const Expr *Given =
        Position < Call.Arguments.size() ? Call.Arguments[Position] : nullptr;
    if (!Given && Param->hasDefaultArg() && !Param->hasUnparsedDefaultArg() &&
        !Param->hasUninstantiatedDefaultArg())
      Given = Param->getDefaultArg();
    Operands.push_back(Given ? argument(Given, Param->getType())
                             : B.floating(Op::Undef, ir::Type::I32));
  }
  for (const NonTypeTemplateParmDecl *Param :
       ClangProgram::valueParameters(Definition)) {
    const Expr *Given = nullptr;
    if (Param->getIndex() >= Call.TemplateArguments.size())
      Given = Param->hasDefaultArgument()
                  ? Param->getDefaultArgument().getSourceExpression()
                  : nullptr;
    else if (const TemplateArgument &Written =
                 Call.TemplateArguments[Param->getIndex()].getArgument();
             Written.getKind() == TemplateArgument::Expression)
      Given = Written.getAsExpr();
    Operands.push_back(Given ? value(Given) : opaque(ir::Type::I32, {}, B.Loc));
  }
  ir::Type Ty = Layout.scalarOf(Returned);
  ValueId Result =
      B.emit(Op::Call, Ty, Operands, Unit.noteCall(Function, Definition));
  if (Ty == ir::Type::Void)
    return None;
  if (Returned->isReferenceType() && Call.Whole->isTypeDependent())
    return B.load(ir::Type::I32, Result);
  return Result;
}

/// Hands a scalar result over in the form that the call's type asks for.
ir::ValueId Lowering::deliver(const CallSite &Call, ValueId Result) {
  const Expr *Whole = Call.Whole;
  if (Result == None || Whole->isTypeDependent() || isa<RecoveryExpr>(Whole))
    return Result;
  if (Call.Target != None) {
    overwrite(Call.Target, Whole->getType(), Result, B.Loc);
    return None;
  }
  if (!Whole->isGLValue())
    return Result;
  ValueId Place = B.slot(0);
  B.store(Place, B.convert(Result, scalarAt(Whole)));
  return Place;
}

} // namespace warplint
