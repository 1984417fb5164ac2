#include "Search/ExploreStrategy.h"
#include "IR/Arithmetic.h"
#include "Search/Candidates.h"
#include "llvm/ADT/SetVector.h"
#include <cmath>

namespace warplint {

constexpr unsigned MaxVariations = 400;
/// Trials to make a varied run valid again.
constexpr unsigned MaxRepairs = 6;
/// Changes of several things at once come after each input's best value.
constexpr size_t CombinationRank = 1;
constexpr size_t DataPatternsPerRank = 4;
/// An input that does not reach the kernel gets one value in so many ranks.
constexpr size_t RemoteStep = 4;
constexpr size_t MaxAllowedValues = 16;

ExploreStrategy::ExploreStrategy(const Attempt &Start,
                                 const FunctionFacts &Facts,
                                 const SearchTally &Tally, WorkBudget Budget)
    : Facts(Facts), Tally(Tally), Budget(Budget) {
  assert(Start.Ran.IsValid && "nothing to vary");
  for (const Input &Each : Start.Ran.inputsIn(Start.Ran.OfKernel))
    Unlisted.insert(Each.Name);
  goOnFrom(Start, /*IsNew=*/true);
}

std::optional<Scenario> ExploreStrategy::propose(uint64_t Work) {
  if (Refused)
    Repair.emplace(*std::exchange(Refused, std::nullopt), MaxRepairs, Budget,
                   Work);
  if (Repair) {
    if (std::optional<Scenario> Choices = Repair->propose(Work))
      return Choices;
    goOnFrom(Repair->best(), Repair->best().Ran.TookNewPath);
    Repair.reset();
  }
  IsListed = !Listed.empty();
  if ((Queue.empty() && !IsListed) || Variations == MaxVariations ||
      Work >= Budget.RouteEnd || Tally.allWitnessed())
    return std::nullopt;
  ++Variations;
  if (IsListed)
    return Listed.pop_back_val();
  return std::move(Queue.extract(Queue.begin()).mapped());
}

void ExploreStrategy::learn(Attempt Tried) {
  if (Repair) {
    Repair->learn(std::move(Tried));
  } else if (Tried.Ran.ReachedKernel) {
    goOnFrom(Tried, Tried.Ran.TookNewPath);
  } else if (!IsListed) {
    queueAllowedValues(Tried);
    Refused = std::move(Tried);
  }
}

/// Only a size that is none of those allowed has been compared with them all.
void ExploreStrategy::queueAllowedValues(const Attempt &TurnedDown) {
  for (const Input &Size : TurnedDown.Ran.Inputs) {
    if (!Unlisted.contains(Size.Name))
      continue;
    llvm::SmallSetVector<int64_t, MaxAllowedValues> Allowed;
    for (const Decision &Test : TurnedDown.Ran.Decisions)
      if (Test.IsEquality && Test.Inputs == Size.Bit && !Test.Modulus &&
          (Test.Left == Size.Number) != (Test.Right == Size.Number) &&
          Allowed.size() < MaxAllowedValues)
        Allowed.insert(Test.Left == Size.Number ? Test.Right : Test.Left);
    if (Allowed.size() < 2)
      continue;
    Unlisted.erase(Size.Name);
    for (int64_t Number : llvm::reverse(Allowed))
      Listed.push_back(TurnedDown.with(Size.Name, Number));
  }
}

void ExploreStrategy::goOnFrom(const Attempt &Tried, bool IsNew) {
  // Another way through the host code may bring in a size of its own.
  for (const Input &Each : Tried.Ran.Inputs)
    if (Tried.Ran.IsValid && Each.isFreeSize() &&
        KnownSizes.insert(Each.Name).second && !IsNew)
      Queue.emplace(CombinationRank, Tried.with(Each.Name, ir::WarpSize + 1));
  if (!IsNew)
    return;
  if (Variations)
    LastNewPath = Tried;
  queueInputs(Tried);
  queueData(Tried);
}

void ExploreStrategy::queueInputs(const Attempt &From) {
  InputSet Deciding = From.Ran.testedInputs();
  Scenario AllRagged = From.Choices;
  // The kernel's inputs were read last, and matter most.
  for (const Input &Changed : llvm::reverse(From.Ran.Inputs)) {
    if (!(Deciding & Changed.Bit))
      continue;
    llvm::SmallVector<Decision> Decided;
    for (const Decision &Each : llvm::reverse(From.Ran.Decisions))
      if (Each.Inputs & Changed.Bit)
        Decided.push_back(Each);
    // One that the host code only tests seldom changes the launch.
    bool IsRemote = !(From.Ran.OfKernel & Changed.Bit);
    if (!IsRemote || RemoteInputs.insert(Changed.Name).second)
      for (auto [Rank, Number] : llvm::enumerate(
               valuesThatExplore(Changed, Decided, Facts.Root.MaxThreads)))
        Queue.emplace(IsRemote ? (Rank + 1) * RemoteStep : Rank,
                      From.with(Changed.Name, Number));
    if (Changed.isFreeSize())
      AllRagged.Chosen[Changed.Name] = ir::WarpSize + 1;
  }
  // A flag may be what rounds or checks the sizes.
  for (const Input &Flag : From.Ran.inputsIn(Deciding))
    if (Flag.Kind == InputKind::Free && Flag.Ty == ir::Type::Bool &&
        KnownFlags.insert(Flag.Name).second)
      Queue.emplace(CombinationRank + 1,
                    AllRagged.with(Flag.Name, !Flag.Number));
  Queue.emplace(CombinationRank, std::move(AllRagged));
}

static bool computes(const ir::Function &F,
                     llvm::ArrayRef<ir::MathFunction> Any) {
  return llvm::any_of(F.Values, [&](const ir::Instr &I) {
    return I.Code == ir::Op::Math &&
           llvm::is_contained(Any, ir::MathFunction(I.Imm));
  });
}

static bool comparesWithInfinity(const ir::Function &F) {
  auto IsInfinity = [&](ir::ValueId Id) {
    return F.constant(Id) && ir::isFloat(F[Id].Ty) &&
           std::isinf(llvm::bit_cast<double>(
               ir::convert(ir::Type::F64, F[Id].Ty, F[Id].Imm)));
  };
  return llvm::any_of(F.Values, [&](const ir::Instr &I) {
    return I.isComparison() && llvm::any_of(I.Operands, IsInfinity);
  });
}

void ExploreStrategy::queueData(const Attempt &From) {
  for (int64_t Sought : From.Ran.DataConstants)
    Queue.emplace(CombinationRank,
                  From.Choices.withData(DataPattern::SomeZeros, Sought));
  // What is compared may be an element, or the gap between two.
  for (int64_t Bound : From.Ran.DataBounds)
    if (isUsefulBound(Bound))
      for (DataPattern Data : {DataPattern::Offsets, DataPattern::Ones})
        Queue.emplace(CombinationRank, From.Choices.withData(Data, Bound + 1));
  if (!From.Ran.DataMattered)
    return;
  // Only a kernel that tests for them is known to be given infinities.
  using M = ir::MathFunction;
  const ir::Function &F = Facts.F;
  if (computes(F, {M::IsFinite, M::IsInfinite, M::IsNaN}))
    Queue.emplace(0, From.Choices.withData(DataPattern::SomeNotFinite));
  if (computes(F, M::IsInfinite) || comparesWithInfinity(F))
    Queue.emplace(
        CombinationRank,
        From.Choices.withData(DataPattern::MaskedRuns, computes(F, M::Widen)));
  for (auto [Position, Data] : llvm::enumerate(AllDataPatterns))
    Queue.emplace(Position / DataPatternsPerRank, From.Choices.withData(Data));
}

} // namespace warplint
