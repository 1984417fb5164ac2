// A conflict, kept to explain it after its run.

#ifndef WARPLINT_MONITORS_RACEPAIR_H
#define WARPLINT_MONITORS_RACEPAIR_H

#include "Analysis/DeducedRace.h"
#include "Monitors/ShadowMemory.h"

namespace warplint {

struct RacePair {
  RacePair(const ir::Function &F, const Conflict &Pair,
           const HappensBefore &Order);
  /// One that no run has shown. Its threads have no numbers.
  RacePair(const FunctionFacts &Facts, const DeducedRace &Deduced);

  static constexpr unsigned EveryThread = ir::None, SomeThread = ir::None - 1,
                            AnotherThread = ir::None - 2;

  /// The earlier access, then the later.
  std::array<AccessRecord, 2> Sides;
  std::array<unsigned, 2> Threads;
  Key Object;
  int64_t Offset;
  /// If not, Offset says nothing.
  bool IsElementKnown = true;
  Ordering How;
  bool IsBetweenWrites;
  /// Where the earlier access is an asynchronous copy.
  std::optional<CopyStatus> Copy;
  /// The later thread's tests of phases that succeeded between the two, each
  /// once, and the latest last.
  llvm::SmallVector<ir::ValueId, 2> PhaseTests;
  /// The last block barrier before the earlier access.
  std::optional<SyncRecord> BarrierBefore;
  /// The first few that either thread passes between the two.
  llvm::SmallVector<SyncRecord, 0> Between;
  /// A signal from the earlier block, after its access, that the later block
  /// has waited for; and that wait.
  ir::ValueId Signal = ir::None, Wait = ir::None;

  bool isDeduced() const { return Threads[0] >= AnotherThread; }
  bool spansBlocks() const {
    return Sides[0].When.Block != Sides[1].When.Block;
  }
};

} // namespace warplint

#endif
