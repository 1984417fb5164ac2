// What the checks ask the search to execute: the sites that the dataflow cannot
// clear, and all else that their observers need.

#ifndef WARPLINT_ANALYSIS_SUSPECTS_H
#define WARPLINT_ANALYSIS_SUSPECTS_H

#include "IR/IR.h"

namespace warplint {

struct SuspectSet {
  /// In program order. The search steers towards them.
  std::vector<ir::ValueId> Collectives;
  /// Accesses and tests. The search may stop once every site is witnessed.
  std::vector<ir::ValueId> OtherSites;

  /// The accesses, tests and unknown calls that observers hear of.
  std::vector<ir::ValueId> Watched;
  /// Instructions to run. What they are given may be opaque.
  std::vector<ir::ValueId> Needed;
  /// Accesses to run at their true addresses.
  std::vector<ir::ValueId> Located;
  /// Neighbouring blocks must be run too, since a fault may span them.
  bool SpansBlocks = false;

  bool empty() const { return Collectives.empty() && OtherSites.empty(); }
};

} // namespace warplint

#endif
