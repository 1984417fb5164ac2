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
  /// Accesses whose values matter too.
  std::vector<ir::ValueId> Exact;
  /// A fault may stand at what is only watched.
  bool NeedsSearch = false;
  /// Neighbouring blocks must be run too, since a fault may span them.
  bool SpansBlocks = false;
  /// A loop holds a read of shared memory, which may race with its next round.
  bool NeedsSecondRounds = false;
  /// The last block must be run, where a ragged size leaves threads idle.
  bool NeedsLastBlock = false;
  /// And one that draws the last ticket from a counter.
  bool CountsBlocks = false;
  /// Each block finds the counters, flags and locks as the one before it left
  /// them.
  bool CarriesSignals = false;
  /// See readsOfTurns.
  std::vector<ir::ValueId> ReadsOfTurns;

  // These are for one more run, to answer a question about a fault.
  /// Reads whose values an observer may tag, to hear of their use.
  std::vector<ir::ValueId> Followed;
  /// A branch on such a value is a use, whatever its arms do, and so is a store
  /// to shared memory.
  bool ReportsTests = false;
  /// Such a value may be any bits, so a real factor of zero does not discard
  /// it.
  bool MayBeNaN = false;
  /// Or else a read whose value is only followed from place to place, up to
  /// these instructions. Each of them is a use.
  std::vector<ir::ValueId> Consumers;
  /// Unknown functions give different guesses for different operands.
  bool ComparesValues = false;
  /// The run has a block barrier before this instruction.
  ir::ValueId BarrierBefore = ir::None;

  bool empty() const {
    return Collectives.empty() && OtherSites.empty() && !NeedsSearch;
  }
};

} // namespace warplint

#endif
