// cuda-inactive-source-lane: a value read from a lane that takes no part in the
// call is undefined, and must not be used.

#include "Checks/Check.h"

namespace warplint {
using namespace ir;

namespace {

constexpr Rule SourceGone{CheckId::InactiveSourceLane, "source-gone"};
constexpr Rule SourceSkips{CheckId::InactiveSourceLane, "source-skips"};

/// A cause that no mask can be mistaken for.
constexpr uint64_t ShortBlock = uint64_t(1) << WarpSize;

const char *describeUse(const Instr &User) {
  if (User.Code == Op::External)
    return "the undefined value is passed to this call, or decides whether it "
           "is made";
  if (User.Code == Op::Collective)
    return "the undefined value decides which lanes come here";
  if (User.Code == Op::Load)
    return "the undefined value decides what is read here";
  return "the undefined value reaches memory here";
}

class InactiveSourceLane final : public Check {
public:
  using Check::Check;

  void suspect(SiteSurvey &Survey) override {
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      if (readsOtherLanes(Kind))
        surveyCollective(Survey, {Call});
    });
  }

  void onUndefinedUse(const UndefinedUse &Use) override {
    Fault Found =
        Fault::at(Use.Lanes, Use.SourceWentAround ? SourceSkips : SourceGone);
    Found.Other = Use.User;
    Found.First = {Use.Lanes.Block, Use.Reader};
    Found.Second = {Use.Lanes.Block, Use.Source};
    Faults.add(std::move(Found));
  }

  std::optional<Draft> explain(const Witness &Run) const override {
    const Fault &Found = Run.What;
    const LaneSnapshot &Lanes = Found.Lanes;
    // The skipped call is the root cause.
    if (Found.Broken == &SourceSkips &&
        Entry.Selection.isEnabled(CheckId::DivergentSync))
      return std::nullopt;
    bool Exists = Found.Second.Thread < Run.Setup.threads();
    const char *Why = !Exists ? "is past the end of the block"
                      : Lanes.Exited.has(Found.Second.Thread) ? "has exited"
                      : Found.Broken == &SourceSkips ? "does not make this call"
                                                     : "is outside the mask";
    Draft Warning = Explainer.start(Id, Found.Site,
                                    describeRead(Found) + ", which " + Why +
                                        ", and the undefined value is used",
                                    Lanes.Parting);
    if (Lanes.Parting == None && Exists)
      Warning.Cause = {Explainer.functionOf(Found.Site), Lanes.Mask.bits()};
    else if (Lanes.Parting == None)
      Warning.Cause = {Facts.Root.PatternLoc, ShortBlock};
    Explainer.noteParting(Warning, Lanes);
    Explainer.noteCalls(Warning, Lanes.Parting);
    Explainer.note(Warning, Found.Other, describeUse(F[Found.Other]));
    Explainer.noteLanes(Warning, Run);
    if (unsigned Threads = Facts.siteOf(Found.Site).threads();
        !Exists && Threads) {
      Explainer.note(Warning, Found.Site,
                     "launch the " + llvm::Twine(Threads) +
                         " threads that the class is instantiated for, or pass "
                         "the number of valid items");
      return Warning;
    }
    Explainer.note(Warning, Lanes.Parting == None ? Found.Site : Lanes.Parting,
                   llvm::Twine(Exists ? "keep every lane in the call"
                                      : "round the block up to whole warps") +
                       " and give the spare ones the operation's identity, or "
                       "discard what is read from them" +
                       suggestAssertion(Run));
    return Warning;
  }

private:
  std::string describeRead(const Fault &Found) const {
    SiteKind Kind = Facts.siteOf(Found.Site).Kind;
    std::string Reader = isShuffle(Kind) ? nameLaneOf(Found.First)
                                         : Explainer.siteName(Found.Site);
    return Reader + " reads " +
           (isBlockSite(Kind) ? "thread " + std::to_string(Found.Second.Thread)
                              : nameLaneOf(Found.Second));
  }
};

} // namespace

std::unique_ptr<Check> createInactiveSourceLane(const CheckContext &Context) {
  return std::make_unique<InactiveSourceLane>(Context);
}

} // namespace warplint
