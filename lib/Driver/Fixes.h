// Applies the fixes that findings carry.

#ifndef WARPLINT_DRIVER_FIXES_H
#define WARPLINT_DRIVER_FIXES_H

#include "Model/RunReport.h"
#include "Project/SourceStore.h"

namespace warplint {

struct FixOutcome {
  unsigned Findings = 0;
  unsigned Files = 0;
  /// One message for each file that could not be rewritten.
  std::vector<std::string> Failures;
};

/// Rewrites the files and takes the fixed findings out of Run. Store holds the
/// text that was analysed: a file that has changed since is left alone.
FixOutcome applyFixes(RunReport &Run, SourceStore &Store);

} // namespace warplint

#endif
