// Checks the invariants that every stage after lowering relies on.

#ifndef WARPLINT_IR_VERIFIER_H
#define WARPLINT_IR_VERIFIER_H

#include "IR/IR.h"

namespace warplint::ir {

enum class Stage {
  /// One function, with its calls.
  Lowered,
  /// An entry, with every call inlined or made opaque.
  Flattened,
};

/// The first broken invariant and where it is broken, or nothing.
std::optional<std::string> findDefect(const Function &F, Stage At);

/// In a build with assertions, stops the program at a defect.
void assertValid(const Function &F, Stage At);

} // namespace warplint::ir

#endif
