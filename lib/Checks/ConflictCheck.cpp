#include "Checks/ConflictCheck.h"
#include "Analysis/FixedPoint.h"
#include "Analysis/Hazards.h"
#include "Checks/BarrierPlace.h"
#include "Checks/PowersOfTwo.h"

namespace warplint {
using namespace ir;

constexpr Mildness OneValue{
    Gravity::OftenHarmless,
    "the threads were not seen to write different values"};
constexpr Mildness OnlyShuffleBetween{
    Gravity::OftenHarmless, "a shuffle or a vote stands between the two, which "
                            "orders no memory but makes the lanes meet"};
constexpr Mildness TestBeforeAtomic{
    Gravity::OftenHarmless, "the atomic that follows the read decides again"};
constexpr Mildness OnlyFenceMissing{
    Gravity::OftenHarmless,
    "a flag or a lock stands between the two, and only its fence is missing"};
constexpr Mildness AddressFromCounter{
    Gravity::RestsOnData,
    "the address depends on a counter, which may start anywhere"};
constexpr Mildness ChosenByData{
    Gravity::RestsOnData,
    "loaded data picks the threads, and may never pick two"};
/// Never shown.
constexpr Mildness ValueUnused{Gravity::OftenHarmless, "the value is not used"};

/// The runs for which one fault is examined before its verdict stands.
constexpr unsigned MaxTries = 2;

ConflictCheck::ConflictCheck(const CheckContext &Context, Space Where)
    : RaceCheck(Context), Roles(Context.Roles), Shadow(Context.Shadow),
      Probes(Context.Probes), Where(Where) {
  Shadow.addObserver(Where, *this);
}

void ConflictCheck::suspectAccesses(SiteSurvey &Survey,
                                    llvm::ArrayRef<ValueId> Accesses) const {
  if (Accesses.empty() || !Survey.Suspected.empty())
    return;
  SuspectSet &Request = Survey.Request;
  for (ValueId Each : Accesses) {
    Survey.Suspected.push_back({Each, Id, siteNoun()});
    Request.NeedsSecondRounds |=
        Facts.Flow.LoopOf[Facts.Flow.BlockOf[Each]] != None &&
        (F[Each].Code == Op::Scratch || F[Each].Code == Op::Transfer ||
         readsSpace(Facts, Each, Origin::Shared));
  }
  for (ValueId Each : llvm::concat<const ValueId>(Accesses, Roles.all())) {
    if (F[Each].Code == Op::Fence) {
      Request.Needed.push_back(Each);
      continue;
    }
    Request.Located.push_back(Each);
    Request.Watched.push_back(Each);
    if (Roles.has(Each, SignalRoles::Waits | SignalRoles::Signals))
      Request.Exact.push_back(Each);
  }
}

void ConflictCheck::onSynchronisation(const BlockState &,
                                      const Synchronisation &Event) {
  if (Event.Does == Synchronisation::BlockBarrier && Where == Space::Shared) {
    Reads.clear();
    UnknownWrites = {};
  }
}

static Key placeOf(Memory::Place At) {
  return subKey(At.Object->Name, At.Offset);
}

void ConflictCheck::onAccess(const BlockState &State, const Access &Event) {
  if (F[Event.Instr].has(Presumed))
    return;
  if (Event.Instr == Probes.followedRead() && SawUse)
    for (auto [Thread, At] : Event.Places)
      if (RacingReads.contains({Event.Instr, placeOf(At)}) &&
          !(Writer && Writer->Thread == Thread && Writer->Block == State.Index))
        Event.Follow.push_back({Thread, 0});
  // A write of which the place or the threads are unknown may race with any
  // read of its variable, up to the barriers on either side.
  auto Question = [&](ValueId Load) {
    if (UnknownWrites.mayAlias(Facts.accessed(Load)))
      Faults.addDoubt(State, Load, Doubt::OpaqueOperand);
  };
  if (!Event.IsWrite) {
    Reads.insert(Event.Instr);
    Question(Event.Instr);
  } else if (Event.IsPartlyUnknown &&
             UnknownWrites.insert(Facts.accessed(Event.Instr))) {
    llvm::for_each(Reads, Question);
  }
}

bool ConflictCheck::isSilent(const Conflict &Pair) const {
  const AccessRecord &Earlier = Pair.Earlier, &Later = Pair.Later;
  if ((Earlier.IsAtomic && Later.IsAtomic) || Pair.LacksProxyFence)
    return false;
  // An unknown thread may be the very one that makes the other access.
  auto MayBeSame = [&](const AccessRecord &Side, const AccessRecord &Other) {
    return Side.IsByAnyThread &&
           (!Other.IsBySeveralWarps ||
            Pair.EarlierThread / WarpSize == Pair.LaterThread / WarpSize);
  };
  if (MayBeSame(Earlier, Later) || MayBeSame(Later, Earlier))
    return true;
  auto IsOwnPart = [&](const AccessRecord &Side) {
    return F[Side.Instr].Code == Op::Scratch &&
           ScratchUse(F[Side.Instr].Imm) == ScratchUse::OwnPart;
  };
  auto Excuses = [&](const AccessRecord &Side, const AccessRecord &Other) {
    return Roles.has(Side.Instr, SignalRoles::Polls) ||
           (Roles.has(Side.Instr, SignalRoles::Retries) && !Other.IsWrite);
  };
  // A signal itself needs no fence to come before what follows its wait, and
  // neither does a volatile read before a volatile write.
  return (Pair.How == Ordering::Unfenced &&
          (Earlier.IsAtomic ||
           (!Earlier.IsWrite && F[Earlier.Instr].has(Volatile) &&
            F[Later.Instr].has(Volatile)) ||
           Roles.has(Earlier.Instr, SignalRoles::Signals))) ||
         Excuses(Earlier, Later) || Excuses(Later, Earlier) ||
         (IsOwnPart(Earlier) && IsOwnPart(Later));
}

bool ConflictCheck::writeOneConstant(const Instr &First,
                                     const Instr &Second) const {
  auto Stores = [&](const Instr &I) {
    return I.Code == Op::Store ||
           (I.Code == Op::Atomic &&
            AtomicFunction(I.Imm) == AtomicFunction::Exchange);
  };
  return Stores(First) && Stores(Second) && F[First.Operands[1]].isFloating() &&
         Facts.Uniform.OfValue[First.Operands[1]] == Scope::Grid &&
         isSameExpression(First.Operands[1], Second.Operands[1]);
}

/// Nothing if it takes a run that compares them.
std::optional<bool> ConflictCheck::valuesDiffer(const Conflict &Pair) const {
  const Instr &First = F[Pair.Earlier.Instr], &Second = F[Pair.Later.Instr];
  if (First.Code == Op::Scratch || Second.Code == Op::Scratch)
    return true;
  if (Shadow.ComparesValues)
    return Pair.ValuesDiffer;
  if (writeOneConstant(First, Second))
    return false;
  return std::nullopt;
}

const Mildness *ConflictCheck::mildnessOf(const BlockState &State,
                                          const Conflict &Pair) const {
  const AccessRecord &Earlier = Pair.Earlier, &Later = Pair.Later;
  if (Pair.IsBetweenWrites ? valuesDiffer(Pair) == false
                           : writeOneConstant(F[Earlier.Instr], F[Later.Instr]))
    return &OneValue;
  if (!Earlier.IsWrite && F[Earlier.Instr].Code != Op::Transfer &&
      Order.haveMet(Earlier.When, Pair.EarlierThread, Pair.LaterThread))
    return &OnlyShuffleBetween;
  if (Pair.How == Ordering::Unfenced && Where == Space::Shared &&
      !Pair.LacksProxyFence)
    return &OnlyFenceMissing;
  if (Earlier.IsWrite != Later.IsWrite) {
    ValueId Read = Earlier.IsWrite ? Later.Instr : Earlier.Instr;
    ValueId Write = Earlier.IsWrite ? Earlier.Instr : Later.Instr;
    using A = AtomicFunction;
    if (F[Write].Code == Op::Atomic &&
        Facts.positionOf(Read) < Facts.positionOf(Write) &&
        llvm::is_contained({A::Min, A::Max, A::And, A::Or, A::CompareAndSwap},
                           A(F[Write].Imm)))
      return &TestBeforeAtomic;
  }
  if ((Earlier.Instr == Later.Instr || Where == Space::Global) &&
      mayMeetByShapeAlone(State, {Earlier.Block, Pair.EarlierThread},
                          {Later.Block, Pair.LaterThread}))
    return &ParticularStride;
  // A helper that reads threadIdx.y gives the default block two rows, though
  // the kernel that picks its leader by threadIdx.x alone is meant for one.
  if (State.AssumedExtent && Earlier.Block == Later.Block &&
      Pair.EarlierThread % State.AssumedExtent->front() == 0 &&
      Pair.LaterThread % State.AssumedExtent->front() == 0 &&
      !((Earlier.AddressMarks | Later.AddressMarks) & mark::Shape))
    return &ParticularStride;
  uint8_t Marks = Earlier.AddressMarks | Later.AddressMarks;
  if ((Marks & mark::Atomic) && Where == Space::Global)
    return &AddressFromCounter;
  return Marks & mark::Loaded ? &AddressFromData : nullptr;
}

/// The values that one is computed from, up to a limit.
static llvm::SmallSetVector<ValueId, 8> sourcesOf(const Function &F,
                                                  ValueId Id) {
  constexpr size_t MaxSteps = 32;
  llvm::SmallSetVector<ValueId, 8> Sources;
  Sources.insert(Id);
  for (size_t At = 0; At < std::min(Sources.size(), MaxSteps); ++At)
    Sources.insert(F[Sources[At]].Operands.begin(),
                   F[Sources[At]].Operands.end());
  return Sources;
}

bool ConflictCheck::isIndexFromSharedMemory(ValueId Access) {
  auto [Known, IsNew] = IndexIsFromShared.try_emplace(Access);
  if (IsNew)
    Known->second =
        llvm::any_of(sourcesOf(F, F[Access].Operands[0]), [&](ValueId Each) {
          return readsSpace(Facts, Each, Origin::Shared);
        });
  return Known->second;
}

/// Whether the first clears a flag that the second sets, further down.
static bool clearsFlag(const FunctionFacts &Facts, ValueId First,
                       ValueId Second) {
  auto StoresConstant = [&](const Instr &I) {
    return I.Code == Op::Store && Facts.F.constant(I.Operands[1]);
  };
  return StoresConstant(Facts.F[First]) && StoresConstant(Facts.F[Second]) &&
         Facts.positionOf(First) < Facts.positionOf(Second);
}

/// A race stands at its read, else at its plain write, else where another block
/// clears a flag, else at the later. One with a copy in flight stands at the
/// later.
void ConflictCheck::onConflict(const BlockState &State, const Conflict &Pair) {
  const AccessRecord &Earlier = Pair.Earlier, &Later = Pair.Later;
  bool IsAfterCopy = F[Earlier.Instr].Code == Op::Transfer;
  if ((IsAfterCopy || F[Later.Instr].Code == Op::Transfer) != judgesCopies())
    return;
  const Rule *Broken = ruleFor(Pair);
  if (!Broken || isSilent(Pair))
    return;
  bool IsAtEarlier =
      (!Earlier.IsWrite && !IsAfterCopy) ||
      (Later.IsWrite && Later.IsAtomic && !Earlier.IsAtomic && !IsAfterCopy) ||
      (Earlier.Block != Later.Block &&
       clearsFlag(Facts, Earlier.Instr, Later.Instr));
  const AccessRecord &Own = IsAtEarlier ? Earlier : Later,
                     &Other = IsAtEarlier ? Later : Earlier;
  if (Pair.How == Ordering::Unknown)
    return Faults.addDoubt(State, Own.Instr, Doubt::UnknownOrdering);
  bool InWarp =
      Order.isInWarp(Earlier.When, Pair.EarlierThread, Pair.LaterThread);
  bool IsGuessed = InWarp ? Earlier.IsLaneGuessed || Later.IsLaneGuessed
                          : Earlier.IsWarpGuessed || Later.IsWarpGuessed;
  // What is opaque is taken to be the same in all blocks, and need not be.
  IsGuessed |= Earlier.Block != Later.Block &&
               ((Earlier.ControlMarks | Later.ControlMarks) & mark::Opaque);
  // An index that the kernel has computed in memory rests on every guess so
  // far.
  IsGuessed |= Pair.IsBetweenWrites &&
               llvm::any_of(State.BranchMarks,
                            [](const auto &Each) {
                              return Each.second & mark::Opaque;
                            }) &&
               isIndexFromSharedMemory(Own.Instr);
  if (IsGuessed && Where == Space::Global)
    return Faults.addDoubt(State, Own.Instr, Doubt::OpaqueBranch);
  if (!Own.IsWrite)
    RacingReads.insert({Own.Instr, placeOf(Pair.At)});

  const Mildness *Mild = mildnessOf(State, Pair);
  PathKind Path = IsGuessed ? PathKind::Guessed : PathKind::Executed;
  if (Faults.contains(*Broken, Own.Instr, Mild, Path))
    return;
  Fault Race{Broken, Own.Instr, Mild, Path};
  Race.Other = Other.Instr;
  Race.First = {Own.Block, IsAtEarlier ? Pair.EarlierThread : Pair.LaterThread};
  Race.Second = {Other.Block,
                 IsAtEarlier ? Pair.LaterThread : Pair.EarlierThread};
  Race.Inputs = Earlier.Inputs | Later.Inputs;
  for (const AccessRecord *Side : {&Earlier, &Later})
    Race.LoadedIndices += (Side->AddressMarks & mark::Loaded) != 0;
  auto Kept = std::make_shared<RacePair>(F, Pair, Order);
  Kept->IsBetweenWrites &=
      F[Own.Instr].Code != Op::Scratch && F[Other.Instr].Code != Op::Scratch;
  if (std::optional<CarryingLoop> Carrying = findCarryingLoop(Facts, *Kept))
    Race.CarryingLoops = Visit::loopBit(Carrying->Depth);
  Race.Pair = std::move(Kept);
  Faults.add(std::move(Race));
}

bool ConflictCheck::needsManyElements(const Fault &Race,
                                      const Evidence &Given) {
  constexpr int64_t FewElements = 2;
  Outcome Ran = Given.Trials.run(
      Given.From.withSizes(FewElements).withoutSteering(), Repeats::Run);
  return Ran.IsValid && Ran.comesTo(Race.Site) && !Ran.shows(Race);
}

/// Under any rule: with fewer threads, a race may stay within a warp.
static bool racesAt(const Outcome &Ran, ValueId Site) {
  return llvm::any_of(Ran.Launches, [&](const LaunchOutcome &Launch) {
    return llvm::any_of(Launch.Faults.all(), [&](const Fault &Each) {
      return Each.Pair && Each.Site == Site;
    });
  });
}

/// Whether a loaded length takes a thread past the end of its row, whose width
/// is a free size: the race moves with the width, and shorter lengths avoid it.
static bool needsLengthPastRow(const Fault &Race, const Evidence &Given) {
  constexpr size_t MaxWidths = 2;
  // A longer length may also be what gives a loop its second round.
  if (Race.CarryingLoops ||
      llvm::none_of(Race.Pair->Sides, [](const AccessRecord &Side) {
        return Side.ControlMarks & mark::Loaded;
      }))
    return false;
  llvm::SmallVector<Input> Widths = Given.From.Ran.sizesIn(Race.Inputs);
  if (Widths.size() > MaxWidths)
    return false;
  return llvm::any_of(Widths, [&](const Input &Width) {
    if (Width.Number <= WarpSize)
      return false;
    Outcome Fitting = Given.Trials.run(
        Given.From.Choices.withData(DataPattern::Ones, Width.Number - 1),
        Repeats::Run);
    if (!Fitting.IsValid || !Fitting.comesTo(Race.Site) ||
        !Fitting.comesTo(Race.Other) || racesAt(Fitting, Race.Site))
      return false;
    // The loaded number may be where the row's threads begin.
    for (DataPattern Small : {DataPattern::Ones, DataPattern::Scattered})
      if (racesAt(Given.Trials.run(Given.From.Choices.withData(Small),
                                   Repeats::Run),
                  Race.Site))
        return false;
    Outcome Wider = Given.Trials.run(
        Given.From.with(Width.Name, Width.Number + WarpSize), Repeats::Run);
    const Fault *Again = Wider.findLike(Race);
    return Wider.IsValid &&
           (!Again || Again->First.Thread != Race.First.Thread ||
            Again->Second.Thread != Race.Second.Thread);
  });
}

bool ConflictCheck::restsOnSizes(const Fault &Race,
                                 const Evidence &Given) const {
  if (Race.Pair->IsBetweenWrites && !isOneStore(*Race.Pair) &&
      needsManyElements(Race, Given))
    return true;
  // Trees in shared memory are written for powers of two, and only their
  // launcher says so.
  return (!Entry.IsLaunched && hasUnevenSize(Given.From.Ran)) ||
         masksWithUnevenSize(Facts, Given.From.Ran) ||
         needsParticularStride(Race, Given) || needsLengthPastRow(Race, Given);
}

/// Whether the race stays when memory holds rising numbers, near and far apart.
/// One of loaded indices must also stay when they are sorted runs.
bool ConflictCheck::holdsForDistinctIndices(const Fault &Race,
                                            const Evidence &Given) const {
  bool AnyValid = false;
  for (DataPattern Data :
       {DataPattern::Ramp, DataPattern::Ones, DataPattern::Offsets}) {
    if (Data == DataPattern::Ones && Race.Mild != &AddressFromData)
      continue;
    Outcome Ran =
        Given.Trials.run(Given.From.Choices.withData(Data), Repeats::Run);
    if (Ran.IsValid && !Ran.shows(Race))
      return false;
    AnyValid |= Ran.IsValid;
  }
  return AnyValid;
}

/// Replaces the fault by one whose two values differ, if there is one.
bool ConflictCheck::findDifferentValues(Fault &Race, const Evidence &Given) {
  Probe Asked;
  OriginSet Raced;
  Raced.insert(Facts.accessed(Race.Other));
  F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
    if (I.Code == Op::Store && Raced.mayAlias(Facts.accessed(Each)))
      Asked.Compared.push_back(Each);
  });
  if (Asked.Compared.empty())
    return false;
  Scenario Choices = Given.From.Choices.withoutSteering();
  // Scattered bounds would make the ranges of a loop over a part overlap.
  bool IsInRange = llvm::all_of(Race.Pair->Sides, [](const AccessRecord &Side) {
    return !Side.Rounds.empty() &&
           (Side.AddressMarks & Side.ControlMarks & mark::Loaded);
  });
  for (const Scenario &Each :
       {Choices, Choices.withData(IsInRange ? DataPattern::Ramp
                                            : DataPattern::Scattered)}) {
    Outcome Ran = Probes.probe(subject(), Given.Trials.source(), Each, Asked);
    if (const Fault *Found = Ran.findLike(Race);
        Found && Found->gravity() <= Race.gravity()) {
      Race = *Found;
      return true;
    }
  }
  return false;
}

