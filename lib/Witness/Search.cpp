#include "Witness/Search.h"
#include "Witness/Candidates.h"
#include "Witness/Variations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

namespace warplint {
using namespace ir;

/// Trials to find the first valid run: a few for each check in a launcher.
constexpr unsigned MaxFirstRepairs = 300;
/// Trials to make a varied run valid again.
constexpr unsigned MaxLaterRepairs = 6;
constexpr unsigned MaxVariations = 400;
/// Steered runs: about one for each exclusive arm that holds a site.
constexpr unsigned MaxSteeredRuns = 16;

namespace {

class Search {
public:
  Search(const Facts &Known, const Suspects &Wanted, const SearchPlan &Plan,
         bool IsScreening)
      : Known(Known), Wanted(Wanted), Plan(Plan), IsScreening(IsScreening),
        Cut(sliceForSuspects(Known, Wanted, !IsScreening)), Runner(Known, Cut) {
    Sites = Wanted.Collectives;
    llvm::append_range(Sites, Wanted.SharedAccesses);
    for (const TestAndSet &Each : Wanted.TestAndSets)
      Sites.push_back(Each.Test);
    Runner.NextTarget.assign(Known.F.Blocks.size(), None);
  }

  /// Nothing if it only screens, and saw a sign of a fault.
  std::optional<SearchResult> run() {
    for (auto [Position, Way] : llvm::enumerate(Plan.Routes))
      if (Position == 0 || work() < Plan.Budget || !unreached().empty())
        searchRoute(Way, work() + Plan.Budget / Plan.Routes.size());
    if (Plan.Routes.empty() || !AnyValid ||
        (!unreached().empty() && !HasTrueLaunch))
      searchRoute(std::nullopt, work() + Plan.Budget);

    for (Guess &Each : Guesses) {
      const Fault &Found = Each.Seen.What;
      if (wasAvoided(Found)) {
        Result.Unjudged.try_emplace(Found.Site, Obstacle::OpaqueBranch);
        continue;
      }
      IsAlarmed = IsAlarmed ||
                  (IsScreening && isNews(Found) && !recursInFullSlice(Each));
      keep(std::move(Each.Seen));
    }
    if (IsAlarmed)
      return std::nullopt;
    return std::move(Result);
  }

private:
  /// A fault on a guessed path, and how to run that path again.
  struct Guess {
    Witness Seen;
    std::optional<Route> Way;
    Scenario Choices;
    std::vector<BlockId> NextTarget;
  };

  /// Much cheaper than confirming the guess again in a full search.
  bool recursInFullSlice(const Guess &Old) const {
    Slice Full = sliceForSuspects(Known, Wanted, /*FollowsShuffles=*/true);
    Executor Again(Known, Full);
    Again.NextTarget = Old.NextTarget;
    Outcome Ran = TrialRunner(Known, Wanted, Again, Full, Old.Way,
                              !Old.Way && Plan.IsLaunched)
                      .run(Old.Choices);
    const Fault &Found = Old.Seen.What;
    return llvm::any_of(Ran.Launches, [&](const Outcome::OfLaunch &Each) {
      return !Each.Seen.isNews(Found.Broken, Found.Site, Found.Mild, true);
    });
  }

  uint64_t work() const {
    return Runner.Work + HostWork + (Trials ? Trials->HostWork : 0);
  }

  void searchRoute(std::optional<Route> Way, uint64_t Limit) {
    if (IsAlarmed)
      return;
    bool IsGuess = !Way && Plan.IsLaunched;
    Trials.emplace(Known, Wanted, Runner, Cut, Way, IsGuess);
    WorkLimit = Limit;
    Attempt First = tryOut(Way ? Way->Host->LastSuccess : Scenario());
    if (!First.Ran.IsValid && !First.Choices.Chosen.empty())
      if (Attempt Fresh = tryOut({}); Fresh.Ran.Progress >= First.Ran.Progress)
        First = std::move(Fresh);
    repair(First, MaxFirstRepairs);
    if (Way && First.Ran.ReachedKernel) {
      Way->Host->LastSuccess = First.Choices;
      HasTrueLaunch = true;
    }
    if (First.Ran.IsValid && !IsGuess)
      explore(First);
    steer(First.Choices);
    tryToAvoidGuesses(!Way);
    HostWork += Trials->HostWork;
    Trials.reset();
  }

