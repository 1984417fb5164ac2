#include "Search/Tally.h"
#include "Analysis/Feasibility.h"
#include "Monitors/RacePair.h"
#include "Search/CertainHangs.h"

namespace warplint {
using namespace ir;

/// With opaque numbers varied, races after the first are weighed up to this far
/// past the budget.
constexpr uint64_t MaxWorkToWeighDoubts = 4 * MaxRunWork;

void SearchTally::record(const Attempt &Tried, TrialRunner &Trials,
                         Guesses Policy) {
  Result.OutOfWork |= Tried.Ran.OutOfWork;
  Result.SawVariableGuess |= Tried.Ran.SawVariableGuess;
  std::vector<Fault> Doubted;
  for (const LaunchOutcome &Launch : Tried.Ran.Launches)
    recordLaunch(Launch, Tried, Trials, Policy, Doubted);
  if (!Doubted.empty())
    Conjectures.push_back({Tried, std::move(Doubted)});
}

/// Whether the kernel asserts another block, or its rows have a length that is
/// a guess: `y * 8 + x` collides in longer ones. An opaque length is most often
/// a warp.
static bool hasMadeUpShape(const LaunchOutcome &Launch, const Attempt &Tried,
                           const LaunchSource &Source) {
  if (!Source.Route)
    return Tried.Ran.shapeInputs() & Tried.Ran.Forced;
  if (Source.VariesOpaque)
    return Launch.OfRowLength;
  return (Launch.OfRowLength & (Tried.Ran.opaqueInputs() | Tried.Ran.Forced)) &&
         Launch.Setup.Block[0] != WarpSize;
}

/// The warps of a pipeline have their roles only in the block that it is meant
/// for: in a larger one, several take the last role.
static bool hasMadeUpRoles(const FunctionFacts &Facts, const Fault &Race,
                           const LaunchSource &Source) {
  return Source.IsGuess && !Facts.Root.MaxThreads &&
         Facts.hasSite(SiteKind::MbarrierTest) &&
         Race.First.Thread / WarpSize != Race.Second.Thread / WarpSize;
}

/// A kernel that hands one value to its lanes by `__syncwarp`, and neither has
/// a block barrier nor tells its warps apart, is meant for one warp.
static bool hasMadeUpWarps(const FunctionFacts &Facts, const Fault &Race,
                           const LaunchSource &Source) {
  return Source.IsGuess && Race.Broken->has(Rule::SpansWarps) &&
         !(Race.Pair->Sides[1].AddressMarks & mark::Shape) &&
         Facts.hasSite(SiteKind::SyncWarp) &&
         !Facts.hasSite(SiteKind::Barrier) &&
         Facts.Root.MaxThreads <= WarpSize &&
         llvm::none_of(Facts.F.Values, [&](const Instr &I) {
           return countsWarps(Facts.F, I) ||
                  (I.Code == Op::Special && Special(I.Imm) == Special::ThreadY);
         });
}

/// A run passes each test of an opaque number, even two that exclude each
/// other.
bool SearchTally::isRuledOut(const LaunchSource &Source) {
  if (!Source.Route)
    return false;
  auto [Host, Launch] = *Source.Route;
  auto [Known, IsNew] = RuledOut.try_emplace({Host, Launch});
  if (IsNew)
    Known->second = hasExclusiveGuards(Host->Facts, Launch);
  return Known->second;
}

void SearchTally::recordLaunch(const LaunchOutcome &Launch,
                               const Attempt &Tried, TrialRunner &Trials,
                               Guesses Policy, std::vector<Fault> &Doubted) {
  assert(Tried.Ran.IsValid && "an invalid run witnesses nothing");
  Result.HasValidRun = true;
  Result.Sites.add(Launch.Sites);
  Result.SawOwnShape |=
      !Launch.IsExtentFree || Launch.Setup.threads() % WarpSize != 0;
  llvm::DenseSet<RuleAtSite> Broken;
  // Steering also passes over all that would make a run invalid.
  std::optional<Attempt> Unsteered;
  auto RunsUnsteered = [&](const Fault &Found) {
    if (!Unsteered) {
      Unsteered = {Tried.Choices.withoutSteering(), {}};
      Unsteered->Ran = Trials.run(Unsteered->Choices, Repeats::Run);
    }
    return Unsteered->Ran.shows(Found);
  };
  if (!Launch.Faults.all().empty() && isRuledOut(Trials.source()))
    return;
  for (Fault Found : Launch.Faults.all()) {
    if (!Found.isGuessed() && Tried.Choices.isSteered() &&
        !RunsUnsteered(Found))
      Found.Path = PathKind::Guessed;
    // It could only keep a doubt, which is not worth more runs.
    if (Plan.VariesOpaque && Found.Pair && !Found.isGuessed() &&
        !Witnessed.empty() &&
        Trials.kernelWork() > Plan.Budget + MaxWorkToWeighDoubts) {
      keep({Found, Trials.source(), Tried.Choices.withoutSteering(),
            Launch.Setup});
      continue;
    }
    // Unlike a free mask, a constant one does not follow the lanes that call.
    if (Found.Lanes.MaskInputs & Tried.Ran.MadeUpConstants)
      Result.Sites.Obstacles.try_emplace(Found.Site, Doubt::OpaqueOperand);
    if (!Checks.weigh(Found, {Tried, Launch.Setup.Round, Trials,
                              Witnessed.contains(Found.Site)}))
      continue;
    // No pedantic warning will tell of it, and the real data may be just that.
    if (Tried.Ran.HasMadeUpMemory && Found.Pair &&
        Found.gravity() == Gravity::RestsOnData)
      for (ValueId Side : {Found.Site, Found.Other})
        Result.Sites.Obstacles.try_emplace(Side, Doubt::OpaqueOperand);
    RuleAtSite Sort(Found.Broken, Found.Site);
    // Made-up numbers are a guess too, and may show a fault that needs none of
    // them in particular.
    bool MayHoldForAll =
        Plan.VariesOpaque &&
        (Found.Pair || lacksFirstArrivals(Facts, Found, Tried.Ran));
    if (Launch.Sites.Reached.contains(Found.Site) &&
        (Plan.VariesOpaque && Found.Stuck ? MayHoldForAll : Found.isSerious()))
      Broken.insert(Sort);
    if (!Found.isGuessed()) {
      SawNewFault = SawNewFault || isNews(Found);
      keep({Found, Trials.source(), Tried.Choices.withoutSteering(),
            Launch.Setup});
      Found.Path = PathKind::Guessed;
      if (!MayHoldForAll || !isNews(Found) ||
          !Checks.weigh(Found, {Tried, Launch.Setup.Round, Trials,
                                /*IsSiteWitnessed=*/true}))
        continue;
    }
    // The real constants suit each other, and keep the threads apart.
    if (Found.Inputs & Tried.Ran.MadeUpConstants)
      continue;
    if (Found.Pair && (hasMadeUpShape(Launch, Tried, Trials.source()) ||
                       hasMadeUpRoles(Facts, Found, Trials.source()) ||
                       hasMadeUpWarps(Facts, Found, Trials.source())))
      continue;
    if (Found.isSerious() && (Policy == Guesses::Keep || widensGuess(Found)) &&
        GuessedAt.insert(Sort).second) {
      if (isNews(Found) && Policy == Guesses::Keep)
        Doubted.push_back(Found);
      GuessedFaults.push_back(
          {Found, Trials.source(), Tried.Choices, Launch.Setup});
    }
  }
  History.add(Launch, Tried, Broken);
}

/// A larger block may show that a race within a warp also spans warps, and so
/// needs another cure.
bool SearchTally::widensGuess(const Fault &Found) const {
  return Found.Broken->has(Rule::SpansWarps) &&
         llvm::any_of(GuessedFaults, [&](const Witness &Each) {
           return Each.What.Site == Found.Site &&
                  Each.What.Other == Found.Other;
         });
}

/// Keeps the smallest witness of each sort at a site.
void SearchTally::keep(Witness Found) {
  const Fault &New = Found.What;
  if (New.isSerious())
    Witnessed.insert(New.Site);
  auto [Entry, IsNew] = Kept.try_emplace({{New.Broken, New.Site}, New.Mild},
                                         Result.Witnesses.size());
  if (IsNew)
    Result.Witnesses.push_back(std::move(Found));
  else if (Witness &Old = Result.Witnesses[Entry->second];
           !New.isGuessed() && Found.Setup.size() < Old.Setup.size())
    Old = std::move(Found);
}

bool SearchTally::isInDoubt(const Fault &Guessed) const {
  return (Plan.VariesOpaque || !Witnessed.contains(Guessed.Site)) &&
         !History.wasAvoided(Guessed);
}

bool SearchTally::allWitnessed() const {
  auto IsWitnessed = [&](ValueId Site) { return Witnessed.contains(Site); };
  return !Suspects.NeedsSearch &&
         llvm::all_of(Suspects.Collectives, IsWitnessed) &&
         llvm::all_of(Suspects.OtherSites, IsWitnessed);
}

/// Whether a further run might be the first to judge the site.
static bool awaitsJudgement(const Reach &Sites, ValueId Site) {
  return !Sites.Judged.contains(Site) && !Sites.Obstacles.contains(Site);
}

bool SearchTally::anyLostToCuts() const {
  return llvm::any_of(
      llvm::concat<const ValueId>(Suspects.Collectives, Suspects.OtherSites),
      [&](ValueId Site) {
        return awaitsJudgement(Result.Sites, Site) &&
               Result.Sites.Setbacks.lookup(Site) != Doubt::LaunchNotFollowed;
      });
}

std::vector<ValueId> SearchTally::unreached() const {
  std::vector<ValueId> Missed;
  for (ValueId Site :
       llvm::concat<const ValueId>(Suspects.Collectives, Suspects.OtherSites))
    if (!Result.Sites.wasVisited(Site))
      Missed.push_back(Site);
  return Missed;
}

std::vector<ValueId> SearchTally::unjudged() const {
  std::vector<ValueId> Left;
  for (ValueId Site :
       llvm::concat<const ValueId>(Suspects.Collectives, Suspects.OtherSites))
    if (awaitsJudgement(Result.Sites, Site) && Plan.IsOpen && Plan.IsOpen(Site))
      Left.push_back(Site);
  return Left;
}

/// An executed race has been examined more closely than a guess can be.
bool SearchTally::wasFoundMild(const Fault &Guessed) const {
  return Guessed.Pair && !Witnessed.contains(Guessed.Site) &&
         llvm::any_of(Result.Witnesses, [&](const Witness &Each) {
           return !Each.What.isGuessed() && Each.What.Site == Guessed.Site &&
                  Each.What.Other == Guessed.Other;
         });
}

std::vector<Witness> SearchTally::settleGuesses() {
  std::vector<Witness> News;
  for (Witness &Each : std::exchange(GuessedFaults, {})) {
    if (hasContradictoryGuards(Facts, Each.What.Site) ||
        wasFoundMild(Each.What))
      continue;
    // No run that was to refute it may have been valid.
    bool IsUntested = !Each.What.Pair && Each.Choices.isSteered() &&
                      isNews(Each.What) && !History.wasRepeated(Each.What);
    if (IsUntested || History.wasAvoided(Each.What)) {
      Result.Sites.addSetback(Each.What.Site, Doubt::OpaqueBranch);
      continue;
    }
    if (isNews(Each.What))
      News.push_back(Each);
    if (isNews(Each.What) && Plan.VariesOpaque &&
        (Each.What.Pair ||
         (Each.What.Stuck && sawEveryArrival(Facts, Result.Sites))))
      Result.ForAllNumbers.push_back(Each);
    keep(std::move(Each));
  }
  return News;
}

} // namespace warplint
