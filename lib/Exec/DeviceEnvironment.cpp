#include "Exec/DeviceEnvironment.h"
#include "Analysis/Feasibility.h"
#include "Exec/Protocols.h"
#include "Exec/Steering.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/Sequence.h"

namespace warplint {
using namespace ir;

/// Enough for a warp to stride to the ragged end of some 100,000 elements.
constexpr unsigned MaxIterations = 4096;
constexpr uint64_t MaxLoopWork = 400'000;
/// Races in global memory take several blocks to show, and few rounds.
constexpr uint64_t MaxLoopWorkInGrid = 50'000;
/// A pipeline must come round to its first stage again.
constexpr uint64_t MaxLoopWorkInPipeline = 1'500'000;
/// Enough for a sorting network over a block's tile.
constexpr uint64_t PatienceFactor = 8;

namespace {

EnvironmentTraits deviceTraits(const Machine &Kernel,
                               const KernelLaunch &Launch,
                               const Scenario &Choices) {
  EnvironmentTraits Traits;
  // A test on the way to the aim may be of a flag that other tests have set.
  Traits.BranchesPassInputs = Choices.Target != nullptr;
  Traits.Threads = Launch.threads();
  Traits.Processor = Side::Device;
  // A helper's pointers may lead to its caller's locals.
  Traits.Pointees = Kernel.Facts.Root.IsKernel ? Space::Global : Space::Host;
  Traits.MaxIterations = MaxIterations;
  Traits.MaxLoopWork = Kernel.Slice.CarriesSignals ? MaxLoopWorkInGrid
                       : Kernel.Slice.HasProtocol  ? MaxLoopWorkInPipeline
                                                   : MaxLoopWork;
  // Its roles take turns, so one round is as much work as another kernel's run.
  if (Kernel.Slice.HasProtocol && Kernel.Slice.MayWait &&
      !Kernel.Slice.CarriesSignals)
    Traits.MaxWork = 2 * MaxRunWork;
  if (Choices.IsPatient) {
    // One loop must leave work for the second round of those around it.
    Traits.MaxLoopWork =
        PatienceFactor * std::min(Traits.MaxLoopWork, MaxLoopWork);
    Traits.MaxWork = 3 * MaxRunWork;
  }
  // A made-up shape must not be one that overruns the rows of a tile.
  Traits.ChecksRows =
      !Launch.Arguments || Launch.IsExtentFree || Launch.IsGuessed;
  return Traits;
}

/// Whether a counter that doubles or halves picks the threads for an access
/// after the loop's last barrier, as in a tree. The rounds that are left out
/// then order the last one that was run.
bool endsWithOtherThreads(const FunctionFacts &Facts, const ProgramSlice &Slice,
                          const Loop &Shortened) {
  const Function &F = Facts.F;
  auto IsBarrier = [&](ValueId Id) {
    return F[Id].Code == Op::Collective &&
           has(Facts.siteOf(Id).Kind, trait::OrdersMemory);
  };
  auto IsCounter = [&](ValueId Id) {
    return F[Id].Code == Op::Phi &&
           Facts.Flow.BlockOf[Id] == Shortened.Header &&
           llvm::any_of(F[Id].Operands, [&](ValueId Next) {
             return llvm::is_contained({Op::Shl, Op::Shr, Op::Mul, Op::Div},
                                       F[F.stripConversions(Next)].Code);
           });
  };
  bool Picks = false;
  BlockId NextAccess = None;
  for (BlockId Where :
       llvm::reverse(llvm::seq_inclusive(Shortened.Header, Shortened.Latch))) {
    const Instr &Last = F.terminator(Where);
    Picks |= Last.Code == Op::Branch && !Last.has(LoopTest) &&
             Facts.Flow.Regions[Where].contains(NextAccess) &&
             Facts.Uniform.OfValue[Last.Operands[0]] > Scope::Block &&
             llvm::any_of(ingredientsOf(F, Last.Operands[0]), IsCounter);
    if (llvm::any_of(F.Blocks[Where].Body, IsBarrier))
      return Picks;
    if (llvm::any_of(F.Blocks[Where].Body,
                     [&](ValueId Id) { return Slice.IsWatched[Id]; }))
      NextAccess = Where;
  }
  return false;
}

class DeviceEnvironment final : public Environment {
public:
  DeviceEnvironment(Machine &Kernel, InputLog &Log, const KernelLaunch &Launch,
                    const ObserverList &Observers, Reach &Sites)
      : Facts(Kernel.Facts), Log(Log), Launch(Launch), Observers(Observers),
        Sites(Sites),
        Run(Kernel, Log, *this, deviceTraits(Kernel, Launch, Log.choices())),
        State(Run.State), Absences(Facts, State, Observers, Sites),
        Undefined(State, Sites),
        Calls(Run, Absences, Undefined, Observers, Sites),
        Waits(Run, Calls, Observers, Sites) {}

