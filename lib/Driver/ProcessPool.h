// Runs tasks in parallel, each in a process of its own, so that a crash or a
// runaway costs only that task.

#ifndef WARPLINT_DRIVER_PROCESSPOOL_H
#define WARPLINT_DRIVER_PROCESSPOOL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace warplint {

struct ProcessLimits {
  unsigned Jobs = 1;
  /// For each task. Zero means no limit.
  unsigned Seconds = 0;
  unsigned Megabytes = 0;
};

/// Calls Work(0) to Work(Count - 1), each in a fork of this process, and hands
/// what it returns, or why it did not, to Done in this process.
void runInProcesses(
    size_t Count, const ProcessLimits &Limits,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace warplint

#endif
