#include "Checks/RefilledTiles.h"
#include "Analysis/Feasibility.h"
#include "Checks/BarrierPlace.h"

namespace warplint {
using namespace ir;

/// The address before its element's index and its member's offset.
static ValueId tileOf(const Function &F, ValueId Access) {
  ValueId Address = F[Access].Operands[0];
  for (bool IsMember = true; IsMember && F[Address].Code == Op::Offset;
       Address = F[Address].Operands[0])
    IsMember = F.constant(F[Address].Operands[1]).has_value();
  return Address;
}

/// The loops' counters and the other values, such as loads, that arithmetic
/// alone leads from to the access's address.
static llvm::SmallVector<ValueId> termsOfAddress(const Function &F,
                                                 ValueId Access) {
  llvm::SmallSetVector<ValueId, 16> Seen;
  llvm::SmallVector<ValueId> Terms;
  Seen.insert(F[Access].Operands[0]);
  for (size_t At = 0; At < Seen.size(); ++At)
    if (const Instr &I = F[Seen[At]]; I.isArithmetic() || I.Code == Op::Offset)
      Seen.insert(I.Operands.begin(), I.Operands.end());
    else if (!I.isFloating())
      Terms.push_back(Seen[At]);
  return Terms;
}

/// Such data may take an index into the part before its own.
static bool hasNegativeData(const Scenario &Choices) {
  return Choices.DataNumber < 0 ||
         !llvm::is_contained(
             {DataPattern::Ones, DataPattern::Ramp, DataPattern::Offsets},
             Choices.Data);
}

bool refillsTile(const FunctionFacts &Facts, const Fault &Race,
                 const Scenario &Choices) {
  const Function &F = Facts.F;
  const AccessRecord &Read = Race.Pair->Sides[0], &Fill = Race.Pair->Sides[1];
  std::optional<CarryingLoop> Carrying = findCarryingLoop(Facts, *Race.Pair);
  if (!Carrying || hasNegativeData(Choices) || Read.IsWrite ||
      F[Fill.Instr].Code != Op::Store || (Fill.AddressMarks & mark::Loaded) ||
      countsThreads(F, F[Read.Instr].Operands[0]) ||
      !isSameExpression(F, tileOf(F, Read.Instr), tileOf(F, Fill.Instr)))
    return false;
  // The rounds may take turns between buffers.
  BlockId Header = Facts.Flow.Loops[Carrying->Number].Header;
  for (ValueId Access : {Read.Instr, Fill.Instr})
    for (ValueId Term : termsOfAddress(F, Access))
      if (!Facts.isLoopCounter(Term) || Facts.Flow.BlockOf[Term] <= Header)
        return false;
  bool HasBarrier = false;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    HasBarrier |= I.Code == Op::Collective &&
                  Facts.siteOf(Id).Kind == SiteKind::Barrier &&
                  Facts.positionOf(Fill.Instr) < Facts.positionOf(Id) &&
                  Facts.positionOf(Id) < Facts.positionOf(Read.Instr);
  });
  return HasBarrier;
}

} // namespace warplint
