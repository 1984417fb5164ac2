#include "Checks/InReach.h"
#include "Exec/Machine.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

/// Whether a value rests on memory that is read in one of those blocks.
static bool restsOnData(const FunctionFacts &Facts, ValueId Id,
                        const std::vector<bool> &Blocks) {
  llvm::SmallSetVector<ValueId, 16> Sources;
  Sources.insert(Id);
  for (size_t At = 0; At < Sources.size(); ++At) {
    const Instr &I = Facts.F[Sources[At]];
    if (I.Code == Op::Load && Blocks[Facts.Flow.BlockOf[Sources[At]]] &&
        Facts.accessed(Sources[At]).mayBe(Origin::Shared | Origin::Global))
      return true;
    Sources.insert(I.Operands.begin(), I.Operands.end());
  }
  return false;
}

std::vector<bool> blocksInReach(const FunctionFacts &Facts,
                                llvm::ArrayRef<uint8_t> Coverage) {
  const Function &F = Facts.F;
  std::vector<bool> InReach(F.Blocks.size());
  InReach[0] = true;
  for (BlockId Where = 0; Where < F.Blocks.size(); ++Where)
    for (auto [Position, Succ] : llvm::enumerate(F.Blocks[Where].Succs))
      if (InReach[Where] && !InReach[Succ])
        InReach[Succ] =
            !Coverage[Where] ||
            (Coverage[Where] & (Position ? TookSecond : TookFirst)) ||
            restsOnData(Facts, F.terminator(Where).Operands[0], InReach);
  return InReach;
}

} // namespace warplint
