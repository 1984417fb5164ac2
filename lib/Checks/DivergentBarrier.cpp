// cuda-divergent-barrier: every thread that a barrier waits for must come to
// it.

#include "Analysis/CertainFaults.h"
#include "Analysis/Feasibility.h"
#include "Checks/Check.h"
#include "Checks/ImpasseWording.h"
#include "Checks/Symptoms.h"
#include "Exec/Launch.h"

namespace warplint {
using namespace ir;

namespace {

constexpr Rule ThreadsSkip{CheckId::DivergentBarrier, "threads-skip",
                           Rule::IndependentOfInstantiation};
constexpr Rule BlocksSkip{CheckId::DivergentBarrier, "blocks-skip"};
constexpr Rule Hangs{CheckId::DivergentBarrier, "hangs"};

constexpr Mildness ExitedBeforeBarrier{
    Gravity::OftenHarmless,
    "the other threads have exited, and a barrier does not wait for those"};
constexpr Mildness OnlyForOddSizes{
    Gravity::RestsOnSizes,
    "it hangs only for sizes that the kernel may never be given"};

class DivergentBarrier final : public Check {
public:
  using Check::Check;

  void suspect(SiteSurvey &Survey) override {
    // The dataflow's proof allows for exits, which pedantic mode reports.
    bool MayFollowExit = isPedantic() && Facts.Uniform.OfExits > Scope::Block;
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      if (!has(Kind, trait::InBlock | trait::MayWait))
        return;
      Survey.Request.SpansBlocks |= Facts.siteOf(Call).Spans != Site::OfBlock &&
                                    Facts.controlOf(Call) > Scope::Grid;
      Survey.Request.NeedsSecondRounds |= has(Kind, trait::MayWait);
      if (MayFollowExit)
        Survey.Suspected.push_back({Call, Id});
      else
        surveyCollective(Survey, {Call, Id});
    });
  }

  void onMismatch(Mismatch Kind, const LaneSnapshot &Lanes) override {
    if (!isBlockSite(Facts.siteOf(Lanes.Site).Kind))
      return;
    if (mayMeetByNumber())
      return Faults.Unjudged.addObstacle(Lanes.Site, Doubt::UnknownPartner);
    Faults.add(Fault::at(Lanes, ThreadsSkip,
                         Kind == Mismatch::WentAround ? nullptr
                                                      : &ExitedBeforeBarrier));
  }

  void onImpasse(const BlockState &State, const Impasse &Found) override {
    const Impasse::Party &First = Found.Parties.front();
    Fault Stuck{&Hangs, First.Site};
    if (First.Lacks == Impasse::Party::Turn) {
      Stuck.Site = First.Origin;
      Stuck.Other = branchAbove(First.Origin);
    }
    if (State.Guessed.atLeast(Guess::Warps).any())
      Stuck.Path = PathKind::Guessed;
    Stuck.First = {State.Index, First.Who.first()};
    Stuck.Stuck = std::make_shared<Impasse>(Found);
    Faults.add(std::move(Stuck));
  }

  void onLaunchBegin() override { Passed.clear(); }

  void onBlockEnd(const BlockState &State) override {
    if (State.IsPastCut ||
        llvm::any_of(State.BranchMarks,
                     [](const auto &Each) { return Each.second != 0; }) ||
        State.Guessed.atLeast(Guess::Warps).any())
      return;
    Passage Own{State.Index, State.placeInCluster().first, State.WideBarriers,
                !State.Returned.any()};
    for (const Passage &Other : Passed)
      if (Own.Barriers.size() > Other.Barriers.size())
        compare(Own, Other);
      else if (Own.Barriers.size() < Other.Barriers.size())
        compare(Other, Own);
    Passed.push_back(std::move(Own));
  }

  bool weigh(Fault &Found, const Evidence &Given) override {
    if (Found.Broken == &Hangs && !Found.isGuessed() &&
        needsOddSizes(Found, Given))
      Found.Mild = &OnlyForOddSizes;
    return true;
  }

  std::vector<Fault> deduce(const SuspectSet &Suspects,
                            const SearchResult &Searched) const override {
    std::vector<Fault> Found;
    for (ValueId Call : unjudgedCalls(Suspects, Searched)) {
      if (Facts.siteOf(Call).Kind != SiteKind::Barrier ||
          !Facts.siteOf(Call).IsAligned)
        continue;
      // A run that came here has seen which threads are left.
      if (Searched.FollowedLaunch && Searched.Sites.Reached.contains(Call))
        continue;
      std::optional<SkippingThread> Skips = findSkippingThread(Facts, Call);
      if (!Skips || mayMeetByNumber() || Entry.HasAtMostThreads(1))
        continue;
      LaneSnapshot Lanes;
      Lanes.Site = Call;
      Lanes.IsGuessed = true;
      Lanes.Culprits.add(Skips->Thread);
      Lanes.Parted = Lanes.Culprits;
      Lanes.Parting = Skips->Branch;
      Lanes.CulpritsTookIt = Skips->TestHolds;
      Found.push_back(Fault::at(Lanes, ThreadsSkip));
    }
    return Found;
  }

