// Climbs towards a valid run, by changing what the last decisions of the best
// run so far have read.

#ifndef WARPLINT_SEARCH_REPAIRSTRATEGY_H
#define WARPLINT_SEARCH_REPAIRSTRATEGY_H

#include "Search/Strategy.h"
#include <deque>
#include <set>
#include <variant>

namespace warplint {

class RepairStrategy final : public Strategy {
public:
  /// Kept is an input that is not to be changed.
  RepairStrategy(Attempt Start, unsigned MaxTrials, WorkBudget Budget,
                 uint64_t Work, std::optional<Key> Kept = std::nullopt);

  llvm::StringRef purpose() const override { return "repair"; }
  std::optional<Scenario> propose(uint64_t Work) override;
  void learn(Attempt Tried) override;

  const Attempt &best() const { return Best; }

private:
  /// Makes each array an input. That alone changes no value.
  using VaryArrays = std::monostate;
  /// All sizes that the failed test has read.
  enum AllSizes { OfLastTest };
  /// Inputs and their new value, or a pattern of data and its number.
  using Change =
      std::pair<std::variant<Key, AllSizes, DataPattern, VaryArrays>, int64_t>;

  void add(Change New);
  void listChanges();
  void listChangesFor(const Decision &Failed, size_t MaxRanks);
  void listChangesOfAllSizes();
  void listChangesOfData();
  void extrapolate(const Attempt &Tried);
  std::optional<Key> inputThatTurnedTest() const;
  void goOnFrom(Attempt Further);
  bool isStuck() const { return NextChange == Changes.size() && !WithEquals; }

  Attempt Best;
  unsigned TrialsLeft;
  uint64_t WorkLimit;
  std::optional<Key> Kept;
  /// Mends the earlier tests that fail once the last one is turned, as a check
  /// of a product does when a dispatch asks for another factor.
  std::unique_ptr<RepairStrategy> Detour;
  unsigned Detours = 0;
  /// To Best, the most promising first.
  std::vector<Change> Changes;
  std::set<Change> Listed;
  size_t NextChange = 0;
  /// The inputs whose effect on the failed test has been measured.
  llvm::DenseSet<Key> Measured;
  /// The last change again, with all inputs that were compared with that one.
  std::optional<Scenario> WithEquals;
  /// Runs that came as far as Best by another way, to go on from if no change
  /// gets further. No single change fails a test of `a || b`.
  std::deque<Attempt> Sidesteps;
  /// The ways that have been taken to that place.
  llvm::DenseSet<Key> Paths;
};

} // namespace warplint

#endif
