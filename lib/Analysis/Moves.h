// Where the value of a read goes before anything is computed from it: from
// register to register, and through locals.

#ifndef WARPLINT_ANALYSIS_MOVES_H
#define WARPLINT_ANALYSIS_MOVES_H

#include "Analysis/Facts.h"

namespace warplint {

struct Moves {
  /// The instructions that pass the value on, and those that replace it.
  std::vector<ir::ValueId> Movers;
  /// Those that do anything else with it.
  std::vector<ir::ValueId> Consumers;
};

/// Read is a load, or a copy to a local. Nothing if a local that holds its
/// value is read in a way that no run can follow.
std::optional<Moves> findMoves(const FunctionFacts &Facts, ir::ValueId Read);

} // namespace warplint

#endif
