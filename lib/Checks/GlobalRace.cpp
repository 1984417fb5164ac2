// cuda-global-race: threads of one launch must not touch one place in global
// memory, one of them writing, with nothing ordering them.

#include "Analysis/Hazards.h"
#include "Analysis/LastBlock.h"
#include "Analysis/ReadyFlags.h"
#include "Checks/ConflictCheck.h"
#include "Checks/DeducedFaults.h"
#include "Checks/InReach.h"
#include "Checks/LostUpdates.h"
#include "Checks/RaceWording.h"

namespace warplint {
using namespace ir;

namespace {

constexpr Rule InBlock{CheckId::GlobalRace, "in-block", Rule::Race};
constexpr Rule TwoWritesInBlock{CheckId::GlobalRace, "two-writes-in-block",
                                Rule::Race};
constexpr Rule InGrid{CheckId::GlobalRace, "in-grid", Rule::Race};
constexpr Rule TwoWritesInGrid{CheckId::GlobalRace, "two-writes-in-grid",
                               Rule::Race};
/// No run has shown these. Fault::Operand is the ticket.
constexpr Rule NoFence{CheckId::GlobalRace, "ticket-without-fence"};
constexpr Rule NoBarrier{CheckId::GlobalRace, "ticket-without-barrier"};

Fault faultOf(const UnpublishedResult &Found) {
  Fault Deduced{Found.LacksBarrier ? &NoBarrier : &NoFence, Found.Read, nullptr,
                PathKind::Guessed, Found.Write};
  Deduced.Operand = Found.Ticket;
  return Deduced;
}

class GlobalRace final : public ConflictCheck {
public:
  explicit GlobalRace(const CheckContext &Context)
      : ConflictCheck(Context, Space::Global) {}

  void inspect(std::vector<Draft> &Drafts) const override {
    // A kernel's runs come first.
    if (!Facts.Root.IsKernel)
      for (const UnpublishedResult &Each : findUnpublishedResults(Facts, Roles))
        Drafts.push_back(explainTicket(faultOf(Each)));
  }

  void suspect(SiteSurvey &Survey) override {
    // Only a helper's caller knows which threads come to it.
    if (!Facts.Root.IsKernel)
      return;
    GlobalHazards Found = findGlobalHazards(Facts);
    bool OwnAreSafe = !Found.OfOwnElements.empty() && Entry.HasOneDimension();
    llvm::erase_if(Found.Accesses, [&](ValueId Each) {
      return (OwnAreSafe && Found.OfOwnElements.contains(Each)) ||
             isMeantForOneThread(Each) || Roles.has(Each, SignalRoles::Rereads);
    });
    if (!Found.Accesses.empty() && Entry.HasAtMostThreads(1) &&
        Entry.HasOneBlock())
      return;
    suspectAccesses(Survey, Found.Accesses);
    Survey.Request.SpansBlocks = Survey.Request.CarriesSignals = true;
    Survey.Request.ReadsOfTurns = readsOfTurns(Facts, Roles);
    Survey.Request.CountsBlocks = llvm::any_of(Roles.all(), [&](ValueId Each) {
      return Roles.has(Each, SignalRoles::DrawsTicket) &&
             Facts.accessed(Each).mayBe(Origin::Global) &&
             Facts.Flow.LoopOf[Facts.Flow.BlockOf[Each]] == None;
    });
  }

