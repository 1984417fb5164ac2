// Carries out a plan: from the cache where it can, else in parallel.

#ifndef WARPLINT_DRIVER_RUN_H
#define WARPLINT_DRIVER_RUN_H

#include "Driver/Plan.h"
#include "Report/Statistics.h"
#include "Support/ProcessPool.h"

namespace warplint {

struct RunOptions {
  ProcessLimits Limits;
  /// Empty for no cache.
  std::string CacheFolder;
  /// False for text that is being typed, which would only fill the cache.
  bool SavesResults = true;
  std::optional<Shard> Part;
};

struct RunOutcome {
  RunReport Report;
  FileDetails Details;
};

/// Fails if settings that apply to a file cannot be read.
llvm::Expected<RunOutcome> runPlan(Workspace &Space, Plan Planned,
                                   const RunOptions &Options);

} // namespace warplint

#endif
