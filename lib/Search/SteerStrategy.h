// Steers runs towards the collectives that no inputs have led to. The path of
// such a run is a guess.

#ifndef WARPLINT_SEARCH_STEERSTRATEGY_H
#define WARPLINT_SEARCH_STEERSTRATEGY_H

#include "Search/Strategy.h"
#include "Search/Tally.h"

namespace warplint {

class SteerStrategy final : public Strategy {
public:
  SteerStrategy(Scenario Base, const FunctionFacts &Facts,
                const SearchTally &Tally, uint64_t WorkLimit)
      : Base(std::move(Base)), Facts(Facts), Tally(Tally), WorkLimit(WorkLimit),
        Targets(Tally.unreached()) {}

  llvm::StringRef purpose() const override { return "steer"; }
  std::optional<Scenario> propose(uint64_t Work) override;
  void learn(Attempt Tried) override;

  const std::optional<Attempt> &firstValid() const { return FirstValid; }

private:
  void listRetries(const Attempt &Missed);

  const Scenario Base;
  const FunctionFacts &Facts;
  const SearchTally &Tally;
  uint64_t WorkLimit;
  std::vector<ir::ValueId> Targets;
  unsigned Rounds = 0;
  /// The last round again, with large sizes; the next one last.
  std::vector<Scenario> Retries;
  std::optional<Attempt> FirstValid;
};

} // namespace warplint

#endif
