// A kernel's instructions in program order, cut into phases by all that may
// order memory. Two in one phase have nothing of the kind between them.

#ifndef WARPLINT_ANALYSIS_PHASES_H
#define WARPLINT_ANALYSIS_PHASES_H

#include "Analysis/Facts.h"

namespace warplint {

class Phases {
public:
  Phases(const FunctionFacts &Facts,
         llvm::function_ref<bool(ir::ValueId)> MayOrder);

  bool precedes(ir::ValueId A, ir::ValueId B) const {
    return Places[A].Rank < Places[B].Rank;
  }
  bool areInOnePhase(ir::ValueId A, ir::ValueId B) const {
    return Places[A].Phase == Places[B].Phase;
  }
  bool haveBarrierBetween(ir::ValueId A, ir::ValueId B) const {
    return Places[A].Barriers != Places[B].Barriers;
  }

  /// The innermost loop around both, if it may come round. Otherwise None.
  uint32_t repeatingLoop(ir::ValueId A, ir::ValueId B) const;
  bool isInFirstPhase(ir::ValueId Id, const Loop &Rounds) const;
  bool isInLastPhase(ir::ValueId Id, const Loop &Rounds) const;
  /// The branch that leads from the instruction around the rest of the round's
  /// barriers, on the round's own data, as `if (isMasked) continue` does. None
  /// if there is no such.
  ir::ValueId shortCutAfter(ir::ValueId Id, const Loop &Rounds) const;

private:
  bool leadsToLastPhase(ir::BlockId Where, const Loop &Rounds) const;
  llvm::SmallVector<ir::ValueId> sourcesOf(ir::ValueId Condition,
                                           const Loop &Rounds) const;
  bool restsOnOtherData(ir::ValueId Condition, ir::ValueId Access,
                        const Loop &Rounds) const;

  /// What stands before an instruction: all instructions, all that may order
  /// memory, the same without votes, and the block barriers.
  struct Place {
    unsigned Rank = 0, Phase = 0, PhaseOfWarps = 0, Barriers = 0;
  };
  const FunctionFacts &Facts;
  const ir::Function &F;
  std::vector<Place> Places;
};

} // namespace warplint

#endif
