// The report formats, one source file each.

#ifndef WARPLINT_REPORT_FORMATS_H
#define WARPLINT_REPORT_FORMATS_H

#include "Report/Results.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace warplint {

/// Clang's style, in colour if Out has colours enabled.
void writeText(const Results &Shown, llvm::raw_ostream &Out);
void writeJSON(const Results &Shown, llvm::raw_ostream &Out);
void writeSARIF(const Results &Shown, llvm::raw_ostream &Out);
void writeGitHub(const Results &Shown, llvm::raw_ostream &Out);
void writeGitLab(const Results &Shown, llvm::raw_ostream &Out);
void writeHTML(const Results &Shown, llvm::raw_ostream &Out);

/// Text with control characters and bytes that are not UTF-8 spelt out, so that
/// it stays on one line and cannot command a terminal.
std::string printable(llvm::StringRef Text);

/// The run behind what writeJSON wrote.
struct SavedRun : RunReport {
  /// What the paths are relative to, where the report was written.
  std::string Root;

  /// Makes the paths absolute, taking them from Directory.
  void anchorAt(llvm::StringRef Directory);
};

llvm::Expected<SavedRun> parseJSONReport(llvm::StringRef Text);

} // namespace warplint

#endif
