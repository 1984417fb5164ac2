#include "Checks/CheckProgram.h"
#include "Checks/Dump.h"
#include "Checks/Flattener.h"
#include "Checks/Launchers.h"
#include "Checks/Ledger.h"
#include "Checks/Rules.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

/// The work, in lanes times instructions, for varying one kernel's inputs: some
/// 10 ms. A template's instantiations share a few times as much.
constexpr uint64_t KernelBudget = 4'000'000;
constexpr uint64_t TemplateBudget = 3 * KernelBudget;

namespace {

CheckId judgeOf(SiteKind Kind) {
  if (Kind == SiteKind::ActiveMask)
    return CheckId::ActiveMask;
  return isBlockSite(Kind) ? CheckId::DivergentBarrier : CheckId::DivergentSync;
}

bool hasPartialConstantMask(const Function &F, const Instr &I) {
  return I.Code == Op::Collective &&
         F.constant(I.Operands[MaskOperand]).value_or(FullMask) != FullMask;
}

class EntryChecker {
public:
  EntryChecker(Program &Source, const CheckSelection &Selection,
               Ledger &Results, const Entry &Start, Function Flat)
      : Selection(Selection), Results(Results), Start(Start),
        Known(Source.module(), std::move(Flat)), Say(Source, Known) {}

  void run(Launchers &Hosts, uint64_t Budget) {
    for (auto Find : {findMixedPointerSelects, findActiveMaskMisuses,
                      findConstantBadWidths, findLegacyIntrinsics})
      Find(Say, Drafts);
    findSuspects(Hosts);
    dumpIfAsked(Known, Wanted);
    SearchResult Searched;
    auto IsNews = [&](const Fault &Found) {
      return Found.Mild == Fault::Serious ? !Results.isSettled(Say, Found)
                                          : Selection.isAnyStrict();
    };
    if (!Wanted.empty() && Known.Flow.IsStructured)
      Searched = searchForWitnesses(
          Known, Wanted, {routes(Hosts), Start.IsLaunched, Budget, IsNews});
    for (const Witness &Seen : Searched.Witnesses)
      if (!isTestOfCheckThenSet(Seen.What, Searched))
        explain(Seen);
    recordFindings();
    recordVerdicts(Searched);
    for (const Frame &Each : llvm::drop_begin(Known.F.Frames, isEntryAssumed()))
      Results.addKnownEntry(Known.M.Signatures[Each.Callee].PatternLoc);
  }

  void runOnDiscardedSites() {
    Known.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (hasPartialConstantMask(Known.F, I) && !Results.hasSite(Say, Id))
        Wanted.Collectives.push_back(Id);
    });
    if (Wanted.empty() || !Known.Flow.IsStructured)
      return;
    SearchResult Searched =
        searchForWitnesses(Known, Wanted, {{}, true, KernelBudget});
    for (const Witness &Seen : Searched.Witnesses)
      if (Seen.What.Broken == Fault::CallerNotInMask &&
          llvm::is_contained(Wanted.Collectives, Seen.What.Site))
        explain(Seen);
    recordFindings();
  }

