// A fault, with all that it takes to see it again.

#ifndef WARPLINT_SEARCH_WITNESS_H
#define WARPLINT_SEARCH_WITNESS_H

#include "Search/Trial.h"

namespace warplint {

struct Witness {
  /// What.Path says whether it was executed or guessed.
  Fault What;
  LaunchSource Source;
  Scenario Choices;
  /// The part of these that the user is told.
  Example Setup;
};

/// Runs the witness's scenario on a machine of its own.
Outcome replay(const Witness &Recorded, const FunctionFacts &Facts,
               const SuspectSet &Suspects, Judge &Checks, SliceDepth Depth);

/// Whether the run breaks the fault's rule at its site, however gravely.
bool breaksSameRule(const Outcome &Ran, const Fault &Earlier);

} // namespace warplint

#endif
