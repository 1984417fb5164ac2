// The driver of every dataflow analysis: it sweeps a function until a sweep
// changes nothing. Blocks stand in source order, so a few sweeps are enough.
//
// A transfer function returns whether it changed a fact. Facts may only grow,
// or the sweeps need not end.

#ifndef WARPLINT_ANALYSIS_FIXEDPOINT_H
#define WARPLINT_ANALYSIS_FIXEDPOINT_H

#include "IR/IR.h"
#include "llvm/ADT/DenseSet.h"

namespace warplint {

enum class Direction { Forwards, Backwards };

/// Calls Transfer(BlockId).
template <class TransferFunction>
void solveOverBlocks(const ir::Function &F, Direction Order,
                     TransferFunction Transfer) {
  ir::BlockId Count = F.Blocks.size();
  for (bool Changed = true; std::exchange(Changed, false);)
    for (ir::BlockId Step = 0; Step < Count; ++Step)
      Changed |=
          Transfer(Order == Direction::Forwards ? Step : Count - 1 - Step);
}

/// Calls Transfer(ValueId, Instr, BlockId), forwards.
template <class TransferFunction>
void solveOverInstrs(const ir::Function &F, TransferFunction Transfer) {
  solveOverBlocks(F, Direction::Forwards, [&](ir::BlockId Where) {
    bool Changed = false;
    for (ir::ValueId Id : F.Blocks[Where].Body)
      Changed |= Transfer(Id, F[Id], Where);
    return Changed;
  });
}

/// Calls PassesOn(ValueId, Instr, BlockId), maybe more than once, for each user
/// of the value, and for the users of each one for which it returns true.
template <class Visitor>
void followUses(const ir::Function &F, ir::ValueId From, Visitor PassesOn) {
  llvm::DenseSet<ir::ValueId> Reached{From};
  auto IsReached = [&](ir::ValueId Id) { return Reached.contains(Id); };
  solveOverInstrs(F,
                  [&](ir::ValueId Id, const ir::Instr &I, ir::BlockId Where) {
                    return llvm::any_of(I.Operands, IsReached) &&
                           PassesOn(Id, I, Where) && Reached.insert(Id).second;
                  });
}

} // namespace warplint

#endif
