// cuda-shared-race: threads of different warps must not touch one place in
// shared memory, one of them writing, with nothing ordering them. A block's
// exit counts as a write of all its shared memory.

#include "Analysis/Broadcasts.h"
#include "Analysis/Feasibility.h"
#include "Analysis/Handoffs.h"
#include "Analysis/Hazards.h"
#include "Analysis/Refills.h"
#include "Checks/BarrierPlace.h"
#include "Checks/ConflictCheck.h"
#include "Checks/DeducedFaults.h"
#include "Checks/RaceWording.h"

namespace warplint {
using namespace ir;

namespace {

constexpr unsigned Traits =
    Rule::Race | Rule::KeptByOneThread | Rule::SpansWarps;
constexpr Rule Unordered{CheckId::SharedRace, "unordered", Traits};
constexpr Rule TwoWrites{CheckId::SharedRace, "two-writes", Traits};
constexpr Rule AfterExit{CheckId::SharedRace, "after-exit"};

class SharedRace final : public ConflictCheck {
public:
  explicit SharedRace(const CheckContext &Context)
      : ConflictCheck(Context, Space::Shared) {}

  void suspect(SiteSurvey &Survey) override {
    suspectAccesses(Survey, findSharedHazards(Facts));
    Survey.Request.SpansBlocks |= Shadow.Clustered;
  }

  bool weigh(Fault &Race, const Evidence &Given) override {
    return !Race.Pair || ConflictCheck::weigh(Race, Given);
  }

  std::vector<Fault> deduce(const SuspectSet &Suspects,
                            const SearchResult &Searched) const override {
    if (!Facts.Root.IsKernel || Entry.HasAtMostThreads(WarpSize))
      return {};
    std::vector<DeducedRace> Pairs = findUnjudgedBroadcasts(Suspects, Searched);
    for (const DeducedRace &Each : findUnorderedHandoffs(Facts, Roles))
      if (llvm::is_contained(Suspects.OtherSites, Each.Site) &&
          !hasWitness(Each, Searched))
        Pairs.push_back(Each);
    for (const DeducedRace &Each : findUnjudgedRefills(Suspects, Searched))
      if (!hasWitness(Each, Searched))
        Pairs.push_back(Each);
    llvm::append_range(Pairs,
                       findRacesOnData(Facts, Roles, Suspects, Searched));
    return faultsInReach(Facts, Pairs, Unordered, Searched);
  }

