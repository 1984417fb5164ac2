#include "Search/RepairStrategy.h"
#include "Search/Candidates.h"
#include <map>

namespace warplint {

/// A chain of && and ||, or a switch, fails at any of its last few branches.
constexpr size_t MaxDecisionsBlamed = 6;
/// Each costs a round of changes, which are all in vain if no input leads on.
constexpr unsigned MaxSidesteps = 6;
/// A launcher may have hundreds of checks, so passing one earns more trials.
constexpr unsigned TrialsForProgress = 4;
/// The detours of one repair, and the trials of each.
constexpr unsigned MaxDetours = 12, MaxDetourTrials = 16;
/// So many values of each input come before the patterns of data.
constexpr size_t RanksBeforeData = 2;
/// A repair may overrun its route's share by this part of the whole budget.
constexpr uint64_t OverrunDivisor = 4;

/// Tells apart the ways that runs took through the code.
static Key pathOf(const Attempt &Tried) {
  Key Path = 0;
  for (const Decision &Each : Tried.Ran.Decisions)
    Path = subKey(subKey(Path, Each.Loc), Each.Inputs);
  return Path;
}

/// Whether a run has passed one more link of a chain such as `a && b && c`,
/// whose result is tested afterwards.
static bool passesMoreOfChain(llvm::ArrayRef<Decision> Before,
                              llvm::ArrayRef<Decision> After) {
  return Before.size() > 1 && After.size() > Before.size() &&
         (Before.back().Inputs & Before.drop_back().back().Inputs) &&
         !(Before.back().Inputs & ~After.back().Inputs) &&
         std::equal(Before.begin(), Before.end() - 1, After.begin(),
                    [](const Decision &A, const Decision &B) {
                      return A.Loc == B.Loc;
                    });
}

/// A flag says less than the comparison that has just set it.
static bool endsWithFlag(llvm::ArrayRef<Decision> Tests) {
  return Tests.size() > 1 && !Tests.back().ComparesNumbers &&
         !Tests.back().IsViolation &&
         (Tests.back().Inputs & Tests.drop_back().back().Inputs);
}

/// In `stride == 1 || size == 1`, the second is the odd case.
static bool endsWithAlternatives(llvm::ArrayRef<Decision> Tests) {
  return Tests.size() > 1 &&
         llvm::all_of(Tests.take_back(2), [&](const Decision &Each) {
           return Each.IsEquality && Each.Left != 1 && Each.Right == 1;
         });
}

/// Whether the number is just what the failed test asks of that input.
static bool asksFor(const Decision &Failed, const Input &Own, int64_t Number) {
  bool IsAlone = Failed.Inputs == Own.Bit;
  if (!Failed.ComparesNumbers)
    return IsAlone && !Own.isFreeSize() && !Own.isOpaqueSize();
  auto Meets = [&](int64_t Is, int64_t Should) {
    bool IsStrict = Is == Should || !Failed.IsEquality;
    // A lone input may have been clamped on its way to the test.
    return (Is == Own.Number || IsAlone) &&
           (Number == Should || (IsStrict && Number - 1 == Should));
  };
  return Meets(Failed.Left, Failed.Right) || Meets(Failed.Right, Failed.Left);
}

/// In `bias.numel() == heads * 128`, earlier checks have settled the heads.
static void putLeastTestedFirst(llvm::MutableArrayRef<Input> Blamed,
                                llvm::ArrayRef<Decision> Tests) {
  auto TimesTested = [&](const Input &Own) {
    return llvm::count_if(decisionsSince(Own, Tests),
                          [&](const Decision &Each) {
                            return Each.IsEquality && (Each.Inputs & Own.Bit);
                          });
  };
  std::multimap<size_t, Input> ByTimes;
  for (const Input &Each : Blamed)
    ByTimes.emplace(TimesTested(Each), Each);
  llvm::copy(llvm::make_second_range(ByTimes), Blamed.begin());
}

RepairStrategy::RepairStrategy(Attempt Start, unsigned MaxTrials,
                               WorkBudget Budget, uint64_t Work,
                               std::optional<Key> Kept)
    : Best(std::move(Start)), TrialsLeft(MaxTrials),
      WorkLimit(
          std::max(Budget.RouteEnd, Work + Budget.Total / OverrunDivisor)),
      Kept(Kept) {
  listChanges();
}

void RepairStrategy::add(Change New) {
  if (Listed.insert(New).second)
    Changes.push_back(New);
}

void RepairStrategy::listChanges() {
  WithEquals.reset();
  Changes.clear();
  Listed.clear();
  Measured.clear();
  NextChange = 0;
  if (Best.Ran.IsValid)
    return;
  Paths.insert(pathOf(Best));
  llvm::ArrayRef<Decision> Tests = Best.Ran.Decisions;
  // The inputs behind the address of a flag may use up all trials.
  if (Best.Ran.ReachedKernel && !Tests.empty() && Tests.back().TestsData) {
    if (Best.Choices.Data == DataPattern::Ones)
      add({DataPattern::Ramp, 0});
    listChangesFor(Tests.back(),
                   Best.Choices.VariesArrays ? RanksBeforeData : 1);
    if (!Best.Choices.VariesArrays) {
      listChangesOfData();
      add({VaryArrays(), 0});
    } else if (Best.Choices.Target) {
      listChangesOfData();
    }
  }
  if (endsWithFlag(Tests) || endsWithAlternatives(Tests))
    listChangesFor(Tests.drop_back().back(), 1);
  for (const Decision &Failed :
       llvm::reverse(Tests.take_back(MaxDecisionsBlamed))) {
    listChangesFor(Failed, SIZE_MAX);
    if (&Failed == &Tests.back())
      listChangesOfAllSizes();
  }
  listChangesOfData();
}

/// A grid of `(m / 128) * (n / 128)` blocks is empty until both sizes grow.
void RepairStrategy::listChangesOfAllSizes() {
  constexpr int64_t WholeTiles[] = {256, 2048};
  const Decision &Failed = Best.Ran.Decisions.back();
  if (!Kept && !Failed.Left && !Failed.Modulus &&
      Best.Ran.sizesIn(Failed.Inputs & ~Best.Ran.Pinned).size() > 1)
    for (int64_t Size : WholeTiles)
      add({OfLastTest, Size});
}

void RepairStrategy::listChangesOfData() {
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
void RepairStrategy::listChangesFor(const Decision &Failed, size_t MaxRanks) {
  std::vector<std::pair<Key, Candidates>> Options;
  size_t Longest = 0;
  llvm::SmallVector<Input> Blamed = Best.Ran.inputsIn(Failed.Inputs);
  // A null pointer is as well aligned as any, and gives a kernel no numbers.
  if (Failed.Modulus || (Best.Ran.ReachedKernel && Failed.ComparesNumbers))
    llvm::erase_if(Blamed,
                   [](const Input &Each) { return Each.Ty == ir::Type::Ptr; });
  llvm::erase_if(Blamed, [&](const Input &Each) { return Each.Name == Kept; });
  // In a kernel, what was read last has decided the least so far.
  if (Best.Choices.Target)
    std::reverse(Blamed.begin(), Blamed.end());
  else if (!Best.Ran.ReachedKernel && Failed.IsEquality)
    putLeastTestedFirst(Blamed, Best.Ran.Decisions);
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
    MaxRanks = 1;
  for (size_t Rank = 0; Rank < std::min(Longest, MaxRanks); ++Rank)
    for (const auto &[Name, Values] : Options)
      if (Rank < Values.size())
        add({Name, Values[Rank]});
}

std::optional<Scenario> RepairStrategy::propose(uint64_t Work) {
  if (Detour && TrialsLeft && Work <= WorkLimit)
    if (std::optional<Scenario> Choices = Detour->propose(Work)) {
      --TrialsLeft;
      return Choices;
    }
  Detour.reset();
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
  if (std::holds_alternative<AllSizes>(Changed))
    return Best.withSizes(Number,
                          Best.Ran.Decisions.back().Inputs & ~Best.Ran.Pinned);
  if (!std::holds_alternative<Key>(Changed)) {
    const auto *Data = std::get_if<DataPattern>(&Changed);
    Scenario Next = Data ? Best.Choices.withData(*Data, Number) : Best.Choices;
    Next.VariesArrays |= !Data;
    return Next;
  }
  Key Name = *std::get_if<Key>(&Changed);
  Scenario Alone = Best.with(Name, Number);
  if (Scenario Together = Best.with(Name, Number, Ties::Compared);
      Together.Chosen != Alone.Chosen)
    WithEquals = std::move(Together);
  return Alone;
}

/// Two runs that fail one test show what an input does to it. If that is
/// linear, they also tell the value that turns it, which is tried next. An
/// input that does nothing to the test has its other values put last.
void RepairStrategy::extrapolate(const Attempt &Tried) {
  const auto &[Changed, Number] = Changes[NextChange - 1];
  const Key *Name = std::get_if<Key>(&Changed);
  if (!Name || Best.Ran.Decisions.empty() || Tried.Ran.Decisions.empty())
    return;
  const Decision &Before = Best.Ran.Decisions.back(),
                 &After = Tried.Ran.Decisions.back();
  auto Own = llvm::find_if(
      Best.Ran.Inputs, [&](const Input &Each) { return Each.Name == *Name; });
  assert(Own != Best.Ran.Inputs.end() && "the run did not read it");
  if (Before.Loc != After.Loc || Before.IsViolation || Before.Modulus ||
      Measured.contains(*Name))
    return;
  auto Next = Changes.begin() + NextChange;
  if (Before.Left == After.Left && Before.Right == After.Right) {
    if (!Best.Choices.Target || std::abs(Number - Own->Number) <= 1)
      return;
    auto IsIdle = [Idle = Changed](const Change &Each) {
      return Each.first == Idle;
    };
    std::vector<Change> Later;
    std::copy_if(Next, Changes.end(), std::back_inserter(Later), IsIdle);
    llvm::copy(Later, std::remove_if(Next, Changes.end(), IsIdle));
    return;
  }
  Measured.insert(*Name);
  std::vector<Change> Guesses;
  for (int64_t Root : valuesOnLine(*Own, Before, Number, After))
    if (Change New{*Name, Root}; std::find(Changes.begin(), Next, New) == Next)
      Guesses.push_back(New);
  Changes.insert(Next, Guesses.begin(), Guesses.end());
}

/// The input of the last change, if that was just what the failed test asks
/// for.
std::optional<Key> RepairStrategy::inputThatTurnedTest() const {
  const auto &[Changed, Number] = Changes[NextChange - 1];
  const Key *Name = std::get_if<Key>(&Changed);
  llvm::ArrayRef<Decision> Tests = Best.Ran.Decisions;
  for (const Decision &Failed : Tests.take_back(1 + endsWithFlag(Tests)))
    for (const Input &Own : Best.Ran.inputsIn(Failed.Inputs))
      if (Name && Own.Name == *Name && asksFor(Failed, Own, Number))
        return *Name;
  return std::nullopt;
}

void RepairStrategy::goOnFrom(Attempt Further) {
  if (!Best.Ran.ReachedKernel && Further.Ran.Progress > Best.Ran.Progress)
    TrialsLeft += TrialsForProgress;
  Best = std::move(Further);
  Detour.reset();
  Sidesteps.clear();
  Paths.clear();
  listChanges();
}

void RepairStrategy::learn(Attempt Tried) {
  if (Tried.Ran.IsValid || Tried.Ran.Progress > Best.Ran.Progress)
    return goOnFrom(std::move(Tried));
  bool IsLevel = Tried.Ran.Progress == Best.Ran.Progress;
  bool PassesMore =
      IsLevel && passesMoreOfChain(Best.Ran.Decisions, Tried.Ran.Decisions);
  if (Detour && !PassesMore)
    return IsLevel ? Detour.reset() : Detour->learn(std::move(Tried));
  if (PassesMore || (Tried.Choices.VariesArrays && !Best.Choices.VariesArrays))
    return goOnFrom(std::move(Tried));
  if (IsLevel)
    extrapolate(Tried);
  if (Tried.Ran.ReachedKernel)
    return;
  if (IsLevel) {
    if (Paths.size() <= MaxSidesteps && Paths.insert(pathOf(Tried)).second)
      Sidesteps.push_back(std::move(Tried));
  } else if (std::optional<Key> Turned = inputThatTurnedTest();
             Turned && !Kept && !WithEquals && Detours < MaxDetours) {
    ++Detours;
    Detour = std::make_unique<RepairStrategy>(
        std::move(Tried), MaxDetourTrials, WorkBudget{0, WorkLimit}, 0, Turned);
  }
}

} // namespace warplint
