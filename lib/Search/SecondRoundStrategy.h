// Makes one size after another large, until the loops come round again. A tile
// that is used again races only in the second round.

#ifndef WARPLINT_SEARCH_SECONDROUNDSTRATEGY_H
#define WARPLINT_SEARCH_SECONDROUNDSTRATEGY_H

#include "Search/RepairStrategy.h"

namespace warplint {

class SecondRoundStrategy final : public Strategy {
public:
  SecondRoundStrategy(const Attempt &From, uint64_t WorkLimit);

  llvm::StringRef purpose() const override { return "enlarge"; }
  std::optional<Scenario> propose(uint64_t Work) override;
  bool disowns(const Attempt &Tried) const override;
  void learn(Attempt Tried) override;

private:
  void growTogether(const Attempt &Refused);
  void goOnFrom(const Attempt &Tried);
  std::optional<Scenario> pastCapOfGrid(const Attempt &Tried, Key Size) const;

  const Attempt &From;
  const uint64_t WorkLimit;
  /// Those yet to be tried, the next one last.
  llvm::SmallVector<Input> Sizes;
  /// The last resort: all of them, perhaps in a block further on.
  std::optional<Scenario> AllAtOnce;
  /// The size of the last trial, and a trial with twice as much of it or with
  /// large data.
  std::optional<Key> Enlarged;
  std::optional<Scenario> Further;
  /// For the last trial, if the host code refused it.
  std::optional<RepairStrategy> Repair;
  /// That trial again, with the sizes that its test read enlarged too.
  std::optional<std::pair<Key, Scenario>> Together;
  bool GrewTogether = false;
  bool WentFurther = false;
  unsigned Trials = 0;
  /// The size that was last enlarged, with a value that no grid keeps up with.
  std::optional<Scenario> PastCap;
};

} // namespace warplint

#endif
