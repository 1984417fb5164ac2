// What an assertion has tested holds from there on, even if it is opaque.

#ifndef WARPLINT_IR_ASSERTIONS_H
#define WARPLINT_IR_ASSERTIONS_H

#include "IR/IR.h"

namespace warplint::ir {

/// Gives a constant condition to the branches that repeat the test of an
/// assertion which every path to them passes. Returns whether there were any.
bool applyAssertions(Function &F);

} // namespace warplint::ir

#endif