/// Whether all that is computed from the load stays in registers until it is
/// stored to global memory. Only then does a run show every use.
static bool staysInRegisters(const FunctionFacts &Facts, ValueId Load) {
  llvm::DenseSet<ValueId> Reached{Load};
  bool Escapes = false, IsStored = false;
  solveOverInstrs(Facts.F, [&](ValueId Id, const Instr &I, BlockId) {
    if (Escapes || llvm::none_of(I.Operands, [&](ValueId Each) {
          return Reached.contains(Each);
        }))
      return false;
    if (I.writesMemory() && Facts.accessed(Id).isOnly(Origin::Global))
      IsStored = true;
    else if (I.Code == Op::Collective
                 ? !isShuffle(Facts.siteOf(Id).Kind)
                 : !I.isArithmetic() && I.Code != Op::Phi &&
                       I.Code != Op::Opaque)
      Escapes = true;
    return Reached.insert(Id).second;
  });
  return IsStored && !Escapes;
}

/// As in `index == 0`, `!index` and `index < 1`.
static bool picksOneNumber(const Function &F, const Guard &Test) {
  const Instr &I = F[Test.Condition];
  if (Test.MustHold)
    return I.Code == Op::Eq ||
           (I.Code == Op::Lt && F.constant(I.Operands[1]) == 1u);
  return I.Code == Op::Ne ||
         (I.Code == Op::Convert && F[I.Operands[0]].Ty != Type::Bool);
}

