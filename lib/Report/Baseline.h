// The findings that a project has decided to live with for now.

#ifndef WARPLINT_REPORT_BASELINE_H
#define WARPLINT_REPORT_BASELINE_H

#include "Report/Results.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace warplint {

class Baseline {
public:
  static llvm::Expected<Baseline> parse(llvm::StringRef Text);

  /// Whether Text was written as a baseline, even if it is damaged now.
  static bool resembles(llvm::StringRef Text);

  /// Puts the run's warnings in place of the old entries for the files that it
  /// analysed or that are gone. Entries for other files stay.
  void update(const Results &Shown);

  bool contains(const Warning &Found) const {
    return Fingerprints.contains(Found.Fingerprint) ||
           llvm::any_of(Found.AliasFingerprints, [&](llvm::StringRef Other) {
             return Fingerprints.contains(Other);
           });
  }
  size_t size() const { return Entries.size(); }

  /// One line an entry, in an order that moved code does not change.
  std::string print() const;

private:
  /// Only the fingerprint is matched. The rest is for people.
  struct Entry {
    std::string File, Function, Check, Fingerprint;
  };

  void add(Entry Recorded);

  std::vector<Entry> Entries;
  llvm::StringSet<> Fingerprints;
};

} // namespace warplint

#endif
