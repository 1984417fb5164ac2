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
    IsCleared = IsCleared && !Entry.MayHaveFewerThreads(Called.threads());
  (IsCleared ? Survey.Cleared : Survey.Suspected).push_back(Collective);
}

std::vector<ir::ValueId>
Check::unjudgedCalls(const SuspectSet &Suspects,
                     const SearchResult &Searched) const {
  std::vector<ir::ValueId> Calls = Suspects.Collectives;
  llvm::erase_if(Calls, [&](ir::ValueId Call) {
    return Searched.Sites.isSettled(Call) ||
           llvm::any_of(Searched.Witnesses, [&](const Witness &Run) {
             return Run.What.Site == Call;
           });
  });
  return Calls;
}

bool Check::needsOddSizes(const Fault &Found, const Evidence &Given) {
  // Some rounds of a loop are enough, and too many are cut short.
  constexpr int64_t RoundSizes[] = {256, 1024, 384, 128, 8192};
  if (llvm::none_of(Given.From.Ran.Inputs, std::mem_fn(&Input::isFreeSize)))
    return false;
  bool IsAvoided = false;
  for (int64_t Size : RoundSizes) {
    InputSet Free = ~(Given.From.Ran.shapeInputs() | Given.From.Ran.Pinned);
    Scenario Round = Given.From.withSizes(Size, Free);
    // A size that is large beside another stays so.
    for (const Input &Each : Given.From.Ran.inputsIn(Free))
      if (Each.isFreeSize() && Each.Number > Size)
        Round.Chosen[Each.Name] = llvm::alignTo(Each.Number, Size);
    Outcome Ran = Given.Trials.run(Round, Repeats::Run);
    if (Ran.findLike(Found))
      return false;
    IsAvoided |= Ran.comesTo(Found.Site) && !Ran.WasCutShort;
  }
  return IsAvoided;
}

} // namespace warplint
