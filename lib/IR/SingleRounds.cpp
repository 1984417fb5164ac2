// A loop such as `for (i = 0; i < ITEMS; ++i)` with one item. As straight code
// its counter is a constant, and what only later rounds would do drops out.

#include "IR/Arithmetic.h"
#include "IR/Transforms.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint::ir {

/// Enough for a counter, its step and their conversions.
constexpr unsigned MaxDepth = 4;

namespace {

class SingleRound {
public:
  SingleRound(Function &F, BlockId Header)
      : F(F), Header(Header), Top(F.Blocks[Header]), Latch(Top.Preds[1]) {}

  bool holds() const {
    ValueId Test = F.terminator(Header).Operands[0];
    return valueIn(0, Test) == 1u && valueIn(1, Test) == 0u &&
           llvm::all_of(llvm::drop_end(Top.Body),
                        [&](ValueId Id) {
                          return isCarried(Id) ||
                                 (valueIn(0, Id) && valueIn(1, Id));
                        }) &&
           endsOnlyAtTest();
  }

  llvm::SmallVector<std::pair<ValueId, ValueId>> straighten() {
    auto ConstantIn = [&](unsigned Round, ValueId Id) {
      return F.floating(Op::Const, F[Id].Ty, *valueIn(Round, Id));
    };
    llvm::SmallDenseMap<ValueId, ValueId> First;
    for (ValueId Id : llvm::drop_end(Top.Body))
      First[Id] = isCarried(Id) ? F[Id].Operands[0] : ConstantIn(0, Id);
    auto InFirstRound = [&](ValueId Id) {
      return First.contains(Id) ? First.at(Id) : Id;
    };
    llvm::SmallVector<std::pair<ValueId, ValueId>> Results;
    for (ValueId Id : llvm::drop_end(Top.Body))
      Results.emplace_back(Id, isCarried(Id) ? InFirstRound(F[Id].Operands[1])
                                             : ConstantIn(1, Id));
    for (BlockId Where = Header + 1; Where <= Latch; ++Where)
      for (ValueId Id : F.Blocks[Where].Body)
        for (ValueId &Operand : F[Id].Operands)
          Operand = InFirstRound(Operand);
    BlockId Exit = Top.Succs.pop_back_val();
    *llvm::find(F.Blocks[Exit].Preds, Header) = Latch;
    F.Blocks[Latch].Succs = {Exit};
    Top.Preds.pop_back();
    Top.Body = {Top.Body.back()};
    Instr &Last = F[Top.Body.back()];
    Last = {Op::Jump, Type::Void, 0, Last.Frame, Last.Loc};
    return Results;
  }

private:
  bool isCarried(ValueId Id) const {
    return F[Id].Code == Op::Phi && llvm::is_contained(Top.Body, Id);
  }

  std::optional<uint64_t> valueIn(unsigned Round, ValueId Id,
                                  unsigned Depth = 0) const {
    const Instr &I = F[Id];
    if (isCarried(Id))
      return Round ? valueIn(0, I.Operands[1]) : F.constant(I.Operands[0]);
    if (!I.isArithmetic() || I.Code == Op::Math || Depth == MaxDepth)
      return F.constant(Id);
    std::optional<uint64_t> A = valueIn(Round, I.Operands.front(), Depth + 1);
    std::optional<uint64_t> B =
        A ? valueIn(Round, I.Operands.back(), Depth + 1) : std::nullopt;
    if (!B)
      return std::nullopt;
    return evaluate(I.Code, I.Ty, F[I.Operands[0]].Ty, I.Imm, *A, *B).Bits;
  }

  bool endsOnlyAtTest() const {
    auto IsInside = [&](BlockId Id) { return Id >= Header && Id <= Latch; };
    for (BlockId Where = Header + 1; Where <= Latch; ++Where)
      if (!llvm::all_of(F.Blocks[Where].Succs, IsInside) ||
          !llvm::all_of(F.Blocks[Where].Preds, IsInside))
        return false;
    return true;
  }

  Function &F;
  const BlockId Header;
  Block &Top;
  const BlockId Latch;
};

} // namespace

llvm::SmallVector<std::pair<ValueId, ValueId>> straightenLoop(Function &F,
                                                              BlockId Header) {
  const Block &Top = F.Blocks[Header];
  if (Top.Preds.size() != 2 || Top.Succs.size() != 2 ||
      Top.Preds[0] >= Header || Top.Preds[1] <= Header ||
      Top.Succs[0] != Header + 1 || Top.Succs[1] <= Top.Preds[1] ||
      F.Blocks[Top.Preds[1]].Succs.size() != 1)
    return {};
  SingleRound Loop(F, Header);
  if (!Loop.holds())
    return {};
  return Loop.straighten();
}

} // namespace warplint::ir
