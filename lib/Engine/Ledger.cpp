#include "Engine/Ledger.h"
#include "Engine/Reproduce.h"
#include "Model/Merge.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using ir::None;
using ir::SourceRef;
using ir::ValueId;

static Finding withProof(const FindingExplainer &Explainer, const Draft &New) {
  Finding Found = New.Text;
  if (New.Example) {
    Found.Proof = reproduce(Explainer, *New.Example);
    Found.Proof->Shows = New.Shows;
  }
  return Found;
}

void Ledger::addFinding(const FindingExplainer &Explainer, const Draft &New) {
  bool IsMild = New.Text.ShownFrom != Level::Default;
  if (!Selection.shows(New.Id, New.Text.ShownFrom))
    return;
  bool WasWitnessed = isWitnessed(Explainer, New.Site);
  addVerdict(Explainer, {New.Site, New.Id, New.SiteNoun}, Verdict::Witnessed);
  if (IsMild && !WasWitnessed)
    OnlyMild.insert(positionOf(Explainer, New.Site));
  if (New.Witnessed && !IsMild && !New.Text.AssumedEntry)
    Settled.insert(keyOf(Explainer, *New.Witnessed));
  std::tuple Place(New.Id, IsMild, positionOf(New.Text.Where));
  auto Here = ByPosition.find(Place);
  size_t Number = Here == ByPosition.end() ? Findings.size() : Here->second;
  Number = ByCause
               .try_emplace({New.Id, IsMild, New.Cause.first, New.Cause.second},
                            Number)
               .first->second;
  if (Number < Findings.size())
    return mergeInto(Findings[Number], New, Explainer);
  ByPosition[Place] = Number;
  Findings.push_back(withProof(Explainer, New));
}

void Ledger::mergeInto(Finding &Kept, const Draft &New,
                       const FindingExplainer &Explainer) {
  // A fix must be right for every instantiation and caller.
  if (New.Text.Fix.empty() &&
      (!New.Text.Timeline || Kept.Where.Handle == New.Text.Where.Handle))
    Kept.Fix.clear();
  if (!New.Text.AssumedEntry)
    Kept.AssumedEntry.reset();
  for (const Alias &Each : New.Text.Aliases)
    addAlias(Kept, Each);
  constexpr size_t MaxNotes = 16, MaxFollowers = 64;
  auto HasItsPlace = [&](const Finding &Each) {
    return positionOf(Each.Where) == positionOf(New.Text.Where);
  };
  if (Kept.Followers.size() < MaxFollowers && !HasItsPlace(Kept) &&
      llvm::none_of(Kept.Followers, HasItsPlace))
    Kept.Followers.emplace_back(withProof(Explainer, New)).Fix.clear();
  Location Later = Source.locate(Explainer.userLoc(New.Site));
  auto IsThere = [&](const Location &Where) {
    return Where.Line == Later.Line && Where.File == Later.File;
  };
  if (Kept.Notes.size() < MaxNotes && !IsThere(Kept.Where) &&
      llvm::none_of(Kept.Notes,
                    [&](const Note &Each) { return IsThere(Each.Where); }))
    Kept.Notes.push_back({Later, "the same cause breaks this one too"});
}

/// The same in all instantiations of the entry.
static uint64_t useOf(const FunctionFacts &Facts, ValueId Site) {
  const ir::Function &F = Facts.F;
  Key Use = subKey(Facts.Root.PatternLoc, F[Site].Loc);
  for (ir::FrameId Id = F[Site].Frame; Id != 0; Id = F.Frames[Id].Parent)
    Use = subKey(Use, F.Frames[Id].CallLoc);
  return Use;
}

