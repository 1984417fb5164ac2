// cuda-uninitialized-shared: a value from shared memory that no thread has
// written must not be used.

#include "Analysis/Feasibility.h"
#include "Analysis/FixedPoint.h"
#include "Checks/Check.h"
#include "Checks/UnwrittenWeigher.h"
#include "IR/Arithmetic.h"
#include "Model/SiteNouns.h"
#include "llvm/Support/SaveAndRestore.h"

namespace warplint {
using namespace ir;

namespace {

constexpr Rule ReadsUnwritten{CheckId::UninitializedShared, "reads-unwritten"};

constexpr Mildness RestsOnData{Gravity::RestsOnData,
                               "loaded data decides what is written or read"};
constexpr Mildness RestsOnShape{Gravity::RestsOnSizes,
                                "it is written for another shape of the block, "
                                "and the host code leaves that open"};
constexpr Mildness RestsOnSizes{
    Gravity::RestsOnSizes,
    "it is unwritten only for sizes that the kernel may never be given"};
constexpr Mildness OnlyInMatrix{Gravity::OftenHarmless,
                                "the value goes into a matrix product, whose "
                                "result there may be discarded"};
constexpr Mildness OnlyInMask{Gravity::OftenHarmless,
                              "a test of the value becomes one bit of a mask, "
                              "which may be discarded"};

/// The runs that follow one read's values, and those of all reads.
constexpr unsigned MaxTriesForRead = 4, MaxTries = 24;
/// The reads of unwritten memory that one run follows.
constexpr size_t MaxFollowed = 1 << 16;

class UninitializedShared final : public Check {
public:
  explicit UninitializedShared(const CheckContext &Context)
      : Check(Context), Shadow(Context.Shadow), Probes(Context.Probes) {}

  Subject subject() const override { return Subject::SharedMemory; }

