#include "Checks/Ledger.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

void Ledger::addFinding(const Explainer &Say, Draft New) {
  bool IsStrict = New.Text.StrictOnly;
  if (!Selection.isEnabled(New.Id) || (IsStrict && !Selection.isStrict(New.Id)))
    return;
  addVerdict(Say, New.Site, New.Id, Verdict::Witnessed);
  if (New.Seen && !IsStrict && !New.Text.AssumedEntry)
    Settled.insert(keyOf(Say, *New.Seen));
  std::tuple Place(New.Id, IsStrict, positionOf(New.Text.Where));
  auto Here = ByPosition.find(Place);
  size_t Number = Here == ByPosition.end() ? Findings.size() : Here->second;
  Number =
      ByCause
          .try_emplace({New.Id, IsStrict, New.Cause.first, New.Cause.second},
                       Number)
          .first->second;
  if (Number < Findings.size())
    return mergeInto(Findings[Number], New, Say);
  ByPosition[Place] = Number;
  Findings.push_back(std::move(New.Text));
}

void Ledger::mergeInto(Finding &Kept, const Draft &New, const Explainer &Say) {
  // A fix must be right for every instantiation and caller.
  if (New.Text.Fix.empty())
    Kept.Fix.clear();
  if (!New.Text.AssumedEntry)
    Kept.AssumedEntry.reset();
  constexpr size_t MaxNotes = 16;
  Location Later = Source.locate(Say.userLoc(New.Site));
  auto IsThere = [&](const Location &Where) {
    return Where.Line == Later.Line && Where.File == Later.File;
  };
  if (Kept.Notes.size() < MaxNotes && !IsThere(Kept.Where) &&
      llvm::none_of(Kept.Notes,
                    [&](const Note &Each) { return IsThere(Each.Where); }))
    Kept.Notes.push_back({Later, "the same cause breaks this one too"});
}

static std::string describeSite(const Facts &Known, ValueId Site,
                                CheckId Judge) {
  if (Known.F[Site].Code == Op::Collective)
    return Known.siteOf(Site).Name;
  if (Judge == CheckId::CheckThenSet)
    return "test before a write";
  return Judge == CheckId::MixedPointerSelect ? "pointer select"
                                              : "shared-memory access";
}

void Ledger::addVerdict(const Explainer &Say, ValueId Site, CheckId Judge,
                        Verdict Result, llvm::StringRef Why) {
  Location Where = Source.locate(Say.userLoc(Site));
  auto [Entry, IsNew] = Sites.try_emplace(positionOf(Where));
  if (IsNew || Result > Entry->second.Report.Result)
    Entry->second = {{Where, describeSite(Say.Known, Site, Judge), Result,
                      Reason::fromText(Why)},
                     Judge,
                     Say.Known.Root.Name};
}

bool Ledger::hasSite(const Explainer &Say, ValueId Site) const {
  return Sites.count(positionOf(Say, Site));
}

Ledger::FaultKey Ledger::keyOf(const Explainer &Say, const Fault &Found) {
  auto At = [&](ValueId Id) { return Id == None ? 0 : Say.userLoc(Id); };
  return {Found.Broken,
          {At(Found.Site), At(Found.Parting), At(Found.Other),
           Say.anchorOf(Found.Site, Found.Parting)}};
}

bool Ledger::isSettled(const Explainer &Say, const Fault &Found) const {
  return Settled.count(keyOf(Say, Found));
}

void Ledger::addKernel(const Signature &Kernel, llvm::StringRef Problem) {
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
    auto [Id, IsStrict, Where] = Place;
    if (!IsStrict || !ByPosition.count({Id, false, Where}))
      Report.Findings.push_back(std::move(Findings[Number]));
  }
  for (auto &[Place, Site] : Sites) {
    if (Site.Report.Result == Verdict::Unconfirmed &&
        Selection.isStrict(Site.Judge)) {
      Finding Doubt{checkName(Site.Judge).str(), Site.Report.Where,
                    "cannot confirm that this " + Site.Report.What +
                        " is safe: " + Site.Report.Why.text(),
                    Site.Function};
      Doubt.StrictOnly = true;
      Report.Findings.push_back(std::move(Doubt));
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