void Ledger::addVerdict(const FindingExplainer &Explainer,
                        const CheckedSite &Judged, Verdict Result,
                        SiteDoubt Why, std::optional<Blocker> Cause) {
  assert((Result == Verdict::Unconfirmed) == (Why.Kind != Doubt::None) &&
         "only an unconfirmed site has a doubt");
  const FunctionFacts &Facts = Explainer.Facts;
  Location Where = Source.locate(Explainer.userLoc(Judged.Id));
  auto [Entry, IsNew] =
      Sites[positionOf(Where)].try_emplace(useOf(Facts, Judged.Id));
  if (Result == Verdict::Unconfirmed)
    ++TimesInDoubt[Entry->first];
  if (Result == Verdict::Witnessed)
    OnlyMild.erase(positionOf(Where));
  SiteEntry &Kept = Entry->second;
  Why.IsSuspect = Kept.Report.IsSuspect |= Why.IsSuspect;
  if (!IsNew && Kept.IsLackOfRuns == Why.IsLackOfRuns) {
    if (precedence(Result) <= precedence(Kept.Report.Result))
      return;
  } else if (!IsNew && Why.IsLackOfRuns) {
    if (Kept.Report.Result == Verdict::Cleared)
      Kept.Report.Result = Verdict::Exercised;
    return;
  } else if (!IsNew && Result == Verdict::Cleared) {
    Result = Verdict::Exercised;
  }
  std::string What = Facts.F[Judged.Id].Code == ir::Op::Collective
                         ? Facts.siteOf(Judged.Id).Name
                         : Judged.Noun.str();
  assert(!What.empty() && "the check has not named its site");
  Kept = {{Where, What, Result, {Why.Kind}},
          Judged.Owner,
          Facts.F.Frames[0].Callee,
          Why.IsLackOfRuns};
  Kept.Report.Cause = std::move(Cause);
  Kept.Report.IsSuspect = Why.IsSuspect;
  Kept.Report.HasLostLaunch = Why.HasLostLaunch;
  if (Why.IsAssumed)
    Kept.Report.AssumedEntry = Source.locate(Facts.Root.PatternLoc);
}

bool Ledger::hasSite(const FindingExplainer &Explainer, ValueId Site) const {
  return Sites.count(positionOf(Explainer, Site));
}

unsigned Ledger::timesInDoubt(const FindingExplainer &Explainer,
                              ValueId Site) const {
  return TimesInDoubt.lookup(useOf(Explainer.Facts, Site));
}

bool Ledger::isWitnessed(const FindingExplainer &Explainer,
                         ValueId Site) const {
  auto Uses = Sites.find(positionOf(Explainer, Site));
  return Uses != Sites.end() && !OnlyMild.count(Uses->first) &&
         llvm::any_of(Uses->second, [](const auto &Use) {
           return Use.second.Report.Result == Verdict::Witnessed;
         });
}

bool Ledger::wouldCount(const FindingExplainer &Explainer, ValueId Site,
                        SiteDoubt Why) const {
  auto Uses = Sites.find(positionOf(Explainer, Site));
  if (Uses == Sites.end() || OnlyMild.count(Uses->first))
    return true;
  const auto *Use = Uses->second.find(useOf(Explainer.Facts, Site));
  return Use == Uses->second.end() || Use->second.IsLackOfRuns ||
         (!Why.IsLackOfRuns &&
          Use->second.Report.Result != Verdict::Unconfirmed);
}

Ledger::FaultKey Ledger::keyOf(const FindingExplainer &Explainer,
                               const Fault &Found) {
  auto At = [&](ValueId Id) { return Id == None ? 0 : Explainer.userLoc(Id); };
  return {Found.Broken, At(Found.Site), At(Found.Lanes.Parting),
          At(Found.Other), Explainer.anchorOf(Found.Site, Found.Lanes.Parting)};
}

bool Ledger::isSettled(const FindingExplainer &Explainer,
                       const Fault &Found) const {
  return Settled.count(keyOf(Explainer, Found));
}

