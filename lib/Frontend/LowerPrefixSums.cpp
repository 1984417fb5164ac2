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

/// Lowers `ExclusiveSum(input, output)` or `InclusiveSum`, of a number or an
/// array of them, perhaps with the total as a third argument. Returns false,
/// and does nothing, for any other call.
bool Lowering::prefixSum(const CallSite &Call, ir::Site Called, ValueId Mask,
                         llvm::function_ref<void()> AfterArguments) {
  ArrayRef<const Expr *> Given = Call.Arguments;
  bool IsInclusive = Call.Name == "InclusiveSum";
  if ((!IsInclusive && Call.Name != "ExclusiveSum") || Call.IsUnresolved ||
      Given.size() < 2 || Given.size() > 3 ||
      Called.Kind == ir::SiteKind::Fence)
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
      (Given.size() == 3 && !Holds(Given[2], Item)))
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
  ValueId TotalPlace = Given.size() == 3 ? address(Given[2]) : None;
  if (AfterArguments)
    AfterArguments();

  Called.Adds = ir::Site::EarlierThreads;
  ValueId Sum = collective(Called, {Mask, Own});
  for (auto [At, Each] : llvm::enumerate(Items)) {
    ValueId Next = B.arithmetic(Op::Add, Sum, Each);
    B.store(B.offset(Place, At * ir::sizeOf(Ty)), IsInclusive ? Next : Sum);
    Sum = Next;
  }
  Called.Adds = ir::Site::AllThreads;
  if (TotalPlace != None)
    B.store(TotalPlace, collective(std::move(Called), {Mask, Own}));
  return true;
}

/// Of `Sum(input)` and its kin, or of `Reduce(input, functor)` with a library's
/// functor.
static std::optional<Op> operationOf(const CallSite &Call) {
  StringRef Name = Call.Arguments.size() == 1 ? Call.Name : "";
  if (Call.Name == "Reduce" && Call.Arguments.size() == 2)
    if (const CXXRecordDecl *Functor =
            classOf(Call.Arguments[1]->IgnoreUnlessSpelledInSource());
        Functor && !isUsers(Functor))
      Name = nameOf(Functor);
  return llvm::StringSwitch<std::optional<Op>>(Name)
      .Case("Sum", Op::Add)
      .Case("plus", Op::Add)
      .Case("Max", Op::Max)
      .Case("maximum", Op::Max)
      .Case("Min", Op::Min)
      .Case("minimum", Op::Min)
      .Default(std::nullopt);
}

/// None, with nothing done, unless it reduces one number a thread.
ir::ValueId Lowering::reduction(const CallSite &Call, ir::Site Called,
                                ValueId Mask,
                                llvm::function_ref<void()> AfterArguments) {
  std::optional<Op> Combines = operationOf(Call);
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
