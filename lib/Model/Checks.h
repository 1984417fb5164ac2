// The checks by name, for the plugin, the command and the reports.

#ifndef WARPLINT_MODEL_CHECKS_H
#define WARPLINT_MODEL_CHECKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <bitset>

namespace warplint {

enum class CheckId {
#define CHECK(Id, Name, Summary) Id,
#include "Model/Checks.def"
};

struct CheckInfo {
  CheckId Id;
  llvm::StringLiteral Name;
  llvm::StringLiteral Summary;
};

inline constexpr CheckInfo AllChecks[] = {
#define CHECK(Id, Name, Summary) {CheckId::Id, Name, Summary},
#include "Model/Checks.def"
};

inline llvm::ArrayRef<CheckInfo> allChecks() { return AllChecks; }

inline llvm::StringRef checkName(CheckId Id) {
  return AllChecks[unsigned(Id)].Name;
}

/// Which checks run on a translation unit, and which of them are strict.
class CheckSelection {
public:
  void enable(CheckId Id, bool IsStrict) {
    Enabled.set(unsigned(Id));
    Strict.set(unsigned(Id), IsStrict);
  }
  bool isEnabled(CheckId Id) const { return Enabled.test(unsigned(Id)); }
  bool isStrict(CheckId Id) const { return Strict.test(unsigned(Id)); }
  bool isAnyStrict() const { return Strict.any(); }

private:
  std::bitset<std::size(AllChecks)> Enabled, Strict;
};

} // namespace warplint

#endif
