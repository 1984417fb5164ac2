#include "Search/Search.h"
#include "Exec/Steering.h"
#include "Model/StageTimer.h"
#include "Search/ExploreStrategy.h"
#include "Search/MixStrategy.h"
#include "Search/RefuteStrategy.h"
#include "Search/RouteConstants.h"
#include "Search/SecondRoundStrategy.h"
#include "Search/ShrinkStrategy.h"
#include "Search/StartStrategy.h"
#include "Search/SteerStrategy.h"
#include "Search/Trace.h"
#include "Search/WidenStrategy.h"

namespace warplint {
using namespace ir;

/// Trials to find the first valid run: a few for each check in a launcher.
constexpr unsigned MaxFirstRepairs = 300;
/// Sites to aim at in vain from one launch, and the trials for each.
constexpr unsigned MaxFailedAims = 12, MaxRepairsForAim = 40;
/// Past the budget, further launches are still run once each, up to this work.
constexpr uint64_t MaxWorkForRoutes = 4 * MaxRunWork;

/// Past the budget, second rounds are still sought up to this work.
constexpr uint64_t AssuredSecondRoundWork = MaxRunWork;

/// So many are run whatever the work.
constexpr size_t AssuredRoutes = 4;
/// So many sizes are each made large by themselves.
constexpr size_t MaxLoneSizes = 2;
/// A brief search has this much less of each of these.
constexpr unsigned BriefDivisor = 4;

/// Such tests of shapes are easiest to pass where most sizes are one.
static bool comparesProducts(const Outcome &Ran) {
  return llvm::any_of(Ran.Decisions, [](const Decision &Each) {
    return Each.IsEquality && llvm::popcount(Each.Inputs) > 2;
  });
}

namespace {

class Search {
public:
  Search(const FunctionFacts &Facts, const SuspectSet &Suspects, Judge &Checks,
         const SearchPlan &Plan, SliceDepth Depth)
      : Facts(Facts), Suspects(Suspects), Checks(Checks), Plan(Plan),
        Depth(Depth), Kernel(Facts, sliceForSuspects(Facts, Suspects, Depth)),
        Tally(Facts, Suspects, Checks, Plan),
        Trace(Facts, Plan.Suffix, Plan.LineOf) {}

  /// Nothing if it only screens, and saw a sign of a fault.
  std::optional<SearchResult> run() {
    Checks.beginSearch();
    searchRoutes();
    if (needsDefaultShape())
      searchFrom({std::nullopt, Plan.IsLaunched, Plan.VariesOpaque},
                 Plan.Budget);
    if (needsFullSearch())
      return std::nullopt;

    // Replaying a guess is much cheaper than making it again in a full search.
    for (const Witness &Guess : Tally.settleGuesses())
      if (Depth == SliceDepth::Screening &&
          !replay(Guess, Facts, Suspects, Checks, SliceDepth::Full)
               .shows(Guess.What))
        return std::nullopt;
    SearchResult Result = Tally.takeResult();
    Result.FollowedLaunch = FollowedLaunch;
    Result.WasSpentOnHost = work() >= Plan.Budget && HostWork > Kernel.Work;
    Result.Blocked = std::move(Blocked);
    Result.Coverage = Kernel.Coverage;
    Result.Work = work();
    for (const Witness &Each : Result.Witnesses) {
      if (Trace.isOn())
        Trace.witness(Each, replays(Each));
      assert((Each.What.isGuessed() || replays(Each)) &&
             "an executed witness must replay");
    }
    return Result;
  }

private:
  void searchRoutes() {
    UsedParameters Used = findUsedParameters(Kernel);
    llvm::DenseSet<Key> Followed;
    // What the first routes spend on aims and guesses is not taken from it.
    uint64_t LimitForRoutes = UINT64_MAX;
    for (auto [Number, Route] : llvm::enumerate(Plan.Routes)) {
      std::optional<Key> Constants = constantsGivenBy(Route, Facts, Used);
      if (Constants && Followed.contains(*Constants))
        continue;
      if (Number >= AssuredRoutes)
        LimitForRoutes =
            std::min(LimitForRoutes,
                     std::max(work(), Plan.Budget) + scaled(MaxWorkForRoutes));
      if (work() >= LimitForRoutes) {
        Tally.skipRoute();
        continue;
      }
      bool FollowedEarlier = std::exchange(FollowedLaunch, false);
      searchFrom({Route, /*IsGuess=*/false, Plan.VariesOpaque},
                 work() < Plan.Budget || !Tally.unreached().empty()
                     ? Plan.Budget / Plan.Routes.size()
                     : 0);
      if (Constants && FollowedLaunch)
        Followed.insert(*Constants);
      FollowedLaunch |= FollowedEarlier;
    }
  }

