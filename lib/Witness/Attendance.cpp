#include "Witness/Attendance.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

bool Attendance::isOverloaded() const {
  // Each record takes about 800 bytes, and the open ones are searched.
  return StillOpen.size() > 1024 ||
         Absences.size() + UndefinedReads.size() > 16384;
}

Fault Attendance::snapshot(Fault::Rule Broken, ValueId Site,
                           const LaneSet &Callers,
                           const LaneSet &Culprits) const {
  Fault Found{Broken, Site};
  Found.Guessed = State.Guessed.meets(Callers | Culprits);
  Found.Warp = Culprits.first() / WarpSize;
  Found.Callers = Callers;
  Found.Culprits = Culprits;
  Found.Exited = State.Exited;
  Found.Block = State.Index;
  return Found;
}

/// Returns false if the lanes parted on a guess.
bool Attendance::findParting(Fault &Found) const {
  unsigned Culprit = Found.Culprits.first();
  uint32_t Near = Found.Callers.Warps[Found.Warp];
  const Parting *At =
      State.partingOf(Culprit, Near ? Found.Warp * WarpSize + firstLane(Near)
                                    : Found.Callers.first());
  if (!At)
    return !State.Present.has(Culprit);
  Found.Parting = At->Branch;
  Found.CulpritsTookIt = At->Took.has(Culprit);
  Found.Parted = Found.CulpritsTookIt ? At->Took : At->Left;
  return !At->IsGuess;
}

uint32_t Attendance::open(Fault IfConfirmed) {
  bool IsCertain = findParting(IfConfirmed);
  Unsettled |= IfConfirmed.Callers | IfConfirmed.Culprits;
  StillOpen.push_back(Absences.size());
  Absences.push_back(
      {IfConfirmed, IfConfirmed.Callers, IfConfirmed.Culprits, !IsCertain});
  return StillOpen.back();
}

template <class Visitor> void Attendance::updateOpen(Visitor Visit) {
  if (StillOpen.empty())
    return;
  Unsettled = {};
  llvm::erase_if(StillOpen, [&](uint32_t Number) {
    Absence &Each = Absences[Number];
    Visit(Each, Number);
    if (Each.Outcome == Absence::Open)
      Unsettled |= Each.Came | Each.Missing;
    else
      report(Each);
    return Each.Outcome != Absence::Open;
  });
}

void Attendance::report(const Absence &Settled) {
  Fault Found = Settled.IfConfirmed;
  SiteKind Kind = Known.siteOf(Found.Site).Kind;
  if (Settled.Outcome == Absence::Met)
    Found.Mild = Fault::MeetInSiblingArm;
  else if (Settled.Outcome == Absence::Exited && isBlockSite(Kind))
    Found.Mild = Fault::ExitedBeforeBarrier;
  else if (Settled.Outcome == Absence::Exited && Kind != SiteKind::Matrix)
    return;
  // Some of those missing at first may have exited or met the callers since.
  if (Settled.Outcome == Absence::Confirmed) {
    Found.Culprits = Settled.Missing;
    Found.Warp = Found.Culprits.first() / WarpSize;
  }
  if (Settled.IsExcused)
    Seen.Unjudged.try_emplace(Found.Site, Obstacle::OpaqueBranch);
  else
    Seen.add(Found);
}

/// Settles what lanes in another arm were waiting for. Returns whether this is
/// the call that they made.
bool Attendance::meetSiblings(const Group &Call, uint32_t &Met) {
  SiteKind Kind = Known.siteOf(Call.Site).Kind;
  updateOpen([&](Absence &Each, uint32_t Number) {
    const Fault &Earlier = Each.IfConfirmed;
    SiteKind EarlierKind = Known.siteOf(Earlier.Site).Kind;
    if (Met != None || isBlockSite(EarlierKind) ||
        !(Each.Missing.Warps[Call.Warp] & Call.Callers) ||
        !(Each.Came.Warps[Call.Warp] & Call.Mask))
      return;
    if (EarlierKind != Kind || Kind == SiteKind::Matrix ||
        Earlier.Mask != Call.Mask || Earlier.Site == Call.Site) {
      Each.Outcome = Absence::Confirmed;
      return;
    }
    Met = Number;
    Each.Missing.Warps[Call.Warp] &= ~Call.Callers;
    Each.Came.Warps[Call.Warp] |= Call.Callers;
    if (!Each.Missing.any())
      Each.Outcome = Absence::Met;
  });
  return Met != None;
}

