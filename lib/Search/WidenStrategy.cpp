#include "Search/WidenStrategy.h"

namespace warplint {

/// Two warps if a thread takes 64 elements, four, or one.
constexpr int64_t WideSizes[] = {4096, 256, 64};
constexpr size_t MaxSizes = 4;

static bool hasOneWarp(const Attempt &Tried) {
  return llvm::all_of(Tried.Ran.Launches, [](const LaunchOutcome &Each) {
    return Each.Setup.threads() <= ir::WarpSize;
  });
}

WidenStrategy::WidenStrategy(Attempt Start) : Best(std::move(Start)) {
  if (Best.Ran.Launches.empty() || !hasOneWarp(Best))
    return;
  // A block of rows grows by more of them.
  InputSet Kept = Best.Ran.Pinned | Best.Ran.Launches.front().OfRowLength;
  llvm::SmallVector<Input> Sizes =
      Best.Ran.sizesIn(Best.Ran.shapeInputs() & ~Kept);
  for (int64_t Size : WideSizes)
    for (const Input &Each : llvm::ArrayRef(Sizes).take_back(MaxSizes))
      if (Each.Number < Size)
        Larger.push_back(Best.with(Each.Name, Size, Ties::Compared));
}

std::optional<Scenario> WidenStrategy::propose(uint64_t) {
  return Larger.empty() ? std::nullopt : std::optional(Larger.back());
}

void WidenStrategy::learn(Attempt Tried) {
  Larger.pop_back();
  if (hasOneWarp(Tried))
    return;
  Larger.clear();
  if (!Tried.Ran.WasCutShort)
    Best = std::move(Tried);
}

} // namespace warplint
