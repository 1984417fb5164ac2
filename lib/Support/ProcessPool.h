// Runs tasks in parallel, each in a process of its own, so that a crash or a
// runaway costs only that task.

#ifndef WARPLINT_SUPPORT_PROCESSPOOL_H
#define WARPLINT_SUPPORT_PROCESSPOOL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace warplint {

struct ProcessLimits {
  unsigned Jobs = 1;
  /// For each task, anew with each message that it sends. Zero means no limit.
  unsigned Seconds = 0;
  unsigned Megabytes = 0;
};

using Sender = llvm::function_ref<void(llvm::StringRef)>;

/// Calls Work(0) to Work(Count - 1), each in a fork of this process. In this
/// process, Heard gets each message that a task sends, and then Ended gets its
/// outcome. A task past its time limit ends in std::errc::timed_out.
void runInProcesses(size_t Count, const ProcessLimits &Limits,
                    llvm::function_ref<void(size_t, Sender)> Work,
                    llvm::function_ref<void(size_t, llvm::StringRef)> Heard,
                    llvm::function_ref<void(size_t, llvm::Error)> Ended);

/// What Work returns in a fork of this process.
llvm::Expected<std::string>
runInProcess(const ProcessLimits &Limits,
             llvm::function_ref<std::string()> Work);

} // namespace warplint

#endif