  std::optional<Draft> explain(const Witness &Run) const override {
    if (Run.What.Broken == &Hangs)
      return explainImpasse(Explainer, Run);
    if (Run.What.Broken == &BlocksSkip)
      return explainBlocks(Run);
    const LaneSnapshot &Lanes = Run.What.Lanes;
    std::string Who = nameThreads(Lanes.Culprits);
    Draft Warning = Explainer.start(
        Id, Lanes.Site,
        "this barrier waits for the whole block, and " + Who +
            (Lanes.Culprits.count() == 1 ? " does" : " do") + " not come to it",
        Lanes.Parting);
    Warning.Text.IsCertain = findSkippingThread(Facts, Lanes.Site).has_value();
    Explainer.noteParting(Warning, Lanes);
    Explainer.noteCalls(Warning, Lanes.Parting);
    Explainer.noteLanes(Warning, Run);
    Warning.Shows = symptomOfSkipping(Facts, Lanes);
    if (Lanes.Parting != None && isInRole(Lanes))
      Explainer.note(Warning, Lanes.Site,
                     "these warps have a role of their own: use a named "
                     "barrier that counts only them, as in 'bar.sync 1, " +
                         llvm::Twine(Lanes.Callers.count()) + "'");
    else if (Lanes.Parting != None)
      Explainer.note(Warning, Lanes.Parting,
                     F[Lanes.Parting].has(LoopTest)
                         ? "give every thread the same number of iterations "
                           "and guard only the work inside"
                         : "move the barrier out of the branch and guard only "
                           "the work on either side of it");
    return Warning;
  }

private:
  /// The barriers of the cluster and of the grid that a block has passed.
  struct Passage {
    Dim3 Block, Cluster;
    std::vector<ValueId> Barriers;
    bool HasExited;
  };

  void compare(const Passage &More, const Passage &Fewer) {
    ValueId Extra = *std::mismatch(Fewer.Barriers.begin(), Fewer.Barriers.end(),
                                   More.Barriers.begin())
                         .second;
    // A cluster's barrier does not wait for threads that have exited.
    if (Facts.siteOf(Extra).Spans == Site::OfCluster &&
        (Fewer.HasExited || More.Cluster != Fewer.Cluster))
      return;
    Fault Found{&BlocksSkip, Extra};
    Found.First.Block = More.Block;
    Found.Second.Block = Fewer.Block;
    Faults.add(std::move(Found));
  }

  Draft explainBlocks(const Witness &Run) const {
    const Fault &Found = Run.What;
    Draft Warning = Explainer.start(
        Id, Found.Site,
        llvm::Twine("this barrier waits for every block of the ") +
            (Facts.siteOf(Found.Site).Spans == Site::OfGrid ? "grid"
                                                            : "cluster") +
            ", and block " + nameIndex(Found.Second.Block) +
            " does not come to it as often as block " +
            nameIndex(Found.First.Block));
    Explainer.noteCalls(Warning);
    Explainer.noteExample(Warning, Run, "");
    if (Facts.siteOf(Found.Site).Spans == Site::OfGrid)
      Warning.Shows = Symptom::Hang;
    Explainer.note(Warning, Found.Site,
                   "let every block pass the barrier equally often, and guard "
                   "only the work on either side of it");
    return Warning;
  }

  /// Whether a role names barrier 0, which is also the block's, with a count.
  bool mayMeetByNumber() const {
    if (MeetsByNumber)
      return *MeetsByNumber;
    bool Found = false;
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      Found |= (Kind == SiteKind::NamedSync || Kind == SiteKind::NamedArrive) &&
               F.constant(F[Call].Operands[NumberOperand]) == 0u &&
               Facts.controlOf(Call) > Scope::Block;
    });
    return MeetsByNumber.emplace(Found);
  }

  /// The innermost branch that decides whether the call is made, or None.
  ValueId branchAbove(ValueId Call) const {
    BlockId Where = Facts.Flow.BlockOf[Call];
    for (BlockId Branch : llvm::reverse(Facts.Flow.Branches))
      if (Branch < Where && Facts.Flow.Regions[Branch].contains(Where))
        return F.Blocks[Branch].Body.back();
    return None;
  }

  /// Whether whole warps have parted, into arms that wait for each other.
  bool isInRole(const LaneSnapshot &Lanes) const {
    const Region &Arms = Facts.Flow.Regions[Facts.Flow.BlockOf[Lanes.Parting]];
    bool Waits = false;
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      Waits |= has(Kind, trait::MayWait) &&
               (Arms.HasExit || Arms.contains(Facts.Flow.BlockOf[Call]));
    });
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      if (Lanes.Callers.warp(Warp).any() && !Lanes.Callers.warp(Warp).isAll())
        return false;
    return Waits && Lanes.Callers.any() && !F[Lanes.Parting].has(LoopTest);
  }

  /// By the blocks of the launch so far.
  std::vector<Passage> Passed;
  mutable std::optional<bool> MeetsByNumber;
};

} // namespace

std::unique_ptr<Check> createDivergentBarrier(const CheckContext &Context) {
  return std::make_unique<DivergentBarrier>(Context);
}

} // namespace warplint
