// All checks of the registry, for one entry.

#ifndef WARPLINT_CHECKS_CHECKSET_H
#define WARPLINT_CHECKS_CHECKSET_H

#include "Checks/Check.h"

namespace warplint {

class CheckSet final : public Judge {
public:
  explicit CheckSet(const CheckedEntry &Entry);
  // The checks refer to its members.
  CheckSet(const CheckSet &) = delete;
  CheckSet &operator=(const CheckSet &) = delete;

  std::vector<Draft> inspect() const;
  SiteSurvey survey();

  const ObserverList &observers() const override { return Observers; }
  FaultList takeFaults() override { return std::exchange(Faults, {}); }
  void beginSearch() override;
  bool weigh(Fault &Found, const Evidence &Given) override;

  /// Nothing if it is not to be reported, or another of All speaks for it.
  std::optional<Draft> explain(const Witness &Explained,
                               llvm::ArrayRef<Witness> All) const;

private:
  Check &ownerOf(const Fault &Found) const {
    return *Checks[unsigned(Found.Broken->Check)];
  }

  const CheckedEntry &Entry;
  HappensBefore Order;
  FaultList Faults;
  /// By CheckId.
  std::vector<std::unique_ptr<Check>> Checks;
  ObserverList Observers;
};

} // namespace warplint

#endif