/// Whether a test such as `index == 0` picks the threads that write, and the
/// load's value is used under that test alone.
static bool isForWritersOnly(const FunctionFacts &Facts, ValueId Load,
                             ValueId Write) {
  const Function &F = Facts.F;
  std::vector<Guard> Picking = guardsOf(F, Facts.Flow.BlockOf[Write]);
  llvm::erase_if(Picking, [&](const Guard &Each) {
    return !picksOneNumber(F, Each) ||
           llvm::any_of(sourcesOf(F, Each.Condition), [&](ValueId Source) {
             return F[Source].Code == Op::Load;
           });
  });
  llvm::DenseSet<ValueId> Reached{Load};
  solveOverInstrs(F, [&](ValueId Id, const Instr &I, BlockId Where) {
    if (Picking.empty() || llvm::none_of(I.Operands, [&](ValueId Each) {
          return Reached.contains(Each);
        }))
      return false;
    if (I.isArithmetic() || I.Code == Op::Phi || I.Code == Op::Opaque)
      return Reached.insert(Id).second;
    std::vector<Guard> Own = guardsOf(F, Where);
    llvm::erase_if(Picking, [&](const Guard &Each) {
      return outcomeOf(F, Each.Condition, Own) != Each.MustHold;
    });
    return false;
  });
  return llvm::any_of(Picking, [&](const Guard &Each) {
    return Facts.Uniform.OfValue[Each.Condition] > Scope::Grid;
  });
}

