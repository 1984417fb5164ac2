// The search for an execution that breaks a rule.
//
// It starts from round sizes, and changes inputs until the run is valid. From
// there it varies one input at a time, and goes on from each run that takes a
// new path. Sites that this never reaches are reached by steering, which is a
// guess: a fault found so counts only if no variation avoids it. The search is
// deterministic, and bounded by work, never by the clock.
//
// Following shuffled values through the rest of a kernel is most of the work,
// and of no use in a correct one. So the search first goes without, and starts
// again at the first fault or read of an absent lane.

#ifndef WARPLINT_WITNESS_SEARCH_H
#define WARPLINT_WITNESS_SEARCH_H

#include "Witness/Trial.h"
#include <functional>

namespace warplint {

struct Witness {
  Fault What;
  Example Setup;
};

struct SearchResult {
  std::vector<Witness> Witnesses;
  llvm::DenseSet<ir::ValueId> Reached;
  llvm::DenseMap<ir::ValueId, Obstacle> Unjudged;
  bool OutOfWork = false;
};

struct SearchPlan {
  std::vector<Route> Routes;
  /// The file launches the kernel, even if no route was found.
  bool IsLaunched = false;
  /// The work to spend on varying the inputs.
  uint64_t Budget = 0;
  /// Whether a fault would add a warning. Any other needs no confirming.
  std::function<bool(const Fault &)> IsNews;
};

SearchResult searchForWitnesses(const Facts &Known, const Suspects &Wanted,
                                const SearchPlan &Plan);

} // namespace warplint

#endif
