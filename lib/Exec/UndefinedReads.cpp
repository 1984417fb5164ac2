#include "Exec/UndefinedReads.h"

namespace warplint {
using namespace ir;

UndefinedTag UndefinedReads::add(LaneSnapshot Lanes,
                                 Attendance::AbsenceId Absence) {
  // Lanes that are here, but outside the mask, parted nowhere.
  if (!Lanes.Culprits.meets(State.Active) && !Lanes.findParting(State))
    return 0;
  Sites.ReadUndefined.insert(Lanes.Site);
  Reads.push_back({std::move(Lanes), Absence});
  return Reads.size() * WarpSize;
}

void UndefinedReads::use(UndefinedTag Tag, ValueId User, unsigned Thread) {
  if (!std::exchange(Reads[indexOf(Tag)].IsUsed, true))
    Uses.push_back({Tag, User, State.isGuessed(Thread)});
}

void UndefinedReads::reportUses(const Attendance &Absences,
                                const ObserverList &Observers) const {
  for (const Use &Each : Uses) {
    const Read &Origin = Reads[indexOf(Each.Tag)];
    std::optional<Mismatch> Outcome = Origin.Absence == None
                                          ? Mismatch::AlreadyGone
                                          : Absences.outcomeOf(Origin.Absence);
    if (!Outcome || Outcome == Mismatch::MetInOtherArm)
      continue;
    LaneSnapshot Lanes = Origin.Lanes;
    if (Outcome == Mismatch::ExitedLater)
      Lanes.Exited |= Lanes.Culprits;
    Lanes.IsGuessed |= Each.IsGuessed;
    unsigned Lane = Each.Tag % WarpSize, First = Lanes.Warp * WarpSize;
    unsigned Source = Lanes.Sources.empty() ? Lanes.Culprits.first()
                                            : First + Lanes.Sources[Lane];
    Observers.notify(&Observer::onUndefinedUse,
                     UndefinedUse{std::move(Lanes), First + Lane, Source,
                                  Outcome == Mismatch::WentAround, Each.User});
  }
}

} // namespace warplint
