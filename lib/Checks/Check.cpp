#include "Checks/Check.h"
#include "Analysis/Clearance.h"

namespace warplint {

void Check::surveyCollective(SiteSurvey &Survey,
                             const CheckedSite &Collective) const {
  Clearance Proved = clearCollective(Facts, Collective.Id);
  bool IsCleared =
      Proved == Clearance::Cleared ||
      (Proved == Clearance::ClearedForWholeWarps && Entry.HasWholeWarps());
  if (const ir::Site &Called = Facts.siteOf(Collective.Id);
      ir::readsOtherLanes(Called.Kind) && Called.threads())
    IsCleared = IsCleared && !Entry.HasFewerThreads(Called.threads());
  (IsCleared ? Survey.Cleared : Survey.Suspected).push_back(Collective);
}

} // namespace warplint
