// cuda-implicit-lockstep: lanes of one warp must not exchange data through
// shared memory with nothing ordering them.

#include "Analysis/FixedPoint.h"
#include "Checks/RaceCheck.h"
#include "Monitors/ShadowMemory.h"
#include "llvm/Support/MathExtras.h"

namespace warplint {
using namespace ir;

namespace {

constexpr Rule Unordered{CheckId::ImplicitLockstep, "unordered",
                         Rule::Race | Rule::KeptByOneThread};

constexpr Mildness OnlyShuffleBetween{
    Gravity::OftenHarmless,
    "a shuffle or a vote stands between the two, which orders no memory but "
    "makes the lanes meet"};
constexpr Mildness TwoWrites{
    Gravity::OftenHarmless,
    "both lanes write, so the value read may be right either way"};

constexpr llvm::StringLiteral SiteNoun = "shared-memory access";

/// Spreads each store to shared memory forwards and backwards, as far as the
/// next synchronisation that the whole warp makes. A load of the same variable
/// that it reaches is a hazard.
class HazardFlow {
public:
  explicit HazardFlow(const FunctionFacts &Facts)
      : Facts(Facts), F(Facts.F), IsHazard(F.Values.size()) {}

  std::vector<ValueId> run() {
    spread(Direction::Forwards);
    spread(Direction::Backwards);
    std::vector<ValueId> Hazards;
    F.forEachInstr([&](ValueId Id, const Instr &, BlockId) {
      if (IsHazard[Id])
        Hazards.push_back(Id);
    });
    return Hazards;
  }

private:
  /// One bit for each shared variable, modulo 64.
  using VariableSet = uint64_t;

  VariableSet variablesOf(ValueId Access) const {
    Origin From = Facts.accessed(Access);
    if (!From.mayBe(Origin::Shared) || F[Access].has(Presumed))
      return 0;
    return From.Object == Origin::Several ? ~VariableSet(0)
                                          : VariableSet(1) << From.Object % 64;
  }

  bool ordersWholeWarp(ValueId Id) const {
    if (F[Id].Code != Op::Collective || Facts.controlOf(Id) > Scope::Warp)
      return false;
    SiteKind Kind = Facts.siteOf(Id).Kind;
    return isBlockSite(Kind) ||
           (Kind == SiteKind::SyncWarp && F.hasFullMask(F[Id]));
  }

  VariableSet step(VariableSet Stored, ValueId Id) {
    if (F[Id].Code == Op::Store)
      return Stored | variablesOf(Id);
    if (F[Id].Code == Op::Load && (Stored & variablesOf(Id)))
      IsHazard[Id] = true;
    return ordersWholeWarp(Id) ? 0 : Stored;
  }

  void spread(Direction Order) {
    bool Forwards = Order == Direction::Forwards;
    std::vector<VariableSet> Arriving(F.Blocks.size());
    solveOverBlocks(F, Order, [&](BlockId Where) {
      const Block &Here = F.Blocks[Where];
      VariableSet Stored = Arriving[Where];
      for (size_t At = 0, Size = Here.Body.size(); At < Size; ++At)
        Stored = step(Stored, Here.Body[Forwards ? At : Size - 1 - At]);
      bool Changed = false;
      auto PassTo = [&](BlockId Next) {
        Changed |= (Stored & ~Arriving[Next]) != 0;
        Arriving[Next] |= Stored;
      };
      llvm::for_each(Forwards ? Here.Succs : Here.Preds, PassTo);
      // Lanes in one arm of a branch race with those in the other.
      BlockId Neighbour = Forwards ? Where + 1 : Where - 1;
      if (Neighbour < F.Blocks.size() &&
          Facts.Uniform.OfBlock[std::min(Where, Neighbour)] == Scope::Lane)
        PassTo(Neighbour);
      return Changed;
    });
  }

  const FunctionFacts &Facts;
  const Function &F;
  std::vector<bool> IsHazard;
};

class ImplicitLockstep final : public RaceCheck {
public:
  using RaceCheck::RaceCheck;

