// Makes one size after another larger, until the host code computes a block of
// several warps from it, rows of several, or a block of the common size. In one
// warp, no race needs a block barrier.

#ifndef WARPLINT_SEARCH_WIDENSTRATEGY_H
#define WARPLINT_SEARCH_WIDENSTRATEGY_H

#include "Search/Strategy.h"

namespace warplint {

class WidenStrategy final : public Strategy {
public:
  explicit WidenStrategy(Attempt Start);

  llvm::StringRef purpose() const override { return "widen"; }
  std::optional<Scenario> propose(uint64_t Work) override;
  void learn(Attempt Tried) override;

  /// The wider run, if one was found that is not too long. Otherwise the first.
  const Attempt &best() const { return Best; }

private:
  Attempt Best;
  /// What the first run suffers from.
  bool (*IsNarrow)(const Attempt &) = nullptr;
  /// The next one last.
  std::vector<Scenario> Larger;
};

} // namespace warplint

#endif
