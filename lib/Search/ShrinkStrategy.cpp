#include "Search/ShrinkStrategy.h"

namespace warplint {

/// One for each round. A few iterations show all that many do.
constexpr int64_t SmallSizes[] = {8, 4, 2};
constexpr unsigned MaxRepairs = 24;

InputSet ShrinkStrategy::tooLarge(int64_t Size) const {
  InputSet Kept = Best.Ran.Pinned, Large = 0;
  for (const Decision &Each : Best.Ran.Decisions)
    if (Each.IsShape)
      Kept |= Each.Inputs;
  for (const Input &Each : Best.Ran.inputsIn(Best.Ran.OfLongLoops & ~Kept))
    if ((Each.isFreeSize() || Each.isOpaqueSize()) && Each.Number > Size)
      Large |= Each.Bit;
  return Large;
}

std::optional<Scenario> ShrinkStrategy::propose(uint64_t Work) {
  if (Refused)
    Repair.emplace(*std::exchange(Refused, std::nullopt), MaxRepairs, Budget,
                   Work);
  if (Repair) {
    if (std::optional<Scenario> Choices = Repair->propose(Work))
      return Choices;
    if (!Repair->best().Ran.IsValid)
      return std::nullopt;
    Best = Repair->best();
    Repair.reset();
  }
  if (!Best.Ran.IsValid || Rounds == std::size(SmallSizes))
    return std::nullopt;
  int64_t Size = SmallSizes[Rounds++];
  InputSet Large = tooLarge(Size);
  return Large ? std::optional(Best.withSizes(Size, Large)) : std::nullopt;
}

void ShrinkStrategy::learn(Attempt Tried) {
  if (Repair)
    Repair->learn(std::move(Tried));
  else if (Tried.Ran.IsValid)
    Best = std::move(Tried);
  else
    Refused = std::move(Tried);
}

} // namespace warplint
