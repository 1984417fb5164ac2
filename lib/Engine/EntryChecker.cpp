#include "Engine/EntryChecker.h"
#include "Analysis/CertainFaults.h"
#include "Analysis/Clearance.h"
#include "Analysis/Hazards.h"
#include "Engine/Blockers.h"
#include "Engine/Dump.h"
#include "Monitors/RacePair.h"

namespace warplint {
using namespace ir;

/// What stayed in doubt in so many instantiations is likely to in all.
constexpr unsigned MaxFailures = 2;

EntryChecker::EntryChecker(Program &Source, const CheckSelection &Selection,
                           Launchers &Hosts, Ledger &Results,
                           const Entry &Start, Function Flat)
    : Selection(Selection), Hosts(Hosts), Results(Results), Start(Start),
      Facts(Source.module(), std::move(Flat)), Explainer(Source, Facts),
      Checked{Facts,
              Explainer,
              Selection,
              Start.IsLaunched,
              [this] { return hasWholeWarps(); },
              [this] { return hasOneDimension(); },
              [this](unsigned Threads) {
                return llvm::any_of(
                    routes().Routes, [&](const LaunchRoute &Each) {
                      return Launchers::mayHaveFewerThreads(Each, Threads);
                    });
              },
              [this](unsigned Threads) { return hasAtMostThreads(Threads); },
              [this] {
                return !routes().Routes.empty() && !hasUnfollowedLaunch() &&
                       llvm::all_of(routes().Routes, Launchers::hasOneBlock);
              }},
      Checks(Checked) {}

void EntryChecker::run(uint64_t Budget, WorkSpent &Spent) {
  std::vector<Draft> Drafts = Checks.inspect();
  std::vector<Inquiry> Inquiries;
  std::vector<Witness> All;
  for (Subject About : AllSubjects) {
    Inquiries.push_back(inquire(About, Budget, Spent[unsigned(About)]));
    llvm::append_range(All, Inquiries.back().Searched.Witnesses);
  }
  report(All, std::move(Drafts));
  for (const Inquiry &Each : Inquiries)
    recordVerdicts(Each, All, Spent[unsigned(Each.About)]);
  for (const Frame &Each : llvm::drop_begin(Facts.F.Frames, isEntryAssumed()))
    Results.addKnownEntry(Facts.M.Signatures[Each.Callee].PatternLoc);
}

void EntryChecker::report(llvm::ArrayRef<Witness> All,
                          std::vector<Draft> Drafts) {
  for (const Witness &Each : All)
    if (Selection.shows(Each.What.Broken->Check, Each.What.isSerious()
                                                     ? Level::Default
                                                     : Level::Pedantic))
      explain(Each, All, Drafts);
  recordFindings(std::move(Drafts));
}

/// Nearly every kernel has writes to search, and a template may have hundreds
/// of instantiations. Past a limit, one is searched only for a site that the
/// others lack or, up to a far higher one, for a read of shared memory that may
/// race.
bool EntryChecker::repeatsOthers(const Inquiry &Asked, uint64_t Spent) const {
  constexpr uint64_t MaxSpent = MaxRunWork, MaxSpentOnReads = 100 * MaxRunWork;
  return Asked.About != Subject::Collectives && Spent > MaxSpent &&
         llvm::none_of(Asked.Survey.Suspected, [&](const CheckedSite &Each) {
           return !Results.hasSite(Explainer, Each.Id) ||
                  (Asked.About == Subject::SharedMemory &&
                   Spent <= MaxSpentOnReads &&
                   readsSpace(Facts, Each.Id, Origin::Shared));
         });
}

EntryChecker::Inquiry EntryChecker::inquire(Subject About, uint64_t Budget,
                                            uint64_t &Spent) {
  Inquiry Done;
  Done.About = About;
  Done.Survey = Checks.survey(About);
  if (repeatsOthers(Done, Spent))
    Done.Survey = {};
  for (const CheckedSite &Each : Done.Survey.Cleared)
    if (hasUnfollowedCall())
      Results.addVerdict(Explainer, Each, Verdict::Unconfirmed,
                         {Doubt::CallNotFollowed, /*IsLackOfRuns=*/false,
                          /*IsAssumed=*/Facts.Root.IsPattern},
                         unfollowedCallOf(Explainer));
    else
      Results.addVerdict(Explainer, Each, Verdict::Cleared);
  const SuspectSet &Request = Done.Survey.Request;
  constexpr llvm::StringLiteral Suffixes[] = {"", ":shared", ":global"};
  dumpIfAsked(Facts, Request, Suffixes[unsigned(About)]);

  auto IsNews = [this](const Fault &Found) {
    return Found.isSerious()
               ? !Results.isSettled(Explainer, Found)
               : Selection.shows(Found.Broken->Check, Level::Pedantic);
  };
  Done.Plan = {{}, Start.IsLaunched, Budget, IsNews};
  Done.Plan.IsOpen = [this](ValueId Site) {
    return isWorthSettling(Site, {Doubt::NotReached, /*IsLackOfRuns=*/true},
                           MaxFailures);
  };
  // A race seldom needs a rare size.
  constexpr uint64_t SharedDivisor = 2, GlobalDivisor = 12;
  Done.Plan.IsBrief = About == Subject::GlobalMemory;
  if (About != Subject::Collectives)
    Done.Plan.Budget /= Done.Plan.IsBrief ? GlobalDivisor : SharedDivisor;
  Done.Plan.IsFirstInstance = Spent == 0;
  Done.Plan.Blocked = Blocked;
  Done.Plan.Suffix = Suffixes[unsigned(About)];
  Done.Plan.LineOf = [this](SourceRef Where) { return lineOf(Where); };
  if (!Request.empty() && Facts.Flow.IsStructured) {
    Done.Plan.Routes = routes().Routes;
    Checks.turnTo(About);
    Done.Searched = searchForWitnesses(Facts, Request, Checks, Done.Plan);
    Checks.deduce(About, Request, Done.Searched);
    llvm::append_range(Blocked, Done.Searched.Blocked);
    Spent += Done.Searched.Work;
  }
  return Done;
}

void EntryChecker::recordVerdicts(const Inquiry &Done,
                                  llvm::ArrayRef<Witness> All,
                                  uint64_t &Spent) {
  // Both sides of a race are at fault, whichever warning speaks for it.
  llvm::DenseSet<ValueId> Racing;
  for (const Witness &Each : All)
    if (Each.What.Pair && Each.What.isSerious() &&
        Selection.isEnabled(Each.What.Broken->Check))
      for (ValueId Side : {Each.What.Site, Each.What.Other})
        Racing.insert(Side);
  DoubtMap Doubts;
  for (const CheckedSite &Each : Done.Survey.Suspected)
    if (SiteDoubt Why = doubtAbout(Each.Id, Done.Searched);
        Why.Kind != Doubt::None && !Racing.contains(Each.Id))
      Doubts[Each.Id] = Why;
  Checks.turnTo(Done.About);
  if (Facts.Flow.IsStructured && !Doubts.empty() && !hasUnfollowedLaunch() &&
      !hasUnfollowedCall())
    tryUnknownNumbers(Done.Survey.Request, Done.Searched, Done.Plan, Doubts,
                      Spent);
  std::optional<BlockerFinder> Blockers;
  if (!Doubts.empty() && Facts.Flow.IsStructured)
    Blockers.emplace(Explainer, routes(), Done.Searched);
  for (const CheckedSite &Each : Done.Survey.Suspected) {
    SiteDoubt Why = Doubts.lookup(Each.Id);
    Why.IsAssumed = Why.Kind != Doubt::None && isEntryAssumed() &&
                    (Facts.Root.IsPattern || !hasUnfollowedCall());
    Why.HasLostLaunch = Why.Kind != Doubt::None &&
                        (Start.HasLostLaunch || Start.HasPlainLauncher);
    Results.addVerdict(Explainer, Each,
                       Racing.contains(Each.Id)  ? Verdict::Witnessed
                       : Why.Kind == Doubt::None ? Verdict::Exercised
                                                 : Verdict::Unconfirmed,
                       Why,
                       Blockers && Results.wouldCount(Explainer, Each.Id, Why)
                           ? Blockers->find(Each.Id, Why.Kind)
                           : std::nullopt);
  }
}

// Without the template's arguments, only a constant mask or a test of the
// thread's number is certain.
bool EntryChecker::isWorthCheckingIfDiscarded(const Module &M,
                                              const Function &F,
                                              const Instr &I) {
  return I.Code == Op::Collective &&
         (M.Sites[I.Imm].Kind == SiteKind::Barrier ||
          (F.constant(I.Operands[MaskOperand]) && !F.hasFullMask(I)));
}

void EntryChecker::runOnDiscardedSites(uint64_t Budget) {
  if (!Facts.Flow.IsStructured)
    return;
  // Only thread 0 is in every block that the arm may be meant for.
  auto IsSkippedByFirst = [&](ValueId Barrier) {
    std::optional<SkippingThread> Skips = findSkippingThread(Facts, Barrier);
    return Skips && Skips->Thread == 0;
  };
  SuspectSet Discarded;
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (isWorthCheckingIfDiscarded(Facts.M, Facts.F, I) &&
        !Results.hasSite(Explainer, Id) &&
        (Facts.siteOf(Id).Kind != SiteKind::Barrier || IsSkippedByFirst(Id)))
      Discarded.Collectives.push_back(Id);
  });
  if (Discarded.empty())
    return;
  SearchPlan Plan{{}, /*IsLaunched=*/true, Budget};
  Plan.Suffix = ":discarded";
  dumpIfAsked(Facts, Discarded, Plan.Suffix);
  Plan.LineOf = [this](SourceRef Where) { return lineOf(Where); };
  SearchResult Searched = searchForWitnesses(Facts, Discarded, Checks, Plan);
  Checks.deduce(Subject::Collectives, Discarded, Searched);
  std::vector<Draft> Drafts;
  for (const Witness &Each : Searched.Witnesses)
    if (Each.What.Broken->has(Rule::IndependentOfInstantiation) &&
        llvm::is_contained(Discarded.Collectives, Each.What.Site))
      explain(Each, Searched.Witnesses, Drafts);
  // No unit knows better, whatever it instantiates.
  for (Draft &Each : Drafts)
    if (Each.Text.IsCertain)
      Each.Text.AssumedEntry.reset();
  recordFindings(std::move(Drafts));
}