bool ConflictCheck::isReadUsed(const Fault &Race, const Evidence &Given) {
  if (F[Race.Site].Code != Op::Load)
    return true;
  Probe Asked;
  Asked.Followed = Race.Site;
  // A copy races with its own thread, and a cluster has two names for a place.
  Asked.ReportsTests = !judgesCopies() && !Shadow.Clustered &&
                       isForWritersOnly(Facts, Race.Site, Race.Other);
  if (!Asked.ReportsTests && !staysInRegisters(Facts, Race.Site))
    return true;
  SawUse = false;
  Writer = Asked.ReportsTests ? std::optional(Race.Second) : std::nullopt;
  Outcome Ran = Probes.probe(subject(), Given.Trials.source(),
                             Given.From.Choices.withoutSteering(), Asked);
  return *std::exchange(SawUse, std::nullopt) || Ran.WasCutShort ||
         !Ran.findLike(Race);
}

/// A table that is filled or read by thread, and indexed by data, needs no two
/// indices to collide.
static bool holdsForSmallIndices(const Fault &Race, const Evidence &Given) {
  return llvm::all_of(
      std::array{DataPattern::Ones, DataPattern::Scattered},
      [&](DataPattern Data) {
        Outcome Ran =
            Given.Trials.run(Given.From.Choices.withData(Data), Repeats::Run);
        return Ran.shows(Race) || (!Ran.IsValid && Data != DataPattern::Ones);
      });
}