  Attempt tryOut(Scenario Choices) {
    Attempt Made{std::move(Choices), {}};
    if (IsAlarmed)
      return Made;
    Made.Ran = Trials->run(Made.Choices);
    record(Made);
    return Made;
  }

  /// Climbs towards a valid run, by changing what its last decisions read.
  void repair(Attempt &Best, unsigned TrialsLeft) {
    uint64_t Limit = std::max(WorkLimit, work() + Plan.Budget / 4);
    auto Improves = [&](Scenario Choices) {
      if (!TrialsLeft || work() > Limit)
        return false;
      --TrialsLeft;
      Attempt Next = tryOut(std::move(Choices));
      if (!Next.Ran.IsValid && Next.Ran.Progress <= Best.Ran.Progress)
        return false;
      Best = std::move(Next);
      return true;
    };
    auto Step = [&] {
      // The last few, for conditions joined by && and ||.
      std::vector<Decision> Last(Best.Ran.Decisions.rbegin(),
                                 Best.Ran.Decisions.rend());
      Last.resize(std::min<size_t>(Last.size(), 3));
      for (const Decision &Failed : Last) {
        std::vector<std::pair<Key, Candidates>> Options;
        size_t Longest = 0;
        for (const Input &Each : members(Best.Ran, Failed.Inputs)) {
          Options.emplace_back(Each.Name, valuesThatRepair(Each, Failed));
          Longest = std::max(Longest, Options.back().second.size());
        }
        for (size_t Rank = 0; Rank < Longest; ++Rank)
          for (const auto &[Name, Values] : Options)
            if (Rank < Values.size() &&
                Improves(with(Best.Choices, Name, Values[Rank])))
              return true;
      }
      for (unsigned Data = 0; Best.Ran.DataMattered && Data < NumDataPatterns;
           ++Data) {
        Scenario Other = Best.Choices;
        Other.Data = DataPattern(Data);
        if (Other.Data != Best.Choices.Data && Improves(Other))
          return true;
      }
      return false;
    };
    while (!Best.Ran.IsValid && Step()) {
    }
  }

  void explore(const Attempt &First) {
    ScenarioQueue Queue;
    queueNeighbours(First, Known.Root.MaxThreads, Queue);
    for (unsigned Count = 0; !Queue.empty() && Count < MaxVariations &&
                             work() < WorkLimit && !allWitnessed();
         ++Count) {
      Attempt Next = tryOut(std::move(Queue.extract(Queue.begin()).mapped()));
      if (!Next.Ran.ReachedKernel)
        repair(Next, MaxLaterRepairs);
      if (Next.Ran.TookNewPath)
        queueNeighbours(Next, Known.Root.MaxThreads, Queue);
    }
  }

  bool wasAvoided(const Fault &Guessed) const {
    return RulesKept.lookup(Guessed.Site) >> Guessed.Broken & 1;
  }

  bool isNews(const Fault &Found) const {
    return !Plan.IsNews || Plan.IsNews(Found);
  }

  bool isInDoubt(const Fault &Guessed) const {
    return !wasAvoided(Guessed) && !Witnessed.contains(Guessed.Site);
  }

  bool allWitnessed() const {
    return llvm::all_of(Sites,
                        [&](ValueId Site) { return Witnessed.contains(Site); });
  }

  std::vector<ValueId> unreached() const {
    std::vector<ValueId> Missed;
    for (ValueId Site : Wanted.Collectives)
      if (!Result.Reached.contains(Site) && !Result.Unjudged.contains(Site))
        Missed.push_back(Site);
    return Missed;
  }

  void aimAt(llvm::ArrayRef<ValueId> Targets) {
    std::vector<BlockId> &Next = Runner.NextTarget;
    Next.assign(Next.size(), None);
    for (ValueId Site : Targets)
      Next[Known.Flow.BlockOf[Site]] = Known.Flow.BlockOf[Site];
    for (BlockId Where = Next.size(); Where-- > 0;)
      for (BlockId Succ : Known.F.Blocks[Where].Succs)
        if (Succ > Where)
          Next[Where] = std::min(Next[Where], Next[Succ]);
  }

