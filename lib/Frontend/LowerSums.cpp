// CUB's prefix sums and plain reductions. Kernels count and index with their
// results, so unlike its other collectives they are computed.

#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// Each item costs a few instructions.
constexpr uint64_t MaxItems = 32;

/// By the name of a method or of a library's functor.
static std::optional<Op> operationNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<Op>>(Name)
      .Case("Sum", Op::Add)
      .Case("plus", Op::Add)
      .Case("Max", Op::Max)
      .Case("maximum", Op::Max)
      .Case("Min", Op::Min)
      .Case("minimum", Op::Min)
      .Default(std::nullopt);
}

static std::optional<Op> operationOf(const Expr *Functor) {
  const CXXRecordDecl *Class = classOf(Functor->IgnoreUnlessSpelledInSource());
  return Class && !isUsers(Class) ? operationNamed(nameOf(Class))
                                  : std::nullopt;
}

/// The method by which a user's object turns a block's total into its start.
static const FunctionDecl *prefixCallbackOf(const Expr *Object) {
  const CXXRecordDecl *Class = classOf(Object);
  if (!Class || !Class->hasDefinition() || !isUsers(Class) ||
      !Object->isGLValue())
    return nullptr;
  for (const CXXMethodDecl *Each : Class->methods())
    if (Each->getOverloadedOperator() == OO_Call && hasThis(Each) &&
        Each->getNumParams() == 1 &&
        Each->getParamDecl(0)->getType()->isArithmeticType() &&
        Each->getReturnType()->isArithmeticType())
      return definitionToEnter(Each);
  return nullptr;
}

/// The first warp calls it, and what it gives the first thread counts for all.
ir::ValueId Lowering::startByCallback(const ir::Site &Called, ValueId Object,
                                      const FunctionDecl *Method,
                                      ValueId Total) {
  ir::Type Ty = B.typeOf(Total);
  ValueId Start = B.slot(ir::sizeOf(Ty)),
          Rank = linear(ir::Special::ThreadX, ir::Special::BlockDimX);
  B.store(Start, B.constant(Ty, 0));
  BlockId Calls = B.newBlock(), Keeps = B.newBlock(), Join = B.newBlock();
  B.branch(B.arithmetic(Op::Lt, Rank, B.constant(ir::Type::U32, ir::WarpSize)),
           Calls, Join);
  B.enter(Calls);
  ValueId Given = B.emit(Op::Call, Layout.scalarOf(Method->getReturnType()),
                         {Object, Total}, Unit.noteCall(Function, Method));
  B.branch(B.arithmetic(Op::Eq, Rank, B.constant(ir::Type::U32, 0)), Keeps,
           Join);
  B.enter(Keeps);
  B.store(Start, B.convert(Given, Ty));
  B.enter(Join);
  return collective(Called, {None, B.load(Ty, Start)});
}

