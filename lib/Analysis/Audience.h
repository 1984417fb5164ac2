// Which threads come to each block of a kernel, for the races that are deduced
// without a run. It takes memory to be settled, so it may only add warnings.

#ifndef WARPLINT_ANALYSIS_AUDIENCE_H
#define WARPLINT_ANALYSIS_AUDIENCE_H

#include "Analysis/Feasibility.h"

namespace warplint {

/// What makes a number differ between threads, if anything does.
enum class Indexing { Common, ByData, ByThread, Unknown };

/// Whom a test such as `keys[t] == key` is taken to let through.
enum class DataPicks { FewThreads, AnyThreads };

class Audience {
public:
  Audience(const FunctionFacts &Facts, DataPicks Picks);

  bool variesByThread(ir::ValueId Id) const {
    return InStep.OfValue[Id] > Scope::Block;
  }
  Indexing indexingOf(ir::ValueId Number) const;
  bool isForAll(ir::BlockId Where) const {
    return InStep.OfBlock[Where] <= Scope::Block;
  }
  /// Whether it may be for one warp, or less.
  bool isForFew(ir::BlockId Where) const { return IsForFew[Where]; }
  /// As in `t == 0`, `!t`, `t < 32` or the like.
  bool picksFew(const Guard &Test) const;
  /// The same, or it reads a flag that such a test has set.
  bool mayPickFew(const Guard &Test) const;

  /// Whether the value makes a difference to many threads, beside the write.
  bool isUsedByOthers(ir::ValueId Read, ir::ValueId Write) const;

private:
  bool leavesFew(const Guard &Test) const;
  void markArmForFew(ir::BlockId Branch);
  bool isForOthers(ir::BlockId Where, llvm::ArrayRef<Guard> OfWrite) const;
  bool isPickedByMany(ir::ValueId Operand, ir::ValueId Phi) const;

  const FunctionFacts &Facts;
  const ir::Function &F;
  const DataPicks Picks;
  const Uniformity &InStep;
  std::vector<bool> IsForFew;
  std::vector<llvm::SmallVector<ir::ValueId, 2>> Users;
};

} // namespace warplint

#endif
