// Decides where the host code above a kernel starts.

#ifndef WARPLINT_FRONTEND_CALLERS_H
#define WARPLINT_FRONTEND_CALLERS_H

#include "Engine/Program.h"
#include "Frontend/CallGraph.h"

namespace warplint {

/// The functions above those that name a kernel, the nearest first.
std::vector<Launcher> launchersOf(const CallGraph &Graph,
                                  ir::FunctionId Kernel);

/// Whether it is a lambda that launches, and that only a library calls.
bool isCallback(const CallGraph &Graph, ir::FunctionId Id);

} // namespace warplint

#endif
