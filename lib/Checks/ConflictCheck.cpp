#include "Checks/ConflictCheck.h"
#include "Analysis/Hazards.h"
#include "Checks/BarrierPlace.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

constexpr Mildness OnlyShuffleBetween{
    Gravity::OftenHarmless, "a shuffle or a vote stands between the two, which "
                            "orders no memory but makes the lanes meet"};
constexpr Mildness TestBeforeAtomic{
    Gravity::OftenHarmless, "the atomic that follows the read decides again"};
constexpr Mildness OnlyFenceMissing{
    Gravity::OftenHarmless,
    "a flag or a lock stands between the two, and only its fence is missing"};
constexpr Mildness MemberOfCopy{Gravity::OftenHarmless,
                                "the read copies a whole structure, and may "
                                "not need the member that is written"};
constexpr Mildness AddressFromCounter{
    Gravity::RestsOnData,
    "the address depends on a counter, which may start anywhere"};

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
  if (Event.Does == Synchronisation::BlockBarrier && Where == Space::Shared)
    Recent = {};
}

void ConflictCheck::onBlockBegin() {
  if (Where == Space::Shared && !Shadow.Clustered)
    Recent = {};
}

/// The same for a block's own variable and for another block's view of it.
static Key placeOf(Memory::Place At) {
  return subKey(At.Object->variable(), At.Offset);
}

/// A thread's read does not race with its own write, unless that is a copy.
void ConflictCheck::noteRacingRead(ValueId Read, const Conflict &Pair) {
  unsigned Writing =
      Pair.Earlier.IsWrite ? Pair.EarlierThread : Pair.LaterThread;
  if (judgesCopies() || Pair.Earlier.When.Block != Pair.Later.When.Block)
    Writing = None;
  unsigned &Known =
      RacingReads.try_emplace({Read, placeOf(Pair.At)}, Writing).first->second;
  if (Known != Writing)
    Known = None;
}