  uint64_t work() const {
    return Kernel.Work + HostWork + (Trials ? Trials->hostWork() : 0) - MixWork;
  }

  bool isExhausted() const {
    return work() >= Plan.Budget + scaled(MaxWorkForRoutes);
  }
  uint64_t scaled(uint64_t Limit) const {
    return Plan.IsBrief ? Limit / BriefDivisor : Limit;
  }

  bool needsDefaultShape() const {
    if (Plan.IsBrief)
      return !Plan.IsLaunched;
    if (Plan.VariesOpaque)
      return Plan.Routes.empty();
    // A race rests on the block's shape, which even a steered launch gives.
    return !Tally.anyValid() || (Suspects.Watched.empty() && !HasTrueLaunch &&
                                 !Tally.unreached().empty());
  }

  /// The rest of the kernel may yet show that a faulty run is not valid, or
  /// that an undefined value is used.
  bool needsFullSearch() const {
    return Depth == SliceDepth::Screening && Tally.sawTrouble();
  }

  bool replays(const Witness &Kept) const {
    return breaksSameRule(replay(Kept, Facts, Suspects, Checks, Depth),
                          Kept.What);
  }

  void searchFrom(const LaunchSource &Source, uint64_t Share) {
    if (needsFullSearch())
      return;
    Trace.beginRoute(Source, Depth);
    WorkBudget Budget{Plan.Budget, work() + Share};
    Trials.emplace(Kernel, Suspects, Checks, Source);

    StartStrategy Start(Source.Route ? Source.Route->Host->LastSuccess
                                     : Scenario());
    follow(Start);
    auto Known = llvm::find_if(Plan.Blocked, [&](const BlockedRoute &Each) {
      return Source.Route == Each.Route;
    });
    bool IsBlocked = Known != Plan.Blocked.end();
    Attempt Repaired = Start.takeBest();
    if (!IsBlocked)
      Repaired = reachLaunch(std::move(Repaired), Budget);
    ShrinkStrategy Shrink(Repaired, Budget);
    uint64_t Unshrunk = work();
    if (!Source.IsGuess)
      follow(Shrink);
    WidenStrategy Widen(Shrink.best());
    if (!Suspects.Watched.empty() && !Suspects.CarriesSignals)
      follow(Widen);
    Budget.RouteEnd += work() - Unshrunk;
    const Attempt &First = Widen.best();
    if (Source.Route && First.Ran.ReachedKernel) {
      Source.Route->Host->LastSuccess = First.Choices;
      HasTrueLaunch = true;
      FollowedLaunch |= First.Ran.FollowedLaunch;
    } else if (Source.Route) {
      const std::vector<Decision> &Tests = First.Ran.Decisions;
      // Without repairs, this run stopped at an earlier test than need be.
      Blocked.push_back({*Source.Route, IsBlocked       ? Known->Test
                                        : Tests.empty() ? 0
                                                        : Tests.back().Loc});
    }
    if (First.Ran.IsValid && !Source.IsGuess) {
      if (Suspects.CarriesSignals)
        runSeveralBlocks(First);
      else
        runSecondRounds(First);
      ExploreStrategy Explore(First, Facts, Tally, Budget);
      follow(Explore);
      if (work() >= Budget.RouteEnd && !isExhausted() &&
          !Tally.unreached().empty())
        runLongRows(First);
      if (work() >= Budget.RouteEnd && !isExhausted())
        runPartOfTile(First);
      if (Suspects.CarriesSignals && Explore.lastNewPath())
        runSeveralBlocks(*Explore.lastNewPath());
      else if (Explore.lastNewPath())
        runSecondRounds(*Explore.lastNewPath());
      aimAtUnreached(First.Choices);
      runPatiently(First);
      mix(First);
    } else {
      runSecondRounds(First);
      if (Source.IsGuess) {
        runCommonBlock(First);
        runLongRows(First);
      }
    }
    // With opaque numbers varied, a guess can show nothing but a race.
    bool MayGuess = !Source.VariesOpaque ||
                    (!Suspects.Watched.empty() && !Tally.anyValid());
    if (!Plan.IsBrief && MayGuess && (!isExhausted() || !Tally.anyValid()))
      steer(First);
    refuteGuesses(Source);
    HostWork += Trials->hostWork();
    Trials.reset();
    LastNewPath.reset();
  }