private:
  /// Whether another unit may know better how this entry is reached.
  bool isEntryAssumed() const {
    return !Start.IsLaunched || !Known.Root.IsKernel;
  }

  const std::vector<Route> &routes(Launchers &Hosts) {
    if (!Routes)
      Routes = Hosts.routesTo(Start);
    return *Routes;
  }

  bool hasWholeWarps(Launchers &Hosts) {
    if (!WholeWarps)
      WholeWarps =
          routes(Hosts).empty()
              ? !asksForOddShape(Known)
              : llvm::all_of(routes(Hosts), Launchers::fillsWholeWarps);
    return *WholeWarps;
  }

  bool isWanted(SiteKind Kind) const {
    return Selection.isEnabled(judgeOf(Kind)) ||
           (readsOtherLanes(Kind) &&
            Selection.isEnabled(CheckId::InactiveSourceLane)) ||
           (isShuffle(Kind) && Selection.isEnabled(CheckId::ShuffleWidth));
  }

  void findSuspects(Launchers &Hosts) {
    Known.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.Code != Op::Collective)
        return;
      SiteKind Kind = Known.siteOf(Id).Kind;
      if (Kind == SiteKind::Fence || !isWanted(Kind))
        return;
      Clearance Found = clearCollective(Known, Id);
      bool MayFollowExit = isBlockSite(Kind) &&
                           Known.Uniform.OfExits > Scope::Block &&
                           Selection.isStrict(CheckId::DivergentBarrier);
      if (Found == Clearance::Suspect || MayFollowExit ||
          (Found == Clearance::ClearedForWholeWarps && !hasWholeWarps(Hosts)))
        Wanted.Collectives.push_back(Id);
      else
        Results.addVerdict(Say, Id, judgeOf(Kind), Verdict::Cleared);
    });
    if (Selection.isEnabled(CheckId::ImplicitLockstep))
      Wanted.SharedAccesses = findSharedHazards(Known);
    // Two writes may race with no read near them.
    if (Selection.isStrict(CheckId::ImplicitLockstep))
      Known.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
        if (I.Code == Op::Store && !I.has(Presumed) &&
            Known.accessed(Id).isOnly(Origin::Shared))
          Wanted.SharedAccesses.push_back(Id);
      });
    if (Selection.isEnabled(CheckId::CheckThenSet))
      Wanted.TestAndSets = findTestAndSets(Known);
    // Only a helper's caller knows whether its threads share a pointer.
    llvm::erase_if(Wanted.TestAndSets, [&](const TestAndSet &Each) {
      return !Known.accessed(Each.Load).mayBe(Origin::Global | Origin::Shared);
    });
  }

  /// A sync would not cure such a read, so the other check speaks for it.
  bool isTestOfCheckThenSet(const Fault &Read,
                            const SearchResult &Searched) const {
    return Read.Broken == Fault::UnorderedRead &&
           llvm::any_of(Searched.Witnesses, [&](const Witness &Other) {
             return Other.What.Broken == Fault::TestThenSet &&
                    Other.What.Mild <= Read.Mild &&
                    Other.What.Other == Read.Other;
           });
  }

  void explain(const Witness &Seen) {
    auto Explain = explainDivergentSync;
    switch (Seen.What.Broken) {
    case Fault::SkippedSource:
      if (Selection.isEnabled(CheckId::DivergentSync))
        return;
      [[fallthrough]];
    case Fault::UndefinedSource:
      Explain = explainInactiveSourceLane;
      break;
    case Fault::BadWidth:
      Explain = explainShuffleWidth;
      break;
    case Fault::ThreadsSkip:
      Explain = explainDivergentBarrier;
      break;
    case Fault::TestThenSet:
      Explain = explainCheckThenSet;
      break;
    case Fault::UnorderedRead:
      Explain = explainImplicitLockstep;
      break;
    default:
      break;
    }
    Drafts.push_back(Explain(Say, Seen));
    Drafts.back().Seen = &Seen.What;
    if (isEntryAssumed())
      Drafts.back().Text.AssumedEntry =
          Say.Source.locate(Known.Root.PatternLoc);
  }

  /// In program order, so that a cause is reported at the first site it breaks.
  void recordFindings() {
    if (Drafts.empty())
      return;
    std::vector<uint32_t> Order(Known.F.Values.size());
    uint32_t Next = 0;
    Known.F.forEachInstr(
        [&](ValueId Id, const Instr &, BlockId) { Order[Id] = Next++; });
    auto Rank = [&](const Draft &Each) {
      return std::tie(Order[Each.Site], Each.Id, Each.Text.StrictOnly,
                      Each.Text.Message);
    };
    llvm::sort(Drafts, [&](const Draft &A, const Draft &B) {
      return Rank(A) < Rank(B);
    });
    std::optional<std::pair<ValueId, CheckId>> Last;
    for (Draft &Each : Drafts)
      if (std::pair Here(Each.Site, Each.Id); std::exchange(Last, Here) != Here)
        Results.addFinding(Say, std::move(Each));
  }

  llvm::StringRef doubtAbout(ValueId Site, const SearchResult &Searched) const {
    if (!Known.Flow.IsStructured)
      return "'goto' makes loops that do not nest";
    if (auto Stopped = Searched.Unjudged.find(Site);
        Stopped != Searched.Unjudged.end())
      return Stopped->second == Obstacle::OpaqueOperand
                 ? "its mask, lane or address depends on an opaque value"
                 : "which threads come here depends on an opaque value";
    if (Searched.Reached.contains(Site))
      return "";
    return Searched.OutOfWork ? "the search came to its work limit first"
                              : "never reached by the executions tried";
  }

  void recordVerdicts(const SearchResult &Searched) {
    auto Record = [&](ValueId Site, CheckId Judge) {
      llvm::StringRef Doubt = doubtAbout(Site, Searched);
      Results.addVerdict(
          Say, Site, Judge,
          Doubt.empty() ? Verdict::Exercised : Verdict::Unconfirmed, Doubt);
    };
    for (ValueId Site : Wanted.Collectives)
      Record(Site, judgeOf(Known.siteOf(Site).Kind));
    for (ValueId Access : Wanted.SharedAccesses)
      if (Known.F[Access].Code == Op::Load)
        Record(Access, CheckId::ImplicitLockstep);
    for (const TestAndSet &Each : Wanted.TestAndSets)
      Record(Each.Test, CheckId::CheckThenSet);
  }

  const CheckSelection &Selection;
  Ledger &Results;
  const Entry &Start;
  const Facts Known;
  const Explainer Say;
  std::optional<std::vector<Route>> Routes;
  std::optional<bool> WholeWarps;
  Suspects Wanted;
  std::vector<Draft> Drafts;
};

} // namespace