void ConflictCheck::onAccess(const BlockState &State, const Access &Event) {
  if (F[Event.Instr].has(Presumed))
    return;
  if (Event.Instr == Probes.followedRead() && SawUse)
    for (auto [Thread, At] : Event.Places)
      if (auto Racing = RacingReads.find({Event.Instr, placeOf(At)});
          Racing != RacingReads.end() && Racing->second != Thread &&
          !(Writer && Writer->Block == State.Index &&
            Writer->Thread / WriterGroup == Thread / WriterGroup))
        Event.Follow.push_back({Thread, 0});
  if (Event.Instr == Probes.followedRead() && Executions && !Event.IsWrite)
    for (const ThreadPlace &Each : Event.Places)
      Event.Follow.push_back({Each.Thread, Order.now().Time});
  // A write of which the place or the threads are unknown may race with any
  // read of its variable, up to the barriers on either side.
  auto Question = [&](ValueId Load) {
    if (Recent.UnknownWrites.mayAlias(Facts.accessed(Load)))
      Faults.addDoubt(State, Load, Doubt::OpaqueOperand);
    else if (Recent.WritesPastCut.mayAlias(Facts.accessed(Load)))
      Faults.addDoubt(/*IsPastCut=*/true, Load, Doubt::OpaqueOperand);
  };
  if (!Event.IsWrite) {
    Recent.Reads.insert(Event.Instr);
    Question(Event.Instr);
  } else if (Event.IsPartlyUnknown &&
             (State.IsPastCut ? Recent.WritesPastCut : Recent.UnknownWrites)
                 .insert(Facts.accessed(Event.Instr))) {
    llvm::for_each(Recent.Reads, Question);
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
  // neither does a volatile read before a volatile write. An atomic on another
  // word does: the signal may overtake it.
  auto NeedsNoFence = [&] {
    if (Earlier.IsAtomic)
      return !Earlier.IsWrite || Roles.has(Earlier.Instr, SignalRoles::Waits) ||
             Order.isAwaited(Pair.At);
    return Roles.has(Earlier.Instr, SignalRoles::Signals) ||
           (!Earlier.IsWrite && F[Earlier.Instr].has(Volatile) &&
            F[Later.Instr].has(Volatile));
  };
  return (Pair.How == Ordering::Unfenced && NeedsNoFence()) ||
         Excuses(Earlier, Later) || Excuses(Later, Earlier) ||
         // The parts lie elsewhere when the threads have more bytes each.
         (IsOwnPart(Earlier) && IsOwnPart(Later) &&
          isSameExpression(F[Earlier.Instr].Operands[1],
                           F[Later.Instr].Operands[1]));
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
  if (Pair.How == Ordering::Unfenced && !Pair.LacksProxyFence &&
      (Where == Space::Shared ||
       Roles.has(Earlier.Instr, SignalRoles::Answered)))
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
    if (Earlier.Block != Later.Block && F[Read].Code == Op::Copy &&
        Facts.accessed(Read).isOnly(Origin::Shared) &&
        F[Write].Code == Op::Store &&
        lengthOf(F, F[Read]) > lengthOf(F, F[Write]))
      return &MemberOfCopy;
  }
  if (mayMeetByShapeAlone(State, {Earlier.Block, Pair.EarlierThread},
                          {Later.Block, Pair.LaterThread}) &&
      (Earlier.Instr == Later.Instr || Where == Space::Global ||
       isSameExpression(F[Earlier.Instr].Operands[0],
                        F[Later.Instr].Operands[0])))
    return &ParticularStride;
  // A launcher that passes on its caller's block says no more than no launch.
  if (State.IsExtentFree && Where == Space::Global &&
      Pair.EarlierThread != Pair.LaterThread && ignoresThreads(Later.Instr))
    return &ParticularStride;
  // A helper that reads threadIdx.y gives the default block two rows, though
  // the kernel that picks its leader by threadIdx.x alone is meant for one.
  if (State.AssumedExtent && Earlier.Block == Later.Block &&
      Pair.EarlierThread % State.AssumedExtent->front() == 0 &&
      Pair.LaterThread % State.AssumedExtent->front() == 0 &&
      !((Earlier.AddressMarks | Later.AddressMarks) & mark::Shape))
    return &ParticularStride;
  uint8_t Marks = Earlier.AddressMarks | Later.AddressMarks;
  // Made-up data may let a counter run on into the next part of a buffer.
  auto Overruns = [&](const AccessRecord &Side, const AccessRecord &Other) {
    const Instr &Own = F[F[Side.Instr].Operands[0]];
    ValueId Theirs = F[Other.Instr].Operands[0];
    return Side.IsWrite && (Side.AddressMarks & mark::Atomic) &&
           !(Other.AddressMarks & mark::Shape) && Own.Code == Op::Offset &&
           F[Theirs].Code == Op::Offset && F.constant(F[Theirs].Operands[1]) &&
           !isSameExpression(Own.Operands[0], Theirs) &&
           !isSameExpression(Own.Operands[0], F[Theirs].Operands[0]);
  };
  if (((Marks & mark::Atomic) && Where == Space::Global) ||
      Overruns(Earlier, Later) || Overruns(Later, Earlier))
    return &AddressFromCounter;
  return Marks & mark::Loaded ? &AddressFromData : nullptr;
}

bool ConflictCheck::isIndexFromSharedMemory(ValueId Access) {
  auto [Known, IsNew] = IndexIsFromShared.try_emplace(Access);
  if (IsNew)
    Known->second = llvm::any_of(
        ingredientsOf(F, F[Access].Operands[0]),
        [&](ValueId Each) { return readsSpace(Facts, Each, Origin::Shared); });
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
    noteRacingRead(Own.Instr, Pair);
  if (Executions && Own.Instr == Probes.followedRead())
    Executions->Racing.insert(Own.When.Time);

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
  // A later round is more likely to have run past the end of a buffer.
  constexpr uint16_t MaxStages = 8;
  if (F[Later.Instr].Code == Op::Transfer)
    for (uint16_t Round : Later.Rounds)
      if (Round <= MaxStages)
        Race.RefillRound = std::max(Race.RefillRound, Round);
  auto Kept = std::make_shared<RacePair>(F, Pair, Order);
  Kept->IsBetweenWrites &=
      F[Own.Instr].Code != Op::Scratch && F[Other.Instr].Code != Op::Scratch;
  if (std::optional<CarryingLoop> Carrying = findCarryingLoop(Facts, *Kept))
    Race.CarryingLoops = Visit::loopBit(Carrying->Depth);
  Race.Pair = std::move(Kept);
  Faults.add(std::move(Race));
}

} // namespace warplint
