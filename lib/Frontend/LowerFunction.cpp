// A function's entry and exit, and its variables.

#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

static ir::Slot::Role roleOf(QualType Ty) {
  return Ty->isPointerType() ? ir::Slot::PointerVariable : ir::Slot::Plain;
}

ir::Function Lowering::run() {
  auto Here = at(Function->getLocation());
  ir::FunctionId Id = Unit.functionId(Function);
  bindParameters();
  QualType Returned = Function->getReturnType();
  ir::Type Scalar = Layout.scalarOf(Returned);
  if (Scalar != ir::Type::Void)
    ResultAddress = B.slot(ir::sizeOf(Scalar), roleOf(Returned));
  Epilogue = B.newBlock();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    runInitialisers(Constructor);
  statement(Function->getBody());
  B.enter(Epilogue);
  if (Scalar == ir::Type::Void)
    B.leave(Op::Return);
  else
    B.leave(Op::Return, B.load(Scalar, ResultAddress));
  Unit.M.Signatures[Id].HasErrors = SawError;
  return B.finish();
}

void Lowering::bindParameters() {
  const auto &Declared =
      Unit.M.Signatures[Unit.functionId(Function)].Parameters;
  unsigned Position = 0;
  auto Next = [&] {
    ValueId Passed = B.floating(Op::Param, Declared[Position].Ty, Position);
    ++Position;
    return Passed;
  };
  if (Layout.isAggregate(Function->getReturnType()))
    ResultAddress = Next();
  if (hasThis(Function))
    This = Next();
  if (isLambdaCallOperator(Function) && !Function->isDependentContext())
    llvm::cast<CXXMethodDecl>(Function)->getParent()->getCaptureFields(
        Captures, ThisCapture);

  for (const ParmVarDecl *Param : Function->parameters()) {
    ValueId Passed = Next(), Own = Passed;
    QualType Ty = Param->getType();
    if (Param->isInvalidDecl()) {
      SawError = true;
      continue;
    }
    if (!Layout.isAggregate(Ty) && !Ty->isReferenceType()) {
      Own = B.slot(ir::sizeOf(B.typeOf(Passed)), roleOf(Ty));
      B.store(Own, Passed);
    } else if (isKernel(Function) && Layout.isAggregate(Ty) &&
               Layout.leavesOf(Ty)) {
      // Each thread has a copy of its own.
      Own = B.slot(Layout.sizeOf(Ty));
      copy(Own, Passed, Ty);
    }
    Addresses[Param] = Own;
  }
  FirstTemplateValue = Position;
}

void Lowering::runInitialisers(const CXXConstructorDecl *Constructor) {
  for (const CXXCtorInitializer *Each : Constructor->inits()) {
    QualType Ty = Each->getInit()->getType();
    uint64_t Offset = 0;
    if (const FieldDecl *Member = Each->getAnyMember()) {
      if (Member->isBitField())
        continue;
      Ty = Member->getType();
      Offset = Layout.offsetOf(Member);
      if (const IndirectFieldDecl *Nested = Each->getIndirectMember())
        for (const NamedDecl *Outer : Nested->chain().drop_back())
          Offset += Layout.offsetOf(llvm::cast<FieldDecl>(Outer));
    } else if (Each->isBaseInitializer()) {
      for (const CXXBaseSpecifier &Base : Constructor->getParent()->bases())
        if (Context.hasSameUnqualifiedType(Base.getType(),
                                           QualType(Each->getBaseClass(), 0)))
          Offset = Layout.offsetOf(Constructor->getParent(), Base);
    }
    if (!Ty.isNull())
      initialise(B.offset(This, Offset), Ty, Each->getInit());
  }
}