  void steer(Scenario Choices) {
    Choices.Steer = true;
    std::vector<ValueId> Targets = unreached();
    uint64_t Limit = work() + Plan.Budget;
    for (unsigned Count = 0; Count < MaxSteeredRuns && !Targets.empty() &&
                             (Count == 0 || work() < Limit);
         ++Count) {
      aimAt(Targets);
      Attempt Made = tryOut(Choices);
      if (!Made.Ran.ReachedKernel)
        return;
      // The first target is dropped in any case, lest it hide the others.
      std::vector<ValueId> Missed = unreached();
      if (llvm::is_contained(Missed, Targets.front()))
        if (Attempt Large = tryOut(withSizes(Made, 1024)); Large.Ran.IsValid)
          Missed = unreached();
      Targets.erase(Targets.begin());
      llvm::erase_if(Targets, [&](ValueId Site) {
        return !llvm::is_contained(Missed, Site);
      });
    }
  }

  /// Runs the variations under which a guessed fault might go away.
  void tryToAvoidGuesses(bool ShapeIsGuessed) {
    llvm::SaveAndRestore Avoiding(IsAvoiding, true);
    for (const auto &[From, Doubted] : std::exchange(ToConfirm, {})) {
      std::vector<ValueId> Targets;
      bool BlamesCaller = false;
      for (const Fault &Each : Doubted)
        if (isInDoubt(Each)) {
          Targets.push_back(Each.Site);
          BlamesCaller |= Each.Broken == Fault::CallerNotInMask;
        }
      if (Targets.empty())
        continue;
      aimAt(Targets);
      auto Vary = [&, &Guessed = Doubted](Scenario Choices) {
        Choices.Steer = true;
        if (llvm::any_of(Guessed,
                         [&](const Fault &Each) { return isInDoubt(Each); }))
          tryOut(std::move(Choices));
      };
      Scenario Other = From.Choices;
      for (int64_t Width : {32, 256})
        if (ShapeIsGuessed)
          Vary(with(Other, subKey(BlockDimKeys, 0), Width));
      for (const Input &Each : From.Ran.Inputs)
        if (Each.Kind == InputKind::BlockHeight)
          for (int64_t Height : {1, 4, 8, 32})
            Vary(with(Other, Each.Name, Height));
      for (int64_t Size : {1, 16, 32, 256, 4096})
        Vary(withSizes(From, Size));
      Other.OpaqueIsLane = true;
      Vary(Other);
      Vary(withSizes({Other, From.Ran}, 1));
      Other = From.Choices;
      Other.Data = Other.Data == DataPattern::Ones ? DataPattern::Offsets
                                                   : DataPattern::Ones;
      if (Plan.IsLaunched && !HasTrueLaunch)
        Vary(Other);
      if (BlamesCaller && ShapeIsGuessed && Plan.IsLaunched) {
        Trials->ForcedThreads = 1;
        Vary(From.Choices);
        Trials->ForcedThreads = 0;
      }
    }
  }

  /// Whether a race goes away once the sizes behind its address are large.
  bool needsParticularStride(const Attempt &From, const Fault &Race) {
    if (llvm::none_of(members(From.Ran, Race.Inputs), isFreeSize))
      return false;
    if (!Known.Root.IsKernel)
      return true;
    bool HostAllowsLarge = false;
    for (int64_t Size : {4096, 1024, 256, 128}) {
      Outcome Ran = Trials->run(withSizes(From, Size, Race.Inputs), false);
      HostAllowsLarge |= Ran.ReachedKernel;
      if (Ran.IsValid)
        return llvm::none_of(Ran.Launches, [&](const Outcome::OfLaunch &Each) {
          return !Each.Seen.isNews(Race.Broken, Race.Site, Fault::Serious,
                                   false);
        });
    }
    return HostAllowsLarge;
  }

