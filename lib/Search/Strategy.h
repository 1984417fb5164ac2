// A way of proposing inputs. A strategy never judges: the search runs what it
// proposes, records the outcome, and hands that back.

#ifndef WARPLINT_SEARCH_STRATEGY_H
#define WARPLINT_SEARCH_STRATEGY_H

#include "Search/Trial.h"

namespace warplint {

/// The work that varying the inputs may cost, in lanes times instructions.
struct WorkBudget {
  /// For the whole kernel.
  uint64_t Total;
  /// The reading of the work counter at which the current route's share ends.
  uint64_t RouteEnd;
};

class Strategy {
public:
  virtual ~Strategy() = default;

  /// For the trace: what the last proposal was made for.
  virtual llvm::StringRef purpose() const = 0;
  /// Nothing once it is done. Work is the reading of the work counter.
  virtual std::optional<Scenario> propose(uint64_t Work) = 0;
  /// Whether the run of its last proposal is to count for nothing.
  virtual bool disowns(const Attempt &) const { return false; }
  /// Called once after each proposal.
  virtual void learn(Attempt Tried) = 0;
};

} // namespace warplint

#endif
