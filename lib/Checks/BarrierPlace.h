// Where a barrier would order the two accesses of a race.

#ifndef WARPLINT_CHECKS_BARRIERPLACE_H
#define WARPLINT_CHECKS_BARRIERPLACE_H

#include "Checks/Explainer.h"
#include "Monitors/RacePair.h"

namespace warplint {

/// The outermost loop that the two accesses are in different rounds of.
struct CarryingLoop {
  uint32_t Number;
  /// The loops around it.
  unsigned Depth;
  /// Counted from 1.
  std::array<unsigned, 2> Rounds;
};
std::optional<CarryingLoop> findCarryingLoop(const FunctionFacts &Facts,
                                             const RacePair &Pair);

/// Before the later access, and outside every branch and loop that the earlier
/// one is not in.
class BarrierPlace {
public:
  BarrierPlace(const FunctionFacts &Facts, const RacePair &Pair);

  /// The instruction that the barrier comes before.
  ir::ValueId before() const { return Before; }
  bool comesBefore(const BarrierPlace &Other) const {
    return positionOf(Before) < positionOf(Other.Before);
  }
  /// Whether the dataflow proves that all of the group, or none, come there.
  bool isPassedBy(Scope Group) const {
    return Facts->controlOf(Before) <= Group;
  }
  /// Whether it would order the other pair too.
  bool separates(const RacePair &Other) const;
  ir::SourceRef anchor(const FindingExplainer &Explainer) const {
    return Explainer.anchorOf(Shown, After);
  }
  /// Whether it stands before an `if` whose own condition makes the earlier
  /// access of its pair.
  bool precedesRead(const FindingExplainer &Explainer,
                    const RacePair &Pair) const;
  std::optional<Replacement> insert(const FindingExplainer &Explainer,
                                    llvm::StringRef Statement) const;

private:
  std::pair<ir::BlockId, size_t> positionOf(ir::ValueId Id) const {
    return Facts->positionOf(Id);
  }

  const FunctionFacts *Facts;
  ir::ValueId Before;
  /// The same, but for a loop it is the loop's test.
  ir::ValueId Shown;
  /// The earlier access, or the test of the loop that leads from it.
  ir::ValueId After;
};

} // namespace warplint

#endif