  void suspect(SiteSurvey &Survey) override {
    SuspectSet &Request = Survey.Request;
    std::vector<ValueId> Loads = HazardFlow(Facts).run(), Stores;
    bool MayRace = !Loads.empty();
    F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
      if (I.Code != Op::Store || !Facts.accessed(Each).mayBe(Origin::Shared))
        return;
      Stores.push_back(Each);
      // Two writes may race with no read near them.
      if (isPedantic() && !I.has(Presumed) &&
          Facts.accessed(Each).isOnly(Origin::Shared)) {
        Request.OtherSites.push_back(Each);
        MayRace = true;
      }
    });
    if (!MayRace)
      return;
    for (ValueId Load : Loads)
      Survey.Suspected.push_back({Load, Id, SiteNoun});
    for (ValueId Access : llvm::concat<ValueId>(Loads, Stores)) {
      Request.Located.push_back(Access);
      if (F[Access].has(Presumed))
        continue;
      Request.Watched.push_back(Access);
      Watched.insert(Access);
    }
  }

  void onBlockBegin() override {
    Shadow.clear();
    SinceBarrier = {};
  }

  void onSynchronisation(const BlockState &,
                         const Synchronisation &Event) override {
    if (Event.Does == Synchronisation::BlockBarrier)
      Shadow.clear();
    if (Event.Does == Synchronisation::BlockBarrier ||
        Event.Does == Synchronisation::WarpBarrier)
      SinceBarrier = {};
  }

  void onAccess(const BlockState &State, const Access &Event) override {
    if (!Watched.contains(Event.Instr))
      return;
    noteUnknownWrites(State, Event);
    Shadow.add(State, Event,
               [&](const Conflict &Pair) { report(State, Pair); });
  }

  bool weigh(Fault &Race, const Evidence &Given) override {
    // A guess may have gone around the barrier that the real path passes.
    if (Race.isGuessed())
      return !hasConditionalBarrierBetween(Race.Site, Race.Other);
    RaceCheck::weigh(Race, Given);
    // Trees in shared memory are written for powers of two, and only their
    // launcher says so.
    if (Race.isSerious() && !Entry.IsLaunched &&
        llvm::any_of(Given.From.Ran.Inputs, [](const Input &Each) {
          return Each.isFreeSize() && !llvm::isPowerOf2_64(Each.Number);
        }))
      Race.Mild = &ParticularStride;
    return true;
  }

  std::optional<Draft> explain(const Witness &Run) const override {
    const Fault &Race = Run.What;
    std::string Writer = nameLaneOf(Race.Second);
    Draft Warning = Explainer.start(
        Id, Race.Site,
        nameLaneOf(Race.First) +
            (F[Race.Site].Code == Op::Load ? " reads" : " writes") +
            " shared memory that " + Writer +
            " writes, with nothing ordering the two");
    Warning.SiteNoun = SiteNoun;
    // The unrolled steps of one exchange are one fault.
    Warning.Cause = {
        Explainer.functionOf(Race.Site),
        std::hash<std::string>()(Explainer.accessedName(Race.Site, ""))};
    Explainer.note(Warning, Race.Other, Writer + " writes it here");
    Explainer.noteExample(
        Warning, Run, ", in warp " + llvm::Twine(Race.First.Thread / WarpSize));
    Explainer.note(
        Warning, Race.Site,
        "lanes of a warp need not run in step: put '__syncwarp()' between "
        "the write and the read, or exchange the values with a shuffle");
    return Warning;
  }

private:
  using Conflict = ShadowMemory::Conflict;

  /// A write of which the place or the lanes are unknown may race with any read
  /// of its variable, up to the barriers on either side.
  void noteUnknownWrites(const BlockState &State, const Access &Event) {
    auto Question = [&](ValueId Load) {
      if (SinceBarrier.UnknownWrites.mayAlias(Facts.accessed(Load)))
        Faults.addDoubt(State, Load, Doubt::OpaqueOperand);
    };
    if (!Event.IsWrite && SinceBarrier.Loads.insert(Event.Instr))
      Question(Event.Instr);
    else if (Event.IsWrite && Event.IsPartlyUnknown &&
             SinceBarrier.UnknownWrites.insert(Facts.accessed(Event.Instr)))
      llvm::for_each(SinceBarrier.Loads, Question);
  }

