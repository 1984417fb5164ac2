// Whether the conditions on the way to an instruction can hold together.

#ifndef WARPLINT_ANALYSIS_FEASIBILITY_H
#define WARPLINT_ANALYSIS_FEASIBILITY_H

#include "Analysis/Facts.h"

namespace warplint {

struct Guard {
  ir::BlockId Branch;
  ir::ValueId Condition;
  bool MustHold;
};

/// The branches that every path to Target passes, and must leave one way.
std::vector<Guard> guardsOf(const ir::Function &F, ir::BlockId Target);

/// Whether some argument is tested by conditions that every path to the
/// instruction must pass, and no value tried passes them all. It tries all
/// small numbers and those near each constant, so it may rarely be wrong.
bool hasContradictoryGuards(const FunctionFacts &Facts, ir::ValueId Id);

} // namespace warplint

#endif
