// cuda-divergent-sync: a warp call's mask must name exactly the live lanes that
// make the call.

#include "Analysis/CertainFaults.h"
#include "Analysis/Feasibility.h"
#include "Checks/Check.h"
#include "Checks/Symptoms.h"

namespace warplint {
using namespace ir;

namespace {

constexpr Rule CallerNotInMask{CheckId::DivergentSync, "caller-not-in-mask",
                               Rule::KeptByOneThread |
                                   Rule::IndependentOfInstantiation};
constexpr Rule MasksDiffer{CheckId::DivergentSync, "masks-differ"};
constexpr Rule LanesSkip{CheckId::DivergentSync, "lanes-skip"};
constexpr Rule WarpsSkip{CheckId::DivergentSync, "warps-skip"};
constexpr Rule WarpIncomplete{CheckId::DivergentSync, "warp-incomplete"};

constexpr Mildness MeetInOtherArm{
    Gravity::OftenHarmless,
    "the other lanes make the same call in another arm, where sm_70 and "
    "later let them meet"};

const Rule &ruleBrokenBy(Mismatch Kind) {
  switch (Kind) {
  case Mismatch::CallersUnnamed:
    return CallerNotInMask;
  case Mismatch::MasksDiffer:
    return MasksDiffer;
  case Mismatch::WentAround:
  case Mismatch::MetInOtherArm:
  case Mismatch::ExitedLater:
    return LanesSkip;
  case Mismatch::AlreadyGone:
    return WarpIncomplete;
  case Mismatch::WarpsAbsent:
    return WarpsSkip;
  }
  llvm_unreachable("unknown mismatch");
}

/// Whether a test between the parting and the call reads a number that the
/// parting reads. Forced apart from each other, the two may contradict.
bool isTestedAgain(const FunctionFacts &Facts, const LaneSnapshot &Lanes) {
  const Function &F = Facts.F;
  auto NumbersOf = [&](ValueId Condition) {
    auto Numbers = ingredientsOf(F, Condition);
    Numbers.remove_if([&](ValueId Each) {
      return F[Each].Code == Op::Const || F[Each].Code == Op::Special ||
             F[Each].Ty == Type::Ptr || countsThreads(F, Each);
    });
    return Numbers;
  };
  auto OfParting = NumbersOf(F[Lanes.Parting].Operands[0]);
  for (const Guard &Test : guardsOf(F, Facts.Flow.BlockOf[Lanes.Site])) {
    auto Own = NumbersOf(Test.Condition);
    // The lanes have parted by now, whatever the numbers are.
    if (Own.empty() && !Test.IsAssertion && countsThreads(F, Test.Condition))
      return false;
    if (!F[Test.Condition].isFloating() &&
        Facts.Flow.BlockOf[Test.Condition] >
            Facts.Flow.BlockOf[Lanes.Parting] &&
        llvm::any_of(Own,
                     [&](ValueId Each) { return OfParting.contains(Each); }))
      return true;
  }
  return false;
}

class DivergentSync final : public Check {
public:
  using Check::Check;

  void suspect(SiteSurvey &Survey) override {
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      if (isWarpSite(Kind))
        surveyCollective(Survey, {Call, Id});
    });
  }

  void onMismatch(Mismatch Kind, const LaneSnapshot &Lanes) override {
    if (isWarpSite(Facts.siteOf(Lanes.Site).Kind))
      Faults.add(Fault::at(Lanes, ruleBrokenBy(Kind),
                           Kind == Mismatch::MetInOtherArm ? &MeetInOtherArm
                                                           : nullptr));
  }

  bool weigh(Fault &Found, const Evidence &Given) override {
    if (Found.isGuessed() && Given.From.Choices.isSteered() &&
        Found.Lanes.Parting != None && isTestedAgain(Facts, Found.Lanes))
      return false;
    // An argument of a helper may be the lane, or a mask made to suit.
    if (Facts.Root.IsKernel || Found.Broken != &CallerNotInMask)
      return true;
    Found.Path = PathKind::Guessed;
    return !Found.Lanes.MaskInputs;
  }

  std::vector<Fault> deduce(const SuspectSet &Suspects,
                            const SearchResult &Searched) const override {
    std::vector<Fault> Found;
    for (ValueId Call : unjudgedCalls(Suspects, Searched)) {
      // What a helper is given may be the lane, and some run has shown that.
      if (!isWarpSite(Facts.siteOf(Call).Kind) ||
          (!Facts.Root.IsKernel &&
           Searched.Sites.Setbacks.lookup(Call) == Doubt::OpaqueBranch))
        continue;
      std::optional<LaneMask> Mask = findMaskWithoutCaller(Facts, Call);
      if (!Mask)
        continue;
      LaneSnapshot Lanes;
      Lanes.Site = Call;
      Lanes.IsGuessed = true;
      Lanes.Mask = *Mask;
      Lanes.Culprits.add(0);
      Found.push_back(Fault::at(Lanes, CallerNotInMask));
    }
    return Found;
  }

