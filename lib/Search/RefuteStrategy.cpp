#include "Search/RefuteStrategy.h"
#include "Exec/Steering.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {

/// One warp, and the commonest block.
constexpr int64_t Widths[] = {32, 256};
/// Several warps in a single row.
constexpr int64_t FlatWidth = 128;
/// One row, and the usual tiles.
constexpr int64_t Heights[] = {1, 4, 8, 32};
/// One element, half a warp, a warp, a block, and many blocks.
constexpr int64_t Sizes[] = {1, 16, 32, 256, 4096};
/// In memory: one element, and a word of bits for each lane.
constexpr int64_t Lengths[] = {1, 1024};

/// A kernel that tests `buffers == 2` may never be given more. Returns a few
/// sizes that the run compared with a small number, each with that number.
static llvm::SmallSetVector<std::pair<Key, int64_t>, 4>
singledOutCounts(const Outcome &Ran) {
  constexpr int64_t MaxCount = 8;
  constexpr size_t MaxCounts = 4;
  llvm::SmallSetVector<std::pair<Key, int64_t>, 4> Counts;
  for (const Decision &Test : Ran.Decisions) {
    auto [Low, High] = std::minmax(Test.Left, Test.Right);
    if (!Test.IsEquality || !llvm::has_single_bit(Test.Inputs) || Low < 2 ||
        Low > MaxCount || Low == High)
      continue;
    for (const Input &Each : Ran.sizesIn(Test.Inputs))
      if (Each.Number == High && Counts.size() < MaxCounts)
        Counts.insert({Each.Name, Low});
  }
  return Counts;
}

RefuteStrategy::RefuteStrategy(Conjecture Doubted, const FunctionFacts &Facts,
                               const SearchTally &Tally,
                               const LaunchSource &Source, bool HasUnseenLaunch)
    : Tally(Tally), Faults(std::move(Doubted.Faults)) {
  std::vector<ir::ValueId> Targets;
  bool OneThreadMayDo = false;
  for (const Fault &Each : Faults)
    if (Tally.isInDoubt(Each)) {
      Targets.push_back(Each.Site);
      OneThreadMayDo |= Each.Broken->has(Rule::KeptByOneThread);
    }
  if (Targets.empty())
    return;
  Attempt &From = Doubted.From;
  From.Choices = steeredTowards(std::move(From.Choices), Facts, Targets);
  Base = From.Choices;

  if (!Source.Route)
    for (int64_t Width : Widths)
      Variations.push_back(Base.with(subKey(BlockDimKeys, 0), Width));
  Scenario Flat = Base.with(subKey(BlockDimKeys, 0), FlatWidth);
  for (const Input &Each : From.Ran.Inputs)
    if (Each.Kind == InputKind::BlockHeight) {
      Flat.Chosen[Each.Name] = 1;
      for (int64_t Height : Heights)
        Variations.push_back(Base.with(Each.Name, Height));
    }
  if (!Source.Route)
    Variations.push_front(std::move(Flat));
  for (int64_t Size : Sizes)
    Variations.push_back(From.withSizes(Size));
  Counts = singledOutCounts(From.Ran).takeVector();
  for (Key Name : llvm::make_first_range(Counts))
    Variations.push_back(Base.with(Name, 1));
  Variations.emplace_back(Base).OpaqueIsLane = true;
  Variations.emplace_back(From.withSizes(1)).OpaqueIsLane = true;
  // Only in one warp is the thread's number its lane.
  if (!Facts.Root.IsKernel)
    Variations.emplace_back(Base.with(subKey(BlockDimKeys, 0), ir::WarpSize))
        .OpaqueIsLane = true;
  Scenario Unfilled = Base.withoutFillings();
  if (HasUnseenLaunch)
    Variations.push_back(Unfilled.withData(Base.Data == DataPattern::Ones
                                               ? DataPattern::Offsets
                                               : DataPattern::Ones));
  if (llvm::any_of(Faults, std::mem_fn(&Fault::LoadedIndices)))
    for (DataPattern Data : {DataPattern::Ramp, DataPattern::Offsets,
                             DataPattern::Ones, DataPattern::Scattered})
      Variations.push_back(Unfilled.withData(Data));
  // A branch that was forced against the data may leave a mask that the same
  // data gives empty.
  if (From.Ran.DataMattered &&
      llvm::any_of(Faults, [](const Fault &Each) { return !Each.Pair; }))
    for (int64_t Length : Lengths)
      Variations.push_back(Unfilled.withData(DataPattern::Ones, Length));
  if (OneThreadMayDo && Source.IsGuess)
    Variations.emplace_back(Base).HasOneThread = true;
}

std::optional<Scenario> RefuteStrategy::propose(uint64_t) {
  if (Variations.empty())
    for (auto [Name, Count] : std::exchange(Counts, {}))
      Variations.push_back(Base.with(Name, Count));
  if (Variations.empty() || llvm::none_of(Faults, [&](const Fault &Each) {
        return Tally.isInDoubt(Each);
      }))
    return std::nullopt;
  Scenario Next = std::move(Variations.front());
  Variations.pop_front();
  return Next;
}

void RefuteStrategy::learn(Attempt Tried) {
  if (llvm::none_of(Faults,
                    [&](const Fault &Each) { return Tried.Ran.shows(Each); }))
    return;
  for (const Input &Size : Tried.Ran.Inputs)
    llvm::erase_if(Counts, [&](const auto &Each) {
      return Each.first == Size.Name && Size.Number < Each.second;
    });
}

} // namespace warplint