  std::vector<Fault> deduce(const SuspectSet &Suspects,
                            const SearchResult &Searched) const override {
    // Within one warp, runs tell whether a shuffle stands between the two.
    std::vector<Fault> Faults;
    if (!Suspects.OtherSites.empty() && !Entry.HasAtMostThreads(WarpSize))
      Faults = faultsInReach(Facts,
                             findRacesOnData(Facts, Roles, Suspects, Searched),
                             InBlock, Searched);
    auto AddIfNew = [&](const UnpublishedResult &Each) {
      std::vector<bool> InReach = blocksInReach(Facts, Searched.Coverage);
      if (InReach[Facts.Flow.BlockOf[Each.Write]] &&
          InReach[Facts.Flow.BlockOf[Each.Ticket]] &&
          llvm::none_of(Searched.Witnesses, [&](const Witness &Run) {
            return Run.What.isSerious() && Run.What.Pair &&
                   Run.What.Pair->Signal == Each.Ticket;
          }))
        Faults.push_back(faultOf(Each));
    };
    for (const UnpublishedResult &Each : findUnpublishedResults(Facts, Roles)) {
      const auto &Judged = Searched.Sites.Judged;
      // A run with one block may have judged what a wait kept from the others.
      bool IsJudged = Judged.contains(Each.Write) &&
                      Judged.contains(Each.Read) &&
                      (!Searched.Sites.Setbacks.contains(Each.Read) ||
                       isReadByLastBlock(Facts, Roles, Each.Ticket, Each.Read));
      if (!IsJudged && !(Each.LacksBarrier && Entry.HasAtMostThreads(1)))
        AddIfNew(Each);
    }
    for (const UnpublishedResult &Each : findUnfencedFlags(Facts, Roles))
      if (!hasWitness({Each.Read, Each.Write}, Searched) &&
          !Entry.HasOneBlock())
        AddIfNew(Each);
    return Faults;
  }

  std::optional<Draft>
  explainAmong(const Witness &Run, llvm::ArrayRef<Witness> All) const override {
    const Fault &Race = Run.What;
    if (!Race.Pair)
      return explainTicket(Race);
    const RacePair &Pair = *Race.Pair;
    // A block barrier would cure only a part of it.
    if (!Pair.spansBlocks() && llvm::any_of(All, [&](const Witness &Each) {
          const Fault &Wider = Each.What;
          return Wider.Pair && Wider.Pair->spansBlocks() &&
                 (Wider.Site == Race.Site ||
                  (Wider.Site == Race.Other && Wider.Other == Race.Site)) &&
                 Wider.gravity() <= Race.gravity();
        }))
      return std::nullopt;
    Draft Warning = startRace(Explainer, Id, Run,
                              Pair.How == Ordering::Unfenced
                                  ? "a signal but no fence that covers the two"
                                  : "nothing ordering the two");
    Warning.SiteNoun = siteNoun();
    if (Pair.Sides[0].IsAtomic && Pair.Sides[1].IsAtomic)
      Explainer.note(Warning, Race.Site,
                     "an atomic of block scope holds only within its block: "
                     "use one of device scope");
    else if (Pair.Signal != None)
      adviseFence(Warning, Pair);
    else if (adviseAtomic(Warning, Run, All))
      Warning.Cause = {Facts.Root.PatternLoc, Pair.Object};
    else if (!Pair.spansBlocks())
      adviseBarrier(Warning, Run, All);
    else if (staysInCluster(Run))
      adviseClusterBarrier(Warning, Race);
    else
      adviseSecondKernel(Warning, Race);
    return Warning;
  }

private:
  const Rule *ruleFor(const Conflict &Pair) const override {
    if (Pair.Earlier.When.Block == Pair.Later.When.Block)
      return Pair.IsBetweenWrites ? &TwoWritesInBlock : &InBlock;
    return Pair.IsBetweenWrites ? &TwoWritesInGrid : &InGrid;
  }

  bool admitsGuess(const Fault &) const override { return false; }

  /// A stride, and those that `assert(row <= plane)` lets grow only with it.
  static InputSet sizesOrderedWith(const Outcome &Ran, const Input &Stride) {
    InputSet Set = Stride.Bit;
    for (InputSet Before = 0; std::exchange(Before, Set) != Set;)
      for (const Decision &Test : Ran.Decisions)
        if (Test.ComparesNumbers && !Test.IsEquality &&
            Test.Left == Test.Right && llvm::popcount(Test.Inputs) == 2 &&
            (Test.Inputs & Set))
          Set |= Test.Inputs & ~Ran.Pinned;
    return Set;
  }