/// Whether the threads store one value, each at places of its own.
static bool isFill(const FunctionFacts &Facts, const AccessRecord &Side) {
  const Instr &I = Facts.F[Side.Instr];
  return I.Code == Op::Store && (Side.AddressMarks & mark::Shape) &&
         !((Side.AddressMarks | Side.ControlMarks) & mark::Loaded) &&
         Facts.Uniform.OfValue[Facts.F.stripConversions(I.Operands[1])] ==
             Scope::Grid;
}

const Mildness *ConflictCheck::examine(Fault &Race, const Evidence &Given) {
  const RacePair &Pair = *Race.Pair;
  if (Race.Mild == &AddressFromData) {
    // Made-up counts have wrapped around.
    if (Pair.Offset > UINT32_MAX)
      return &AddressFromData;
    bool ExpectsCollisions = isUpdate(Pair) && expectsCollisions(Race.Other);
    // Loaded offsets may give each block a part of any length.
    bool IsTable = (Where == Space::Shared && !Pair.IsBetweenWrites) ||
                   (!Pair.spansBlocks() && isFill(Facts, Pair.Sides[0]));
    bool NeedsNoCollision = IsTable && Race.LoadedIndices == 1 &&
                            !mayBeKeptApartByData(Pair) &&
                            holdsForSmallIndices(Race, Given);
    if (!ExpectsCollisions && !NeedsNoCollision &&
        ((Pair.spansBlocks() && !isUpdate(Pair)) ||
         !holdsForDistinctIndices(Race, Given)))
      return &AddressFromData;
  } else if ((Pair.Sides[0].ControlMarks & Pair.Sides[1].ControlMarks &
              mark::Loaded) &&
             (Pair.IsBetweenWrites || Where == Space::Global) &&
             !isUpdate(Pair) && !holdsForDistinctIndices(Race, Given)) {
    return &ChosenByData;
  }
  if (restsOnSizes(Race, Given))
    return &ParticularStride;
  if (Race.Pair->IsBetweenWrites && !findDifferentValues(Race, Given))
    return &OneValue;
  return isReadUsed(Race, Given) ? nullptr : &ValueUnused;
}

