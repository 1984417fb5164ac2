// The ways from a kernel's outermost launchers down to it. Inlining makes a
// copy of each, and a dispatch that recurses over two numbers has millions.

#ifndef WARPLINT_ENGINE_CALLPATHS_H
#define WARPLINT_ENGINE_CALLPATHS_H

#include "Engine/Program.h"

namespace warplint {

/// Whether ways from Root part and join so often that they far outnumber the
/// launchers.
bool hasTooManyPaths(Program &Source, const Entry &Kernel, ir::FunctionId Root);

/// The roots, and the kernel's launchers that they lead to.
std::vector<ir::FunctionId>
launchersBelow(Program &Source, const Entry &Kernel,
               llvm::ArrayRef<ir::FunctionId> Roots);

/// The launchers whose own bodies name the kernel.
std::vector<ir::FunctionId> launchersNaming(Program &Source,
                                            const Entry &Kernel);

} // namespace warplint

#endif
