#include "Exec/Attendance.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

LaneSnapshot WarpCall::snapshot(const BlockState &State,
                                LaneMask Culprits) const {
  LaneSnapshot Lanes(State, Site, ThreadSet::ofWarp(Warp, Callers),
                     ThreadSet::ofWarp(Warp, Culprits));
  Lanes.Mask = Mask;
  Lanes.MaskInputs = MaskInputs;
  return Lanes;
}

Attendance::AbsenceId Attendance::open(LaneSnapshot AtCall) {
  assert(!AtCall.Callers.meets(AtCall.Culprits) && "a caller is missing");
  bool IsCertain = AtCall.findParting(State);
  Unsettled |= AtCall.Callers | AtCall.Culprits;
  StillOpen.push_back(Absences.size());
  Absences.push_back({AtCall, AtCall.Callers, AtCall.Culprits, !IsCertain});
  return StillOpen.back();
}

template <class Visitor> void Attendance::updateOpen(Visitor Visit) {
  if (StillOpen.empty())
    return;
  Unsettled = {};
  llvm::erase_if(StillOpen, [&](AbsenceId Id) {
    Absence &Each = Absences[Id];
    Visit(Each, Id);
    if (Each.Outcome)
      reportSettled(Each);
    else
      Unsettled |= Each.Came | Each.Missing;
    return Each.Outcome.has_value();
  });
}

void Attendance::reportSettled(const Absence &Settled) {
  LaneSnapshot Lanes = Settled.AtCall;
  // A mask may name lanes that have exited.
  if (Settled.Outcome == Mismatch::ExitedLater &&
      !has(kindOf(Lanes.Site), trait::InBlock | trait::NeedsWholeWarp))
    return;
  // Some of those missing at first may have exited or met the callers since.
  if (Settled.Outcome == Mismatch::WentAround) {
    Lanes.Culprits = Settled.Missing;
    Lanes.Warp = Lanes.Culprits.first() / WarpSize;
  }
  if (Settled.IsExcused)
    Sites.addObstacle(Lanes.Site, Doubt::OpaqueBranch);
  else
    Observers.notify(&Observer::onMismatch, *Settled.Outcome, Lanes);
}

/// Settles what lanes in another arm were waiting for. If this is the call that
/// they made, it gives their absence, and otherwise None.
Attendance::AbsenceId Attendance::meetOtherArm(const WarpCall &Call) {
  SiteKind Kind = kindOf(Call.Site);
  AbsenceId Met = None;
  updateOpen([&](Absence &Each, AbsenceId Id) {
    const LaneSnapshot &Earlier = Each.AtCall;
    if (Met != None || isBlockSite(kindOf(Earlier.Site)) ||
        !Each.Missing.warp(Call.Warp).meets(Call.Callers) ||
        !Each.Came.warp(Call.Warp).meets(Call.Mask))
      return;
    if (kindOf(Earlier.Site) != Kind || has(Kind, trait::NeedsWholeWarp) ||
        Earlier.Mask != Call.Mask || Earlier.Site == Call.Site) {
      Each.Outcome = Mismatch::WentAround;
      return;
    }
    Met = Id;
    Each.Missing.warp(Call.Warp) -= Call.Callers;
    Each.Came.warp(Call.Warp) |= Call.Callers;
    if (!Each.Missing.any())
      Each.Outcome = Mismatch::MetInOtherArm;
  });
  return Met;
}

Attendance::Attendees Attendance::warpCall(const WarpCall &Call) {
  LaneMask Live = State.liveLanes(Call.Warp);
  LaneMask Missing = (Call.Mask & Live) - Call.Callers;
  if (LaneMask Unnamed = Call.Callers - Call.Mask; Unnamed.any()) {
    Observers.notify(&Observer::onMismatch, Mismatch::CallersUnnamed,
                     Call.snapshot(State, Unnamed));
    // Those that it does name still meet the lanes of another arm.
    if (meetOtherArm(Call) == None && Missing.any() &&
        Call.Callers.meets(Call.Mask))
      Absences[open(Call.snapshot(State, Missing))].IsExcused = true;
    return {};
  }
  if (LaneMask Dissenting = Missing & State.Active.warp(Call.Warp);
      Dissenting.any()) {
    Observers.notify(&Observer::onMismatch, Mismatch::MasksDiffer,
                     Call.snapshot(State, Dissenting));
    return {};
  }
  if (AbsenceId Met = meetOtherArm(Call); Met != None)
    return {Call.Callers, Absences[Met].Came.warp(Call.Warp) - Call.Callers,
            Met};
  if (Missing.any())
    return {Call.Callers, Missing, open(Call.snapshot(State, Missing))};
  if (!Live.isAll() && has(kindOf(Call.Site), trait::NeedsWholeWarp))
    if (LaneSnapshot Lanes = Call.snapshot(State, ~Live);
        Lanes.findParting(State))
      Observers.notify(&Observer::onMismatch, Mismatch::AlreadyGone, Lanes);
  return {Call.Callers};
}

bool Attendance::barrier(ValueId Site) {
  bool IsOpenAlready = false, WasAwaited = false;
  updateOpen([&](Absence &Each, AbsenceId) {
    if (!isBlockSite(kindOf(Each.AtCall.Site)))
      return;
    IsOpenAlready |= Each.AtCall.Site == Site;
    if (Each.Missing.meets(State.Active)) {
      Each.Outcome = Mismatch::WentAround;
      WasAwaited = true;
    }
  });
  ThreadSet Missing = State.Present - State.Exited - State.Active;
  if (Missing.any()) {
    if (!IsOpenAlready)
      open({State, Site, State.Active, Missing});
    return false;
  }
  if (State.Exited.any() && !WasAwaited)
    reportExitsBefore(Site);
  return true;
}

void Attendance::reportExitsBefore(ValueId Barrier) {
  LaneSnapshot Lanes(State, Barrier, State.Active, State.Exited);
  // A loop would search for the same parting again and again.
  std::pair<ValueId, unsigned> Sort(Barrier, Lanes.IsGuessed);
  if (ReportedExits.contains(Sort) || !Lanes.findParting(State))
    return;
  ReportedExits.insert(Sort);
  Observers.notify(&Observer::onMismatch, Mismatch::AlreadyGone, Lanes);
}

void Attendance::regroup() {
  updateOpen([&](Absence &Each, AbsenceId) {
    if (Each.Came.meets(State.Active) && Each.Missing.meets(State.Active))
      Each.Outcome = Mismatch::WentAround;
  });
}

void Attendance::exit() {
  updateOpen([&](Absence &Each, AbsenceId) {
    Each.Missing -= State.Active;
    if (!Each.Missing.any())
      Each.Outcome = Mismatch::ExitedLater;
  });
}

void Attendance::reachEnd() {
  updateOpen(
      [](Absence &Each, AbsenceId) { Each.Outcome = Mismatch::WentAround; });
}

} // namespace warplint