  /// Gives the run that came furthest.
  Attempt reachLaunch(Attempt From, WorkBudget Budget) {
    auto Repair = [&](Attempt Start) {
      // Until some launch has been reached, nothing matters more.
      RepairStrategy Changes(
          std::move(Start), MaxFirstRepairs,
          HasTrueLaunch ? Budget
                        : WorkBudget{Plan.Budget, work() + 2 * Plan.Budget},
          work());
      follow(Changes);
      return Changes.best();
    };
    Attempt Best = Repair(std::move(From));
    if (Best.Ran.ReachedKernel || HasTrueLaunch ||
        !comparesProducts(Best.Ran) || std::exchange(TriedOnes, true))
      return Best;
    StartStrategy Ones(Scenario().with(UsualSizeKey, 1));
    follow(Ones);
    Attempt Small = Repair(Ones.takeBest());
    return Small.Ran.ReachedKernel ? Small : Best;
  }

  /// Once a search, and at no cost to the routes that follow.
  void mix(const Attempt &First) {
    if (!First.Ran.FollowedLaunch || std::exchange(HasMixed, true))
      return;
    std::vector<Attempt> Starts{First};
    if (LastNewPath)
      Starts.push_back(*LastNewPath);
    uint64_t Before = work();
    MixStrategy Mix(Starts, Kernel, Tally,
                    Plan.IsFirstInstance && Kernel.Slice.WatchesAny &&
                        !Plan.IsBrief);
    follow(Mix);
    MixWork += work() - Before;
  }

  /// No input shortens a loop of fixed length, but one run can afford to finish
  /// it.
  void runPatiently(const Attempt &From) {
    if (!From.Ran.WasCutShort || !Tally.anyLostToCuts() ||
        (!Plan.IsFirstInstance && Tally.unjudged().empty()) ||
        std::exchange(WasPatient, true))
      return;
    Scenario Choices = From.Choices;
    Choices.IsPatient = true;
    StartStrategy Patient(std::move(Choices));
    follow(Patient);
  }

  /// Two warps are too few for a tree whose last warp works alone.
  void runCommonBlock(const Attempt &From) {
    constexpr int64_t CommonWidth = 256;
    if (Suspects.Watched.empty() || Tally.unreached().empty())
      return;
    StartStrategy Wide(From.Choices.with(subKey(BlockDimKeys, 0), CommonWidth));
    follow(Wide);
  }

  /// Where the data is not explored, each row is empty that runs from one
  /// loaded offset to the next.
  void runLongRows(const Attempt &From) {
    constexpr int64_t PastAnyBlock = MaxBlockThreads + WarpSize + 1;
    if (Suspects.Watched.empty() || Suspects.CarriesSignals ||
        !From.Ran.DataMattered)
      return;
    StartStrategy Long(
        From.Choices.withData(DataPattern::Offsets, PastAnyBlock));
    follow(Long);
    if (Attempt Tried = Long.takeBest(); Tried.Ran.TookNewPath)
      runSecondRounds(Tried);
  }

