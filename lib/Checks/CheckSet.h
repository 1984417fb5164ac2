// All checks of the registry, for one entry.

#ifndef WARPLINT_CHECKS_CHECKSET_H
#define WARPLINT_CHECKS_CHECKSET_H

#include "Checks/Check.h"

namespace warplint {

class CheckSet final : public Judge, private Prober {
public:
  explicit CheckSet(const CheckedEntry &Entry);
  // The checks refer to its members.
  CheckSet(const CheckSet &) = delete;
  CheckSet &operator=(const CheckSet &) = delete;

  std::vector<Draft> inspect() const;
  SiteSurvey survey(Subject Of);
  /// Adds to the witnesses of a search that is over.
  void deduce(Subject Of, const SuspectSet &Suspects,
              SearchResult &Searched) const;
  /// The runs that follow are for these checks.
  void turnTo(Subject Of);

  const ObserverList &observers() const override {
    return Observers[unsigned(Current)];
  }
  FaultList takeFaults() override { return std::exchange(Faults, {}); }
  void beginSearch() override;
  bool weigh(Fault &Found, const Evidence &Given) override;

  /// Nothing if it is not to be reported, or another of All speaks for it.
  std::optional<Draft> explain(const Witness &Explained,
                               llvm::ArrayRef<Witness> All) const;

private:
  Outcome probe(Subject Of, const LaunchSource &Source, const Scenario &Choices,
                const Probe &Asked) override;
  ir::ValueId followedRead() const override { return Followed; }
  Check &ownerOf(const Fault &Found) const {
    return *Checks[unsigned(Found.Broken->Check)];
  }

  const CheckedEntry &Entry;
  const SignalRoles Roles;
  HappensBefore Order;
  ShadowMemory Shadow;
  FaultList Faults;
  /// By CheckId.
  std::vector<std::unique_ptr<Check>> Checks;
  /// By subject.
  std::array<ObserverList, std::size(AllSubjects)> Observers;
  std::array<SuspectSet, std::size(AllSubjects)> Requests;
  Subject Current = Subject::Collectives;
  ir::ValueId Followed = ir::None;
};

} // namespace warplint

#endif
