// Varies one input of a valid run at a time, and goes on from each run that
// takes a new path.

#ifndef WARPLINT_SEARCH_EXPLORESTRATEGY_H
#define WARPLINT_SEARCH_EXPLORESTRATEGY_H

#include "Search/RepairStrategy.h"
#include "Search/Tally.h"

namespace warplint {

class ExploreStrategy final : public Strategy {
public:
  ExploreStrategy(const Attempt &Start, const FunctionFacts &Facts,
                  const SearchTally &Tally, WorkBudget Budget);

  llvm::StringRef purpose() const override {
    return Repair ? Repair->purpose() : "explore";
  }
  std::optional<Scenario> propose(uint64_t Work) override;
  void learn(Attempt Tried) override;

  /// The last varied run that took a new path, or null.
  const Attempt *lastNewPath() const {
    return LastNewPath ? &*LastNewPath : nullptr;
  }

private:
  void goOnFrom(const Attempt &Tried, bool IsNew);
  void queueInputs(const Attempt &From);
  void queueData(const Attempt &From);
  void queueAllowedValues(const Attempt &TurnedDown);

  const FunctionFacts &Facts;
  const SearchTally &Tally;
  WorkBudget Budget;
  /// By rank: the most promising come first.
  std::multimap<size_t, Scenario> Queue;
  unsigned Variations = 0;
  llvm::DenseSet<Key> KnownSizes, RemoteInputs, KnownFlags;
  /// The inputs that reach the kernel, until their allowed values are queued.
  llvm::DenseSet<Key> Unlisted;
  /// Runs with those values. They get no repair: most lead to another launch.
  llvm::SmallVector<Scenario, 0> Listed;
  bool IsListed = false;
  /// A variation that the host code turned down, and then its repair.
  std::optional<Attempt> Refused;
  std::optional<RepairStrategy> Repair;
  std::optional<Attempt> LastNewPath;
};

} // namespace warplint

#endif
