// The one list of checks, read by the plugin, the command and the reports.

#ifndef WARPLINT_CHECKS_REGISTRY_H
#define WARPLINT_CHECKS_REGISTRY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <bitset>

namespace warplint {

enum class Check {
  DivergentSync,
  InactiveSourceLane,
  CheckThenSet,
  MixedPointerSelect,
  ActiveMask,
  DivergentBarrier,
  ImplicitLockstep,
  ShuffleWidth,
  LegacyIntrinsic,
};
constexpr unsigned NumChecks = unsigned(Check::LegacyIntrinsic) + 1;

struct CheckInfo {
  Check Id;
  /// Its page is docs/checks/<Name>.md.
  llvm::StringLiteral Name;
  llvm::StringLiteral Summary;
};

llvm::ArrayRef<CheckInfo> allChecks();

inline llvm::StringRef checkName(Check Id) {
  return allChecks()[unsigned(Id)].Name;
}

/// Which checks run on a translation unit, and which of them are strict.
class CheckSelection {
public:
  void enable(Check Id, bool IsStrict) {
    Enabled.set(unsigned(Id));
    Strict.set(unsigned(Id), IsStrict);
  }
  bool isEnabled(Check Id) const { return Enabled.test(unsigned(Id)); }
  bool isStrict(Check Id) const { return Strict.test(unsigned(Id)); }
  bool isAnyStrict() const { return Strict.any(); }

private:
  std::bitset<NumChecks> Enabled, Strict;
};

} // namespace warplint

#endif
