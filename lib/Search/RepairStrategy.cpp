#include "Search/RepairStrategy.h"
#include "Search/Candidates.h"

namespace warplint {

/// Conditions joined by && and || fail at any of their last few branches.
constexpr size_t MaxDecisionsBlamed = 3;
/// A repair may overrun its route's share by this part of the whole budget.
constexpr uint64_t OverrunDivisor = 4;

RepairStrategy::RepairStrategy(Attempt Start, unsigned MaxTrials,
                               WorkBudget Budget, uint64_t Work)
    : Best(std::move(Start)), TrialsLeft(MaxTrials),
      WorkLimit(
          std::max(Budget.RouteEnd, Work + Budget.Total / OverrunDivisor)) {
  listChanges();
}

void RepairStrategy::listChanges() {
  Changes.clear();
  NextChange = 0;
  if (Best.Ran.IsValid)
    return;
  for (const Decision &Failed : llvm::reverse(
           llvm::ArrayRef(Best.Ran.Decisions).take_back(MaxDecisionsBlamed)))
    listChangesFor(Failed);
  if (Best.Ran.DataMattered)
    for (DataPattern Data : AllDataPatterns)
      if (Data != Best.Choices.Data)
        Changes.emplace_back(Data);
}

/// Each input's best value comes before any input's second best.
void RepairStrategy::listChangesFor(const Decision &Failed) {
  std::vector<std::pair<Key, Candidates>> Options;
  size_t Longest = 0;
  for (const Input &Each : Best.Ran.inputsIn(Failed.Inputs)) {
    Options.emplace_back(Each.Name, valuesThatRepair(Each, Failed));
    Longest = std::max(Longest, Options.back().second.size());
  }
  for (size_t Rank = 0; Rank < Longest; ++Rank)
    for (const auto &[Name, Values] : Options)
      if (Rank < Values.size())
        Changes.emplace_back(std::pair(Name, Values[Rank]));
}

std::optional<Scenario> RepairStrategy::propose(uint64_t Work) {
  if (NextChange == Changes.size() || !TrialsLeft || Work > WorkLimit)
    return std::nullopt;
  --TrialsLeft;
  const Change &Next = Changes[NextChange++];
  if (const auto *Data = std::get_if<DataPattern>(&Next))
    return Best.Choices.withData(*Data);
  auto [Name, Number] = *std::get_if<std::pair<Key, int64_t>>(&Next);
  return Best.Choices.with(Name, Number);
}

void RepairStrategy::learn(Attempt Tried) {
  if (!Tried.Ran.IsValid && Tried.Ran.Progress <= Best.Ran.Progress)
    return;
  Best = std::move(Tried);
  listChanges();
}

} // namespace warplint
