// The sites that the dataflow cannot clear, and that must be executed.

#ifndef WARPLINT_ANALYSIS_SUSPECTS_H
#define WARPLINT_ANALYSIS_SUSPECTS_H

#include "Analysis/Facts.h"

namespace warplint {

enum class Clearance {
  Cleared,
  /// Safe unless a launch ends in a partly filled warp.
  ClearedForWholeWarps,
  Suspect,
};

Clearance clearCollective(const Facts &Known, ir::ValueId Collective);

/// Whether an assertion or the launch bounds may ask for a partly filled warp.
bool asksForOddShape(const Facts &Known);

/// The loads of shared memory with no certain synchronisation between them and
/// a store to the same variable.
std::vector<ir::ValueId> findSharedHazards(const Facts &Known);

/// A location is loaded and tested, and the test decides a write to it.
struct TestAndSet {
  ir::ValueId Load;
  /// A branch, a minimum or a maximum.
  ir::ValueId Test;
  ir::ValueId Write;
  bool WritesConstant = false;
  /// For a constant write: the calls and other writes that the test guards.
  std::vector<ir::ValueId> AlsoGuarded;
};

std::vector<TestAndSet> findTestAndSets(const Facts &Known);

struct Suspects {
  std::vector<ir::ValueId> Collectives;
  /// Loads, and in strict mode stores too.
  std::vector<ir::ValueId> SharedAccesses;
  std::vector<TestAndSet> TestAndSets;

  bool hasRaces() const {
    return !SharedAccesses.empty() || !TestAndSets.empty();
  }
  bool empty() const { return Collectives.empty() && !hasRaces(); }
};

} // namespace warplint

#endif
