// An address as a sum of values, each times a number of bytes, so that two can
// be compared however they are bracketed and whatever their elements are.

#ifndef WARPLINT_ANALYSIS_LINEARADDRESS_H
#define WARPLINT_ANALYSIS_LINEARADDRESS_H

#include "Analysis/Facts.h"

namespace warplint {

/// Its numbers wrap around.
struct LinearAddress {
  struct Term {
    ir::ValueId Id;
    uint64_t Scale;
  };
  llvm::SmallVector<Term, 4> Terms;
  uint64_t Constant = 0;
  /// The scales of the counters that were replaced by their first values.
  llvm::SmallVector<uint64_t, 2> Walks;
};

/// The counter of a loop that Other is not in stands for its first value.
LinearAddress linearise(const FunctionFacts &Facts, ir::ValueId Access,
                        ir::ValueId Other);

/// Takes the terms that both have out of them, and gives those.
llvm::SmallVector<LinearAddress::Term>
takeCommonTerms(const ir::Function &F, LinearAddress &A, LinearAddress &B);

} // namespace warplint

#endif
