#include "Engine/Ledger.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using ir::None;
using ir::SourceRef;
using ir::ValueId;

void Ledger::addFinding(const FindingExplainer &Explainer, Draft New) {
  bool IsMild = New.Text.ShownFrom != Level::Default;
  if (!Selection.shows(New.Id, New.Text.ShownFrom))
    return;
  addVerdict(Explainer, {New.Site, New.Id, New.SiteNoun}, Verdict::Witnessed);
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
  Findings.push_back(std::move(New.Text));
}

void Ledger::mergeInto(Finding &Kept, const Draft &New,
                       const FindingExplainer &Explainer) {
  // A fix must be right for every instantiation and caller.
  if (New.Text.Fix.empty())
    Kept.Fix.clear();
  if (!New.Text.AssumedEntry)
    Kept.AssumedEntry.reset();
  constexpr size_t MaxNotes = 16;
  Location Later = Source.locate(Explainer.userLoc(New.Site));
  auto IsThere = [&](const Location &Where) {
    return Where.Line == Later.Line && Where.File == Later.File;
  };
  if (Kept.Notes.size() < MaxNotes && !IsThere(Kept.Where) &&
      llvm::none_of(Kept.Notes,
                    [&](const Note &Each) { return IsThere(Each.Where); }))
    Kept.Notes.push_back({Later, "the same cause breaks this one too"});
}

void Ledger::addVerdict(const FindingExplainer &Explainer,
                        const CheckedSite &Judged, Verdict Result, Doubt Why) {
  assert((Result == Verdict::Unconfirmed) == (Why != Doubt::None) &&
         "only an unconfirmed site has a doubt");
  Location Where = Source.locate(Explainer.userLoc(Judged.Id));
  auto [Entry, IsNew] = Sites.try_emplace(positionOf(Where));
  if (!IsNew && precedence(Result) <= precedence(Entry->second.Report.Result))
    return;
  const FunctionFacts &Facts = Explainer.Facts;
  std::string What = Facts.F[Judged.Id].Code == ir::Op::Collective
                         ? Facts.siteOf(Judged.Id).Name
                         : Judged.Noun.str();
  assert(!What.empty() && "the check has not named its site");
  Entry->second = {{Where, What, Result, {Why}}, Judged.Owner, Facts.Root.Name};
}

bool Ledger::hasSite(const FindingExplainer &Explainer, ValueId Site) const {
  return Sites.count(positionOf(Explainer, Site));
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

void Ledger::addKernel(const ir::Signature &Kernel, llvm::StringRef Problem) {
  Location Where = Source.locate(Kernel.PatternLoc);
  // One macro may define several kernels.
  std::pair Place(positionOf(Where), Kernel.Name);
  KernelReport &Entry =
      Kernels.try_emplace(Place, KernelReport{Where, Kernel.Name})
          .first->second;
  if (Entry.Problem.empty())
    Entry.Problem = Problem;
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
  for (auto &[Place, Site] : Sites) {
    if (Site.Report.Result == Verdict::Unconfirmed && Site.Owner &&
        Selection.shows(*Site.Owner, Level::Strict)) {
      Finding Warning{checkName(*Site.Owner).str(), Site.Report.Where,
                      "cannot confirm that this " + Site.Report.What +
                          " is safe: " + Site.Report.Why.text(),
                      Site.Function};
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
  return Report;
}

} // namespace warplint
