// How loaded data decides whether an access is made.

#ifndef WARPLINT_CHECKS_DATATESTS_H
#define WARPLINT_CHECKS_DATATESTS_H

#include "Analysis/Facts.h"

namespace warplint {

/// What the tests around an access are computed from, short of comparisons of
/// reals and of all that is not arithmetic.
llvm::SmallVector<ir::ValueId> sourcesOfTests(const FunctionFacts &Facts,
                                              ir::ValueId Access);

/// Whether data decides on the access through the order of reals alone, as in a
/// sort. Unlike counts and flags, those may be made up at will.
bool testsOnlyReals(const FunctionFacts &Facts, ir::ValueId Access);

/// Against a common bound, an array that is in truth sorted may let only one
/// thread through.
bool searchesReals(const FunctionFacts &Facts, ir::ValueId Access);

} // namespace warplint

#endif