UnitReport checkProgram(Program &Source, const CheckSelection &Selection) {
  Ledger Results(Source, Selection);
  Launchers Hosts(Source);
  std::vector<Entry> Entries = Source.entries();
  auto SignatureOf = [&](FunctionId Id) -> const Signature & {
    return Source.module().Signatures[Id];
  };
  llvm::DenseMap<SourceRef, unsigned> Instantiations;
  for (const Entry &Start : Entries)
    Instantiations[SignatureOf(Start.Id).PatternLoc] += !Start.IsSparePattern;
  Flattener Inlining(Source);

  llvm::DenseSet<SourceRef> Followed;
  for (const Entry &Start : Entries) {
    if (Start.IsSparePattern) {
      const Function *Body = Source.body(Start.Id);
      if (Body && llvm::any_of(Body->Values, [&](const Instr &I) {
            return hasPartialConstantMask(*Body, I);
          }))
        EntryChecker(Source, Selection, Results, Start,
                     Inlining.flatten(Start.Id).Body)
            .runOnDiscardedSites();
      continue;
    }
    if (!SignatureOf(Start.Id).IsKernel &&
        Followed.contains(SignatureOf(Start.Id).PatternLoc))
      continue;
    std::string Problem = Start.Problem;
    if (Source.body(Start.Id)) {
      Flattened Flat = Inlining.flatten(Start.Id);
      for (const Frame &Each : Flat.Body.Frames) {
        const Signature &Callee = SignatureOf(Each.Callee);
        if (Each.Parent != None)
          Followed.insert(Callee.PatternLoc);
        if (Problem.empty() && Callee.HasErrors)
          Problem = "some of '" + Callee.Name +
                    "' did not parse, and is taken as opaque";
      }
      if (Problem.empty() && !Flat.LeftOut.empty())
        Problem =
            "calls of '" + SignatureOf(Flat.LeftOut.front()).Name +
            "' were not followed: they are recursive, or past the size limit";
      uint64_t Share =
          TemplateBudget / Instantiations[SignatureOf(Start.Id).PatternLoc];
      EntryChecker(Source, Selection, Results, Start, std::move(Flat.Body))
          .run(Hosts, std::min(KernelBudget, Share));
    }
    if (SignatureOf(Start.Id).IsKernel)
      Results.addKernel(SignatureOf(Start.Id), Problem);
  }
  return Results.finish();
}

} // namespace warplint