/// Whether another unit may know better how this entry is reached.
bool EntryChecker::isEntryAssumed() const {
  return !Start.IsLaunched || !Facts.Root.IsKernel || Facts.Root.IsPattern;
}

const RouteList &EntryChecker::routes() {
  if (!Routes)
    Routes = Hosts.routesTo(Start);
  return *Routes;
}

bool EntryChecker::hasUnfollowedLaunch() {
  return Facts.Root.IsKernel && !routes().Gap.empty();
}

bool EntryChecker::hasUnfollowedCall() const {
  return !Facts.Root.IsKernel && Start.HasLostLaunch;
}

bool EntryChecker::hasWholeWarps() {
  if (const unsigned *Block = Facts.Root.BlockThreads; Block[0])
    return Block[0] * Block[1] * Block[2] % WarpSize == 0;
  if (!WholeWarps) {
    const RouteList &Launches = routes();
    WholeWarps =
        Launches.Routes.empty()
            ? !asksForOddShape(Facts)
            : llvm::all_of(Launches.Routes, Launchers::fillsWholeWarps);
    *WholeWarps &= !hasUnfollowedLaunch();
  }
  return *WholeWarps;
}

bool EntryChecker::hasAtMostThreads(unsigned Threads) {
  return !routes().Routes.empty() && !hasUnfollowedLaunch() &&
         llvm::all_of(routes().Routes, [&](const LaunchRoute &Each) {
           return Launchers::constantThreads(Each).value_or(MaxBlockThreads) <=
                  Threads;
         });
}