  /// A tile that a ragged last round fills in part still holds the round
  /// before. Only a size below one tile leaves some of it unwritten.
  void runPartOfTile(const Attempt &From) {
    constexpr int64_t FewElements = 5;
    InputSet Sizes = From.Ran.testedInputs() & ~From.Ran.Pinned &
                     ~From.Ran.shapeInputs() & ~From.Ran.opaqueInputs();
    if (!Suspects.NeedsLastBlock || !Plan.IsFirstInstance ||
        From.Ran.sizesIn(Sizes).empty())
      return;
    StartStrategy Small(From.withSizes(FewElements, Sizes));
    follow(Small);
  }

  /// The first sizes often leave one block, or one with work to do.
  void runSeveralBlocks(const Attempt &From) {
    constexpr int64_t ManyElements = 2048;
    if (llvm::none_of(From.Ran.Inputs, std::mem_fn(&Input::isFreeSize)))
      return;
    InputSet Fixed =
        From.Ran.Pinned | From.Ran.shapeInputs() | From.Ran.opaqueInputs();
    StartStrategy Large(From.withSizes(ManyElements, ~Fixed));
    follow(Large);
    // One size may be divided by another.
    llvm::SmallVector<Input> Sizes = From.Ran.sizesIn(From.Ran.OfGrid & ~Fixed);
    if (Sizes.size() < 2 || !Large.takeBest().Ran.hasOneBlock())
      return;
    for (const Input &Each : llvm::ArrayRef(Sizes).take_back(MaxLoneSizes)) {
      StartStrategy Alone(From.with(Each.Name, Each.Number * ManyElements));
      follow(Alone);
    }
  }

  void runSecondRounds(const Attempt &From) {
    if (!Suspects.NeedsSecondRounds || Suspects.CarriesSignals ||
        !From.Ran.IsValid ||
        SecondRoundWork >= Plan.Budget + AssuredSecondRoundWork)
      return;
    uint64_t Before = work();
    SecondRoundStrategy Enlarge(From, Before + Plan.Budget);
    follow(Enlarge);
    SecondRoundWork += work() - Before;
  }

  void steer(const Attempt &Base) {
    SteerStrategy Steer(Base.Choices, Facts, Tally, work() + Plan.Budget);
    follow(Steer);
    if (!Base.Ran.IsValid && Steer.firstValid()) {
      runSecondRounds(*Steer.firstValid());
      runLongRows(*Steer.firstValid());
    }
  }

  void refuteGuesses(const LaunchSource &Source) {
    for (Conjecture &Each : Tally.takeConjectures()) {
      RefuteStrategy Refute(std::move(Each), Facts, Tally, Source,
                            /*HasUnseenLaunch=*/Plan.IsLaunched &&
                                !HasTrueLaunch);
      // These runs are too odd to raise guesses of their own.
      follow(Refute, SearchTally::Guesses::Ignore);
    }
  }

  /// Looks for inputs that lead to each site which exploring has not come to.
  void aimAtUnreached(Scenario Base) {
    std::vector<ValueId> Targets = Tally.unreached();
    llvm::DenseSet<uint64_t> Impassable;
    for (unsigned Failures = 0;
         Failures < scaled(MaxFailedAims) && !Targets.empty() && mayAim();) {
      uint64_t Before = work();
      ValueId Site = Targets.front();
      std::optional<Edge> Stuck = aimAt(Site, Base, Impassable);
      AimWork += work() - Before;
      std::vector<ValueId> Missed = Tally.unreached();
      if (llvm::is_contained(Missed, Site))
        ++Failures;
      else
        FruitfulWork += work() - Before;
      std::vector<bool> Barred = Stuck
                                     ? blocksBehind(Facts.F, *Stuck)
                                     : std::vector<bool>(Facts.F.Blocks.size());
      Barred[Facts.Flow.BlockOf[Site]] = true;
      llvm::erase_if(Targets, [&](ValueId Each) {
        return Barred[Facts.Flow.BlockOf[Each]] ||
               !llvm::is_contained(Missed, Each);
      });
    }
  }

