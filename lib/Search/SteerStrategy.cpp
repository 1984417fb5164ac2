#include "Search/SteerStrategy.h"
#include "Exec/Steering.h"

namespace warplint {

/// About one for each exclusive arm that holds a site.
constexpr unsigned MaxRounds = 16;
/// Steering cannot pass a bound on the thread index, and this size is above it.
constexpr int64_t LargeSize = MaxBlockThreads;

std::optional<Scenario> SteerStrategy::propose(uint64_t Work) {
  if (!Retries.empty())
    return Retries.back();
  if (Targets.empty() || Rounds == MaxRounds || (Rounds && Work >= WorkLimit))
    return std::nullopt;
  ++Rounds;
  return steeredTowards(Base, Facts, Targets);
}

void SteerStrategy::listRetries(const Attempt &Missed) {
  // A bound is often the difference of two unknowns, which start out equal.
  if (!Missed.Ran.Decisions.empty())
    if (auto Unknowns = Missed.Ran.sizesIn(Missed.Ran.Decisions.back().Inputs &
                                           Missed.Ran.opaqueInputs());
        Unknowns.size() > 1)
      for (const Input &Each : llvm::ArrayRef(Unknowns).take_back(2))
        Retries.push_back(Missed.with(Each.Name, LargeSize));
  Retries.push_back(Missed.withSizes(LargeSize));
}

void SteerStrategy::learn(Attempt Tried) {
  if (!FirstValid && Tried.Ran.IsValid)
    FirstValid = Tried;
  bool WasRetry = !Retries.empty();
  if (!WasRetry && !Tried.Ran.ReachedKernel)
    return Targets.clear();
  std::vector<ir::ValueId> Missed = Tally.unreached();
  if (!llvm::is_contained(Missed, Targets.front()))
    Retries.clear();
  else if (WasRetry)
    Retries.pop_back();
  else
    listRetries(Tried);
  if (!Retries.empty())
    return;
  // The first target is dropped in any case, lest it hide the others.
  Targets.erase(Targets.begin());
  llvm::erase_if(Targets, [&](ir::ValueId Site) {
    return !llvm::is_contained(Missed, Site);
  });
}

} // namespace warplint
