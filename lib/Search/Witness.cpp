#include "Search/Witness.h"

namespace warplint {

Outcome replay(const Witness &Recorded, const FunctionFacts &Facts,
               const SuspectSet &Suspects, Judge &Checks, SliceDepth Depth) {
  Machine Fresh(Facts, sliceForSuspects(Facts, Suspects, Depth));
  return TrialRunner(Fresh, Suspects, Checks, Recorded.Source)
      .run(Recorded.Choices, Repeats::Run);
}

bool breaksSameRule(const Outcome &Ran, const Fault &Earlier) {
  for (const LaunchOutcome &Launch : Ran.Launches)
    for (const Fault &Each : Launch.Faults.all())
      if (Each.Broken == Earlier.Broken && Each.Site == Earlier.Site)
        return true;
  return false;
}

} // namespace warplint