  /// Aims that succeed may take as much work again.
  bool mayAim() const {
    uint64_t Limit = 2 * Plan.Budget;
    return AimWork < Limit + std::min(FruitfulWork, Limit);
  }

  /// Gives the way on that no change has opened, if it got nowhere. Impassable
  /// has the progress of all such runs, and Base the inputs that came furthest.
  std::optional<Edge> aimAt(ValueId Site, Scenario &Base,
                            llvm::DenseSet<uint64_t> &Impassable) {
    WorkBudget Budget{Plan.Budget, work() + Plan.Budget / 4};
    StartStrategy Start(aimedAt(Base, Facts, Site));
    follow(Start);
    Attempt First = Start.takeBest();
    bool IsHopeless = Impassable.contains(First.Ran.Progress);
    RepairStrategy Repair(First, IsHopeless ? 0 : MaxRepairsForAim, Budget,
                          work());
    follow(Repair);
    Attempt Found = Repair.best();
    // What led this far is likely to lead to the next site too.
    if (Found.Ran.ReachedKernel)
      Base = Found.Choices = Found.Choices.withoutSteering();
    if (Found.Ran.IsValid) {
      runSecondRounds(Found);
      ExploreStrategy Explore(Found, Facts, Tally, Budget);
      follow(Explore);
    } else if (Found.Ran.Progress == First.Ran.Progress) {
      Impassable.insert(Found.Ran.Progress);
      return Found.Ran.MissedEdge;
    }
    return std::nullopt;
  }

  void follow(Strategy &Proposer,
              SearchTally::Guesses Policy = SearchTally::Guesses::Keep) {
    while (!needsFullSearch()) {
      std::optional<Scenario> Choices = Proposer.propose(work());
      if (!Choices)
        return;
      Attempt Tried{std::move(*Choices), {}};
      Tried.Ran = Trials->run(Tried.Choices, Repeats::Skip);
      Trace.trial(Proposer.purpose(), Tried, work());
      if (!Proposer.disowns(Tried))
        Tally.record(Tried, *Trials, Policy);
      if (Tried.Ran.IsValid && Tried.Ran.TookNewPath &&
          !Tried.Choices.isSteered())
        LastNewPath = Tried;
      Proposer.learn(std::move(Tried));
    }
  }

  const FunctionFacts &Facts;
  const SuspectSet &Suspects;
  Judge &Checks;
  const SearchPlan &Plan;
  const SliceDepth Depth;
  Machine Kernel;
  SearchTally Tally;
  const SearchTrace Trace;
  /// For the current route.
  std::optional<TrialRunner> Trials;
  std::optional<Attempt> LastNewPath;
  /// Of the routes that are done.
  uint64_t HostWork = 0;
  uint64_t AimWork = 0, SecondRoundWork = 0, MixWork = 0;
  /// The part of AimWork that came to a site.
  uint64_t FruitfulWork = 0;
  std::vector<BlockedRoute> Blocked;
  bool HasTrueLaunch = false, FollowedLaunch = false, WasPatient = false,
       HasMixed = false, TriedOnes = false;
};

} // namespace

SearchResult searchForWitnesses(const FunctionFacts &Facts,
                                const SuspectSet &Suspects, Judge &Checks,
                                const SearchPlan &Plan) {
  assert(Facts.Flow.IsStructured && "the scheduler needs loops that nest");
  StageTimer Timer("search");
  if (llvm::any_of(Suspects.Collectives, [&](ValueId Site) {
        return readsOtherLanes(Facts.siteOf(Site).Kind);
      }))
    if (auto Screened =
            Search(Facts, Suspects, Checks, Plan, SliceDepth::Screening).run())
      return std::move(*Screened);
  return *Search(Facts, Suspects, Checks, Plan, SliceDepth::Full).run();
}

} // namespace warplint
