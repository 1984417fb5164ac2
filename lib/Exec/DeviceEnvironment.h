// Runs one block of a launch, and tells the observers of it.

#ifndef WARPLINT_EXEC_DEVICEENVIRONMENT_H
#define WARPLINT_EXEC_DEVICEENVIRONMENT_H

#include "Exec/Interpreter.h"
#include "Exec/Launch.h"
#include "Exec/Reach.h"

namespace warplint {

/// Adds to Sites those that the block comes to.
RunSummary runBlock(Machine &Kernel, InputLog &Log, const KernelLaunch &Launch,
                    Dim3 Index, const ObserverList &Observers, Reach &Sites,
                    CarriedObjects &Signals);

} // namespace warplint

#endif
