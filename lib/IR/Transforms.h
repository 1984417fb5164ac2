// From freshly lowered functions to one flat function in SSA form.

#ifndef WARPLINT_IR_TRANSFORMS_H
#define WARPLINT_IR_TRANSFORMS_H

#include "IR/IR.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace warplint::ir {

/// Puts the blocks in the given order and drops those that cannot be reached.
void layOutBlocks(Function &F, llvm::ArrayRef<BlockId> Order);

/// Folds constants and constant branches, and drops what nothing uses.
void fold(Function &F);

/// If constants give the loop that starts at the block exactly one round, makes
/// it straight code. Returns each value of its header with what it is after
/// the loop, or nothing if the loop stays.
llvm::SmallVector<std::pair<ValueId, ValueId>> straightenLoop(Function &F,
                                                              BlockId Header);

/// Turns into SSA values the parts of locals whose address goes nowhere.
/// Returns whether there were any.
bool promoteSlots(Function &F);

/// Folds and promotes until nothing changes.
void simplify(Function &F);

struct Flattened {
  Function Body;
  /// Callees that were left out: recursive, too deep or past the budget.
  llvm::SmallVector<FunctionId> LeftOut;
};

/// Gives a callee's body, or null if the call is to stay opaque.
using BodySource = llvm::function_ref<const Function *(FunctionId)>;

/// Inlines every call in Root that is not marked Presumed, and simplifies the
/// result.
Flattened flatten(FunctionId Root, BodySource Bodies);

} // namespace warplint::ir

#endif
