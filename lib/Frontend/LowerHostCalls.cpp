// Calls in host code: callbacks, and checks whose header is missing.

#include "Frontend/Callers.h"
#include "Frontend/HostCalls.h"
#include "IR/Arithmetic.h"
#include "IR/LateCalls.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

Lowering::MaybeLowered Lowering::HostCalls::lower() {
  const FunctionDecl *Caller = Outer.Function;
  if (MaybeLowered Result = wrapFunction())
    return Result;
  if (MaybeLowered Result = callWrappedFunction())
    return Result;
  runCallbacks();
  if (MaybeLowered Result = unknownCheck())
    return Result;
  if (isDeviceCode(Caller) && !Caller->hasAttr<CUDAHostAttr>())
    return std::nullopt;
  if (MaybeLowered Result = input())
    return Result;
  if (!Call.Callee || Call.IsUnresolved)
    return runtimeCall();
  if (isUsers(Call.Callee))
    return fillFromElsewhere();
  if (MaybeLowered Result = runtimeCall())
    return Result;
  if (MaybeLowered Result = allocation())
    return Result;
  return container();
}

ir::ValueId Lowering::HostCalls::unknown(ir::Type Ty,
                                         ArrayRef<ValueId> Inputs) {
  return Outer.opaque(Ty, Inputs, B.Loc);
}

void Lowering::HostCalls::require(ValueId Condition) {
  BlockId Fails = B.newBlock(), Holds = B.newBlock();
  B.branch(Condition, Holds, Fails);
  B.enter(Fails);
  B.leave(Op::Trap);
  B.enter(Holds);
}

/// A library may call a lambda that it is given, with any arguments. Running it
/// here shows what it has captured.
void Lowering::HostCalls::runCallbacks() {
  if (Call.Name == "move" || Call.Name == "forward")
    return;
  for (const Expr *Each : Given) {
    const CXXRecordDecl *Class =
        Each ? Outer.typeOf(Each)->getAsCXXRecordDecl() : nullptr;
    if (!Class || !Class->isLambda())
      continue;
    const FunctionDecl *Body = Class->getLambdaCallOperator();
    if (!Body || Body->isDependentContext() || !definitionToEnter(Body) ||
        Call.Callee == Body)
      continue;
    ir::FunctionId Id = Outer.Unit.functionId(Body);
    if (!isCallback(Outer.Unit.callGraph(), Id))
      continue;
    llvm::SmallVector<ValueId> Operands;
    if (Layout.isAggregate(Body->getReturnType()))
      Operands.push_back(B.slot(0));
    if (hasThis(Body))
      Operands.push_back(Outer.address(Each));
    for (const ir::Parameter &Param : llvm::drop_begin(
             Outer.Unit.M.Signatures[Id].Parameters, Operands.size()))
      Operands.push_back(Outer.opaque(
          Param.Ty, {}, B.Loc + (uint64_t(Operands.size()) << 32)));
    BlockId Called = B.newBlock(), Join = B.newBlock();
    B.branch(unknown(ir::Type::Bool), Called, Join);
    B.enter(Called);
    B.emit(Op::Call, ir::Type::Void, Operands, Id);
    B.enter(Join);
  }
}

/// Whatever its real layout, a `std::function` holds these.
enum WrapperField : int64_t {
  WrappedFunction = 0,
  WrappedClosure = 8,
  WrapsLambda = 16,
  WrapperBytes = 24,
};

/// The signature of the `std::function` of which Callee is a member, or null.
/// With no arguments to follow, a callback is better run where it is made.
static const FunctionProtoType *wrappedTypeOf(const FunctionDecl *Callee,
                                              const Types &Layout) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *Class =
      Method ? dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent())
             : nullptr;
  if (nameOf(Class) != "function" || libraryOf(Class) != Library::Std ||
      !hasThis(Method) ||
      Layout.sizeOf(Method->getFunctionObjectParameterType()) < WrapperBytes)
    return nullptr;
  const auto *Type =
      Class->getTemplateArgs()[0].getAsType()->getAs<FunctionProtoType>();
  return Type && Type->getNumParams() ? Type : nullptr;
}

Lowering::MaybeLowered Lowering::HostCalls::wrapFunction() {
  const FunctionProtoType *Type = wrappedTypeOf(Call.Callee, Layout);
  if (!Type || !isa<CXXConstructorDecl>(Call.Callee) || Given.size() != 1 ||
      Call.Target == None)
    return std::nullopt;
  QualType Ty = Outer.typeOf(Given[0]);
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  const CXXMethodDecl *Body =
      Class && Class->isLambda() ? Class->getLambdaCallOperator() : nullptr;
  auto Set = [&](WrapperField Field, ValueId Value) {
    B.store(B.offset(Call.Target, Field), Value);
  };
  if (Ty->isFunctionPointerType() || Ty->isFunctionType()) {
    Set(WrappedFunction, Outer.value(Given[0], ir::Type::Ptr));
  } else if (Body && !Body->isDependentContext() && hasThis(Body) &&
             Outer.Context.hasSameType(Body->getReturnType(),
                                       Type->getReturnType())) {
    Set(WrappedFunction, Outer.addressOfVariable(Body));
    Set(WrappedClosure, Outer.argument(Given[0], Ty));
  } else {
    return std::nullopt;
  }
  Set(WrapsLambda, B.constant(ir::Type::U64, Body != nullptr));
  return None;
}

