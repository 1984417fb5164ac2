// What one run of the command found, over all its files.

#ifndef WARPLINT_REPORT_RUNREPORT_H
#define WARPLINT_REPORT_RUNREPORT_H

#include "Checks/Finding.h"

namespace warplint {

enum class Coverage { Whole, Partial, Failed };

/// One file that the run set out to analyse. Paths are absolute.
struct FileReport {
  std::string Path;
  Coverage Seen = Coverage::Whole;
  /// Why the file was analysed in part, or not at all.
  std::vector<std::string> Problems;
  /// After NOLINT and the settings have had their say.
  UnitReport Unit;
};

struct RunReport {
  /// Ordered by path.
  std::vector<FileReport> Files;
};

} // namespace warplint

#endif
