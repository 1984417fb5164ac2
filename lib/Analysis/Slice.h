// The instructions that a verdict depends on. Most of a kernel computes data
// that no rule looks at, and the executor leaves it out, loops and all.

#ifndef WARPLINT_ANALYSIS_SLICE_H
#define WARPLINT_ANALYSIS_SLICE_H

#include "Analysis/Facts.h"
#include "Analysis/Suspects.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace warplint {

/// Each level takes in the ones before it, so levels compare.
enum class Need : uint8_t {
  /// Not run. A branch that is not run goes straight to its join.
  Skipped,
  /// Run for its effect, or to pass an undefined value on. Operands that are
  /// skipped count as opaque.
  Run,
  /// Its result is needed, and so is all that it is computed from.
  Exact,
};

struct ProgramSlice {
  /// By value.
  std::vector<Need> Needs;
  /// By block: the instructions that are not skipped.
  std::vector<std::vector<ir::ValueId>> Bodies;
  /// By value: whether observers hear of it.
  llvm::BitVector IsWatched;
  /// By value: whether it reads a count of turns, which starts at zero.
  llvm::BitVector ReadsTurn;
  /// By value: see SuspectSet::Consumers.
  llvm::BitVector Consumes;
  bool WatchesAny = false;
  /// If not, what is only run needs no values from memory, and keeps none
  /// there.
  bool CarriesUndefined = false;
  /// Whether it holds steps of protocols or asynchronous copies.
  bool HasProtocol = false;
  /// Whether threads may stop to wait while others go on.
  bool MayWait = false;
  /// See SuspectSet.
  bool CarriesSignals = false, ComparesValues = false, ReportsTests = false,
       MayBeNaN = false;
  ir::ValueId BarrierBefore = ir::None;

  /// A launch and the arithmetic that only it needs. They are taken out of a
  /// block with many launches, since a run of the host code is for one.
  struct Detour {
    /// The position in the block's body before which it stands.
    size_t Step = 0;
    std::vector<ir::ValueId> Body;
  };
  /// By launch.
  llvm::DenseMap<ir::ValueId, Detour> Detours;
};

enum class SliceDepth {
  /// Who takes part in each site, and where each access goes.
  Screening,
  /// Also all that the value of a suspect shuffle can flow into, which shows
  /// whether an undefined one is used.
  Full,
};

ProgramSlice sliceForSuspects(const FunctionFacts &Facts,
                              const SuspectSet &Suspects, SliceDepth Depth);
ProgramSlice sliceForLaunches(const FunctionFacts &Facts);
/// The same, with what their sizes of shared memory are computed from.
ProgramSlice sliceWithSharedSizes(const FunctionFacts &Facts);

} // namespace warplint

#endif