  std::optional<Draft> explain(const Witness &Run) const override {
    const Fault &Found = Run.What;
    const LaneSnapshot &Lanes = Found.Lanes;
    Draft Warning =
        Explainer.start(Id, Found.Site, message(Found), Lanes.Parting);
    if (Lanes.Parting == None)
      Warning.Cause = {Explainer.functionOf(Found.Site),
                       uint64_t(Lanes.Mask.bits()) + 1};
    Warning.Text.IsCertain = Found.Broken == &CallerNotInMask &&
                             findMaskWithoutCaller(Facts, Found.Site);
    Explainer.noteParting(Warning, Lanes);
    Explainer.noteCalls(Warning, Lanes.Parting);
    Explainer.noteLanes(Warning, Run);
    // synccheck looks at no other warp collective's mask.
    if (Found.Broken == &CallerNotInMask &&
        Facts.siteOf(Found.Site).Kind == SiteKind::SyncWarp)
      Warning.Shows = Symptom::Synccheck;
    else if (Found.Broken == &LanesSkip && Found.isSerious())
      Warning.Shows = symptomOfSkipping(Facts, Lanes);
    if (Found.Broken == &LanesSkip)
      adviseOnSkipping(Run, Warning);
    else if (Found.Broken == &WarpsSkip)
      Explainer.note(Warning, Found.Site,
                     "choose the role by 'threadIdx.x / 128', so that the four "
                     "warps of a warpgroup keep together");
    else if (Found.Broken == &WarpIncomplete)
      Explainer.note(
          Warning, Found.Site,
          "keep whole warps alive up to this call, and pad their data");
    else
      Explainer.note(Warning, Found.Site,
                     "pass the same mask in every lane that calls, and name "
                     "exactly those lanes");
    return Warning;
  }

private:
  std::string message(const Fault &Found) const {
    const LaneSnapshot &Lanes = Found.Lanes;
    LaneMask Culprits = Lanes.Culprits.warp(Lanes.Warp);
    auto Which = [&](const char *One, const char *Many) {
      return nameLanes(Culprits) + ", which " +
             (Culprits.isSingle() ? One : Many);
    };
    if (Found.Broken == &WarpsSkip)
      return Explainer.siteName(Found.Site) +
             " needs all four warps of a warpgroup, and " +
             nameThreads(Lanes.Culprits) + " never execute it";
    std::string Mask = "mask " + nameMask(Lanes.Mask);
    if (Found.Broken == &CallerNotInMask)
      return Mask + " leaves out " + Which("makes", "make") + " this call";
    std::string Needs = Facts.siteOf(Found.Site).Row->takesMask()
                            ? Mask + " names "
                            : Explainer.siteName(Found.Site) + " needs ";
    if (Found.Broken == &MasksDiffer)
      return Needs + Which("passes", "pass") + " another mask";
    if (Found.Broken == &LanesSkip)
      return Needs + Which("does", "do") + " not make this call";
    if (Lanes.Culprits.meets(Lanes.Exited))
      return Needs + Which("has", "have") + " exited";
    return Needs + nameLanes(Culprits) + ", past the end of the block";
  }

  /// Whether the lanes that the branch sends around the call do nothing more.
  bool skippersAreDone(const LaneSnapshot &Lanes) const {
    BlockId Where = F.Blocks[Facts.Flow.BlockOf[Lanes.Parting]]
                        .Succs[!Lanes.CulpritsTookIt];
    for (;;) {
      const Block &Here = F.Blocks[Where];
      if (Here.Body.size() > 1 || Here.Succs.size() > 1)
        return false;
      if (Here.Succs.empty() || Here.Succs[0] <= Where)
        return Here.Succs.empty();
      Where = Here.Succs[0];
    }
  }

  void adviseOnSkipping(const Witness &Run, Draft &Warning) const {
    const LaneSnapshot &Lanes = Run.What.Lanes;
    if (Lanes.Parting == None)
      return;
    const ir::Site &Called = Facts.siteOf(Lanes.Site);
    bool InLoop = F[Lanes.Parting].has(LoopTest);
    bool NeedsValues =
        has(Called.Kind, trait::ReadsOtherLanes | trait::UnknownResult);
    std::string Advice = InLoop
                             ? "give every lane the same number of iterations "
                               "and guard only the load and the store"
                             : "let every lane make the call and guard only "
                               "the load and the store";
    if (!NeedsValues && Called.Row->From == Family::Intrinsic)
      Advice += ", or take the mask from a '__ballot_sync' of the condition "
                "before the branch";
    Explainer.note(Warning, Lanes.Parting, Advice + suggestAssertion(Run));

    if (!skippersAreDone(Lanes))
      return;
    bool ReturnCures = !NeedsValues && !InLoop && Facts.Root.IsKernel &&
                       F[Lanes.Parting].Frame == 0;
    Explainer.note(
        Warning, Lanes.Parting,
        llvm::Twine(
            "the other lanes do nothing further, so nvcc may emit the same "
            "code as for an early 'return', but need not") +
            (ReturnCures ? "; writing that 'return' is a full fix" : ""));
  }
};

} // namespace

std::unique_ptr<Check> createDivergentSync(const CheckContext &Context) {
  return std::make_unique<DivergentSync>(Context);
}

} // namespace warplint
