#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "llvm/Support/xxhash.h"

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
  auto Here = at(Call.NameLoc);
  return call(Call);
}

ir::ValueId Lowering::call(CallSite &Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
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
  bool IsDispatched =
      Method && Method->isVirtual() && Call.Object &&
      !Method->getDevirtualizedMethod(Call.Object, /*IsAppleKext=*/false);
  ValueId Result =
      Definition && !IsDispatched ? enter(Call, Definition) : unknownCall(Call);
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
  ValueId Result = B.emit(Op::Call, Ty, Operands, Unit.functionId(Definition));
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

/// Evaluates the arguments of a call whose body is not known. Gives what it may
/// read, and the places that it may write, with no type if not all of it is
/// known.
void Lowering::spoilArguments(
    const CallSite &Call, llvm::SmallVectorImpl<ValueId> &Inputs,
    llvm::SmallVectorImpl<std::pair<ValueId, QualType>> &Outputs) {
  // An operator such as half's += certainly does what it says.
  uint8_t Flags = isa<CXXOperatorCallExpr>(Call.Whole) ? 0 : ir::Presumed;
  auto Modifies = [&](ValueId Place, QualType Ty, bool AlsoReads) {
    if (std::optional<Types::Leaves> Leaves = Layout.leavesOf(Ty);
        Leaves && AlsoReads)
      for (Types::Leaf Part : *Leaves)
        Inputs.push_back(B.load(Part.Ty, B.offset(Place, Part.Offset), Flags));
    Outputs.emplace_back(Place, Ty);
  };
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (Call.Object && Method && hasThis(Method) && !Method->isConst())
    Modifies(pointerTo(Call.Object), Method->getFunctionObjectParameterType(),
             Method->getOverloadedOperator() != OO_Equal);
  else if (Call.Object)
    digest(Call.Object, Inputs);

  for (auto [Position, Given] : llvm::enumerate(Call.Arguments)) {
    if (!Given)
      continue;
    QualType Ty = typeOf(Given), Param = Ty;
    bool IsDeclared = Call.Callee && Position < Call.Callee->getNumParams();
    if (IsDeclared)
      Param = Call.Callee->getParamDecl(Position)->getType();
    bool MayBeReference = IsDeclared
                              ? Param->isLValueReferenceType() &&
                                    !Param->getPointeeType().isConstQualified()
                              : !Call.Callee && isa<DeclRefExpr>(unwrap(Given));
    if (MayBeReference && Given->isLValue() && !Ty.isConstQualified() &&
        !Ty->isFunctionType() && (IsDeclared || !Ty->isPointerType())) {
      Modifies(address(Given), Ty, /*AlsoReads=*/true);
      continue;
    }
    size_t Before = Inputs.size();
    digest(Given, Inputs);
    if (Inputs.size() != Before + 1 ||
        B.typeOf(Inputs.back()) != ir::Type::Ptr ||
        Layout.isAggregate(Ty) != Ty->isArrayType() ||
        (Param->isPointerType() && Param->getPointeeType().isConstQualified()))
      continue;
    // `&x` lets the callee at x; any other pointer, at all that lies around it.
    const auto *Taken = dyn_cast<UnaryOperator>(Given->IgnoreParenCasts());
    if (Taken && Taken->getOpcode() == UO_AddrOf &&
        isa<DeclRefExpr, MemberExpr>(unwrap(Taken->getSubExpr())))
      Outputs.emplace_back(Inputs.pop_back_val(), typeOf(Taken->getSubExpr()));
    else
      Outputs.emplace_back(Inputs.back(), QualType());
  }
}

ir::ValueId Lowering::unknownResult(const CallSite &Call,
                                    ArrayRef<ValueId> Inputs, uint8_t Flags) {
  uint64_t Name =
      Call.Name.empty() ? B.Loc : llvm::xxh3_64bits(Call.Name) >> 32;
  QualType Ty = typeOf(Call.Whole);
  if (Call.Target != None) {
    overwrite(Call.Target, Ty, Inputs, Name, Flags);
    return None;
  }
  if (Ty->isVoidType())
    return None;
  bool GivesAddress = Call.Whole->isGLValue() &&
                      !Call.Whole->isTypeDependent() &&
                      !isa<RecoveryExpr>(Call.Whole);
  return opaque(GivesAddress ? ir::Type::Ptr : scalarAt(Call.Whole), Inputs,
                Name, Flags);
}

ir::ValueId Lowering::unknownCall(const CallSite &Call) {
  bool IsError = isa<RecoveryExpr>(Call.Whole);
  SawError |= IsError;
  // What did not parse and is given a comparison is most likely a check macro
  // from a missing header. Taking it for one can only hide a finding.
  if (IsError && !Call.Name.empty() && !Call.Arguments.empty() &&
      typeOf(Call.Arguments[0])->isBooleanType()) {
    assume(Call.Arguments[0]);
    return opaque(ir::Type::I32, {}, B.Loc, ir::Varying);
  }

  llvm::SmallVector<ValueId> Inputs;
  llvm::SmallVector<std::pair<ValueId, QualType>> Outputs;
  spoilArguments(Call, Inputs, Outputs);
  bool SeesMemory = llvm::any_of(
      Inputs, [&](ValueId Each) { return B.typeOf(Each) == ir::Type::Ptr; });
  uint8_t Flags = SeesMemory || Inputs.empty() || IsError ? ir::Varying : 0;
  bool IsLibrary = Call.Callee && !isUsers(Call.Callee);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  bool IsAtomic =
      IsLibrary && Method && nameOf(Method->getParent()).contains("atomic");
  bool IsParallel =
      IsAtomic || (Call.Callee && isParallel(libraryOf(Call.Callee)));
  if (IsParallel) {
    Flags = ir::Varying;
    B.emit(Op::External, ir::Type::Void, {}, 0, ir::MaySynchronise);
  } else if (!Call.Callee && Call.IsUnresolved &&
             (IsError || Call.Whole->isTypeDependent())) {
    // It may well be a function that only passes its arguments on.
    B.emit(Op::External, ir::Type::Void, {}, 0, ir::MaySynchronise);
  } else if (!IsLibrary || SeesMemory) {
    Inputs.assign(1,
                  B.emit(Op::External, ir::Type::I32, Inputs,
                         llvm::xxh3_64bits(Call.Name),
                         IsLibrary ? ir::Varying : Flags | ir::MaySynchronise));
  }

  for (auto [Position, Output] : llvm::enumerate(Outputs))
    if (Output.second.isNull())
      B.emit(Op::Clobber, ir::Type::Void, Output.first);
    else
      overwrite(Output.first, Output.second, Inputs, B.Loc + Position,
                Flags | (isa<CXXOperatorCallExpr>(Call.Whole) && !IsParallel
                             ? 0
                             : ir::Presumed));
  ValueId Result = unknownResult(Call, Inputs, Flags);
  // Assignment operators give their object back.
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
      Operator && Operator->isAssignmentOp() && Operator->isGLValue() &&
      !Outputs.empty())
    return Outputs.front().first;
  return Result;
}

} // namespace warplint