  /// The host code seldom says that rows are as long as their strides, or that
  /// a size is round. So the race must also stand when any one stride grows,
  /// and when all sizes are round.
  bool restsOnSizes(const Fault &Race, const Evidence &Given) const override {
    constexpr int64_t Strides[] = {1 << 14, 1 << 10}, RoundSize = 256,
                      BitsPerElement = 64;
    constexpr size_t MaxStrides = 6;
    // With a size of zero, what lies before an array is likely no part of it.
    if (Race.Pair->Offset < 0 &&
        llvm::is_contained(llvm::make_second_range(
                               Given.From.Ran.Launches.front().Setup.Arguments),
                           0))
      return true;
    // The last block is meant to read what the others wrote.
    if (Race.Pair->Signal != None)
      return false;
    if (Race.Pair->spansBlocks() && isOnOneVariable(Race, Given.From.Ran))
      return false;
    if (isUpdate(*Race.Pair) && isLostByDesign(Facts, Race, Given))
      return false;
    if (ConflictCheck::restsOnSizes(Race, Given))
      return true;
    const Outcome &First = Given.From.Ran;
    llvm::SmallVector<Input> Factors =
        First.inputsIn(Race.Inputs & First.Factors);
    llvm::erase_if(Factors,
                   [](const Input &Each) { return !Each.isFreeSize(); });
    // Most strides only set the blocks apart.
    if (Factors.size() > (Race.Pair->spansBlocks() ? 1 : 2) * MaxStrides)
      return true;
    // A stride may count bits, and be divided before it is used.
    int64_t InBits = 0;
    for (const Input &Each : First.sizesIn(Race.Inputs))
      InBits = std::max(InBits, Each.Number * BitsPerElement);
    for (const Input &Each : Factors)
      for (int64_t Stride : {std::max(InBits, Strides[0]), Strides[1]}) {
        Outcome Ran =
            Given.Trials.run(Given.From.with(Each.Name, Stride), Repeats::Run);
        if (!Ran.ReachedKernel)
          Ran = Given.Trials.run(
              Given.From.withSizes(Stride, sizesOrderedWith(First, Each)),
              Repeats::Run);
        // Another block has other threads.
        bool KeepsPair =
            Factors.size() > 1 && !(Each.Bit & First.shapeInputs());
        if (Ran.IsValid &&
            !(KeepsPair ? showsSamePair(Ran, Race) : Ran.shows(Race)))
          return true;
        if (Ran.IsValid)
          break;
      }
    if (needsLeastRank(Race, Given))
      return true;
    InputSet Ragged = First.raggedSizes() & ~First.Moduli;
    if (!Ragged)
      return false;
    Outcome Ran =
        Given.Trials.run(Given.From.withSizes(RoundSize, Ragged), Repeats::Run);
    return Ran.IsValid ? !Ran.shows(Race)
                       : (Ragged & Race.Inputs & First.Factors) != 0;
  }

  /// A tensor of unchecked rank gets the least that will do, and then
  /// `stride(1)` may be `stride(-1)`. One more dimension tells them apart.
  static bool needsLeastRank(const Fault &Race, const Evidence &Given) {
    constexpr int64_t MaxRank = 5;
    const Outcome &First = Given.From.Ran;
    auto StridesIn = [](const Outcome &Ran, const Fault &Found) {
      return Ran.sizesIn(Found.Inputs & Ran.Factors).size();
    };
    return llvm::any_of(First.sizesIn(~First.Pinned), [&](const Input &Rank) {
      if (Rank.Number < 2 || Rank.Number > MaxRank)
        return false;
      Outcome Ran = Given.Trials.run(
          Given.From.with(Rank.Name, Rank.Number + 1), Repeats::Run);
      const Fault *Again = Ran.findLike(Race);
      return Again && StridesIn(Ran, *Again) > StridesIn(First, Race);
    });
  }

  /// Whether no size and no index has a part in the addresses.
  bool isOnOneVariable(const Fault &Race, const Outcome &Ran) const {
    return llvm::all_of(
               Ran.inputsIn(Race.Inputs),
               [](const Input &Each) { return Each.Ty == Type::Ptr; }) &&
           llvm::all_of(Race.Pair->Sides, [&](const auto &Side) {
             return Facts.Uniform.OfValue[F[Side.Instr].Operands[0]] ==
                    Scope::Grid;
           });
  }

