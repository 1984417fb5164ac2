#include "Search/WidenStrategy.h"

namespace warplint {

/// Two warps if a thread takes 64 elements of each of 64 parts, 64 elements,
/// four, or one.
constexpr int64_t WideSizes[] = {262144, 4096, 256, 64};
constexpr size_t MaxSizes = 4;
/// In a smaller block, the second stage of a reduction is left to one warp.
constexpr unsigned CommonBlock = 256;

static bool hasOneWarp(const Attempt &Tried) {
  return llvm::all_of(Tried.Ran.Launches, [](const LaunchOutcome &Each) {
    return Each.Setup.threads() <= ir::WarpSize;
  });
}

static bool hasShortRows(const Attempt &Tried) {
  return llvm::all_of(Tried.Ran.Launches, [](const LaunchOutcome &Each) {
    return Each.Setup.Block[0] <= ir::WarpSize;
  });
}

static bool hasOneSmallRow(const Attempt &Tried) {
  return llvm::all_of(Tried.Ran.Launches, [](const LaunchOutcome &Each) {
    return Each.Setup.threads() == Each.Setup.Block[0] &&
           Each.Setup.threads() < CommonBlock;
  });
}

/// The free sizes that the host code computes the length of a row from. One
/// that is that length may stand for the size of a warp.
static llvm::SmallVector<Input> sizesBehindRows(const Outcome &Ran) {
  const LaunchOutcome &Launch = Ran.Launches.front();
  llvm::SmallVector<Input> Sizes =
      Ran.inputsIn(Launch.OfRowLength & ~Ran.Pinned);
  llvm::erase_if(Sizes, [&](const Input &Each) {
    return !Each.isFreeSize() || Each.Number == Launch.Setup.Block[0];
  });
  return Sizes;
}

WidenStrategy::WidenStrategy(Attempt Start) : Best(std::move(Start)) {
  const Outcome &Ran = Best.Ran;
  if (Ran.Launches.empty())
    return;
  // One warp grows by more rows, and a larger block by longer ones.
  llvm::SmallVector<Input> Sizes;
  if (hasOneWarp(Best)) {
    IsNarrow = hasOneWarp;
    Sizes = Ran.sizesIn(Ran.shapeInputs() & ~Ran.Pinned &
                        ~Ran.Launches.front().OfRowLength);
  } else if (hasShortRows(Best)) {
    IsNarrow = hasShortRows;
    Sizes = sizesBehindRows(Ran);
  } else if (hasOneSmallRow(Best)) {
    IsNarrow = hasOneSmallRow;
    Sizes = Ran.sizesIn(Ran.shapeInputs() & ~Ran.Pinned);
  }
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
  if (IsNarrow(Tried))
    return;
  Larger.clear();
  if (hasOneWarp(Best) && !Tried.Ran.WasCutShort)
    Best = std::move(Tried);
}

} // namespace warplint