bool EntryChecker::hasOneDimension() {
  if (!routes().Routes.empty())
    return !hasUnfollowedLaunch() &&
           llvm::all_of(routes().Routes, Launchers::hasOneDimension);
  return !Start.IsLaunched && llvm::none_of(Facts.F.Values, [](const Instr &I) {
    return I.Code == Op::Special && !I.has(Presumed) &&
           axisOf(Special(I.Imm)) != 0;
  });
}

static bool hasRoundSizes(const Witness &Run) {
  // The inputs also hold ranks, modes and flags.
  constexpr int64_t MaxMode = 8;
  // A small size parts the lanes of a warp. A race that needs one is pedantic.
  return Run.Setup.threads() % WarpSize == 0 &&
         llvm::all_of(llvm::make_second_range(Run.Setup.Arguments),
                      [&](int64_t Each) {
                        return Each % WarpSize == 0 ||
                               (Run.What.Pair && Each <= MaxMode);
                      }) &&
         llvm::all_of(llvm::make_second_range(Run.Choices.Chosen),
                      [](int64_t Each) {
                        return Each <= MaxMode || Each % WarpSize == 0;
                      });
}

void EntryChecker::explain(const Witness &Explained,
                           llvm::ArrayRef<Witness> All,
                           std::vector<Draft> &Drafts) const {
  std::optional<Draft> Warning = Checks.explain(Explained, All);
  if (!Warning)
    return;
  if (isEntryAssumed())
    Warning->Text.AssumedEntry = Explainer.Source.locate(Facts.Root.PatternLoc);
  const Fault &Found = Explained.What;
  if (Explained.Setup.IsGridPassedOn && Found.Broken->has(Rule::Race) &&
      Found.First.Block != Found.Second.Block)
    Warning->Text.Sizes = Finding::CallersGrid;
  else if (!Found.isGuessed())
    Warning->Text.Sizes =
        hasRoundSizes(Explained) ? Finding::Round : Finding::Odd;
  Drafts.push_back(std::move(*Warning));
}