void Ledger::addKernel(ir::FunctionId Id, llvm::StringRef Problem,
                       const ir::Function *Flat) {
  const ir::Signature &Kernel = M.Signatures[Id];
  Location Where = Source.locate(Kernel.PatternLoc);
  // One macro may define several kernels.
  std::pair Place(positionOf(Where), Kernel.Name);
  KernelReport &Entry =
      Kernels
          .try_emplace(Place, KernelReport{Where, Kernel.Name, "",
                                           Source.lastLineOf(Id)})
          .first->second;
  if (Entry.Problem.empty())
    Entry.Problem = Problem;
  if (!Flat)
    return;
  Entry.CallsUnknown |= llvm::any_of(Flat->Values, [](const ir::Instr &I) {
    return I.Code == ir::Op::External && I.has(ir::MaySynchronise);
  });
  llvm::DenseSet<ir::FunctionId> Seen;
  for (const ir::Frame &Each : llvm::drop_begin(Flat->Frames))
    if (const ir::Signature &Callee = M.Signatures[Each.Callee];
        Seen.insert(Each.Callee).second &&
        Source.isUserCode(Callee.PatternLoc) &&
        !llvm::is_contained(Entry.Callees, Callee.Name))
      Entry.Callees.push_back(Callee.Name);
}

void Ledger::addKnownEntry(SourceRef Function) {
  if (!KnownEntries.count(Function) && Source.isUserCode(Function))
    KnownEntries[Function] = Source.locate(Function);
}

UnitReport Ledger::finish() {
  UnitReport Report;
  for (const auto &[Place, Number] : ByPosition) {
    auto [Id, IsMild, Where] = Place;
    if (!IsMild || !ByPosition.count({Id, false, Where}))
      Report.Findings.push_back(std::move(Findings[Number]));
  }
  dropReplaced(Report.Findings);
  for (auto &[Place, Uses] : Sites) {
    auto Rank = [](const auto &Use) {
      const SiteReport &Judged = Use.second.Report;
      // No input reaches a kernel that the host code never launches.
      return std::tuple(Judged.Why.Kind != Doubt::NotReachedFromCaller,
                        precedence(Judged.Result), !Judged.AssumedEntry);
    };
    SiteEntry &Site =
        llvm::max_element(Uses, [&](const auto &A, const auto &B) {
          return Rank(A) < Rank(B);
        })->second;
    for (const SiteEntry &Use : llvm::make_second_range(Uses))
      if (const ir::Signature &Root = M.Signatures[Use.Entry]; Root.IsKernel)
        addUse(Site.Report,
               {Source.locate(Root.PatternLoc), Use.Report.Result});
    Site.Report.LacksRuns =
        Site.Report.Result == Verdict::Unconfirmed &&
        llvm::all_of(llvm::make_second_range(Uses), [](const SiteEntry &Use) {
          return Use.Report.Result != Verdict::Unconfirmed ||
                 (Use.IsLackOfRuns && !Use.Report.IsSuspect);
        });
    if (Site.Report.Result == Verdict::Unconfirmed && Site.Owner &&
        Selection.shows(*Site.Owner, Level::Strict)) {
      Finding Warning{checkName(*Site.Owner).str(), Site.Report.Where,
                      "cannot confirm that this " + Site.Report.What +
                          " is safe: " + Site.Report.Why.text(),
                      M.Signatures[Site.Entry].Name};
      Warning.Scope = Source.scopeOf(Site.Entry);
      Warning.ShownFrom = Level::Strict;
      Report.Findings.push_back(std::move(Warning));
    }
    Report.Sites.push_back(std::move(Site.Report));
  }
  llvm::sort(Report.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where.File, A.Where.Offset, A.Check, A.Message) <
           std::tie(B.Where.File, B.Where.Offset, B.Check, B.Message);
  });
  llvm::append_range(Report.Kernels, llvm::make_second_range(Kernels));
  llvm::append_range(Report.KnownEntries,
                     llvm::make_second_range(KnownEntries));
  for (const CheckInfo &Info : allChecks())
    if (!Selection.isEnabled(Info.Id))
      Report.DisabledChecks.emplace_back(Info.Name);
  return Report;
}

} // namespace warplint
