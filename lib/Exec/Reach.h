// Which sites executions came to, and where they could not tell what happens.

#ifndef WARPLINT_EXEC_REACH_H
#define WARPLINT_EXEC_REACH_H

#include "IR/IR.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace warplint {

/// Why a site that was reached could not be judged.
enum class Obstacle : uint8_t { OpaqueOperand, OpaqueBranch };

struct Reach {
  llvm::DenseSet<ir::ValueId> Reached;
  /// The first obstacle at each site.
  llvm::DenseMap<ir::ValueId, Obstacle> Unjudged;
  /// A lane read one that took no part, whether or not the value was used.
  bool ReadUndefined = false;

  void addObstacle(ir::ValueId Site, Obstacle Cause) {
    Unjudged.try_emplace(Site, Cause);
  }
  void add(const Reach &Later) {
    Reached.insert(Later.Reached.begin(), Later.Reached.end());
    Unjudged.insert(Later.Unjudged.begin(), Later.Unjudged.end());
    ReadUndefined |= Later.ReadUndefined;
  }
};

} // namespace warplint

#endif
