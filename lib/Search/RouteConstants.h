// Tells which launches give a kernel the same numbers, so that one is searched.

#ifndef WARPLINT_SEARCH_ROUTECONSTANTS_H
#define WARPLINT_SEARCH_ROUTECONSTANTS_H

#include "Exec/Machine.h"
#include "Search/Route.h"
#include "llvm/ADT/MapVector.h"

namespace warplint {

/// The parameters that the slice computes with, each with whether the kernel
/// tests it. The host's own tests may decide whether such a pointer is null.
using UsedParameters = llvm::MapVector<ir::ValueId, bool>;

UsedParameters findUsedParameters(const Machine &Kernel);

/// A hash of the launch's shape and of the arguments that the slice computes
/// with. Nothing unless they are all constants or arrays.
std::optional<Key> constantsGivenBy(const LaunchRoute &Route,
                                    const FunctionFacts &Kernel,
                                    const UsedParameters &Used);

} // namespace warplint

#endif
