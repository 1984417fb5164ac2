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
    Results.addVerdict(Explainer, Each, Verdict::Cleared);
  dumpIfAsked(Facts, Survey.Request);

  auto IsNews = [&](const Fault &Found) {
    return Found.isSerious()
               ? !Results.isSettled(Explainer, Found)
               : Selection.shows(Found.Broken->Check, Level::Pedantic);
  };
  SearchResult Searched;
  if (!Survey.Request.empty() && Facts.Flow.IsStructured)
    Searched =
        searchForWitnesses(Facts, Survey.Request, Checks,
                           {routes().Routes, Start.IsLaunched, Budget, IsNews});
  for (const Witness &Each : Searched.Witnesses)
    explain(Each, Searched, Drafts);
  recordFindings(std::move(Drafts));

  for (const CheckedSite &Each : Survey.Suspected) {
    Doubt Why = doubtAbout(Each.Id, Searched);
    Results.addVerdict(
        Explainer, Each,
        Why == Doubt::None ? Verdict::Exercised : Verdict::Unconfirmed, Why);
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
  return !Start.IsLaunched || !Facts.Root.IsKernel;
}

const RouteList &EntryChecker::routes() {
  if (!Routes)
    Routes = Hosts.routesTo(Start);
  return *Routes;
}

bool EntryChecker::hasUnfollowedLaunch() {
  return Facts.Root.IsKernel && !routes().IsComplete;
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

Doubt EntryChecker::doubtAbout(ValueId Site, const SearchResult &Searched) {
  if (!Facts.Flow.IsStructured)
    return Doubt::TangledLoops;
  const Reach &Sites = Searched.Sites;
  if (Sites.Obstacles.contains(Site))
    return Sites.Obstacles.at(Site);
  if (Sites.Judged.contains(Site))
    return hasUnfollowedLaunch() || Searched.SkippedRoute
               ? Doubt::LaunchNotFollowed
               : Doubt::None;
  if (Sites.Setbacks.contains(Site))
    return Sites.Setbacks.at(Site);
  if (Sites.Reached.contains(Site))
    return Doubt::GuessedPath;
  return Searched.OutOfWork ? Doubt::OutOfWork : Doubt::NotReached;
}

} // namespace warplint