  bool hasConditionalBarrierBetween(ValueId A, ValueId B) const {
    const ControlFlow &Flow = Facts.Flow;
    BlockId First = std::min(Flow.BlockOf[A], Flow.BlockOf[B]);
    BlockId Last = std::max(Flow.BlockOf[A], Flow.BlockOf[B]);
    for (const Loop &Around : Flow.Loops)
      if (Around.contains(First) && Around.contains(Last)) {
        // The first loop is the outermost. Its header only decides whether it
        // runs.
        First = Around.Header + 1;
        Last = Around.Latch;
      }
    BlockId ConditionalUpTo = 0;
    for (BlockId Where = First; Where <= Last; ++Where) {
      if (Where < ConditionalUpTo &&
          llvm::any_of(
              F.Blocks[Where].Body,
              [&](ValueId Each) {
                return F[Each].has(MaySynchronise) ||
                       (F[Each].Code == Op::Collective &&
                        has(Facts.siteOf(Each).Kind, trait::OrdersMemory));
              }))
        return true;
      if (F.terminator(Where).Code == Op::Branch)
        ConditionalUpTo = std::max(ConditionalUpTo, Flow.Regions[Where].Join);
    }
    return false;
  }

  const Mildness *mildnessOf(const Conflict &Pair) const {
    // Lanes that all wrote one place at once each read what they wrote.
    bool ReaderWroteToo = Pair.Kind == Conflict::WriteThenRead &&
                          Pair.Earlier.Lanes.has(Pair.LaterLane);
    if (Pair.Kind == Conflict::WriteThenWrite || ReaderWroteToo)
      return &TwoWrites;
    if (Pair.Earlier.IsFromData || Pair.Later.IsFromData)
      return &AddressFromData;
    if (Order.haveMet(Pair.Warp, Pair.EarlierLane, Pair.Earlier.Time,
                      Pair.LaterLane))
      return &OnlyShuffleBetween;
    return nullptr;
  }

  /// The race stands at the read, or at the second of two writes.
  void report(const BlockState &State, const Conflict &Pair) {
    std::pair Own(Pair.Later.Instr, Pair.LaterLane);
    std::pair Write(Pair.Earlier.Instr, Pair.EarlierLane);
    if (Pair.Kind == Conflict::ReadThenWrite)
      std::swap(Own, Write);
    const Mildness *Mild = mildnessOf(Pair);
    if (Order.mayBeOrdered(Pair.Earlier.Time)) {
      Faults.addDoubt(State, Own.first, Doubt::UnknownOrdering);
      return;
    }
    PathKind Path = Pair.Earlier.IsGuessed || Pair.Later.IsGuessed
                        ? PathKind::Guessed
                        : PathKind::Executed;
    if (Faults.contains(Unordered, Own.first, Mild, Path))
      return;
    Fault Race{&Unordered, Own.first, Mild, Path};
    Race.Other = Write.first;
    Race.First = {State.Index, Pair.Warp * WarpSize + Own.second};
    Race.Second = {State.Index, Pair.Warp * WarpSize + Write.second};
    Race.Inputs = Pair.Earlier.Inputs | Pair.Later.Inputs;
    Faults.add(std::move(Race));
  }

  llvm::DenseSet<ValueId> Watched;
  ShadowMemory Shadow{Order};
  struct Interval {
    llvm::SmallSetVector<ValueId, 8> Loads;
    OriginSet UnknownWrites;
  };
  Interval SinceBarrier;
};

} // namespace

std::unique_ptr<Check> createImplicitLockstep(const CheckContext &Context) {
  return std::make_unique<ImplicitLockstep>(Context);
}

} // namespace warplint