  // What cures this race cures that one.
  bool supersedes(const Fault &Own, const Fault &Other) const override {
    if (Other.Broken->Check != CheckId::ImplicitLockstep || !Own.Pair ||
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
    const RacePair *Pair = Run.What.Pair.get();
    if (!Pair)
      return explainExit(Run);
    Draft Warning =
        startRace(Explainer, Id, Run,
                  Pair->spansBlocks() ? "no cluster barrier between the two"
                                      : "no block barrier between the two");
    Warning.SiteNoun = siteNoun();
    bool NeedsBarrier = !adviseAtomic(Warning, Run, All);
    if (NeedsBarrier && Pair->spansBlocks())
      Explainer.note(Warning, Run.What.Site,
                     "put the cluster's 'sync()' between the two, where every "
                     "thread of every block passes it");
    else if (NeedsBarrier)
      adviseBarrier(Warning, Run, All);
    addLockstepAliases(Warning, Explainer, All);
    Warning.Shows = Symptom::Racecheck;
    return Warning;
  }

private:
  std::vector<DeducedRace>
  findUnjudgedBroadcasts(const SuspectSet &Suspects,
                         const SearchResult &Searched) const {
    // A kernel without a barrier may be meant for one thread.
    if (!Facts.hasSite(SiteKind::Barrier))
      return {};
    std::vector<ValueId> Writes;
    for (ValueId Site : Suspects.OtherSites)
      if (F[Site].writesMemory() && !Searched.Sites.Judged.contains(Site))
        Writes.push_back(Site);
    std::vector<DeducedRace> Pairs =
        findUnorderedBroadcasts(Facts, Roles, Writes);
    llvm::erase_if(Pairs, [&](const DeducedRace &Each) {
      return llvm::any_of(Searched.Witnesses, [&](const Witness &Run) {
        return Run.What.Site == Each.Site && Run.What.Other == Each.Other;
      });
    });
    return Pairs;
  }

  std::vector<DeducedRace>
  findUnjudgedRefills(const SuspectSet &Suspects,
                      const SearchResult &Searched) const {
    std::vector<ValueId> Reads;
    for (ValueId Site : Suspects.OtherSites)
      if (F[Site].Code == Op::Load)
        Reads.push_back(Site);
    // Made-up data cannot tell whether a refill needs it.
    auto WasJudged = [&](ValueId Site) {
      return Searched.Sites.isSettled(Site) &&
             llvm::none_of(Searched.Witnesses, [&](const Witness &Run) {
               return Run.What.Site == Site && Run.What.Broken == &Unordered &&
                      Run.What.Mild == &AddressFromData;
             });
    };
    std::vector<DeducedRace> Pairs = findUnorderedRefills(Facts, Roles, Reads);
    llvm::erase_if(Pairs, [&](const DeducedRace &Each) {
      // Hardly a run has both the data for a short cut and a round after it.
      return (Each.NeedsShortCut
                  ? !mayComeRound(Facts, Each, Searched)
                  : (WasJudged(Each.Site) && WasJudged(Each.Other)) ||
                        ranOnce(Each, Searched)) ||
             (Each.Loop != None && Entry.IsLaunched &&
              !Searched.FollowedLaunch && stridesOverGrid(Each.Loop));
    });
    return Pairs;
  }

  /// Whether runs came to a loop whose length the launch fixes, and so would
  /// have shown a second round.
  bool ranOnce(const DeducedRace &Pair, const SearchResult &Searched) const {
    if (Pair.Loop == None || !Searched.FollowedLaunch ||
        !Searched.Sites.Reached.contains(Pair.Site))
      return false;
    ValueId Test = F.Blocks[Facts.Flow.Loops[Pair.Loop].Header].Body.back();
    return llvm::none_of(
        std::array{Test, F[Pair.Site].Operands[0]}, [&](ValueId Start) {
          return llvm::any_of(ingredientsOf(F, Start), [&](ValueId Id) {
            return F[Id].Code == Op::Opaque || F[Id].Code == Op::Load;
          });
        });
  }

  const Rule *ruleFor(const Conflict &Pair) const override {
    if (Order.isInWarp(Pair.Earlier.When, Pair.EarlierThread, Pair.LaterThread))
      return nullptr;
    return Pair.IsBetweenWrites ? &TwoWrites : &Unordered;
  }

  void onLaunchBegin() override {
    ConflictCheck::onLaunchBegin();
    Remote.clear();
    BarriersPassed.clear();
  }

  void onBlockBegin() override {
    ConflictCheck::onBlockBegin();
    LastRemote.reset();
  }

  void onAccess(const BlockState &State, const Access &Event) override {
    ConflictCheck::onAccess(State, Event);
    if (!Shadow.Clustered || State.Guessed.atLeast(Guess::Warps).any())
      return;
    for (auto [Thread, At] : Event.Places)
      if (At.Object->Mirrors) {
        LastRemote = {{&AfterExit, Event.Instr}, Order.now().InCluster};
        LastRemote->Late.First = {State.Index, Thread};
        LastRemote->Late.Operand = At.Object->Mirrors->second;
        Remote[{State.placeInCluster().first, At.Object->Mirrors->second}] =
            *LastRemote;
        return;
      }
  }

  // Any wait of the owner's may be what keeps it from leaving.
  void onBlockEnd(const BlockState &State) override {
    if (!Shadow.Clustered)
      return;
    bool MayWait = State.IsPastCut || Facts.hasSite(SiteKind::MbarrierTest) ||
                   !Roles.all().empty() || Order.now().MayFollowOtherBlocks;
    if (!MayWait && State.BranchMarks.empty())
      BarriersPassed[State.placeInCluster()] = Order.now().InCluster;
    // An owner that is not run is taken to pass the barriers that this block
    // has.
    if (!LastRemote || LastRemote->Phase.precedes(Order.now().InCluster))
      return;
    if (MayWait)
      Faults.addDoubt(State, LastRemote->Late.Site, Doubt::UnknownOrdering);
    else
      Faults.add(LastRemote->Late);
  }

  void onLaunchEnd() override {
    for (const auto &[Owner, Passed] : BarriersPassed)
      if (auto Latest = Remote.find(Owner);
          Latest != Remote.end() && !Latest->second.Phase.precedes(Passed))
        Faults.add(Latest->second.Late);
  }

  Draft explainExit(const Witness &Run) const {
    const Fault &Found = Run.What;
    Draft Warning = Explainer.start(
        Id, Found.Site,
        "thread " + llvm::Twine(Found.First.Thread) + " of block " +
            nameIndex(Found.First.Block) + " uses the shared memory of rank " +
            llvm::Twine(Found.Operand) +
            " in its cluster, a block that may have exited");
    Warning.SiteNoun = siteNoun();
    Explainer.noteExample(Warning, Run, "");
    Warning.Shows = Symptom::Trap;
    Explainer.note(Warning, Found.Site,
                   "every block must pass the cluster's 'sync()' after this, "
                   "also one that returns early");
    return Warning;
  }

  /// An access to another block's memory, and the cluster's barriers before it.
  struct RemoteAccess {
    Fault Late;
    ClusterPhase Phase;
  };
  /// The running block's latest.
  std::optional<RemoteAccess> LastRemote;
  /// By cluster and rank: the latest access to that block's memory, and the
  /// barriers that it has passed for certain before its end.
  std::map<std::pair<Dim3, unsigned>, RemoteAccess> Remote;
  std::map<std::pair<Dim3, unsigned>, ClusterPhase> BarriersPassed;
};

} // namespace

std::unique_ptr<Check> createSharedRace(const CheckContext &Context) {
  return std::make_unique<SharedRace>(Context);
}

} // namespace warplint
