#include "Search/SecondRoundStrategy.h"

namespace warplint {

/// A block of 1,024 threads with four elements each takes a second tile only
/// past the sizes that exploring comes to.
constexpr int64_t TwoLargeTiles = 8192;
/// Far enough for a pipeline to come round, at one tile a block.
constexpr int64_t LaterBlock = 8;
/// So many sizes are tried whatever the work, and so many at most.
constexpr unsigned AssuredTrials = 2, MaxTrials = 8;
/// Trials to bring other sizes into line with one that was enlarged.
constexpr unsigned MaxRepairs = 8;

/// Whether the host code has refused a size for not being what another asks,
/// as a check of a tensor's shape does.
static bool failsShapeCheck(const Outcome &Ran) {
  return !Ran.ReachedKernel &&
         llvm::any_of(llvm::ArrayRef(Ran.Decisions).take_back(2),
                      [](const Decision &Each) {
                        return Each.IsEquality &&
                               llvm::popcount(Each.Inputs) > 1;
                      });
}

SecondRoundStrategy::SecondRoundStrategy(const Attempt &From,
                                         uint64_t WorkLimit)
    : From(From), WorkLimit(WorkLimit) {
  assert(From.Ran.IsValid && "nothing to vary");
  InputSet Free = From.Ran.OfSingleRounds & ~From.Ran.Pinned & ~From.Ran.Forced;
  // A size that also shapes the block is the least likely to add a round.
  Sizes = From.Ran.sizesIn(Free & From.Ran.shapeInputs());
  Sizes.append(From.Ran.sizesIn(Free & ~From.Ran.shapeInputs()));
  for (const Input &Each : From.Ran.inputsIn(Free))
    if (From.Choices.fills(Each))
      Sizes.push_back(Each);
  if (Sizes.size() < 2)
    return;
  // As in `min(chunk, count - first)`.
  AllAtOnce = From.withSizes(TwoLargeTiles, Free & ~From.Ran.shapeInputs());
  // As in causal attention, where a block's rounds end at its own row.
  if ((Free & From.Ran.OfGrid) &&
      llvm::any_of(From.Ran.inputsIn(Free), [](const Input &Each) {
        return Each.Kind == InputKind::BlockIndex;
      }))
    AllAtOnce = AllAtOnce->with(BlockIndexKey, LaterBlock);
}

std::optional<Scenario> SecondRoundStrategy::propose(uint64_t Work) {
  if (Repair) {
    if (std::optional<Scenario> Choices = Repair->propose(Work))
      return Choices;
    Attempt Best = Repair->best();
    Repair.reset();
    goOnFrom(Best);
  }
  GrewTogether = Together.has_value();
  if (Together) {
    ++Trials;
    Enlarged = Together->first;
    return std::exchange(Together, std::nullopt)->second;
  }
  if (Further)
    return std::exchange(Further, std::nullopt);
  if (PastCap)
    return std::exchange(PastCap, std::nullopt);
  if (Sizes.empty() || Trials == MaxTrials ||
      (Trials >= AssuredTrials && Work >= WorkLimit))
    return std::exchange(AllAtOnce, std::nullopt);
  ++Trials;
  Enlarged = Sizes.pop_back_val().Name;
  Scenario Larger = From.with(*Enlarged, TwoLargeTiles);
  Larger.TellsHostRoundsApart = true;
  return Larger;
}

// Steering carries a size past the very test that bounds it.
bool SecondRoundStrategy::disowns(const Attempt &Tried) const {
  return llvm::any_of(
      Tried.Ran.inputsIn(Tried.Ran.Forced),
      [&](const Input &Each) { return Each.Number >= TwoLargeTiles; });
}

/// A loop that strides by the grid comes round only once the grid stops growing
/// with the size. Gives a size that is past the usual caps, if the grid grew.
std::optional<Scenario> SecondRoundStrategy::pastCapOfGrid(const Attempt &Tried,
                                                           Key Size) const {
  constexpr int64_t PastUsualCaps = 1 << 17;
  const Outcome &Ran = Tried.Ran;
  if (Ran.Launches.empty() || From.Ran.Launches.empty() ||
      llvm::none_of(Ran.inputsIn(Ran.OfSingleRounds & Ran.OfGrid),
                    [&](const Input &Each) { return Each.Name == Size; }))
    return std::nullopt;
  for (auto [Before, After] : llvm::zip(From.Ran.Launches.front().Setup.Grid,
                                        Ran.Launches.front().Setup.Grid))
    if (After > Before && After < PastUsualCaps)
      return From.with(Size, TwoLargeTiles * PastUsualCaps / After);
  return std::nullopt;
}

void SecondRoundStrategy::learn(Attempt Tried) {
  if (Repair)
    Repair->learn(std::move(Tried));
  else if (Enlarged && failsShapeCheck(Tried.Ran))
    Repair.emplace(std::move(Tried), MaxRepairs, WorkBudget{0, UINT64_MAX}, 0,
                   Enlarged);
  else if (Enlarged && !Tried.Ran.ReachedKernel && !GrewTogether)
    growTogether(Tried);
  else
    goOnFrom(Tried);
}

/// As where the rows are the elements divided by this size, or another size
/// bounds it.
void SecondRoundStrategy::growTogether(const Attempt &Refused) {
  const std::vector<Decision> &Tests = Refused.Ran.Decisions;
  InputSet Tested =
      Tests.empty() ? 0 : Tests.back().Inputs & ~From.Ran.shapeInputs();
  if (Refused.Ran.sizesIn(Tested).size() > 1)
    Together = {*Enlarged, Refused.withSizes(TwoLargeTiles, Tested)};
  goOnFrom(Refused);
}

void SecondRoundStrategy::goOnFrom(const Attempt &Tried) {
  std::optional<Key> Size = std::exchange(Enlarged, std::nullopt);
  // It may only just have entered a loop whose last round is peeled off.
  if (Size && Tried.Ran.TookNewPath && Tried.Ran.OfSingleRounds &&
      !Tried.Ran.WasCutShort && !std::exchange(WentFurther, true))
    Further = From.with(*Size, 2 * TwoLargeTiles);
  if (Size && !PastCap && !disowns(Tried))
    PastCap = pastCapOfGrid(Tried, *Size);
  // A length in memory may keep most threads out of both rounds.
  if (!Further && (Tried.Ran.TookNewPath || !Tried.Ran.OfSingleRounds) &&
      Tried.Ran.DataMattered && Tried.Choices.Data == DataPattern::Ones &&
      !Tried.Choices.DataNumber && !disowns(Tried) &&
      !std::exchange(WentFurther, true))
    Further = Tried.Choices.withData(DataPattern::Ones, TwoLargeTiles);
  if (Tried.Ran.Launches.empty()) {
    --Trials;
  } else if (!Tried.Ran.OfSingleRounds && !disowns(Tried)) {
    Sizes.clear();
    AllAtOnce.reset();
  }
}

} // namespace warplint
