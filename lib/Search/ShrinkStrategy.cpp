#include "Search/ShrinkStrategy.h"

namespace warplint {

/// One for each round. A few iterations show all that many do.
constexpr int64_t SmallSizes[] = {8, 4, 2};
constexpr unsigned MaxRepairs = 24;
/// So many sizes are each kept in turn, if the kernel needs one of them large.
constexpr size_t MaxKeptSizes = 6;

InputSet ShrinkStrategy::tooLarge(int64_t Size) const {
  InputSet Kept = Best.Ran.Pinned, Large = 0;
  for (const Decision &Each : Best.Ran.Decisions)
    if (Each.IsShape)
      Kept |= Each.Inputs;
  for (const Input &Each : Best.Ran.sizesIn(Best.Ran.OfLongLoops & ~Kept))
    if (Each.Number > Size)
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
    // The repair may have made another size larger still.
    if (Repair->best().Ran.Work < Best.Ran.Work)
      Best = Repair->best();
    Repair.reset();
  }
  if (!Milder.empty())
    return Milder.back();
  if (!Best.Ran.IsValid || Rounds == std::size(SmallSizes))
    return std::nullopt;
  int64_t Size = SmallSizes[Rounds++];
  InputSet Large = tooLarge(Size);
  return Large ? std::optional(Best.withSizes(Size, Large)) : std::nullopt;
}

/// A size below one tile leaves the kernel nothing to do.
bool ShrinkStrategy::losesSites(const Attempt &Smaller) const {
  auto Count = [](const Attempt &Each) {
    return Each.Ran.Launches.front().Sites.Reached.size();
  };
  return !Smaller.Ran.Launches.empty() && !Best.Ran.Launches.empty() &&
         2 * Count(Smaller) < Count(Best);
}

void ShrinkStrategy::learn(Attempt Tried) {
  if (Repair)
    return Repair->learn(std::move(Tried));
  if (Tried.Ran.IsValid && !losesSites(Tried)) {
    Best = std::move(Tried);
    Milder.clear();
  } else if (!Milder.empty()) {
    Milder.pop_back();
  } else if (Tried.Ran.IsValid) {
    int64_t Size = SmallSizes[Rounds - 1];
    InputSet Large = tooLarge(Size);
    llvm::SmallVector<Input> Sizes = Best.Ran.sizesIn(Large);
    if (Sizes.size() > 1)
      for (const Input &Kept : llvm::ArrayRef(Sizes).take_back(MaxKeptSizes))
        Milder.push_back(Best.withSizes(Size, Large & ~Kept.Bit));
    Rounds = std::size(SmallSizes);
  } else {
    Refused = std::move(Tried);
  }
}

} // namespace warplint