void Lowering::declare(const VarDecl *Variable) {
  SawError |= Variable->isInvalidDecl();
  if (!Variable->hasLocalStorage() || Variable->isInvalidDecl())
    return;
  auto Here = at(Variable->getLocation());
  QualType Ty = Variable->getType();
  const Expr *Init = Variable->getInit();
  if (Ty->isReferenceType()) {
    if (Init) {
      ValueId Named = address(Init);
      Addresses[Variable] = Named;
    }
  } else if (Init && Ty->isDependentType() && Ty->getContainedAutoType() &&
             !Ty->isPointerType()) {
    ValueId Initial = value(Init);
    DeducedTypes[Variable] = B.typeOf(Initial);
    Addresses[Variable] = B.slot(0);
    B.store(Addresses[Variable], Initial);
  } else {
    ValueId Own = Addresses[Variable] =
        B.slot(Ty->isDependentType() ? 0 : Layout.sizeOf(Ty), roleOf(Ty));
    // Clang has run a constant's initialiser already, and that may be slow.
    std::vector<ir::Global::Datum> Data;
    if (const APValue *Value = Variable->getEvaluatedValue();
        Value && Value->isInt() && Variable->isConstexpr() &&
        Layout.flatten(*Value, Ty, 0, Data) && Data.size() == 1)
      B.store(Own, B.floating(Op::Const, Data[0].Ty, Data[0].Bits));
    else if (Init)
      initialise(Own, Ty, Init);
  }
  if (const auto *Parts = dyn_cast<DecompositionDecl>(Variable))
    for (const BindingDecl *Part : Parts->bindings())
      if (const VarDecl *Holder =
              Part->getBinding() ? Part->getHoldingVar() : nullptr)
        declare(Holder);
}

ir::ValueId Lowering::addressOfVariable(const ValueDecl *Named) {
  if (auto Found = Addresses.find(Named); Found != Addresses.end())
    return Found->second;
  if (const FieldDecl *Field = Captures.lookup(Named); Field && This != None) {
    ValueId Captured = B.offset(This, Layout.offsetOf(Field));
    return Field->getType()->isReferenceType() ? B.load(ir::Type::Ptr, Captured)
                                               : Captured;
  }
  if (const auto *Part = dyn_cast<BindingDecl>(Named);
      Part && Part->getBinding())
    return address(Part->getBinding());
  if (const auto *Callee = dyn_cast<FunctionDecl>(Named))
    return B.floating(Op::Function, ir::Type::Ptr, Unit.functionId(Callee));
  if (ValueId Vector = builtInVector(Named); Vector != None)
    return Vector;
  const auto *Variable = dyn_cast<VarDecl>(Named);
  if (!Variable || Variable->isInvalidDecl() ||
      Variable->getType()->isReferenceType() ||
      (Variable->hasLocalStorage() && !Variable->getType().isConstant(Context)))
    return opaque(ir::Type::Ptr, {}, Named->getLocation().getRawEncoding(),
                  ir::Varying);
  return B.floating(Op::Global, ir::Type::Ptr, Unit.globalId(Variable));
}

ir::ValueId Lowering::thisPointer() {
  if (UnderConstruction != None)
    return UnderConstruction;
  if (This == None || (isLambdaCallOperator(Function) && !ThisCapture))
    return opaque(ir::Type::Ptr, {}, B.Loc);
  if (!ThisCapture)
    return This;
  ValueId Captured = B.offset(This, Layout.offsetOf(ThisCapture));
  return ThisCapture->getType()->isPointerType()
             ? B.load(ir::Type::Ptr, Captured)
             : Captured;
}

ir::ValueId Lowering::templateValue(const NonTypeTemplateParmDecl *Param) {
  ir::Type Ty = ir::widerOf(Layout.scalarOf(Param->getType()), ir::Type::Bool);
  for (auto [Position, Own] :
       llvm::enumerate(ClangProgram::valueParameters(Function)))
    if (Own == Param)
      return B.floating(Op::Param, Ty, FirstTemplateValue + Position);
  if (Param->hasDefaultArgument())
    if (const Expr *Default = Param->getDefaultArgument().getSourceExpression())
      return value(Default, Ty);
  return opaque(Ty, {}, llvm::xxh3_64bits(nameOf(Param)));
}

} // namespace warplint
