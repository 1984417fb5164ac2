#include "Checks/CheckSet.h"
#include "Analysis/Feasibility.h"
#include "llvm/Support/SaveAndRestore.h"

namespace warplint {
using namespace ir;

CheckSet::CheckSet(const CheckedEntry &Entry)
    : Entry(Entry), Roles(Entry.Facts), Order(Entry.Facts.F, Roles),
      Shadow(Entry.Facts.F, Order) {
  Shadow.Clustered = (Entry.Facts.Root.ClusterBlocks[0] || Entry.IsLaunched) &&
                     Entry.Facts.hasSite(SiteKind::MapShared);
#define CHECK(Id, Name, Summary)                                               \
  Checks.push_back(                                                            \
      create##Id({CheckId::Id, Entry, Roles, Order, Shadow, *this, Faults}));
#include "Model/Checks.def"
  for (Subject Of : AllSubjects) {
    Observers[unsigned(Of)].add(Order);
    if (Of != Subject::Collectives)
      Observers[unsigned(Of)].add(Shadow);
  }
  for (const auto &Each : Checks)
    Observers[unsigned(Each->subject())].add(*Each);
}

void CheckSet::turnTo(Subject Of) {
  Current = Of;
  Order.FollowsSignals = Of != Subject::Collectives;
  Shadow.watch(Of == Subject::GlobalMemory ? Space::Global : Space::Shared);
}

Outcome CheckSet::probe(Subject Of, const LaunchSource &Source,
                        const Scenario &Choices, const Probe &Asked) {
  assert(Faults.all().empty() && "a run is under way");
  turnTo(Of);
  SuspectSet Request = Requests[unsigned(Of)];
  llvm::append_range(Request.Exact, Asked.Compared);
  Request.BarrierBefore = Asked.BarrierBefore;
  if (Asked.Through) {
    for (ValueId Id : Asked.Through->Movers)
      (Entry.Facts.F[Id].accessesMemory() ? Request.Located : Request.Needed)
          .push_back(Id);
    Request.Consumers = Asked.Through->Consumers;
  } else if (Asked.Followed != None) {
    Request.Followed = {Asked.Followed};
  }
  Request.ReportsTests = Asked.ReportsTests;
  Request.MayBeNaN = Asked.MayBeNaN;
  Request.ComparesValues = !Asked.Compared.empty();
  llvm::SaveAndRestore Compares(Shadow.ComparesValues, Request.ComparesValues);
  llvm::SaveAndRestore Follows(Followed, Asked.Followed);
  Machine Fresh(Entry.Facts,
                sliceForSuspects(Entry.Facts, Request, SliceDepth::Full));
  return TrialRunner(Fresh, Request, *this, Source).run(Choices, Repeats::Run);
}

std::vector<Draft> CheckSet::inspect() const {
  std::vector<Draft> Found;
  for (auto [Info, Each] : llvm::zip_equal(allChecks(), Checks))
    if (Entry.Selection.isEnabled(Info.Id))
      Each->inspect(Found);
  return Found;
}

/// Where sites share a place in the source, the first gives it its name. So the
/// collectives come first, each once and in program order, then the accesses.
static void putInOrder(std::vector<CheckedSite> &Sites, const Function &F) {
  if (Sites.empty())
    return;
  llvm::DenseMap<ValueId, CheckedSite> Collectives;
  std::vector<CheckedSite> Accesses, Others;
  for (const CheckedSite &Each : Sites) {
    if (F[Each.Id].Code != Op::Collective) {
      (F[Each.Id].accessesMemory() ? Accesses : Others).push_back(Each);
    } else if (CheckedSite &Listed =
                   Collectives.try_emplace(Each.Id, Each).first->second;
               Each.Owner) {
      assert(Listed.Owner.value_or(*Each.Owner) == *Each.Owner &&
             "two checks own one site");
      Listed.Owner = Each.Owner;
    }
  }
  Sites.clear();
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Collective && Collectives.contains(Id))
      Sites.push_back(Collectives.at(Id));
  });
  llvm::append_range(Sites, Accesses);
  llvm::append_range(Sites, Others);
}

SiteSurvey CheckSet::survey(Subject Of) {
  const Function &F = Entry.Facts.F;
  SiteSurvey Survey;
  for (auto [Info, Each] : llvm::zip_equal(allChecks(), Checks))
    if (Entry.Selection.isEnabled(Info.Id) && Each->subject() == Of)
      Each->suspect(Survey);
  putInOrder(Survey.Cleared, F);
  putInOrder(Survey.Suspected, F);
  for (const CheckedSite &Each : Survey.Suspected)
    (F[Each.Id].Code == Op::Collective ? Survey.Request.Collectives
                                       : Survey.Request.OtherSites)
        .push_back(Each.Id);
  Requests[unsigned(Of)] = Survey.Request;
  return Survey;
}

void CheckSet::beginSearch() {
  for (const auto &Each : Checks)
    if (Each->subject() == Current)
      Each->beginSearch();
}

bool CheckSet::weigh(Fault &Found, const Evidence &Given) {
  return ownerOf(Found).weigh(Found, Given);
}

void CheckSet::deduce(Subject Of, const SuspectSet &Suspects,
                      SearchResult &Searched) const {
  auto IsDead = [&](ir::ValueId Site) {
    return Site != ir::None && hasContradictoryGuards(Entry.Facts, Site);
  };
  for (auto [Info, Each] : llvm::zip_equal(allChecks(), Checks))
    if (Entry.Selection.isEnabled(Info.Id) && Each->subject() == Of)
      for (Fault &Found : Each->deduce(Suspects, Searched))
        if (!IsDead(Found.Site) && !IsDead(Found.Other))
          Searched.Witnesses.push_back({std::move(Found)});
}

std::optional<Draft> CheckSet::explain(const Witness &Explained,
                                       llvm::ArrayRef<Witness> All) const {
  const Fault &Found = Explained.What;
  if (llvm::any_of(All, [&](const Witness &Other) {
        return Other.What.Broken->Check != Found.Broken->Check &&
               Entry.Selection.isEnabled(Other.What.Broken->Check) &&
               ownerOf(Other.What).supersedes(Other.What, Found);
      }))
    return std::nullopt;
  std::optional<Draft> Warning = ownerOf(Found).explainAmong(Explained, All);
  if (!Warning)
    return std::nullopt;
  assert(Warning->Id == Found.Broken->Check &&
         "a check explains only its own faults");
  Warning->Witnessed = &Found;
  if (!Found.isSerious()) {
    Warning->Text.ShownFrom = Level::Pedantic;
    Entry.Explainer.note(*Warning, Found.Site,
                         "shown only in pedantic or strict mode: " +
                             Found.Mild->Reason);
  }
  return Warning;
}

} // namespace warplint