  RunSummary run(Dim3 Index, CarriedObjects &Signals) {
    State.Index = Index;
    State.IsPastCut = Sites.IsPastCut;
    State.ClusterExtent = clusterExtentOf(Launch);
    State.IsExtentFree = Launch.IsExtentFree || !Launch.Arguments;
    if (Run.Storage.Slice.CarriesSignals)
      Run.Store.startFrom(Signals);
    if (!Launch.Arguments)
      State.AssumedExtent = extentOf(Launch.Block);
    if (Launch.IsGuessed)
      Run.Control.guessForGood(Guess::Extent, State.Present);
    Observers.notify(&Observer::onBlockBegin);
    RunSummary Summary = Run.run();
    if (Summary.How == Ending::Finished) {
      Absences.reachEnd();
      Calls.reachEnd();
      Observers.notify(&Observer::onBlockEnd, State);
    }
    Log.HasReachedAim |=
        Log.choices().Target && Sites.wasVisited(Log.choices().Target->Site);
    Undefined.reportUses(Absences, Observers);
    Run.Store.leaveSignals();
    return Summary;
  }

private:
  Value special(Special Which) override {
    Value Read;
    switch (vectorOf(Which)) {
    case SpecialVector::GridDim:
      Read.assign(Launch.Grid[axisOf(Which)]);
      break;
    case SpecialVector::BlockDim:
      Read.assign(Launch.Block[axisOf(Which)]);
      Read.Marks |= mark::Shape;
      break;
    case SpecialVector::ClusterDim:
      Read.assign(
          State.ClusterExtent
              ? Launch.Cluster[axisOf(Which)]
              : Cell{1, mark::Opaque, Launch.Cluster[axisOf(Which)].Inputs});
      break;
    case SpecialVector::BlockIdx:
      Read.assign(blockIndex(axisOf(Which)));
      break;
    case SpecialVector::ThreadIdx:
      Read = threadIndex(axisOf(Which));
      break;
    case SpecialVector::Lane:
      Read = countThreads(1, WarpSize);
      break;
    }
    Read.Marks &= ~mark::Unchanged;
    return Read;
  }

  Cell blockIndex(unsigned Axis) {
    const Cell &Extent = Launch.Grid[Axis];
    Log.OfBlockIndex =
        Log.read(BlockIndexKey, InputKind::BlockIndex, Type::U32, 0).Inputs;
    Cell Index{State.Index[Axis], 0, Log.OfBlockIndex | Extent.Inputs};
    // Past the first block, an unknown grid has unknown indices.
    if (Index.Bits)
      Index.Marks = Extent.Marks & mark::Opaque;
    return Index;
  }

  Value threadIndex(unsigned Axis) const {
    unsigned Stride = 1;
    for (unsigned Faster = 0; Faster < Axis; ++Faster)
      Stride *= Launch.Block[Faster].Bits;
    return countThreads(Stride, Launch.Block[Axis].Bits);
  }

  /// A number that goes up every Stride threads, and wraps at Extent.
  Value countThreads(unsigned Stride, unsigned Extent) const {
    Value Index;
    for (const Cell &Dimension : Launch.Block)
      Index.Inputs |= Dimension.Inputs;
    Index.Marks = mark::Shape;
    if (Extent > 1) {
      Index.vary(State.Threads);
      for (unsigned Thread = 0; Thread < State.Threads; ++Thread)
        Index.PerLane[Thread] = Thread / Stride % Extent;
    }
    return Index;
  }

