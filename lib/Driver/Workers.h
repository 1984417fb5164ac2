// Analyses units in parallel, each in a process of its own.

#ifndef WARPLINT_DRIVER_WORKERS_H
#define WARPLINT_DRIVER_WORKERS_H

#include "Driver/Batches.h"
#include "Support/ProcessPool.h"

namespace warplint {

/// Gets what saveAnalysis made of a task's result, or why there is none.
using TaskReceiver =
    llvm::function_ref<void(const Task &, llvm::Expected<llvm::StringRef>)>;

void runTasks(Workspace &Space, llvm::ArrayRef<Task> Tasks,
              const ProcessLimits &Limits, TaskReceiver Receive);

} // namespace warplint

#endif
