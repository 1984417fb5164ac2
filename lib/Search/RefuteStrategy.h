// Proposes the variations under which a fault on a guessed path might go away.

#ifndef WARPLINT_SEARCH_REFUTESTRATEGY_H
#define WARPLINT_SEARCH_REFUTESTRATEGY_H

#include "Search/Strategy.h"
#include "Search/Tally.h"

namespace warplint {

class RefuteStrategy final : public Strategy {
public:
  /// Where HasUnseenLaunch, a launch exists that no run has come through.
  RefuteStrategy(Conjecture Doubted, const FunctionFacts &Facts,
                 const SearchTally &Tally, const LaunchSource &Source,
                 bool HasUnseenLaunch);

  llvm::StringRef purpose() const override { return "refute"; }
  std::optional<Scenario> propose(uint64_t Work) override;
  void learn(Attempt Tried) override;

private:
  const SearchTally &Tally;
  std::vector<Fault> Faults;
  std::deque<Scenario> Variations;
  Scenario Base;
  /// Sizes with the count that the kernel tests them for. They are tried last,
  /// and only if no smaller number has shown the fault.
  llvm::SmallVector<std::pair<Key, int64_t>, 4> Counts;
};

} // namespace warplint

#endif
