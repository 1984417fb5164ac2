// Loops, and for each branch the blocks that run before its lanes rejoin.

#ifndef WARPLINT_ANALYSIS_CONTROLFLOW_H
#define WARPLINT_ANALYSIS_CONTROLFLOW_H

#include "IR/IR.h"

namespace warplint {

struct Loop {
  ir::BlockId Header, Latch;
  uint32_t Parent = ir::None;

  bool contains(ir::BlockId Id) const { return Id >= Header && Id <= Latch; }
};

/// The blocks from Begin up to, but without, Join. Where a branch decides
/// whether a loop goes on, they take in the whole loop.
struct Region {
  ir::BlockId Begin = 0, Join = 0;
  /// Whether some lanes may leave the kernel instead of rejoining.
  bool HasExit = false;

  bool contains(ir::BlockId Id) const { return Id >= Begin && Id < Join; }
};

class ControlFlow {
public:
  explicit ControlFlow(const ir::Function &F);

  /// Whether lanes that take the edge can stay in From's innermost loop.
  bool staysInLoop(ir::BlockId From, ir::BlockId To) const;

  /// False if gotos tangle the loops. The rest is then not to be relied on.
  bool IsStructured = true;
  std::vector<Loop> Loops;
  /// By block: the innermost loop, or None.
  std::vector<uint32_t> LoopOf;
  /// By block, for those that end in a branch.
  std::vector<Region> Regions;
  /// By value; None for a floating one.
  std::vector<ir::BlockId> BlockOf;
  /// By value: the outermost loop that holds it but not all its uses, or None.
  std::vector<uint32_t> OutlivesLoop;
  /// The blocks that end in a branch.
  std::vector<ir::BlockId> Branches;

private:
  void findLoops(const ir::Function &F);
  void findValuesThatOutliveLoops(const ir::Function &F);
  Region findRegion(const ir::Function &F, ir::BlockId Branch) const;

  /// By block: whether it leads to the latch of its innermost loop.
  std::vector<bool> Repeats;
};

/// Whether a path may go round the loops that hold its target. It may always go
/// round any other.
enum class Rounds { This, Any };

/// By block: whether it leads to Target.
std::vector<bool> blocksThatReach(const ir::Function &F, ir::BlockId Target,
                                  Rounds Allowed);

/// By block: the first block with one of the instructions that it leads forward
/// to, or None.
std::vector<ir::BlockId> nextBlocksWith(const ir::Function &F,
                                        const ControlFlow &Flow,
                                        llvm::ArrayRef<ir::ValueId> Sought);

struct Edge {
  ir::BlockId From, To;
};

/// By block: whether every path to it takes the edge.
std::vector<bool> blocksBehind(const ir::Function &F, Edge Taken);

} // namespace warplint

#endif
