// cuda-divergent-barrier: every thread of a block must come to its barrier.

#include "Checks/Check.h"

namespace warplint {
using namespace ir;

namespace {

constexpr Rule ThreadsSkip{CheckId::DivergentBarrier, "threads-skip"};

constexpr Mildness ExitedBeforeBarrier{
    Gravity::OftenHarmless,
    "the other threads have exited, and a barrier does not wait for those"};

class DivergentBarrier final : public Check {
public:
  using Check::Check;

  void suspect(SiteSurvey &Survey) override {
    // The dataflow's proof allows for exits, which pedantic mode reports.
    bool MayFollowExit = isPedantic() && Facts.Uniform.OfExits > Scope::Block;
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      if (!isBlockSite(Kind))
        return;
      if (MayFollowExit)
        Survey.Suspected.push_back({Call, Id});
      else
        surveyCollective(Survey, {Call, Id});
    });
  }

  void onMismatch(Mismatch Kind, const LaneSnapshot &Lanes) override {
    if (isBlockSite(Facts.siteOf(Lanes.Site).Kind))
      Faults.add(Fault::at(
          Lanes, ThreadsSkip,
          Kind == Mismatch::WentAround ? nullptr : &ExitedBeforeBarrier));
  }

  std::optional<Draft> explain(const Witness &Run) const override {
    const LaneSnapshot &Lanes = Run.What.Lanes;
    std::string Who = nameThreads(Lanes.Culprits);
    Draft Warning = Explainer.start(
        Id, Lanes.Site,
        "this barrier waits for the whole block, and " + Who +
            (Lanes.Culprits.count() == 1 ? " does" : " do") + " not come to it",
        Lanes.Parting);
    Explainer.noteParting(Warning, Lanes);
    Explainer.noteCalls(Warning, Lanes.Parting);
    Explainer.noteLanes(Warning, Run);
    if (Lanes.Parting != None)
      Explainer.note(Warning, Lanes.Parting,
                     F[Lanes.Parting].has(LoopTest)
                         ? "give every thread the same number of iterations "
                           "and guard only the work inside"
                         : "move the barrier out of the branch and guard only "
                           "the work on either side of it");
    return Warning;
  }
};

} // namespace

std::unique_ptr<Check> createDivergentBarrier(const CheckContext &Context) {
  return std::make_unique<DivergentBarrier>(Context);
}

} // namespace warplint
