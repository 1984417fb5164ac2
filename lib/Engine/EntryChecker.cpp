#include "Engine/EntryChecker.h"
#include "Analysis/Clearance.h"
#include "Engine/Dump.h"

namespace warplint {
using namespace ir;

EntryChecker::EntryChecker(Program &Source, const CheckSelection &Selection,
                           Launchers &Hosts, Ledger &Results,
                           const Entry &Start, Function Flat)
    : Selection(Selection), Hosts(Hosts), Results(Results), Start(Start),
      Facts(Source.module(), std::move(Flat)), Explainer(Source, Facts),
      Checked{Facts, Explainer, Selection, Start.IsLaunched,
              [this] { return hasWholeWarps(); }},
      Checks(Checked) {}

void EntryChecker::run(uint64_t Budget) {
  std::vector<Draft> Drafts = Checks.inspect();
  SiteSurvey Survey = Checks.survey();
  for (const CheckedSite &Each : Survey.Cleared)
    if (hasUnfollowedCall())
      Results.addVerdict(Explainer, Each, Verdict::Unconfirmed,
                         {Doubt::CallNotFollowed, /*IsLackOfRuns=*/false,
                          /*IsAssumed=*/Facts.Root.IsPattern});
    else
      Results.addVerdict(Explainer, Each, Verdict::Cleared);
  dumpIfAsked(Facts, Survey.Request);

  auto IsNews = [&](const Fault &Found) {
    return Found.isSerious()
               ? !Results.isSettled(Explainer, Found)
               : Selection.shows(Found.Broken->Check, Level::Pedantic);
  };
  auto LineOf = [&](SourceRef Where) {
    return Explainer.Source.locate(Where).Line;
  };
  SearchPlan Plan{{}, Start.IsLaunched, Budget, IsNews};
  Plan.LineOf = LineOf;
  SearchResult Searched;
  if (!Survey.Request.empty() && Facts.Flow.IsStructured) {
    Plan.Routes = routes().Routes;
    Searched = searchForWitnesses(Facts, Survey.Request, Checks, Plan);
  }
  for (const Witness &Each : Searched.Witnesses)
    explain(Each, Searched, Drafts);
  recordFindings(std::move(Drafts));

  DoubtMap Doubts;
  for (const CheckedSite &Each : Survey.Suspected)
    if (SiteDoubt Why = doubtAbout(Each.Id, Searched); Why.Kind != Doubt::None)
      Doubts[Each.Id] = Why;
  if (Facts.Flow.IsStructured && !Doubts.empty() && !hasUnfollowedLaunch() &&
      !hasUnfollowedCall())
    tryUnknownNumbers(Survey.Request, Searched, std::move(Plan), Doubts);
  for (const CheckedSite &Each : Survey.Suspected) {
    SiteDoubt Why = Doubts.lookup(Each.Id);
    Why.IsAssumed = Why.Kind != Doubt::None && isEntryAssumed() &&
                    (Facts.Root.IsPattern || !hasUnfollowedCall());
    Results.addVerdict(Explainer, Each,
                       Why.Kind == Doubt::None ? Verdict::Exercised
                                               : Verdict::Unconfirmed,
                       Why);
  }
  for (const Frame &Each : llvm::drop_begin(Facts.F.Frames, isEntryAssumed()))
    Results.addKnownEntry(Facts.M.Signatures[Each.Callee].PatternLoc);
}

// Without the template's arguments, only a constant is certain.
bool EntryChecker::isWorthCheckingIfDiscarded(const Function &F,
                                              const Instr &I) {
  return I.Code == Op::Collective && F.constant(I.Operands[MaskOperand]) &&
         !F.hasFullMask(I);
}

void EntryChecker::runOnDiscardedSites(uint64_t Budget) {
  SuspectSet Discarded;
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (isWorthCheckingIfDiscarded(Facts.F, I) &&
        !Results.hasSite(Explainer, Id))
      Discarded.Collectives.push_back(Id);
  });
  if (Discarded.empty() || !Facts.Flow.IsStructured)
    return;
  SearchResult Searched = searchForWitnesses(Facts, Discarded, Checks,
                                             {{}, /*IsLaunched=*/true, Budget});
  std::vector<Draft> Drafts;
  for (const Witness &Each : Searched.Witnesses)
    if (Each.What.Broken->has(Rule::IndependentOfInstantiation) &&
        llvm::is_contained(Discarded.Collectives, Each.What.Site))
      explain(Each, Searched, Drafts);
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

void EntryChecker::explain(const Witness &Explained,
                           const SearchResult &Searched,
                           std::vector<Draft> &Drafts) const {
  std::optional<Draft> Warning = Checks.explain(Explained, Searched.Witnesses);
  if (!Warning)
    return;
  if (isEntryAssumed())
    Warning->Text.AssumedEntry = Explainer.Source.locate(Facts.Root.PatternLoc);
  Warning->Text.HasRoundSizes =
      !Explained.What.isGuessed() &&
      Explained.Setup.threads() % WarpSize == 0 &&
      llvm::all_of(Explained.Setup.Arguments, [](const auto &Each) {
        return Each.second % WarpSize == 0;
      });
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
  for (Draft &Each : Drafts)
    if (std::pair Here(Each.Site, Each.Id); std::exchange(Last, Here) != Here)
      Results.addFinding(Explainer, std::move(Each));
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
  if (Sites.Judged.contains(Site))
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

/// Where the host code gives a kernel opaque numbers, or does not let the
/// search through, those numbers are varied as if anything might pass them. A
/// site that stands up to that is exercised. A fault counts for nothing, but
/// keeps the doubt.
void EntryChecker::tryUnknownNumbers(const SuspectSet &Suspects,
                                     const SearchResult &First, SearchPlan Plan,
                                     DoubtMap &Doubts) {
  // The routes as they are, from one call further in, and from the innermost.
  constexpr unsigned Depths[] = {0, 1, UINT_MAX};
  Plan.VariesOpaque = true;
  Plan.IsNews = nullptr;
  std::vector<LaunchRoute> Last;
  bool GotThrough = First.HasTrueLaunch || Plan.Routes.empty();
  for (unsigned Depth : Depths) {
    if (llvm::all_of(Doubts, [&](const auto &Each) {
          return Results.isWitnessed(Explainer, Each.first) ||
                 !Results.wouldCount(Explainer, Each.first, Each.second);
        }))
      return;
    if (Depth == 0 ? !GotThrough || !First.SawVariableGuess : GotThrough)
      continue;
    if (Depth)
      Plan.Routes = Hosts.innerRoutes(Start, routes().Routes, Depth);
    if (Depth && (Plan.Routes.empty() ||
                  std::exchange(Last, Plan.Routes) == Plan.Routes))
      continue;
    SearchResult Searched = searchForWitnesses(Facts, Suspects, Checks, Plan);
    GotThrough |= Searched.HasTrueLaunch;
    llvm::DenseSet<ValueId> Faulty;
    for (const Witness &Each : Searched.Witnesses)
      if (Each.What.isSerious())
        Faulty.insert(Each.What.Site);
    // Of a chain of undefined values, only one is blamed.
    if (!Faulty.empty())
      Faulty.insert(Searched.Sites.ReadUndefined.begin(),
                    Searched.Sites.ReadUndefined.end());
    for (auto &[Site, Why] : Doubts)
      Why.IsLackOfRuns &= !Faulty.contains(Site);
    Doubts.remove_if([&](const auto &Each) {
      return !Faulty.contains(Each.first) &&
             doubtAbout(Each.first, Searched).Kind == Doubt::None;
    });
    if (!Faulty.empty())
      return;
  }
}

} // namespace warplint
