#include "Search/SteerStrategy.h"
#include "Exec/Steering.h"

namespace warplint {

/// About one for each exclusive arm that holds a site.
constexpr unsigned MaxRounds = 16;
/// Steering cannot pass a bound on the thread index, and this size is above it.
constexpr int64_t LargeSize = MaxBlockThreads;

std::optional<Scenario> SteerStrategy::propose(uint64_t Work) {
  if (Retry)
    return Retry;
  if (Targets.empty() || Rounds == MaxRounds || (Rounds && Work >= WorkLimit))
    return std::nullopt;
  ++Rounds;
  return steeredTowards(Base, Facts, Targets);
}

void SteerStrategy::learn(Attempt Tried) {
  bool WasRetry = std::exchange(Retry, std::nullopt).has_value();
  if (!WasRetry && !Tried.Ran.ReachedKernel)
    return Targets.clear();
  std::vector<ir::ValueId> Missed = Tally.unreached();
  if (!WasRetry && llvm::is_contained(Missed, Targets.front())) {
    Retry = Tried.withSizes(LargeSize);
    return;
  }
  // The first target is dropped in any case, lest it hide the others.
  Targets.erase(Targets.begin());
  llvm::erase_if(Targets, [&](ir::ValueId Site) {
    return !llvm::is_contained(Missed, Site);
  });
}

} // namespace warplint