  /// With several strides, another pair may collide when one of them grows.
  static bool showsSamePair(const Outcome &Ran, const Fault &Race) {
    const Fault *Again = Ran.findLike(Race);
    return Again && Again->First == Race.First && Again->Second == Race.Second;
  }

  void adviseFence(Draft &Warning, const RacePair &Pair) const {
    if (Pair.How != Ordering::Unfenced)
      return adviseFenceAndBarrier(Warning, Pair.Signal);
    const Instr &Wait = F[Pair.Wait];
    bool IsLock = Wait.Code == Op::Atomic &&
                  AtomicFunction(Wait.Imm) == AtomicFunction::CompareAndSwap;
    bool IsNarrow = Pair.spansBlocks() &&
                    (F[Pair.Signal].has(BlockScoped) || Wait.has(BlockScoped));
    adviseFence(
        Warning, Pair.Signal,
        llvm::Twine(IsLock ? " and another after the lock is taken" : "") +
            (IsNarrow ? ", and the atomics need device scope" : ""));
  }

  void adviseFence(Draft &Warning, ValueId Signal,
                   const llvm::Twine &More) const {
    Warning.Cause = {Explainer.userLoc(Signal), 2};
    Explainer.note(Warning, Signal,
                   "there must be a '__threadfence()' before this signal" +
                       More);
  }

  void adviseFenceAndBarrier(Draft &Warning, ValueId Signal) const {
    Warning.Cause = {Explainer.userLoc(Signal), 2};
    Explainer.note(Warning, Signal,
                   "put '__threadfence()' and then '__syncthreads()' "
                   "before this signal, so that it speaks for "
                   "the whole block; threads that do not test it "
                   "themselves need a barrier after the test");
  }

  Draft explainTicket(const Fault &Found) const {
    bool LacksBarrier = Found.Broken == &NoBarrier;
    Draft Warning = Explainer.start(
        Id, Found.Site,
        (Roles.has(Found.Operand, SignalRoles::DrawsTicket) &&
                 isReadByLastBlock(Facts, Roles, Found.Operand, Found.Site)
             ? "the last block reads "
             : "a block reads ") +
            Explainer.accessedName(Found.Site, "global memory") +
            ", which the other blocks write, with a signal but no " +
            (LacksBarrier ? "barrier" : "fence") + " that covers the two");
    Warning.SiteNoun = siteNoun();
    Explainer.note(Warning, Found.Other, "each block writes it here");
    Explainer.note(Warning, Found.Site, "if this access is reached");
    if (LacksBarrier)
      adviseFenceAndBarrier(Warning, Found.Operand);
    else
      adviseFence(Warning, Found.Operand, "");
    return Warning;
  }

  bool staysInCluster(const Witness &Run) const {
    for (auto [Stated, Asked, First, Second] :
         llvm::zip(Facts.Root.ClusterBlocks, Run.Setup.Cluster,
                   Run.What.First.Block, Run.What.Second.Block))
      if (uint64_t Extent = Stated ? Stated : Asked;
          First / Extent != Second / Extent)
        return false;
    return true;
  }

  /// The races of blocks on one array are one fault.
  void blameArray(Draft &Warning, const Fault &Race) const {
    Warning.Cause = {
        Explainer.functionOf(Race.Other),
        3 + std::hash<std::string>()(Explainer.accessedName(Race.Other, ""))};
  }

  void adviseClusterBarrier(Draft &Warning, const Fault &Race) const {
    blameArray(Warning, Race);
    Explainer.note(Warning, Race.Site,
                   "the two blocks are in one cluster: put its 'sync()' "
                   "between the two accesses, or put them in different kernels "
                   "if other clusters use the data too");
  }

  void adviseSecondKernel(Draft &Warning, const Fault &Race) const {
    blameArray(Warning, Race);
    Explainer.note(Warning, Race.Site,
                   "blocks run in no fixed order, and '__syncthreads()' orders "
                   "only one: put the two "
                   "accesses in different kernels, or on either side of a "
                   "cooperative grid's 'sync()', "
                   "or write to another array");
  }
};

} // namespace

std::unique_ptr<Check> createGlobalRace(const CheckContext &Context) {
  return std::make_unique<GlobalRace>(Context);
}

} // namespace warplint
