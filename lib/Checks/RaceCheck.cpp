#include "Checks/RaceCheck.h"

namespace warplint {

/// Strides that keep rows apart. The largest that the launcher allows decides.
constexpr int64_t LargeSizes[] = {4096, 1024, 256, 128};

/// Whether the race goes away once the sizes behind its address are large.
bool RaceCheck::needsParticularStride(const Fault &Race,
                                      const Evidence &Given) const {
  if (llvm::none_of(Given.From.Ran.inputsIn(Race.Inputs),
                    std::mem_fn(&Input::isFreeSize)))
    return false;
  if (!Facts.Root.IsKernel)
    return true;
  bool HostAllowsLarge = false;
  for (int64_t Size : LargeSizes) {
    // A set that is full may hold any input, even those that shape the block.
    Outcome Ran =
        Given.Trials.run(~Race.Inputs ? Given.From.withSizes(Size, Race.Inputs)
                                      : Given.From.withSizes(Size),
                         Repeats::Run);
    HostAllowsLarge |= Ran.ReachedKernel;
    if (Ran.IsValid)
      return !Ran.shows(Race);
  }
  return HostAllowsLarge;
}

bool RaceCheck::weigh(Fault &Race, const Evidence &Given) {
  assert(Race.Broken->has(Rule::Race) && "no race");
  if (Race.isSerious() && !Given.IsSiteWitnessed &&
      (StrideBound.contains(Race.Site) || needsParticularStride(Race, Given))) {
    Race.Mild = &ParticularStride;
    StrideBound.insert(Race.Site);
  }
  return true;
}

} // namespace warplint