/// Lowers a scan that adds, of a number or an array of them, perhaps with the
/// total or a callback as its last argument. Returns false, and does nothing,
/// for any other call.
bool Lowering::prefixSum(const CallSite &Call, ir::Site Called, ValueId Mask,
                         llvm::function_ref<void()> AfterArguments) {
  llvm::SmallVector<const Expr *> Given(Call.Arguments);
  StringRef Form = Call.Name;
  bool IsInclusive = Form.consume_front("Inclusive");
  if ((!IsInclusive && !Form.consume_front("Exclusive")) || Call.IsUnresolved ||
      Called.Kind == ir::SiteKind::Fence)
    return false;
  const Expr *Initial = nullptr;
  if (Form == "Scan") {
    if (Given.size() > 3 && operationOf(Given[3]) == Op::Add) {
      Initial = Given[2]->IgnoreUnlessSpelledInSource();
      Given.erase(Given.begin() + 2);
    }
    if (Given.size() < 3 || operationOf(Given[2]) != Op::Add ||
        (Initial && !typeOf(Initial)->isArithmeticType()))
      return false;
    Given.erase(Given.begin() + 2);
  }
  const FunctionDecl *Callback =
      Given.size() == 3 && ir::isBlockSite(Called.Kind)
          ? prefixCallbackOf(Given[2])
          : nullptr;
  // Without a start, the first result is not defined.
  if (Given.size() < 2 || Given.size() > 3 ||
      (Form == "Scan" && !IsInclusive && !Initial && !Callback))
    return false;
  QualType Output = typeOf(Given[1]);
  const ConstantArrayType *Array = Context.getAsConstantArrayType(Output);
  QualType Item = Array ? Array->getElementType() : Output;
  uint64_t Count = Array ? Array->getZExtSize() : 1;
  auto Holds = [&](const Expr *E, QualType Ty) {
    return E->isGLValue() && Context.hasSameUnqualifiedType(typeOf(E), Ty);
  };
  if (!Item->isArithmeticType() || Item->isBooleanType() || !Count ||
      Count > MaxItems || !Given[1]->isGLValue() ||
      !(Array ? Holds(Given[0], Output)
              : typeOf(Given[0])->isArithmeticType()) ||
      (Given.size() == 3 && !Callback && !Holds(Given[2], Item)))
    return false;

  ir::Type Ty = Layout.scalarOf(Item);
  llvm::SmallVector<ValueId> Items;
  if (ValueId Input = Array ? address(Given[0]) : None; Array)
    for (uint64_t At = 0; At < Count; ++At)
      Items.push_back(B.load(Ty, B.offset(Input, At * ir::sizeOf(Ty))));
  else
    Items.push_back(value(Given[0], Ty));
  ValueId Own = Items.front();
  for (ValueId Each : llvm::drop_begin(Items))
    Own = B.arithmetic(Op::Add, Own, Each);
  ValueId Place = address(Given[1]);
  ValueId Start = Initial ? value(Initial, Ty) : B.constant(Ty, 0);
  ValueId Last = Given.size() == 3 ? address(Given[2]) : None;
  if (AfterArguments)
    AfterArguments();

  Called.Adds = ir::Site::AllThreads;
  ValueId Total = Last == None ? None : collective(Called, {Mask, Own});
  if (Callback)
    Start = startByCallback(Called, Last, Callback, Total);
  else if (Last != None)
    B.store(Last, Total);
  Called.Adds = ir::Site::EarlierThreads;
  ValueId Sum =
      B.arithmetic(Op::Add, collective(std::move(Called), {Mask, Own}), Start);
  for (auto [At, Each] : llvm::enumerate(Items)) {
    ValueId Next = B.arithmetic(Op::Add, Sum, Each);
    B.store(B.offset(Place, At * ir::sizeOf(Ty)),
            B.convert(IsInclusive ? Next : Sum, Ty));
    Sum = Next;
  }
  return true;
}

/// None, with nothing done, unless it reduces one number a thread.
ir::ValueId Lowering::reduction(const CallSite &Call, ir::Site Called,
                                ValueId Mask,
                                llvm::function_ref<void()> AfterArguments) {
  std::optional<Op> Combines;
  if (Call.Arguments.size() == 1)
    Combines = operationNamed(Call.Name);
  else if (Call.Name == "Reduce" && Call.Arguments.size() == 2)
    Combines = operationOf(Call.Arguments[1]);
  if (!Combines || Call.IsUnresolved || Called.Kind == ir::SiteKind::Fence ||
      !typeOf(Call.Arguments[0])->isArithmeticType() ||
      !typeOf(Call.Whole)->isArithmeticType() ||
      typeOf(Call.Whole)->isBooleanType())
    return None;
  ValueId Own = value(Call.Arguments[0], scalarAt(Call.Whole));
  if (AfterArguments)
    AfterArguments();
  Called.Adds = ir::Site::AllForFirstThread;
  Called.CombinesBy = *Combines;
  return collective(std::move(Called), {Mask, Own});
}

} // namespace warplint