/// In program order, so that a cause is reported at the first site it breaks.
void EntryChecker::recordFindings(std::vector<Draft> Drafts) {
  if (Drafts.empty())
    return;
  std::vector<uint32_t> Order(Facts.F.Values.size());
  uint32_t Next = 0;
  Facts.F.forEachInstr(
      [&](ValueId Id, const Instr &, BlockId) { Order[Id] = Next++; });
  auto Rank = [&](const Draft &Each) {
    return std::tie(Order[Each.Site], Each.Id, Each.Text.ShownFrom,
                    Each.Text.Message);
  };
  llvm::sort(Drafts,
             [&](const Draft &A, const Draft &B) { return Rank(A) < Rank(B); });
  std::optional<std::pair<ValueId, CheckId>> Last;
  for (const Draft &Each : Drafts)
    if (std::pair Here(Each.Site, Each.Id); std::exchange(Last, Here) != Here)
      Results.addFinding(Explainer, Each);
}

/// Where the dataflow leaves open only whether a block is made of whole warps,
/// a size that is opaque or free is assumed to be. One that the host computes
/// may be odd just when the site is reached.
bool EntryChecker::isJudgedByShape(ValueId Site,
                                   const SearchResult &Searched) const {
  return Facts.F[Site].Code == Op::Collective && Searched.FollowedLaunch &&
         Searched.HasValidRun && !Searched.SawOwnShape &&
         !Facts.siteOf(Site).threads() &&
         clearCollective(Facts, Site) == Clearance::ClearedForWholeWarps;
}