  /// A helper's argument may well be the thread's own number, and so may a
  /// member of the object that the helper is called on.
  bool takesForThreadIndex(Type Ty) const {
    return Log.choices().OpaqueIsLane && !Facts.Root.IsKernel &&
           isInteger(Ty) && Ty != Type::Bool;
  }

  Value parameter(unsigned Position, Type Ty) override {
    Value Given = Launch.Arguments ? passedArgument(Position, Ty)
                                   : Run.freeParameter(Position, Ty);
    Run.Store.holdsRecords(Given.cell(0),
                           Facts.Root.Parameters[Position].RecordSize);
    return !Launch.Arguments && takesForThreadIndex(Ty) ? threadIndex(0)
                                                        : Given;
  }

  Value passedArgument(unsigned Position, Type Ty) {
    Key StandIn = subKey(subKey(ParameterKeys, Position), 0);
    const Argument *Passed = Position < Launch.Arguments->size()
                                 ? &(*Launch.Arguments)[Position]
                                 : nullptr;
    if (Facts.Root.Parameters[Position].AggregateSize) {
      MemoryObject Copy{StandIn};
      if (Passed && Passed->Pointee)
        Copy = *Passed->Pointee;
      Copy.Where = Space::Host;
      Copy.Size = Copy.WrittenAt = 0;
      return Value::uniform({Run.Store.adopt(std::move(Copy)) +
                             (Passed ? Passed->PointeeOffset : 0)});
    }
    if (Ty == Type::Ptr)
      return Value::uniform(
          Run.Store.fromHost(Passed ? Passed->Given : Cell{1}, Position));
    if (!Passed || Passed->Ty == Type::Void)
      return Value::uniform(Run.Store.input(StandIn, InputKind::Opaque, Ty));
    Cell Converted = Passed->Given;
    Converted.Bits = convert(Ty, Passed->Ty, Converted.Bits);
    return Value::uniform(Converted);
  }

  void finishLoad(const Instr &Load, const Value &Address,
                  Value &Loaded) override {
    if (takesForThreadIndex(Load.Ty) && Address.IsUniform &&
        Loaded.is(mark::Unchanged)) {
      Loaded = threadIndex(0);
      return;
    }
    Loaded.Inputs |= Address.Inputs;
    if (!Loaded.is(mark::Opaque))
      return;
    uint8_t Spread = Run.spreadOf(Address) | Run.spreadOf(Loaded);
    Loaded.Marks |= Spread & mark::SplitsWarp ? mark::Varying : Spread;
  }

  void collective(ValueId Id) override {
    if (Waits.handles(Id))
      Waits.execute(Id);
    else
      Calls.execute(Id);
  }
  void gather(ValueId Id) override { Waits.gather(Id); }
  void breakStall() override { Waits.breakStall(); }

  void unknownCall(ValueId Id) override {
    if (Run.Storage.Slice.IsWatched[Id])
      Observers.notify(&Observer::onUnknownCall, State, Id);
    if (Facts.F[Id].Imm == UnseenLock)
      State.Arbitrated |= State.Active;
    if (Facts.F[Id].has(MaySynchronise))
      Calls.orderCallers(Synchronisation::Unknown, Id);
  }

  void fence(ValueId Id) override { Calls.fence(Id); }

  void imagineBarrier() override {
    Calls.orderCallers(Synchronisation::BlockBarrier, None);
  }

