// cuda-shared-race: threads of different warps must not touch one place in
// shared memory, one of them writing, with nothing ordering them.

#include "Analysis/Hazards.h"
#include "Checks/BarrierPlace.h"
#include "Checks/ConflictCheck.h"
#include "Checks/RaceWording.h"

namespace warplint {
using namespace ir;

namespace {

constexpr unsigned Traits =
    Rule::Race | Rule::KeptByOneThread | Rule::SpansWarps;
constexpr Rule Unordered{CheckId::SharedRace, "unordered", Traits};
constexpr Rule TwoWrites{CheckId::SharedRace, "two-writes", Traits};

class SharedRace final : public ConflictCheck {
public:
  explicit SharedRace(const CheckContext &Context)
      : ConflictCheck(Context, Space::Shared) {}

  void suspect(SiteSurvey &Survey) override {
    suspectAccesses(Survey, findSharedHazards(Facts));
  }

  // What cures this race cures that one.
  bool supersedes(const Fault &Own, const Fault &Other) const override {
    if (Other.Broken->Check != CheckId::ImplicitLockstep ||
        Own.gravity() > Other.gravity())
      return false;
    auto NeedsAtomic = [&](const Fault &Race) {
      return isOneStore(*Race.Pair) || isUpdate(*Race.Pair);
    };
    if (Own.Site == Other.Site)
      return true;
    if (NeedsAtomic(Own))
      return Own.Other == Other.Other;
    return !NeedsAtomic(Other) &&
           BarrierPlace(Facts, *Own.Pair).separates(*Other.Pair);
  }

  std::optional<Draft>
  explainAmong(const Witness &Run, llvm::ArrayRef<Witness> All) const override {
    Draft Warning =
        startRace(Explainer, Id, Run, "no block barrier between the two");
    Warning.SiteNoun = siteNoun();
    if (!adviseAtomic(Warning, Run, All))
      adviseBarrier(Warning, Run, All);
    addLockstepAliases(Warning, Explainer, All);
    return Warning;
  }

private:
  const Rule *ruleFor(const Conflict &Pair) const override {
    if (Pair.EarlierThread / WarpSize == Pair.LaterThread / WarpSize)
      return nullptr;
    return Pair.IsBetweenWrites ? &TwoWrites : &Unordered;
  }
};

} // namespace

std::unique_ptr<Check> createSharedRace(const CheckContext &Context) {
  return std::make_unique<SharedRace>(Context);
}

} // namespace warplint
