// The words and the time line for a race that the shadow memory has found.

#ifndef WARPLINT_CHECKS_RACEWORDING_H
#define WARPLINT_CHECKS_RACEWORDING_H

#include "Checks/Explainer.h"

namespace warplint {

/// The warning, with notes for the other access, the calls and the example.
/// Missing ends the message: "no barrier between the two".
Draft startRace(const FindingExplainer &Explainer, CheckId Id,
                const Witness &Run, llvm::StringRef Missing);

RaceTimeline drawTimeline(const FindingExplainer &Explainer,
                          const RacePair &Pair);
/// ", thread 1 in round 1 of the loop and thread 33 in round 2", or nothing.
std::string describeRounds(const FunctionFacts &Facts, const RacePair &Pair);

/// Where cuda-implicit-lockstep, run alone, may put the warning.
void addLockstepAliases(Draft &Warning, const FindingExplainer &Explainer,
                        llvm::ArrayRef<Witness> All);
/// The unrolled steps of one exchange are one fault of that check.
std::pair<ir::SourceRef, uint64_t>
lockstepCause(const FindingExplainer &Explainer, ir::ValueId Site);

/// "thread 3 reads 'tile[1]'".
std::string nameAccess(const FindingExplainer &Explainer, const RacePair &Pair,
                       unsigned Side);
/// Adds the other access, the launch and the time line.
void noteRace(Draft &Warning, const FindingExplainer &Explainer,
              const Witness &Run);

} // namespace warplint

#endif