SiteDoubt EntryChecker::doubtAbout(ValueId Site, const SearchResult &Searched) {
  if (!Facts.Flow.IsStructured)
    return {Doubt::TangledLoops};
  if (hasUnfollowedCall())
    return {Doubt::CallNotFollowed};
  if (Facts.Root.IsKernel && routes().IsNeverLaunched)
    return {Doubt::NotReachedFromCaller, /*IsLackOfRuns=*/true};
  const Reach &Sites = Searched.Sites;
  if (Sites.Obstacles.contains(Site))
    return {Sites.Obstacles.at(Site)};
  bool MissesLaunch = hasUnfollowedLaunch() || Searched.SkippedRoute;
  if (Sites.Judged.contains(Site) || isJudgedByShape(Site, Searched))
    return {MissesLaunch ? Doubt::LaunchNotFollowed : Doubt::None};
  Doubt Kind = Searched.OutOfWork ? Doubt::OutOfWork : Doubt::NotReached;
  if (Sites.Setbacks.contains(Site))
    Kind = Sites.Setbacks.at(Site);
  else if (Sites.Reached.contains(Site))
    Kind = Doubt::GuessedPath;
  return {Kind, !MissesLaunch &&
                    llvm::is_contained({Doubt::NotReached, Doubt::GuessedPath,
                                        Doubt::LaunchNotFollowed,
                                        Doubt::AfterShortenedLoop},
                                       Kind)};
}

/// Whether settling a doubt could change a verdict.
bool EntryChecker::isWorthSettling(ValueId Site, SiteDoubt Why,
                                   unsigned Failures) const {
  return !Results.isWitnessed(Explainer, Site) &&
         Results.wouldCount(Explainer, Site, Why) &&
         Results.timesInDoubt(Explainer, Site) < Failures;
}

bool EntryChecker::isAnyWorthSettling(const DoubtMap &Doubts,
                                      unsigned Failures) const {
  return llvm::any_of(Doubts, [&](const auto &Each) {
    return isWorthSettling(Each.first, Each.second, Failures);
  });
}

/// Drops the doubts about the sites that stood up to a search with more inputs
/// than the program may have. Returns whether it saw no fault at all.
bool EntryChecker::settleDoubts(const SearchResult &Wider, DoubtMap &Doubts) {
  llvm::DenseSet<ValueId> Faulty;
  for (const Witness &Each : Wider.Witnesses)
    if (Each.What.isSerious()) {
      Faulty.insert(Each.What.Site);
      if (Each.What.Pair)
        Faulty.insert(Each.What.Other);
    }
  // Of a chain of undefined values, only one is blamed.
  if (!Faulty.empty())
    Faulty.insert(Wider.Sites.ReadUndefined.begin(),
                  Wider.Sites.ReadUndefined.end());
  for (auto &[Site, Why] : Doubts) {
    // With the numbers known, nothing but a lack of runs is left in the way.
    Why.IsLackOfRuns |=
        Wider.Sites.wasVisited(Site) && doubtAbout(Site, Wider).IsLackOfRuns;
    Why.IsLackOfRuns &= !Faulty.contains(Site);
  }
  Doubts.remove_if([&](const auto &Each) {
    return !Faulty.contains(Each.first) &&
           doubtAbout(Each.first, Wider).Kind == Doubt::None;
  });
  return Faulty.empty();
}

/// Whether its launcher was entered with opaque parameters.
static bool standsForUnseenCalls(const Witness &Run) {
  return Run.Source.Route &&
         llvm::any_of(
             Run.Source.Route->Host->Facts.F.Values, [](const Instr &I) {
               return I.Code == Op::Opaque && I.Imm >= FirstOpaqueParameter;
             });
}

