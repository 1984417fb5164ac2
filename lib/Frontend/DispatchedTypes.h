// The stand-ins for PyTorch's dispatch macros instantiate one type of each
// size. Most kernels do the same for all of them, and are analysed for the
// first only.

#ifndef WARPLINT_FRONTEND_DISPATCHEDTYPES_H
#define WARPLINT_FRONTEND_DISPATCHEDTYPES_H

#include "Frontend/CallGraph.h"

namespace warplint {

/// Whether the kernel is launched only for a further type of a dispatch macro,
/// and nothing in it or on the way to it asks for a type's size.
bool onlyRepeatsDispatch(const CallGraph &Graph, ir::FunctionId Kernel);

} // namespace warplint

#endif
