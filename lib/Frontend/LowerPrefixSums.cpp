// CUB's prefix sums. Kernels index with their results, so unlike its other
// collectives they are computed.

#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"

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

} // namespace warplint
