// A run as it is shown: merged over its files, each finding with a lasting
// identity.

#ifndef WARPLINT_REPORT_RESULTS_H
#define WARPLINT_REPORT_RESULTS_H

#include "Model/RunReport.h"
#include "Report/SourceLines.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace warplint {

struct Warning : Finding {
  /// A hash of the check, the file, the function, the line's text without
  /// spaces or comments, and the rank among findings alike in all of these. So
  /// it stays the same when lines move or the witness changes.
  std::string Fingerprint;
  /// The same for each of its aliases.
  std::vector<std::string> AliasFingerprints;
};

struct Results {
  /// Run must outlive this.
  explicit Results(const RunReport &Run);

  /// Removes the warnings that match, and counts them.
  unsigned hide(llvm::function_ref<bool(const Warning &)> Matches);

  unsigned countFiles(Coverage Covered) const;
  unsigned countSites(Verdict Result) const;

  /// Path relative to the root if it lies beneath it.
  std::string fromRoot(llvm::StringRef Path) const;

  /// "src/a.cu:3:7: note: ...".
  std::string describe(const Note &Step) const;

  /// "2 warnings; 14 files, 31 kernels, 80 sites: ...", and what was missed.
  std::string summary() const;

  const RunReport &Run;
  std::string Root;
  mutable SourceLines Sources;
  std::vector<Warning> Warnings;
  std::vector<KernelReport> Kernels;
  std::vector<SiteReport> Sites;
  unsigned InBaseline = 0;
  unsigned OutsideDiff = 0;
};

/// Baselines and code scanning services keep these: the recipe must not change.
std::string fingerprint(llvm::StringRef Identity, unsigned Rank);

/// "not analysed: <cause>" or "analysed in part: <cause>".
std::string describeProblems(const FileReport &File);

} // namespace warplint

#endif
