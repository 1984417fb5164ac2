#include "Checks/RaceCheck.h"

namespace warplint {
using namespace ir;

ValueId RaceCheck::baseOf(ValueId Access) const {
  ValueId Address = F[Access].Operands[0];
  while (F[Address].Code == Op::Offset)
    Address = F[Address].Operands[0];
  return Address;
}

llvm::SmallVector<ValueId> RaceCheck::atomicsOnArrayOf(ValueId Access) const {
  llvm::SmallVector<ValueId> Found;
  F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
    if (I.Code == Op::Atomic && isSameExpression(baseOf(Each), baseOf(Access)))
      Found.push_back(Each);
  });
  return Found;
}

// `y * 8 + x` collides only in a block wider than its author's. Such threads
// differ in two coordinates.
bool RaceCheck::mayMeetByShapeAlone(const BlockState &State, ThreadId A,
                                    ThreadId B) {
  if (!State.AssumedExtent)
    return false;
  unsigned Differing = 0;
  for (auto [Axis, Extent] : llvm::enumerate(*State.AssumedExtent)) {
    Differing += (A.Thread % Extent != B.Thread % Extent) +
                 (A.Block[Axis] != B.Block[Axis]);
    A.Thread /= Extent;
    B.Thread /= Extent;
  }
  return Differing > 1;
}

bool RaceCheck::isMeantForOneThread(ValueId Access) const {
  return !Entry.IsLaunched && ignoresThreads(Access);
}

bool RaceCheck::tellsThreadsApart(const Function &F) {
  return llvm::any_of(F.Values, [](const Instr &I) {
    return I.Code == Op::Collective ||
           (I.Code == Op::Special &&
            llvm::is_contained({SpecialVector::ThreadIdx, SpecialVector::Lane},
                               vectorOf(Special(I.Imm))));
  });
}

bool RaceCheck::ignoresThreads(ValueId Access) const {
  return !TellsThreadsApart && F[baseOf(Access)].Code != Op::Global;
}

bool RaceCheck::weigh(Fault &Race, const Evidence &Given) {
  assert(Race.Broken->has(Rule::Race) && "no race");
  if (Race.isSerious() && !Given.IsSiteWitnessed &&
      (StrideBound.contains(Race.Site) || needsParticularStride(Race, Given))) {
    Race.Mild = &ParticularStride;
    StrideBound.insert(Race.Site);
  }
  return true;
}

} // namespace warplint