  void access(ValueId Id, AccessSide Which, unsigned Bytes,
              const Value &Address, std::vector<ThreadPlace> &Places) override {
    const ThreadSet &Unknown = State.Guessed.atLeast(Guess::Lanes);
    bool IsPartlyUnknown =
        Address.is(mark::Opaque) || !Bytes || Unknown.meets(State.Active);
    if (Address.is(mark::Opaque) || !Bytes ||
        Address.isUnsetInAny(State.ActiveThreads))
      Sites.addObstacle(Id, Doubt::OpaqueOperand);
    else
      noteReached(Id, Guess::Extent);
    const Instr &I = Facts.F[Id];
    // A constant is a flag, which threads may set and read at will.
    bool IsByAnyThread =
        I.Code == Op::Store && !Facts.F.constant(I.Operands[1]) &&
        Address.IsUniform && !Places.empty() &&
        Places[0].At.Object->Where == Space::Shared &&
        !(State.Active - Unknown).any() && !Absences.unsettled().any();
    if (IsByAnyThread)
      Places.resize(1);
    else if (ThreadSet Uncertain = Unknown | Absences.unsettled();
             Uncertain.any())
      llvm::erase_if(Places, [&](const ThreadPlace &Each) {
        return Uncertain.has(Each.Thread);
      });
    bool IsWrite = I.writesMemory() && Which == AccessSide::Target &&
                   !I.isOutwardTransfer() &&
                   !(I.Code == Op::Atomic &&
                     AtomicFunction(I.Imm) == AtomicFunction::Load);
    llvm::SmallVector<uint16_t, 8> Rounds;
    for (uint32_t Around = Facts.Flow.LoopOf[Run.currentBlock()];
         Around != None; Around = Facts.Flow.Loops[Around].Parent)
      Rounds.insert(Rounds.begin(), Run.roundOf(Around));
    if (!Places.empty() && (IsByAnyThread || !IsPartlyUnknown))
      noteVisit(Sites.Visits[Id], Rounds);
    if (!Places.empty() && Places[0].At.Object->Where == Space::Global)
      if (auto &First = Sites.Visits[Id].FirstPlace; !First)
        First = {Places[0].At.Object->Name, Places[0].At.Offset};
    std::vector<FollowedRead> Follow;
    Observers.notify(
        &Observer::onAccess, State,
        Access{Id, IsWrite, Bytes, Address, Places, IsPartlyUnknown,
               IsByAnyThread,
               I.Code == Op::Store ? Run.operand(I.Operands[1]) : Run.Result,
               Rounds, Follow});
    for (FollowedRead Each : Follow)
      follow(I, Address, Each);
  }

  void noteVisit(Visit &Made, llvm::ArrayRef<uint16_t> Rounds) const {
    for (unsigned Warp = 0; Warp < State.warps(); ++Warp) {
      Made.Warps |= uint32_t(State.Active.warp(Warp).any()) << Warp;
      Made.Lanes |= State.Active.warp(Warp);
    }
    for (auto [Depth, Round] : llvm::enumerate(Rounds)) {
      Made.RepeatedLoops |= Round ? Visit::loopBit(Depth) : 0;
      Made.LastRound = std::max(Made.LastRound, Round);
    }
  }

  void follow(const Instr &Read, const Value &Address, FollowedRead Own) {
    assert(Run.Storage.Slice.CarriesUndefined && "the slice follows no value");
    UndefinedTag Tag = FirstFollowedTag + Own.Label;
    Run.Result.setUndefined(Own.Thread, State.Threads, Tag);
    if (Read.Code != Op::Atomic)
      return;
    Memory::Place At = Run.Store.locate(Address.bits(Own.Thread));
    Cell Left = Run.Store.load(At, Own.Thread, Read.Ty);
    Left.Undefined = Tag;
    Run.Store.store(At, Own.Thread, sizeOf(Read.Ty), Left);
  }

  void test(ValueId Id) override { noteReached(Id, Guess::Warps); }

  /// A guess of the level Spoiling keeps the site from being judged.
  void noteReached(ValueId Id, Guess Spoiling) {
    Sites.Reached.insert(Id);
    if ((State.Active - State.Guessed.atLeast(Spoiling)).any())
      Sites.judge(Id);
  }

  void useUndefined(UndefinedTag Tag, ValueId User, unsigned Thread) override {
    if (Tag == UnsetTag)
      return;
    if (Tag < FirstFollowedTag)
      return Undefined.use(Tag, User, Thread);
    // A branch on the followed value itself is a use, and no guess.
    bool IsGuessed =
        Run.Control.isAnyGuessedForGood() ||
        llvm::any_of(Run.Control.all(), [](const OpenBranches::Branch &Each) {
          return (Each.Marks & mark::Opaque) && Each.Undefined.empty();
        });
    Observers.notify(&Observer::onFollowedUse,
                     FollowedUse{Tag - FirstFollowedTag, User, IsGuessed});
  }

