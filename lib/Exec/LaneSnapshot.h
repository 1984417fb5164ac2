// The threads at one collective, kept to explain it later.

#ifndef WARPLINT_EXEC_LANESNAPSHOT_H
#define WARPLINT_EXEC_LANESNAPSHOT_H

#include "Exec/BlockState.h"
#include "Exec/Value.h"

namespace warplint {

struct LaneSnapshot {
  LaneSnapshot() = default;
  LaneSnapshot(const BlockState &State, ir::ValueId Site,
               const ThreadSet &Callers, const ThreadSet &Culprits);

  /// Finds the branch at which the culprits left the callers. Returns false if
  /// they parted on a guess, or too long ago to tell.
  bool findParting(const BlockState &State);

  ir::ValueId Site = ir::None;
  Dim3 Block{};
  /// The warp of the first culprit.
  unsigned Warp = 0;
  /// Culprits are the threads that are missing, or that should not be there.
  ThreadSet Callers, Culprits, Exited;
  /// The path of a caller or a culprit rests on a guess.
  bool IsGuessed = false;

  ir::LaneMask Mask;
  InputSet MaskInputs = 0;
  /// For a shuffle: the lane that each lane reads, or -1.
  std::vector<int> Sources;

  /// The branch at which the culprits left the others, if any.
  ir::ValueId Parting = ir::None;
  bool CulpritsTookIt = false;
  /// All that went the culprits' way there.
  ThreadSet Parted;
};

} // namespace warplint

#endif
