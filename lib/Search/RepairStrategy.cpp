#include "Search/RepairStrategy.h"
#include "Search/Candidates.h"

namespace warplint {

/// A chain of && and ||, or a switch, fails at any of its last few branches.
constexpr size_t MaxDecisionsBlamed = 6;
/// Each costs a round of changes, which are all in vain if no input leads on.
constexpr unsigned MaxSidesteps = 6;
/// A repair may overrun its route's share by this part of the whole budget.
constexpr uint64_t OverrunDivisor = 4;

/// Tells apart the ways that runs took through the code.
static Key pathOf(const Attempt &Tried) {
  Key Path = 0;
  for (const Decision &Each : Tried.Ran.Decisions)
    Path = subKey(subKey(Path, Each.Loc), Each.Inputs);
  return Path;
}

RepairStrategy::RepairStrategy(Attempt Start, unsigned MaxTrials,
                               WorkBudget Budget, uint64_t Work)
    : Best(std::move(Start)), TrialsLeft(MaxTrials),
      WorkLimit(
          std::max(Budget.RouteEnd, Work + Budget.Total / OverrunDivisor)) {
  listChanges();
}

void RepairStrategy::add(Change New) {
  if (!llvm::is_contained(Changes, New))
    Changes.push_back(New);
}

void RepairStrategy::listChanges() {
  WithEquals.reset();
  Changes.clear();
  NextChange = 0;
  if (Best.Ran.IsValid)
    return;
  Paths.insert(pathOf(Best));
  // The inputs behind the address of a flag may use up all trials.
  if (Best.Ran.ReachedKernel && !Best.Ran.Decisions.empty() &&
      Best.Ran.Decisions.back().TestsData &&
      Best.Choices.Data == DataPattern::Ones)
    add({DataPattern::Ramp, 0});
  for (const Decision &Failed : llvm::reverse(
           llvm::ArrayRef(Best.Ran.Decisions).take_back(MaxDecisionsBlamed)))
    listChangesFor(Failed);
  for (int64_t Sought : llvm::reverse(Best.Ran.DataConstants))
    add({DataPattern::Ones, Sought});
  for (int64_t Bound : llvm::reverse(Best.Ran.DataBounds))
    if (isUsefulBound(Bound))
      for (DataPattern Data : {DataPattern::Offsets, DataPattern::Ones})
        add({Data, Bound + 1});
  if (Best.Ran.DataMattered)
    for (DataPattern Data : AllDataPatterns)
      if (Data != Best.Choices.Data)
        add({Data, 0});
}

/// Each input's best value comes before any input's second best.
void RepairStrategy::listChangesFor(const Decision &Failed) {
  std::vector<std::pair<Key, Candidates>> Options;
  size_t Longest = 0;
  llvm::SmallVector<Input> Blamed = Best.Ran.inputsIn(Failed.Inputs);
  // A null pointer is as well aligned as any.
  if (Failed.Modulus)
    llvm::erase_if(Blamed,
                   [](const Input &Each) { return Each.Ty == ir::Type::Ptr; });
  // In a kernel, what was read last has decided the least so far.
  if (Best.Choices.Target)
    std::reverse(Blamed.begin(), Blamed.end());
  for (const Input &Each : Blamed) {
    Options.emplace_back(Each.Name,
                         valuesThatRepair(Each, Failed, Best.Ran.Decisions));
    // Only an assertion may ask for a block that is not made of whole warps.
    if (Each.Kind == InputKind::BlockWidth &&
        (Best.Choices.Target || Best.Ran.Decisions.back().IsViolation))
      Options.back().second.remove_if(
          [](int64_t Width) { return Width % ir::WarpSize; });
    Longest = std::max(Longest, Options.back().second.size());
  }
  // Aside, only flags and direct comparisons are worth their trials.
  if (Paths.size() > 1)
    Longest = std::min<size_t>(Longest, 1);
  for (size_t Rank = 0; Rank < Longest; ++Rank)
    for (const auto &[Name, Values] : Options)
      if (Rank < Values.size())
        add({Name, Values[Rank]});
}

std::optional<Scenario> RepairStrategy::propose(uint64_t Work) {
  if (isStuck() && !Sidesteps.empty()) {
    Best = std::move(Sidesteps.front());
    Sidesteps.pop_front();
    listChanges();
  }
  if (isStuck() || !TrialsLeft || Work > WorkLimit)
    return std::nullopt;
  --TrialsLeft;
  if (WithEquals)
    return std::exchange(WithEquals, std::nullopt);
  const auto &[Changed, Number] = Changes[NextChange++];
  if (const auto *Data = std::get_if<DataPattern>(&Changed))
    return Best.Choices.withData(*Data, Number);
  Key Name = *std::get_if<Key>(&Changed);
  Scenario Alone = Best.with(Name, Number);
  if (Scenario Together = Best.with(Name, Number, Ties::Compared);
      Together.Chosen != Alone.Chosen)
    WithEquals = std::move(Together);
  return Alone;
}

void RepairStrategy::learn(Attempt Tried) {
  if (Tried.Ran.IsValid || Tried.Ran.Progress > Best.Ran.Progress) {
    Best = std::move(Tried);
    Sidesteps.clear();
    Paths.clear();
    listChanges();
  } else if (Tried.Ran.Progress == Best.Ran.Progress &&
             !Tried.Ran.ReachedKernel && Paths.size() <= MaxSidesteps &&
             Paths.insert(pathOf(Tried)).second) {
    Sidesteps.push_back(std::move(Tried));
  }
}

} // namespace warplint