  std::optional<unsigned> overrule(const Value &Condition,
                                   const ThreadSet &Took,
                                   const ThreadSet &Left) override {
    if (Run.Storage.Slice.ReportsTests && !Condition.Undefined.empty())
      for (unsigned Thread : State.ActiveThreads)
        if (UndefinedTag Tag = Condition.Undefined[Thread];
            Tag >= FirstFollowedTag)
          useUndefined(Tag, Facts.F.Blocks[Run.currentBlock()].Body.back(),
                       Thread);
    if (Condition.is(mark::Opaque) && Run.Storage.Slice.HasProtocol)
      Waits.guessBranch(Run.spreadOf(Condition));
    // The guess may be wrong, and then a barrier orders what follows.
    if (Condition.is(mark::Opaque) && Run.Storage.Slice.WatchesAny &&
        Took.any() != Left.any() &&
        Run.Storage.AvoidsBarrier[Run.currentBlock()] ==
            (Took.any() ? TookFirst : TookSecond))
      Calls.orderCallers(Synchronisation::Unknown, None);
    // What the memory really holds may lead around the barrier.
    if (Log.TrustsGuesses && Log.ReadUnseenMemory &&
        Condition.is(mark::Loaded) && Run.Storage.Slice.WatchesAny &&
        Run.Storage.AvoidsBarrier[Run.currentBlock()] ==
            (Took.any() ? TookSecond : TookFirst)) {
      Run.Control.guessForGood(Guess::Extent, State.Present);
      Sites.Judged.clear();
    }
    // One block of the launch is enough.
    if (const Aim *Target = Log.choices().Target.get();
        Target && !Log.HasReachedAim && !Sites.wasVisited(Target->Site))
      keepToAim(Run, Took, Left);
    if (!Log.choices().isSteered())
      return std::nullopt;
    std::optional<unsigned> Forced = steer(Run, Condition, Took, Left);
    // An assertion that holds is no turn.
    if (!Forced || !(*Forced == 0 ? Left : Took).any())
      return Forced;
    if (Run.Storage.Slice.HasProtocol)
      Waits.guessBranch(Run.spreadOf(Condition));
    // What came before may never be followed by what comes now.
    if (Run.Storage.Slice.WatchesAny)
      Observers.notify(&Observer::onSynchronisation, State,
                       Synchronisation{Synchronisation::Unknown, {}});
    return Forced;
  }

  void cutLoop(const Loop &Shortened, const Value &Condition) override {
    // It waits on a counter, which blocks that run later would have raised.
    if (Condition.is(mark::Atomic))
      Observers.notify(&Observer::onHandover, State,
                       Handover{Handover::AwaitBlocks});
    if (Run.Storage.Slice.WatchesAny &&
        endsWithOtherThreads(Facts, Run.Storage.Slice, Shortened))
      Calls.orderCallers(Synchronisation::Unknown, None);
    Sites.IsPastCut = true;
    if (Run.Storage.Slice.HasProtocol)
      Waits.cutLoop(Shortened);
  }
  void regroup() override { Absences.regroup(); }
  void exit() override { Absences.exit(); }

  bool isOverloaded() const override {
    // The open absences are searched at every collective.
    constexpr size_t MaxOpenAbsences = 1024;
    // Each record takes about 800 bytes.
    constexpr size_t MaxRecords = 16384;
    return Absences.openCount() > MaxOpenAbsences ||
           Absences.size() + Undefined.size() > MaxRecords;
  }

  const FunctionFacts &Facts;
  InputLog &Log;
  const KernelLaunch &Launch;
  const ObserverList &Observers;
  Reach &Sites;
  Interpreter Run;
  BlockState &State;
  Attendance Absences;
  UndefinedReads Undefined;
  Collectives Calls;
  Protocols Waits;
};

} // namespace

RunSummary runBlock(Machine &Kernel, InputLog &Log, const KernelLaunch &Launch,
                    Dim3 Index, const ObserverList &Observers, Reach &Sites,
                    CarriedObjects &Signals) {
  return DeviceEnvironment(Kernel, Log, Launch, Observers, Sites)
      .run(Index, Signals);
}

} // namespace warplint