  void record(const Attempt &Made) {
    Result.OutOfWork |= Made.Ran.OutOfWork;
    std::vector<Fault> Doubted;
    for (const auto &[Setup, Seen] : Made.Ran.Launches) {
      AnyValid = true;
      IsAlarmed |= IsScreening && Seen.ReadUndefined;
      Result.Reached.insert(Seen.Reached.begin(), Seen.Reached.end());
      Result.Unjudged.insert(Seen.Unjudged.begin(), Seen.Unjudged.end());
      llvm::DenseMap<ValueId, unsigned> Broken;
      for (Fault Found : Seen.Faults) {
        bool IsRace = Found.Broken >= Fault::TestThenSet;
        // An argument of a helper may be the lane, or a mask made to suit.
        if (!Known.Root.IsKernel && Found.Broken == Fault::CallerNotInMask) {
          if (Found.Inputs)
            continue;
          Found.Guessed = true;
        }
        if (IsRace && Found.Mild == Fault::Serious &&
            !Witnessed.contains(Found.Site) &&
            (StrideBound.contains(Found.Site) ||
             needsParticularStride(Made, Found))) {
          Found.Mild = Fault::ParticularStride;
          StrideBound.insert(Found.Site);
        }
        // Trees in shared memory are written for powers of two, and only their
        // launcher says so.
        if (Found.Broken == Fault::UnorderedRead &&
            Found.Mild == Fault::Serious && !Plan.IsLaunched &&
            llvm::any_of(Made.Ran.Inputs, [](const Input &Each) {
              return isFreeSize(Each) && !llvm::isPowerOf2_64(Each.Number);
            }))
          Found.Mild = Fault::ParticularStride;
        if (Found.Mild == Fault::Serious)
          Broken[Found.Site] |= 1u << Found.Broken;
        if (!Found.Guessed) {
          // The rest of the kernel may yet show that the run is not valid.
          IsAlarmed |= IsScreening && isNews(Found);
          keep({Found, Setup});
        } else if (Found.Mild == Fault::Serious && !IsAvoiding &&
                   GuessedAt.insert({Found.Site, Found.Broken}).second) {
          if (isNews(Found))
            Doubted.push_back(Found);
          Guesses.push_back({{Found, Setup},
                             Trials->route(),
                             Made.Choices,
                             Runner.NextTarget});
        }
      }
      for (ValueId Site : Seen.Reached)
        RulesKept[Site] |= ~Broken.lookup(Site);
    }
    if (!Doubted.empty())
      ToConfirm.emplace_back(Made, std::move(Doubted));
  }

  static uint64_t sizeOfExample(const Example &Setup) {
    uint64_t Size = uint64_t(Setup.Block[0]) * Setup.Block[1] * Setup.Block[2];
    for (const auto &Argument : Setup.Arguments)
      Size += std::min<uint64_t>(Argument.second, UINT32_MAX);
    return Size;
  }

  /// Keeps the smallest witness of each sort at a site.
  void keep(Witness Found) {
    const Fault &New = Found.What;
    if (New.Mild == Fault::Serious)
      Witnessed.insert(New.Site);
    auto [Entry, IsNew] = Kept.try_emplace({New.Site, New.Broken, New.Mild},
                                           Result.Witnesses.size());
    if (IsNew)
      Result.Witnesses.push_back(std::move(Found));
    else if (Witness &Old = Result.Witnesses[Entry->second];
             !New.Guessed &&
             sizeOfExample(Found.Setup) < sizeOfExample(Old.Setup))
      Old = std::move(Found);
  }

  const Facts &Known;
  const Suspects &Wanted;
  const SearchPlan &Plan;
  const bool IsScreening;
  const Slice Cut;
  Executor Runner;
  std::vector<ValueId> Sites;
  std::optional<TrialRunner> Trials;
  uint64_t WorkLimit = 0, HostWork = 0;
  bool AnyValid = false, HasTrueLaunch = false, IsAlarmed = false;
  /// The runs that try to avoid a guess are too odd to raise new ones.
  bool IsAvoiding = false;

  SearchResult Result;
  std::map<std::tuple<ValueId, Fault::Rule, Fault::Mildness>, size_t> Kept;
  llvm::DenseSet<ValueId> Witnessed, StrideBound;
  /// By site, a bit for each rule that some run there did not break.
  llvm::DenseMap<ValueId, unsigned> RulesKept;
  std::vector<Guess> Guesses;
  std::set<std::pair<ValueId, Fault::Rule>> GuessedAt;
  std::vector<std::pair<Attempt, std::vector<Fault>>> ToConfirm;
};

} // namespace

SearchResult searchForWitnesses(const Facts &Known, const Suspects &Wanted,
                                const SearchPlan &Plan) {
  bool Screens = llvm::any_of(Wanted.Collectives, [&](ValueId Site) {
    return readsOtherLanes(Known.siteOf(Site).Kind);
  });
  std::optional<SearchResult> Found;
  while (!Found)
    Found = Search(Known, Wanted, Plan, std::exchange(Screens, false)).run();
  return std::move(*Found);
}

} // namespace warplint