bool ConflictCheck::weigh(Fault &Race, const Evidence &Given) {
  if (Race.isGuessed()) {
    // The runs that try to refute it vary the data.
    if (Race.Mild == &AddressFromData && !mayBeKeptApartByData(*Race.Pair))
      Race.Mild = nullptr;
    return admitsGuess(Race);
  }
  if (Race.Mild && Race.Mild != &AddressFromData)
    return true;
  Weighing &Past = Weighed[{Race.Broken, Race.Site, Race.Mild}];
  if (Past.Tries && !Past.Result)
    return false;
  if (Past.Tries++ < MaxTries)
    Past.Result = examine(Race, Given);
  Race.Mild = Past.Result;
  return Race.Mild != &ValueUnused;
}

bool ConflictCheck::isUpdate(const RacePair &Pair) const {
  const Instr &First = F[Pair.Sides[0].Instr], &Second = F[Pair.Sides[1].Instr];
  const Instr &Write = Pair.Sides[0].IsWrite ? First : Second;
  ValueId Read = Pair.Sides[Pair.Sides[0].IsWrite].Instr;
  if (Write.Code != Op::Store || F[Read].Code != Op::Load ||
      !isSameExpression(First.Operands[0], Second.Operands[0]))
    return false;
  // Where one thread writes for all, the others only read.
  BlockId WrittenIn =
      Facts.Flow.BlockOf[Pair.Sides[!Pair.Sides[0].IsWrite].Instr];
  return Facts.Flow.BlockOf[Read] == WrittenIn &&
         sourcesOf(F, Write.Operands[1]).contains(Read);
}

} // namespace warplint