Attendance::Roll Attendance::warpCall(const Group &Call) {
  uint32_t Live =
      State.Present.Warps[Call.Warp] & ~State.Exited.Warps[Call.Warp];
  uint32_t Missing = Call.Mask & Live & ~Call.Callers;
  auto Describe = [&](Fault::Rule Broken, uint32_t Culprits) {
    Fault Found =
        snapshot(Broken, Call.Site, LaneSet::ofWarp(Call.Warp, Call.Callers),
                 LaneSet::ofWarp(Call.Warp, Culprits));
    Found.Mask = Call.Mask;
    Found.Inputs = Call.MaskInputs;
    return Found;
  };
  if (uint32_t Unnamed = Call.Callers & ~Call.Mask) {
    Seen.add(Describe(Fault::CallerNotInMask, Unnamed));
    // Those that it does name still meet the lanes of another arm.
    uint32_t Met = None;
    if (!meetSiblings(Call, Met) && Missing && (Call.Callers & Call.Mask))
      Absences[open(Describe(Fault::LanesSkip, Missing))].IsExcused = true;
    return {0};
  }
  if (uint32_t Dissenting = Missing & State.Active.Warps[Call.Warp]) {
    Seen.add(Describe(Fault::MasksDiffer, Dissenting));
    return {0};
  }
  if (uint32_t Met = None; meetSiblings(Call, Met))
    return {Call.Callers, Absences[Met].Came.Warps[Call.Warp] & ~Call.Callers,
            Met};
  if (Missing)
    return {Call.Callers, Missing, open(Describe(Fault::LanesSkip, Missing))};
  if (Known.siteOf(Call.Site).Kind == SiteKind::Matrix && ~Live) {
    Fault Found = Describe(Fault::WarpIncomplete, ~Live);
    if (findParting(Found))
      Seen.add(Found);
  }
  return {Call.Callers};
}

bool Attendance::barrier(ValueId Site) {
  bool IsKnown = false, WasAwaited = false;
  updateOpen([&](Absence &Each, uint32_t) {
    if (!isBlockSite(Known.siteOf(Each.IfConfirmed.Site).Kind))
      return;
    IsKnown |= Each.IfConfirmed.Site == Site;
    if (Each.Missing.meets(State.Active)) {
      Each.Outcome = Absence::Confirmed;
      WasAwaited = true;
    }
  });
  LaneSet Missing = State.Present - State.Exited - State.Active;
  if (Missing.any()) {
    if (!IsKnown)
      open(snapshot(Fault::ThreadsSkip, Site, State.Active, Missing));
    return false;
  }
  if (State.Exited.any() && !WasAwaited) {
    Fault Found =
        snapshot(Fault::ThreadsSkip, Site, State.Active, State.Exited);
    Found.Mild = Fault::ExitedBeforeBarrier;
    if (Seen.isNews(Found.Broken, Site, Found.Mild, Found.Guessed) &&
        findParting(Found))
      Seen.add(Found);
  }
  return true;
}

void Attendance::rejoin() {
  updateOpen([&](Absence &Each, uint32_t) {
    if (Each.Came.meets(State.Active) && Each.Missing.meets(State.Active))
      Each.Outcome = Absence::Confirmed;
  });
}

void Attendance::exit() {
  updateOpen([&](Absence &Each, uint32_t) {
    Each.Missing -= State.Active;
    if (!Each.Missing.any())
      Each.Outcome = Absence::Exited;
  });
}

UndefinedTag Attendance::undefinedRead(Fault Read, uint32_t Absence) {
  // Lanes that are here, but outside the mask, parted nowhere.
  if (!Read.Culprits.meets(State.Active) && !findParting(Read))
    return 0;
  Seen.ReadUndefined = true;
  UndefinedReads.push_back({std::move(Read), Absence});
  return UndefinedReads.size() * WarpSize;
}

void Attendance::useUndefined(UndefinedTag Tag, ValueId Use, unsigned Thread) {
  if (UsedReads.insert(Tag / WarpSize).second)
    Uses.push_back({Tag, Use, State.Guessed.has(Thread)});
}

void Attendance::reportUse(const UndefinedUse &Used) {
  const UndefinedRead &Origin = UndefinedReads[Used.Tag / WarpSize - 1];
  Fault Found = Origin.Read;
  if (Origin.Absence != None) {
    auto Outcome = Absences[Origin.Absence].Outcome;
    if (Outcome == Absence::Open || Outcome == Absence::Met)
      return;
    if (Outcome == Absence::Confirmed)
      Found.Broken = Fault::SkippedSource;
    else
      Found.Exited |= Found.Culprits;
  }
  unsigned Reader = Used.Tag % WarpSize, First = Found.Warp * WarpSize;
  Found.Thread = First + Reader;
  Found.OtherThread = Found.Sources.empty() ? Found.Culprits.first()
                                            : First + Found.Sources[Reader];
  Found.Other = Used.Use;
  Found.Guessed |= Used.Guessed;
  Seen.add(Found);
}

void Attendance::finish(bool RanToEnd) {
  if (RanToEnd)
    updateOpen(
        [](Absence &Each, uint32_t) { Each.Outcome = Absence::Confirmed; });
  for (const UndefinedUse &Used : Uses)
    reportUse(Used);
}

} // namespace warplint