  // The reads are no sites: one that is not judged leaves no doubt behind.
  void suspect(SiteSurvey &Survey) override {
    if (!Facts.Root.IsKernel)
      return;
    OriginSet Unfollowed;
    bool WritesAnywhere = false;
    F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
      if (I.Code == Op::Collective &&
          Facts.siteOf(Each).Kind == SiteKind::MapShared)
        Unfollowed.insert(Facts.Origins[Each]);
      if (!I.writesMemory() || I.isProduct() || I.isOutwardTransfer())
        return;
      WritesAnywhere |= Facts.accessed(Each).mayBe(Origin::Outside) &&
                        !isInArgument(I.Operands[0]);
      if (!Facts.accessed(Each).mayBe(Origin::Shared))
        return;
      Writes.push_back(Each);
      // A tensor map may hide how much a bulk copy writes.
      if (I.has(Presumed) || I.Code == Op::Scratch ||
          I.isTransfer(CopyQueue::BulkLoads))
        Unfollowed.insert(Facts.accessed(Each));
    });
    F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
      if (!WritesAnywhere && readsValue(I) && !isInTensorMemory(F, I) &&
          Facts.accessed(Each).isOnly(Origin::Shared) &&
          !Unfollowed.mayAlias(Facts.accessed(Each)))
        Reads.insert(Each);
    });
    if (Reads.empty())
      return;
    SuspectSet &Request = Survey.Request;
    Request.NeedsLastBlock = true;
    Request.NeedsSearch = true;
    for (ValueId Each : llvm::concat<const ValueId>(Reads, Writes)) {
      Request.Located.push_back(Each);
      Request.Watched.push_back(Each);
    }
  }

  void beginSearch() override { Tries.clear(); }

  void onBlockBegin() override {
    Unseen = ByData = {};
    SawUnknown = false;
  }

  // A call that is not understood may write anywhere, or wait for who does.
  void onSynchronisation(const BlockState &,
                         const Synchronisation &Event) override {
    SawUnknown |= Event.Does == Synchronisation::Unknown ||
                  Event.Does == Synchronisation::ClusterBarrier ||
                  Event.Does == Synchronisation::GridBarrier;
  }

  void onAccess(const BlockState &State, const Access &Event) override {
    if (Reads.contains(Event.Instr))
      read(State, Event);
    if (!Event.IsWrite)
      return;
    if (Event.IsPartlyUnknown ||
        Event.Places.size() != State.ActiveThreads.size())
      Unseen.insert(Facts.accessed(Event.Instr));
    // What reads before it writes initialises nothing.
    if (Event.Address.is(mark::Loaded) && !readsValue(F[Event.Instr]))
      ByData.insert(Facts.accessed(Event.Instr));
  }

  void onFollowedUse(const FollowedUse &Use) override {
    if (!IsOwnProbe || Use.IsGuessed)
      return;
    Fault Found = faultOf(Followed[Use.Label]);
    Found.Other = Use.User;
    Faults.add(std::move(Found));
  }

  bool weigh(Fault &Found, const Evidence &Given) override {
    if (Found.isGuessed() || Given.IsSiteWitnessed ||
        (!Found.isSerious() && !isPedantic()))
      return false;
    unsigned &Own = Tries[Found.Site];
    if (Own == MaxTriesForRead || Tries[None] == MaxTries)
      return false;
    ++Own;
    ++Tries[None];
    Outcome Ran = follow(Found, Given, Given.From.Choices);
    // The example must be the launch in which the value is used.
    llvm::erase_if(Ran.Launches, [&](const LaunchOutcome &Each) {
      return Each.Setup.Round != Given.Round;
    });
    const Fault *Used = Ran.findLike(Found);
    if (!Used)
      return false;
    Found = *Used;
    UnwrittenWeigher Weigher(
        Facts, Found, Given.From,
        [&](const Scenario &Choices) { return follow(Found, Given, Choices); });
    if (Found.isSerious() && goesIntoMatrix(Found.Site))
      Found.Mild = &OnlyInMatrix;
    else if (Found.isSerious() && goesIntoMask(Found.Site))
      Found.Mild = &OnlyInMask;
    else if (Found.isSerious() && IsExtentFree && Weigher.anotherShapeAvoids())
      Found.Mild = &RestsOnShape;
    else if (Found.isSerious() && Weigher.restsOnSizes())
      Found.Mild = &RestsOnSizes;
    return true;
  }

  std::optional<Draft>
  explainAmong(const Witness &Run, llvm::ArrayRef<Witness> All) const override {
    const Fault &Found = Run.What;
    // The write that the read is meant to see may be the race's.
    if (llvm::any_of(All, [&](const Witness &Each) {
          return Each.What.Pair &&
                 (Each.What.Site == Found.Site ||
                  Each.What.Other == Found.Site) &&
                 Each.What.gravity() <= Found.gravity();
        }))
      return std::nullopt;
    std::string Reader = "thread " + std::to_string(Found.First.Thread);
    Draft Warning = Explainer.start(
        Id, Found.Site,
        Reader + " reads " +
            Explainer.elementName(Found.Site, Found.Object, Found.Operand,
                                  sizeOf(F[Found.Site].Ty)) +
            ", which no thread has written, and the value is used");
    Warning.SiteNoun = SharedAccessNoun;
    Warning.Cause = {Facts.Root.PatternLoc, Found.Object};
    // One guard, or one wrong stage, spoils both tiles of a product.
    for (const Witness &Each : All)
      if (const Fault &Other = Each.What;
          Other.Broken == Found.Broken && Other.gravity() == Found.gravity() &&
          Other.Lanes.Parting == Found.Lanes.Parting &&
          (Found.Lanes.Parting != None || Other.Other == Found.Other ||
           Facts.Flow.BlockOf[Other.Site] == Facts.Flow.BlockOf[Found.Site]))
        Warning.Cause.second = std::min(Warning.Cause.second, Other.Object);
    if (ValueId Parting = Found.Lanes.Parting; Parting != None)
      Explainer.note(Warning, Parting,
                     Explainer.condition(Parting) +
                         " keeps some threads from writing");
    Explainer.noteEntryCall(Warning, Found.Site, Reader);
    Explainer.note(Warning, Found.Other,
                   F[Found.Other].writesMemory() &&
                           Facts.accessed(Found.Other).mayBe(Origin::Global)
                       ? "the value reaches memory here, or decides this write"
                       : "the value is used here");
    Explainer.noteExample(Warning, Run,
                          Found.First.Block == Dim3{}
                              ? ""
                              : ", in block " + nameIndex(Found.First.Block));
    Explainer.note(Warning, Found.Site,
                   "shared memory starts with whatever was there: write every "
                   "element that is read, with "
                   "the operation's identity where there is no data, or read "
                   "only those that were written");
    return Warning;
  }

