// Makes the sizes smaller that made a loop too long. All that depends on the
// loop is then known, and every later run is cheaper.

#ifndef WARPLINT_SEARCH_SHRINKSTRATEGY_H
#define WARPLINT_SEARCH_SHRINKSTRATEGY_H

#include "Search/RepairStrategy.h"

namespace warplint {

class ShrinkStrategy final : public Strategy {
public:
  ShrinkStrategy(Attempt Start, WorkBudget Budget)
      : Best(std::move(Start)), Budget(Budget) {}

  llvm::StringRef purpose() const override { return "shrink"; }
  std::optional<Scenario> propose(uint64_t Work) override;
  void learn(Attempt Tried) override;

  const Attempt &best() const { return Best; }

private:
  /// The sizes that are worth making as small as Size.
  InputSet tooLarge(int64_t Size) const;
  bool losesSites(const Attempt &Smaller) const;

  Attempt Best;
  const WorkBudget Budget;
  unsigned Rounds = 0;
  /// A smaller run that the host code refused.
  std::optional<Attempt> Refused;
  std::optional<RepairStrategy> Repair;
  /// What to try in place of a run that lost sites; the next one last.
  std::vector<Scenario> Milder;
};

} // namespace warplint

#endif
