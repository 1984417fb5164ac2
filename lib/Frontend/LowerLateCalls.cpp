// Calls through pointers and virtual calls, whose targets the inliner finds.

#include "Frontend/Lowering.h"
#include "IR/LateCalls.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// A larger table is not copied to where it is read.
constexpr uint64_t MaxTableBytes = 2048;

ir::ValueId Lowering::lateCall(const CallSite &Call,
                               const FunctionProtoType *Type, ValueId Object,
                               ValueId Selector, uint64_t Kind) {
  llvm::SmallVector<ValueId> Arguments;
  uint64_t ReadOnly = 0;
  auto Pass = [&](ValueId Given, bool IsReadOnly) {
    if (IsReadOnly && Arguments.size() < 64)
      ReadOnly |= uint64_t(1) << Arguments.size();
    Arguments.push_back(Given);
  };
  QualType Returned = Type->getReturnType();
  if (Layout.isAggregate(Returned))
    Pass(Call.Target != None ? Call.Target : B.slot(0), false);
  size_t ObjectPosition = Arguments.size();
  if (Object != None)
    Pass(Object, Type->isConst());
  for (auto [Position, Given] : llvm::enumerate(Call.Arguments)) {
    QualType Param = Position < Type->getNumParams()
                         ? Type->getParamType(Position)
                         : typeOf(Given);
    QualType Pointee = Param->getPointeeType();
    Pass(argument(Given, Param),
         !Pointee.isNull() && Pointee.isConstQualified());
  }
  Arguments.insert(Arguments.begin(),
                   {Selector, B.constant(ir::Type::U64, int64_t(ReadOnly)),
                    B.constant(ir::Type::U64, int64_t(ObjectPosition))});
  ir::Type Ty = Layout.scalarOf(Returned);
  ValueId Result = B.emit(Op::External, Ty, Arguments, Kind,
                          ir::Varying | ir::MaySynchronise);
  return Ty == ir::Type::Void ? None : Result;
}

Lowering::MaybeLowered Lowering::callThroughPointer(const CallSite &Call) {
  const auto *Plain = dyn_cast<CallExpr>(Call.Whole);
  if (Call.Callee || !Plain || Plain->isTypeDependent() ||
      Plain->containsErrors())
    return std::nullopt;
  const Expr *Callee = Plain->getCallee()->IgnoreParens();
  if (isa<CXXPseudoDestructorExpr>(Callee))
    return None;
  const auto *Member = dyn_cast<BinaryOperator>(Callee);
  bool IsMethod = Member && Member->isPtrMemOp();
  QualType Pointee =
      typeOf(IsMethod ? Member->getRHS() : Callee)->getPointeeType();
  const auto *Type =
      Pointee.isNull() ? nullptr : Pointee->getAs<FunctionProtoType>();
  if (!Type)
    return std::nullopt;
  if (!IsMethod || !typeOf(Member->getRHS())->isMemberFunctionPointerType())
    return lateCall(Call, Type, None, value(Callee, ir::Type::Ptr),
                    ir::CallThroughPointer);
  ValueId Object = pointerTo(Member->getLHS());
  return lateCall(Call, Type, Object,
                  B.load(ir::Type::Ptr, address(Member->getRHS())),
                  ir::CallThroughPointer);
}

/// The same for a method and all that override it.
static int64_t selectorOf(const CXXMethodDecl *Method) {
  Method = Method->getCanonicalDecl();
  while (Method->size_overridden_methods())
    Method = (*Method->begin_overridden_methods())->getCanonicalDecl();
  return Method->getLocation().getRawEncoding();
}

ir::ValueId Lowering::virtualCall(const CallSite &Call) {
  const auto *Method = llvm::cast<CXXMethodDecl>(Call.Callee);
  return lateCall(Call, Method->getType()->castAs<FunctionProtoType>(),
                  pointerTo(Call.Object),
                  B.constant(ir::Type::U64, selectorOf(Method)),
                  ir::VirtualCall);
}

/// Only the methods of classes that start where the object does are found,
/// since the others would need `this` to be moved.
void Lowering::bindVirtualMethods(ValueId Object, QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Class->isPolymorphic() ||
      !isUsers(Class) || Class->isInvalidDecl() || Class->getNumVBases())
    return;
  llvm::SmallDenseSet<int64_t> Overridden;
  while (Class) {
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->isVirtual() && !isa<CXXDestructorDecl>(Method) &&
          Overridden.insert(selectorOf(Method)).second &&
          definitionToEnter(Method))
        B.emit(Op::External, ir::Type::Void,
               {Object, B.constant(ir::Type::U64, selectorOf(Method)),
                addressOfVariable(Method)},
               ir::BindMethod);
    const CXXRecordDecl *Derived = std::exchange(Class, nullptr);
    for (const CXXBaseSpecifier &Base : Derived->bases())
      if (const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
          Part && Part->isPolymorphic() && !Layout.offsetOf(Derived, Base))
        Class = Part;
  }
}

/// The variable that E is an element or a member of, or null.
static const VarDecl *holderOf(const Expr *E) {
  for (;;) {
    E = E->IgnoreParenImpCasts();
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase();
    else if (const auto *Member = dyn_cast<MemberExpr>(E);
             Member && !Member->isArrow() &&
             isa<FieldDecl>(Member->getMemberDecl()))
      E = Member->getBase();
    else
      break;
  }
  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(E))
    Named = Member->getMemberDecl();
  return dyn_cast_or_null<VarDecl>(Named);
}

/// Reads a function's address from a local copy of the global that holds it,
/// where the inliner can see it. None if E is no such read.
ir::ValueId Lowering::functionFromTable(const Expr *E) {
  if (!typeOf(E)->isFunctionPointerType() || E->isInstantiationDependent())
    return None;
  const VarDecl *Table = holderOf(E);
  if (!Table || Addresses.contains(Table) || Captures.contains(Table) ||
      isa<ParmVarDecl>(Table) || Table->isInvalidDecl())
    return None;
  const VarDecl *Definition = nullptr;
  const Expr *Init = Table->getAnyInitializer(Definition);
  if (!Init || Init->isInstantiationDependent())
    return None;
  QualType Ty = Definition->getType();
  bool IsConstant = Ty.isConstant(Context);
  if (!IsConstant && (!Table->hasGlobalStorage() || !isDeviceCode(Function) ||
                      E->HasSideEffects(Context)))
    return None;
  if (Ty->isReferenceType() || Layout.sizeOf(Ty) > MaxTableBytes ||
      !Init->isEvaluatable(Context))
    return None;
  ValueId Copy = Addresses[Table] = B.slot(Layout.sizeOf(Ty));
  initialise(Copy, Ty, Init);
  ValueId Initial = B.load(ir::Type::Ptr, address(E));
  Addresses.erase(Table);
  if (IsConstant)
    return Initial;

  // The variable may have changed, so its first value is only a candidate.
  ValueId Current = B.load(ir::Type::Ptr, address(E)), Result = B.slot(0);
  BlockId Unchanged = B.newBlock(), Join = B.newBlock();
  B.store(Result, Current);
  B.branch(B.arithmetic(Op::Eq, Current, Initial), Unchanged, Join);
  B.enter(Unchanged);
  B.store(Result, Initial);
  B.enter(Join);
  return B.load(ir::Type::Ptr, Result);
}

} // namespace warplint
