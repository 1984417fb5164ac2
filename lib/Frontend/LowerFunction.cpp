// A function's entry and exit, and its variables.

#include "Frontend/InitialValues.h"
#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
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
  body();
  B.enter(Epilogue);
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Function))
    destroyParts(This, Destructor->getParent());
  if (Scalar == ir::Type::Void)
    B.leave(Op::Return);
  else
    B.leave(Op::Return, B.load(Scalar, ResultAddress));
  Unit.M.Signatures[Id].HasErrors = SawError;
  return B.finish();
}

/// The call operator behind the pointer that a lambda converts to, or null.
static const FunctionDecl *invokedLambda(const FunctionDecl *Function) {
  const auto *Invoker = dyn_cast<CXXMethodDecl>(Function);
  if (!Invoker || !Invoker->isLambdaStaticInvoker())
    return nullptr;
  const CXXMethodDecl *Operator = Invoker->getParent()->getLambdaCallOperator();
  FunctionTemplateDecl *Generic = Operator->getDescribedFunctionTemplate();
  const TemplateArgumentList *Arguments =
      Invoker->getTemplateSpecializationArgs();
  void *Position = nullptr;
  const FunctionDecl *Instance =
      Generic && Arguments
          ? Generic->findSpecialization(Arguments->asArray(), Position)
          : nullptr;
  return Instance ? Instance : Operator;
}

void Lowering::body() {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    runInitialisers(Constructor);
  const FunctionDecl *Lambda = invokedLambda(Function);
  if (!Lambda)
    return statement(Function->getBody());
  llvm::SmallVector<ValueId> Leading;
  if (Layout.isAggregate(Function->getReturnType()))
    Leading.push_back(ResultAddress);
  if (hasThis(Lambda))
    Leading.push_back(B.slot(1));
  ValueId Result = forwardArguments(Lambda, std::move(Leading));
  if (B.typeOf(Result) != ir::Type::Void && ResultAddress != None)
    B.store(ResultAddress, Result);
}

ir::ValueId Lowering::forwardArguments(const FunctionDecl *Callee,
                                       llvm::SmallVector<ValueId> Leading) {
  for (const ParmVarDecl *Param : Function->parameters()) {
    QualType Ty = Param->getType();
    ValueId Own = addressOfVariable(Param);
    Leading.push_back(Layout.isAggregate(Ty) || Ty->isReferenceType()
                          ? Own
                          : B.load(Layout.scalarOf(Ty), Own));
  }
  return B.emit(Op::Call, Layout.scalarOf(Callee->getReturnType()), Leading,
                Unit.functionId(Callee));
}

/// Whether a lambda's captures come from an object that some caller passes.
/// In device code, those of a lambda with no caller are each thread's own.
static bool hasKnownCaptures(const FunctionDecl *Function) {
  if (!isLambdaCallOperator(Function) || Function->isDependentContext())
    return false;
  const auto *Owner =
      dyn_cast<FunctionDecl>(Function->getParent()->getParent());
  return Function->isReferenced() || Function->isUsed() || !Owner ||
         !isDeviceCode(Owner) || Owner->hasAttr<CUDAHostAttr>();
}

void Lowering::bindParameters() {
  const auto &Passes = Unit.M.Signatures[Unit.functionId(Function)].Parameters;
  unsigned Position = 0;
  auto Next = [&] {
    ValueId Passed = B.floating(Op::Param, Passes[Position].Ty, Position);
    ++Position;
    return Passed;
  };
  if (Layout.isAggregate(Function->getReturnType()))
    ResultAddress = Next();
  if (hasThis(Function))
    This = Next();
  if (hasKnownCaptures(Function))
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
    Declared.push_back(Param);
  }
  FirstTemplateValue = Position;
}

void Lowering::runInitialisers(const CXXConstructorDecl *Constructor) {
  if (!Constructor->isDelegatingConstructor())
    clearBitFields(This, Constructor->getFunctionObjectParameterType());
  for (const CXXCtorInitializer *Each : Constructor->inits()) {
    FullExpression Whole(*this);
    QualType Ty = Each->getInit()->getType();
    uint64_t Offset = 0;
    if (const FieldDecl *Member = Each->getAnyMember()) {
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
    if (const FieldDecl *Member = Each->getAnyMember();
        Member && Member->isBitField())
      writeBitField(Member, B.offset(This, Offset), value(Each->getInit()));
    else if (!Ty.isNull())
      initialise(B.offset(This, Offset), Ty, Each->getInit());
  }
}

void Lowering::declare(const VarDecl *Variable) {
  SawError |= Variable->isInvalidDecl();
  if (Variable->isInvalidDecl() ||
      !(Variable->hasLocalStorage() || isCachedResult(Variable)))
    return;
  auto Here = at(Variable->getLocation());
  QualType Ty = Variable->getType();
  const Expr *Init = Variable->getInit();
  FullExpression Whole(*this);
  Declared.push_back(Variable);
  if (Init && Ty->isBooleanType())
    Statuses.insert(Init->IgnoreUnlessSpelledInSource());
  if (const LambdaExpr *Lambda = lambdaIn(*Variable); isLocal(Lambda)) {
    capture(*Lambda);
  } else if (Variable->isNRVOVariable() && !InLambda && Ty->isRecordType() &&
             Ty.isDestructedType() &&
             Layout.isAggregate(Function->getReturnType())) {
    // It is the result, which the caller destroys.
    Addresses[Variable] = ResultAddress;
    if (Init)
      initialise(ResultAddress, Ty, Init);
  } else if (Ty->isReferenceType()) {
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
    clearBitFields(Own, Ty);
    // Clang has run a constant's initialiser already, and that may be slow.
    std::vector<ir::Global::Datum> Data;
    if (const APValue *Value = Variable->getEvaluatedValue();
        Value && Value->isInt() && Variable->isConstexpr() &&
        Layout.flatten(*Value, Ty, 0, Data) && Data.size() == 1)
      B.store(Own, B.floating(Op::Const, Data[0].Ty, Data[0].Bits));
    else if (declareOwner(Variable, Own))
      return;
    else if (Init)
      initialise(Own, Ty, Init);
    addLocal(Own, Ty);
  }
  if (const auto *Parts = dyn_cast<DecompositionDecl>(Variable))
    for (const BindingDecl *Part : Parts->bindings())
      if (const VarDecl *Holder =
              Part->getBinding() ? Part->getHoldingVar() : nullptr)
        declare(Holder);
}

ir::ValueId Lowering::addressOfVariable(const ValueDecl *Named) {
  if (ValueId Vector = constantVector(Named); Vector != None)
    return Vector;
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
      (Variable->hasLocalStorage() && !Variable->isConstexpr() &&
       !Variable->isUsableInConstantExpressions(Context)))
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