private:
  struct UnwrittenRead {
    ValueId Instr;
    ThreadId Who;
    Key Object;
    int64_t Offset;
    const Mildness *Mild;
    ValueId Parting;
  };

  static Fault faultOf(const UnwrittenRead &Read) {
    Fault Found{&ReadsUnwritten, Read.Instr, Read.Mild};
    Found.First = Read.Who;
    Found.Object = Read.Object;
    Found.Lanes.Parting = Read.Parting;
    Found.Operand = Read.Offset;
    return Found;
  }

  static bool readsValue(const Instr &I) {
    return !I.has(Presumed) &&
           (I.Code == Op::Load ||
            (I.Code == Op::Atomic &&
             AtomicFunction(I.Imm) != AtomicFunction::Exchange));
  }

  bool isInArgument(ValueId Address) const {
    while (F[Address].Code == Op::Offset)
      Address = F[Address].Operands[0];
    return F[Address].Code == Op::Param;
  }

  /// The marks of the conditions that have decided whether the variable is
  /// written or read. Data that can only send the whole block away decides
  /// neither.
  uint8_t marksOfTests(const BlockState &State, ValueId Read) const {
    uint8_t Marks = State.ControlMarks & ~mark::Loaded;
    for (auto [Branch, Own] : State.BranchMarks) {
      if (!(Own & ~Marks))
        continue;
      const Region &Arms = Facts.Flow.Regions[Branch];
      if (Arms.contains(Facts.Flow.BlockOf[Read]) || decidesWrite(Branch, Read))
        Marks |= Own;
      else if (Arms.HasExit)
        Marks |= isGate(Branch) ? Own & ~mark::Loaded : Own;
    }
    return Marks;
  }

  /// A test of the block's size may be what makes the array fit.
  bool isGate(BlockId Branch) const {
    ValueId Test = F.terminator(Branch).Operands[0];
    return Facts.Uniform.OfValue[Test] <= Scope::Block &&
           llvm::none_of(ingredientsOf(F, Test), [&](ValueId Id) {
             return F[Id].Code == Op::Special &&
                    vectorOf(Special(F[Id].Imm)) == SpecialVector::BlockDim;
           });
  }

  bool decidesWrite(BlockId Branch, ValueId Read) const {
    OriginSet Variable;
    Variable.insert(Facts.accessed(Read));
    const Region &Arms = Facts.Flow.Regions[Branch];
    return llvm::any_of(Writes, [&](ValueId Each) {
      return Arms.contains(Facts.Flow.BlockOf[Each]) &&
             Variable.mayAlias(Facts.accessed(Each));
    });
  }

  /// The first branch that kept some threads from a write, or None.
  ValueId findSkip(const BlockState &State, ValueId Read) const {
    for (const Parting &Each : State.Partings)
      if (BlockId Branch = Facts.Flow.BlockOf[Each.Branch];
          !Facts.Flow.Regions[Branch].contains(Facts.Flow.BlockOf[Read]) &&
          (Facts.Flow.Regions[Branch].HasExit || decidesWrite(Branch, Read)))
        return Each.Branch;
    return None;
  }

  /// Until a further run has followed the value, the fault is only a suspicion.
  void read(const BlockState &State, const Access &Event) {
    Origin From = Facts.accessed(Event.Instr);
    bool IsProbe = Probes.followedRead() != None;
    auto IsUnwritten = [&](const ThreadPlace &Each) {
      return Shadow.isUnwritten(Each.At, Event.Bytes);
    };
    if (SawUnknown || Unseen.mayAlias(From) ||
        (IsProbe && Probes.followedRead() != Event.Instr) ||
        State.Guessed.atLeast(Guess::Warps).any() || (IsProbe && !IsOwnProbe) ||
        llvm::none_of(Event.Places, IsUnwritten))
      return;
    uint8_t Marks = marksOfTests(State, Event.Instr) | Event.Address.Marks;
    if (Marks & mark::Opaque)
      return;
    const Mildness *Mild = (Marks & mark::Loaded) || ByData.mayAlias(From)
                               ? &RestsOnData
                               : nullptr;
    IsExtentFree = State.IsExtentFree;
    ValueId Parting = IsProbe ? findSkip(State, Event.Instr) : None;
    for (auto [Thread, At] :
         llvm::make_filter_range(Event.Places, IsUnwritten)) {
      UnwrittenRead Read{
          Event.Instr, {State.Index, Thread}, At.Object->Name, At.Offset, Mild,
          Parting};
      if (!IsProbe)
        return Faults.add(faultOf(Read));
      if (Followed.size() == MaxFollowed)
        return;
      Event.Follow.push_back({Thread, unsigned(Followed.size())});
      Followed.push_back(Read);
    }
  }

  Outcome follow(const Fault &Suspected, const Evidence &Given,
                 const Scenario &Choices) {
    Probe Asked;
    Asked.Followed = Suspected.Site;
    Asked.MayBeNaN = isFloat(F[Suspected.Site].Ty);
    llvm::SaveAndRestore Own(IsOwnProbe, true);
    Followed.clear();
    return Probes.probe(subject(), Given.Trials.source(),
                        Choices.withoutSteering(), Asked);
  }

  bool goesIntoMatrix(ValueId Read) const {
    // The results of inline PTX are unknown functions, at the same position.
    llvm::DenseSet<SourceRef> Products;
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      if (Kind == SiteKind::Matrix)
        Products.insert(F[Call].Loc);
    });
    if (Products.empty())
      return false;
    bool Found = false;
    followUses(F, Read, [&](ValueId Each, const Instr &I, BlockId) {
      Found |=
          Products.contains(I.Loc) ||
          (I.Code == Op::Store && Facts.accessed(Each).isOnly(Origin::Local));
      return true;
    });
    return Found;
  }

  /// A run follows whole values, not their bits.
  bool goesIntoMask(ValueId Read) const {
    bool Found = false;
    followUses(F, Read, [&](ValueId, const Instr &I, BlockId) {
      Found |= I.Code == Op::Shl &&
               F[F.stripConversions(I.Operands[0])].Ty == Type::Bool;
      return I.isArithmetic();
    });
    return Found;
  }

  ShadowMemory &Shadow;
  Prober &Probes;
  llvm::SetVector<ValueId> Reads;
  std::vector<ValueId> Writes;
  /// By read; None counts all.
  std::map<ValueId, unsigned> Tries;

  // Of the running block.
  /// The variables with a write whose place is not known, or rests on data.
  OriginSet Unseen, ByData;
  bool SawUnknown = false, IsExtentFree = false;

  bool IsOwnProbe = false;
  /// By label.
  std::vector<UnwrittenRead> Followed;
};

} // namespace

std::unique_ptr<Check> createUninitializedShared(const CheckContext &Context) {
  return std::make_unique<UninitializedShared>(Context);
}

} // namespace warplint