Lowering::MaybeLowered Lowering::HostCalls::callWrappedFunction() {
  const FunctionProtoType *Type = wrappedTypeOf(Call.Callee, Layout);
  if (!Type || Call.Callee->getOverloadedOperator() != OO_Call || !Call.Object)
    return std::nullopt;
  ValueId Wrapper = Outer.pointerTo(Call.Object), Result = B.slot(0);
  auto Get = [&](WrapperField Field, ir::Type Ty) {
    return B.load(Ty, B.offset(Wrapper, Field));
  };
  BlockId OfLambda = B.newBlock(), OfFunction = B.newBlock(),
          Join = B.newBlock();
  B.branch(Get(WrapsLambda, ir::Type::U64), OfLambda, OfFunction);
  for (BlockId Arm : {OfLambda, OfFunction}) {
    B.enter(Arm);
    ValueId Closure =
        Arm == OfLambda ? Get(WrappedClosure, ir::Type::Ptr) : None;
    if (ValueId Returned = Outer.lateCall(Call, Type, Closure,
                                          Get(WrappedFunction, ir::Type::Ptr),
                                          ir::CallThroughPointer);
        Returned != None)
      B.store(Result, Returned);
    B.jump(Join);
  }
  B.enter(Join);
  ir::Type Ty = Layout.scalarOf(Type->getReturnType());
  return Ty == ir::Type::Void ? None : B.load(Ty, Result);
}

/// Memory from the heap stands for itself, and is never null.
Lowering::MaybeLowered Lowering::HostCalls::allocation() {
  // On the device it would pass for a thread's own.
  bool MayRunOnDevice = isDeviceCode(Outer.Function) && isUsers(Outer.Function);
  if (MayRunOnDevice || Call.Object ||
      !llvm::is_contained({"malloc", "calloc", "aligned_alloc", "__allocate"},
                          Call.Name))
    return std::nullopt;
  for (const Expr *Each : Given)
    Outer.discard(Each);
  return B.slot(0);
}

/// Whether it is spelled like CHECK, DCHECK_EQ, OP_REQUIRES or PADDLE_ENFORCE.
static bool isNamedAsCheck(StringRef Name) {
  return llvm::any_of(std::initializer_list<StringRef>{"CHECK", "ASSERT",
                                                       "ENFORCE", "REQUIRE",
                                                       "ENSURE", "VERIFY"},
                      [&](StringRef Word) { return Name.contains(Word); });
}

static std::optional<BinaryOperatorKind> comparisonNamedBy(StringRef Name) {
  return llvm::StringSwitch<std::optional<BinaryOperatorKind>>(
             Name.rsplit('_').second)
      .Case("EQ", BO_EQ)
      .Case("NE", BO_NE)
      .Case("LT", BO_LT)
      .Case("LE", BO_LE)
      .Case("GT", BO_GT)
      .Case("GE", BO_GE)
      .Default(std::nullopt);
}

/// A macro whose header is missing. Taking it for a check can only hide a
/// finding.
Lowering::MaybeLowered Lowering::HostCalls::unknownCheck() {
  if (Call.Callee || Call.Object || !Call.IsUnresolved ||
      Call.Name != Call.Name.upper() || llvm::is_contained(Given, nullptr))
    return std::nullopt;
  auto TextOf = [&](const Expr *E) {
    return Outer.Unit.quote(E->getBeginLoc().getRawEncoding(),
                            E->getEndLoc().getRawEncoding());
  };
  auto IsNumber = [&](const Expr *E) {
    return Outer.typeOf(E)->isIntegralOrEnumerationType();
  };
  bool IsFatal = Call.Name.contains("LOG") && !Given.empty() &&
                 StringRef(TextOf(Given[0])).ends_with("FATAL");
  std::optional<BinaryOperatorKind> Comparison = comparisonNamedBy(Call.Name);
  const auto *Condition = llvm::find_if(Given, [&](const Expr *Each) {
    return Outer.typeOf(Each)->isBooleanType();
  });
  if (IsFatal && Call.Name.ends_with("_IF") && Given.size() == 2) {
    require(B.arithmetic(Op::Eq, Outer.value(Given[1], ir::Type::Bool),
                         B.constant(ir::Type::Bool, 0)));
  } else if (IsFatal) {
    B.leave(Op::Trap);
  } else if (!isNamedAsCheck(Call.Name)) {
    return std::nullopt;
  } else if (Comparison && Given.size() >= 2 && IsNumber(Given[0]) &&
             IsNumber(Given[1])) {
    ValueId Left = Outer.value(Given[0]), Right = Outer.value(Given[1]);
    require(Outer.binary(*Comparison, Left, Right, Given[0], Given[1]));
  } else if (!Comparison && Condition != Given.end() &&
             !Call.Name.contains("FALSE") && !Call.Name.contains("NOT") &&
             !Call.Name.contains("_IF")) {
    Outer.assume(*Condition);
  } else {
    return std::nullopt;
  }
  return unknown(ir::Type::I32);
}

} // namespace warplint