/// Where the host code gives a kernel opaque numbers, does not let the
/// search through or uses up its work, those numbers are varied as if anything
/// might pass them, at last with the launches alone. A site that stands up to
/// that is exercised. A fault keeps the doubt, and only a race or a hang that
/// all numbers show is reported.
void EntryChecker::tryUnknownNumbers(const SuspectSet &Suspects,
                                     const SearchResult &First, SearchPlan Plan,
                                     DoubtMap &Doubts, uint64_t &Spent) {
  // The routes as they are, from one call further in, and from the innermost.
  constexpr unsigned Depths[] = {0, 1, UINT_MAX};
  Plan.VariesOpaque = true;
  Plan.IsOpen = [&](ValueId Site) {
    return Doubts.contains(Site) &&
           isWorthSettling(Site, Doubts.lookup(Site), MaxFailures);
  };
  Plan.IsNews = [&](const Fault &Found) {
    return !Found.Pair ||
           ((Doubts.contains(Found.Site) || Doubts.contains(Found.Other)) &&
            !Results.isWitnessed(Explainer, Found.Site));
  };
  std::vector<LaunchRoute> Last;
  bool GotThrough = First.FollowedLaunch || Plan.Routes.empty();
  // With no launcher further in, a steered run is the last chance of a race.
  bool MustSteer = !GotThrough && !Plan.IsBrief && !Suspects.Watched.empty() &&
                   Hosts.innerRoutes(Start, routes().Routes, 1).empty();
  Plan.Blocked = MustSteer ? Blocked : std::vector<BlockedRoute>();
  bool WasSpentOnHost = First.WasSpentOnHost;
  // Blocks are kept apart by sizes that only the callers know.
  auto MarkSuspects = [&](const SearchResult &Wider, bool HasAllCallers) {
    for (const Witness &Each : Wider.Witnesses)
      if (auto Doubted = Doubts.find(Each.What.Site);
          Doubted != Doubts.end() && Each.What.isSerious() &&
          !(Each.What.Pair && Each.What.Pair->spansBlocks()))
        Doubted->second.IsSuspect |=
            !First.FollowedLaunch ||
            (HasAllCallers && standsForUnseenCalls(Each));
  };
  for (unsigned Depth : Depths) {
    if (!isAnyWorthSettling(Doubts))
      return;
    // A constant from further out may be what makes a loop too long.
    bool MayShorten =
        Depth == UINT_MAX && !Plan.Routes.empty() &&
        llvm::any_of(Doubts,
                     [](const auto &Each) {
                       return Each.second.Kind == Doubt::AfterShortenedLoop;
                     }) &&
        isAnyWorthSettling(Doubts, MaxFailures);
    if (Depth == 0 ? !(GotThrough || MustSteer) || !First.SawVariableGuess
                   : GotThrough && !WasSpentOnHost && !MayShorten)
      continue;
    if (Depth)
      Plan.Routes = Hosts.innerRoutes(Start, routes().Routes, Depth);
    if (Depth && (Plan.Routes.empty() ||
                  std::exchange(Last, Plan.Routes) == Plan.Routes))
      continue;
    SearchResult Searched = searchForWitnesses(Facts, Suspects, Checks, Plan);
    Spent += Searched.Work;
    GotThrough |= Searched.FollowedLaunch;
    WasSpentOnHost = Searched.WasSpentOnHost || (!Depth && WasSpentOnHost);
    report(Searched.ForAllNumbers, {});
    MarkSuspects(Searched, /*HasAllCallers=*/!Depth);
    if (!settleDoubts(Searched, Doubts))
      return;
  }
  // Without its launcher's tests, no race is reported.
  if (!isAnyWorthSettling(Doubts, MaxFailures))
    return;
  Plan.Routes = Hosts.bareRoutes(Start, routes().Routes);
  if (Plan.Routes.empty())
    return;
  Plan.IsNews = [](const Fault &Found) { return !Found.Pair; };
  SearchResult Searched = searchForWitnesses(Facts, Suspects, Checks, Plan);
  Spent += Searched.Work;
  report(Searched.ForAllNumbers, {});
  MarkSuspects(Searched, /*HasAllCallers=*/false);
  settleDoubts(Searched, Doubts);
}

} // namespace warplint
