// Joining the JSON reports of several runs.

#ifndef WARPLINT_REPORT_SHARDS_H
#define WARPLINT_REPORT_SHARDS_H

#include "Model/RunReport.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace warplint {

/// The one run that the reports at Paths add up to. Fails if they are shards
/// and one is missing, since its files would otherwise pass for clean.
llvm::Expected<RunReport> joinReports(llvm::ArrayRef<std::string> Paths);

} // namespace warplint

#endif
