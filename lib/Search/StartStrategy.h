// Picks the run to begin from: the inputs that reached another launch of the
// same host code, or else round sizes. An aimed run has no such fallback.

#ifndef WARPLINT_SEARCH_STARTSTRATEGY_H
#define WARPLINT_SEARCH_STARTSTRATEGY_H

#include "Search/Strategy.h"

namespace warplint {

class StartStrategy final : public Strategy {
public:
  explicit StartStrategy(Scenario Hint) : Next(std::move(Hint)) {}

  llvm::StringRef purpose() const override { return "start"; }

  std::optional<Scenario> propose(uint64_t) override {
    return std::exchange(Next, std::nullopt);
  }

  void learn(Attempt Tried) override {
    if (!Tried.Ran.IsValid && !Tried.Choices.Chosen.empty() &&
        !Tried.Choices.Target && !Tried.Choices.Chosen.count(UsualSizeKey))
      Next = Scenario();
    if (Tried.Ran.Progress >= Best.Ran.Progress)
      Best = std::move(Tried);
  }

  Attempt takeBest() { return std::move(Best); }

private:
  std::optional<Scenario> Next;
  Attempt Best;
};

} // namespace warplint

#endif
