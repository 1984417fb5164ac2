// The folder that the paths in a report are relative to.

#ifndef WARPLINT_REPORT_ROOT_H
#define WARPLINT_REPORT_ROOT_H

#include "Model/RunReport.h"

namespace warplint {

/// What the paths in a run's reports are relative to: the top of the Git work
/// tree that holds the current directory, or else that directory. If none of
/// the files lies there, the top of the first file's work tree.
std::string findReportRoot(const RunReport &Run);

} // namespace warplint

#endif
