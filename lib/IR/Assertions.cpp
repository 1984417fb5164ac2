#include "IR/Assertions.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint::ir {

/// Each branch is compared with each of them.
constexpr size_t MaxAssertions = 32;
constexpr unsigned MaxDepth = 4;

static bool isSame(const Function &F, ValueId A, ValueId B, unsigned Depth) {
  if (A == B)
    return true;
  const Instr &First = F[A], &Second = F[B];
  bool IsPure = (First.isFloating() && First.Code != Op::Undef) ||
                First.isArithmetic() ||
                (First.Code == Op::Opaque && !First.has(Varying));
  return IsPure && Depth < MaxDepth && First.Code == Second.Code &&
         First.Ty == Second.Ty && First.Imm == Second.Imm &&
         First.Flags == Second.Flags &&
         First.Operands.size() == Second.Operands.size() &&
         llvm::all_of_zip(
             First.Operands, Second.Operands,
             [&](ValueId Left, ValueId Right) {
               return isSame(F, Left, Right, Depth + 1);
             });
}

bool applyAssertions(Function &F) {
  auto Traps = [&](BlockId Id) { return F.terminator(Id).Code == Op::Trap; };
  llvm::SmallVector<std::pair<ValueId, bool>> Known;
  bool Changed = false;
  // No edge so far leads past this block, except to a trap.
  BlockId Furthest = 0;
  for (BlockId Id = 0; Id < F.Blocks.size(); ++Id) {
    const auto &Succs = F.Blocks[Id].Succs;
    if (ValueId Last = F.Blocks[Id].Body.back(); F[Last].Code == Op::Branch) {
      ValueId Condition = F[Last].Operands[0];
      const auto *Found =
          llvm::find_if(Known, [&](std::pair<ValueId, bool> Each) {
            return isSame(F, Each.first, Condition, 0);
          });
      if (Found != Known.end()) {
        ValueId Constant = F.floating(Op::Const, Type::Bool, Found->second);
        F[Last].Operands[0] = Constant;
        Changed = true;
      } else if (Furthest <= Id && Traps(Succs[0]) != Traps(Succs[1]) &&
                 Known.size() < MaxAssertions) {
        Known.emplace_back(Condition, Traps(Succs[1]));
      }
    }
    for (BlockId Succ : Succs)
      if (!Traps(Succ))
        Furthest = std::max(Furthest, Succ);
  }
  return Changed;
}

} // namespace warplint::ir
