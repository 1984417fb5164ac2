#include "Search/MixStrategy.h"
#include "Analysis/Feasibility.h"
#include "Exec/Environment.h"
#include "Search/Candidates.h"

namespace warplint {
using namespace ir;

/// What it may spend at first, and again whenever a run has met a goal.
constexpr unsigned TrialsPerGain = 200;
constexpr uint64_t WorkPerGain = 2 * MaxRunWork;
constexpr size_t MaxChanges = 3;
/// One draw in so many is made without regard to the tests on the way.
constexpr size_t BlindOdds = 4;
/// One run in so many has another pattern in the arrays that have none of their
/// own.
constexpr size_t PatternOdds = 5;
/// A null pointer seldom gives a valid run.
constexpr size_t PointerOdds = 8;

/// Flags, small counts, lengths past a warp and past a block, and "none".
constexpr int64_t UsualNumbers[] = {0, 1, 2, 3, 5, 8, 33, 64, 300, 1057, -1};
/// Larger ones would overflow as offsets.
constexpr int64_t MaxNumber = 1 << 15;
/// Scattered bits, kinds, and indices into a tile or a table.
constexpr int32_t ScatterBounds[] = {2, 3, 5, 64, 1021};
/// Rows from a pair to more than a block.
constexpr int32_t RowLengths[] = {2, 3, 8, 37, 300};
/// Those that take no number.
constexpr DataPattern FixedPatterns[] = {
    DataPattern::Ramp, DataPattern::FallingRamp, DataPattern::MixedSigns,
    DataPattern::WholeWarps};

MixStrategy::MixStrategy(llvm::ArrayRef<Attempt> From, const Machine &Kernel,
                         const SearchTally &Tally, bool SeeksBypasses)
    : Kernel(Kernel), Tally(Tally), SeeksBypasses(SeeksBypasses) {
  for (Attempt Each : From) {
    Each.Choices = Each.Choices.withoutSteering();
    if (std::exchange(Each.Choices.VariesArrays, true))
      Pool.push_back(std::move(Each));
    else
      Starts.push_back(std::move(Each));
  }
}

/// Whether some run's inputs have decided the branch.
bool MixStrategy::isDecided(SourceRef Branch) const {
  return llvm::any_of(
      llvm::concat<const Attempt>(Pool, Starts), [&](const Attempt &Run) {
        return llvm::any_of(Run.Ran.Decisions, [&](const Decision &Each) {
          return Each.Loc == Branch;
        });
      });
}

void MixStrategy::takeStock(uint64_t Work) {
  const FunctionFacts &Facts = Kernel.Facts;
  std::vector<ValueId> Sites = Tally.unjudged();
  // Most searches have no site left.
  std::vector<BlockId> Next;
  if (!Sites.empty())
    Next = nextBlocksWith(Facts.F, Facts.Flow, Sites);
  size_t Goals = Sites.size();
  Frontier.clear();
  for (BlockId Branch : Facts.Flow.Branches) {
    uint8_t Taken = Kernel.Coverage[Branch];
    if (Taken != TookFirst && Taken != TookSecond)
      continue;
    SourceRef Where = Facts.F.terminator(Branch).Loc;
    bool MaySkipBarrier = SeeksBypasses && Kernel.AvoidsBarrier[Branch] &&
                          Kernel.AvoidsBarrier[Branch] != Taken &&
                          isDecided(Where);
    Goals += MaySkipBarrier;
    if (MaySkipBarrier ||
        (!Sites.empty() &&
         Next[Facts.F.Blocks[Branch].Succs[Taken == TookFirst]] != None))
      Frontier.insert(Where);
  }
  if (Goals < FewestGoals) {
    FewestGoals = Goals;
    WorkLimit = Work + WorkPerGain;
    TrialsLeft = Goals ? TrialsPerGain : 0;
  }
}

llvm::SmallVector<const Decision *>
MixStrategy::closedTestsOf(const Outcome &Ran) const {
  llvm::SmallVector<const Decision *> Closed;
  for (const Decision &Each : Ran.Decisions)
    if (Frontier.contains(Each.Loc))
      Closed.push_back(&Each);
  return Closed;
}

/// Null for a blind draw.
const Decision *MixStrategy::drawTest(const Outcome &Ran) {
  if (Ran.Decisions.empty() || oneIn(BlindOdds))
    return nullptr;
  llvm::SmallVector<const Decision *> Closed = closedTestsOf(Ran);
  return Closed.empty() || oneIn(BlindOdds) ? &drawLateFrom(Ran.Decisions)
                                            : drawFrom(Closed);
}

const Input *MixStrategy::drawInput(const Outcome &Ran, const Decision *Test) {
  InputSet Wanted = Ran.OfKernel & (Test ? Test->Inputs : ~InputSet());
  llvm::SmallVector<const Input *> Options;
  for (const Input &Each : Ran.Inputs)
    if ((Each.Bit & Wanted) && Each.Kind != InputKind::Opaque &&
        (Each.Kind != InputKind::Array || Ran.DataMattered) &&
        (Each.Ty != Type::Ptr || Each.Bit == Wanted || oneIn(PointerOdds)))
      Options.push_back(&Each);
  // Most of the inputs behind a test of data only make its addresses.
  auto IsArray = [](const Input *Each) {
    return Each->Kind == InputKind::Array;
  };
  if ((!Test || Test->TestsData) && llvm::any_of(Options, IsArray) && oneIn(2))
    llvm::erase_if(Options, std::not_fn(IsArray));
  return Options.empty() ? nullptr : drawFrom(Options);
}

int64_t MixStrategy::drawFilling(const Outcome &Ran) {
  llvm::SmallVector<int64_t> Compared = Ran.DataConstants;
  for (int64_t Bound : Ran.DataBounds)
    if (Bound > -MaxNumber && Bound < MaxNumber)
      Compared.append({Bound - 1, Bound + 1});
  int64_t Number = Compared.empty() || oneIn(2)
                       ? drawFrom(UsualNumbers)
                       : std::clamp(drawFrom(Compared), -MaxNumber, MaxNumber);
  const int64_t Fillings[] = {
      Number,
      Number,
      fillingWith(DataPattern::SomeZeros, Number),
      fillingWith(DataPattern::Scattered, drawFrom(ScatterBounds)),
      fillingWith(DataPattern::Offsets, drawFrom(RowLengths)),
      fillingWith(drawFrom(FixedPatterns), 0)};
  return drawFrom(Fillings);
}

std::optional<int64_t> MixStrategy::drawValue(const Outcome &Ran,
                                              const Input &Changed,
                                              const Decision *Test) {
  if (Changed.Kind == InputKind::Array && (!Test || !oneIn(BlindOdds)))
    return drawFilling(Ran);
  llvm::ArrayRef<Decision> Tests(Test, Test ? 1 : 0);
  Candidates Values =
      Test && Changed.isFreeSize() && oneIn(2)
          ? valuesThatRepair(Changed, *Test, Tests)
          : valuesThatExplore(Changed, Tests, Kernel.Facts.Root.MaxThreads);
  if (Values.empty())
    return std::nullopt;
  size_t First = draw(Values.size());
  return Values[std::min(First, draw(Values.size()))];
}

std::optional<Scenario> MixStrategy::propose(uint64_t Work) {
  takeStock(Work);
  IsStarting = !Starts.empty();
  if (!TrialsLeft || Work >= WorkLimit || (Starts.empty() && Pool.empty()))
    return std::nullopt;
  --TrialsLeft;
  if (IsStarting)
    return Starts.pop_back_val().Choices;
  Parent = &drawLateFrom(Pool);
  Attempt Next = *Parent;
  if (Next.Ran.DataMattered && oneIn(PatternOdds))
    Next.Choices = Next.Choices.withData(drawFrom(AllDataPatterns));
  for (size_t Changes = 1 + draw(MaxChanges); Changes; --Changes) {
    const Decision *Test = drawTest(Next.Ran);
    if (const Input *Changed = drawInput(Next.Ran, Test))
      if (std::optional<int64_t> Number = drawValue(Next.Ran, *Changed, Test))
        Next.Choices = Next.with(Changed->Name, *Number);
  }
  return std::move(Next.Choices);
}

void MixStrategy::learn(Attempt Tried) {
  if (!Tried.Ran.IsValid || Tried.Ran.Launches.empty())
    return;
  Tried.Ran.Launches.clear();
  if (IsStarting || Tried.Ran.TookNewPath)
    Pool.push_back(std::move(Tried));
  else if (Tried.Ran.Work < Parent->Ran.Work &&
           closedTestsOf(Tried.Ran).size() >=
               closedTestsOf(Parent->Ran).size() &&
           Tried.Ran.Decisions.size() >= Parent->Ran.Decisions.size())
    *Parent = std::move(Tried);
}

} // namespace warplint
