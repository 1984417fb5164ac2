// The executor's control flow.

#include "Witness/Executor.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

/// Work, in lanes times instructions, after which one run is given up.
constexpr uint64_t MaxRunWork = 4'000'000;
/// A loop is cut short after this much work, so that what follows it still
/// runs.
constexpr uint64_t MaxLoopWork = 400'000;
/// Enough for a warp to stride to the ragged end of some 100,000 elements.
constexpr unsigned MaxIterations = 4096;
/// Loops that compute a launch halve or double; longer ones fill in data.
constexpr unsigned MaxHostIterations = 70;
constexpr size_t MaxPartings = 1024;
constexpr size_t MaxDataConstants = 4;
/// What an instruction costs beside its lanes.
constexpr unsigned InstrOverhead = 12;

Executor::Executor(const Facts &Known, const Slice &Cut)
    : Coverage(Known.F.Blocks.size()), Known(Known), F(Known.F),
      Flow(Known.Flow), Cut(Cut), RegisterOf(F.Values.size()), Registers(1),
      DecidedInRun(F.Blocks.size()), SteeredInRun(F.Blocks.size()),
      LoopStates(Flow.Loops.size()) {
  for (ValueId Id = 0; Id < F.Values.size(); ++Id) {
    if (Cut.Needs[Id] != Need::Skipped) {
      RegisterOf[Id] = Registers.size();
      Registers.emplace_back();
    }
    HasOutput |= F[Id].Code == Op::External ||
                 (F[Id].writesMemory() &&
                  !Known.accessed(Id).isOnly(Origin::Local | Origin::Shared));
  }
  HasOutput |= !Known.Root.IsKernel;
  Registers[0].Marks = mark::Opaque | mark::Varying;
  SetInRun.resize(Registers.size());
}

Ending Executor::runHost(InputLog &Inputs, const LaunchGoal &Target,
                         std::vector<Launch> &Launches) {
  Goal = &Target;
  Launched = &Launches;
  Doubtful = Constrained = 0;
  Store.emplace(Inputs, 1, /*OnHost=*/true, Space::Host);
  State = {};
  Ending How = run(Inputs, 1);
  if (!Launches.empty())
    return Ending::Finished;
  return How == Ending::OutOfWork ? How : Ending::Invalid;
}

Ending Executor::runBlock(InputLog &Inputs, const Launch &Made, Dim3 Index,
                          Observations &Observed, RaceLog &Accesses) {
  Shape = &Made;
  Seen = &Observed;
  Races = &Accesses;
  Store.emplace(Inputs, Made.threads(), /*OnHost=*/false,
                Known.Root.IsKernel ? Space::Global : Space::Host);
  State = {};
  State.Index = Index;
  if (!Made.Arguments)
    State.AssumedExtent =
        Dim3{uint32_t(Made.Block[0].Bits), uint32_t(Made.Block[1].Bits),
             uint32_t(Made.Block[2].Bits)};
  Judge.emplace(Known, State, Observed);
  Races->beginBlock(State);
  Ending How = run(Inputs, Made.threads());
  Judge->finish(How == Ending::Finished);
  return How;
}

Ending Executor::run(InputLog &Inputs, unsigned Threads) {
  Log = &Inputs;
  ++RunNumber;
  State.Threads = Threads;
  State.Present = LaneSet::firstThreads(Threads);
  GuessedForGood = Shape && Shape->Guessed ? State.Present : LaneSet();
  OpenBranches.clear();
  refreshControl();
  Ended.reset();
  Furthest = 0;
  DataMattered = false;
  Waiting.assign(1, {0, None, State.Present});

  for (uint64_t Limit = Work + MaxRunWork; !Waiting.empty() && !Ended;) {
    if (Work > Limit || (Judge && Judge->isOverloaded()))
      return Ending::OutOfWork;
    enterNextBlock();
    for (ValueId Id : Cut.Bodies[Current]) {
      Work += InstrOverhead;
      if (!Ended && F[Id].Code != Op::Phi && F[Id].Code < Op::Jump)
        execute(Id);
    }
    if (Ended)
      break;
    ValueId Last = F.Blocks[Current].Body.back();
    if (F[Last].Code == Op::Jump) {
      send(F.Blocks[Current].Succs[0], Current, State.Active);
    } else if (F[Last].Code == Op::Branch) {
      branch(Last);
    } else if (F[Last].Code == Op::Trap) {
      Ended = Ending::Invalid;
    } else if (F[Last].Code == Op::Exit && Judge) {
      State.Exited |= State.Active;
      Judge->exit();
    }
  }
  return Ended.value_or(Ending::Finished);
}

void Executor::send(BlockId Target, BlockId From, const LaneSet &Lanes) {
  if (Goal && !Goal->LeadsThere[Target]) {
    Ended = Ending::Invalid;
    return;
  }
  for (Arrival &Earlier : Waiting)
    if (Earlier.Target == Target && Earlier.From == From) {
      Earlier.Lanes |= Lanes;
      return;
    }
  Waiting.push_back({Target, From, Lanes});
}

void Executor::invalidate(InputSet Cause) {
  if (Log->Choices.Steer || Ended)
    return;
  Log->Decisions.push_back({Cause});
  Ended = Ending::Invalid;
}

void Executor::enterNextBlock() {
  Current = None;
  for (const Arrival &Each : Waiting)
    Current = std::min(Current, Each.Target);
  Arrived.clear();
  if (Waiting.size() == 1)
    Arrived.swap(Waiting);
  llvm::erase_if(Waiting, [&](const Arrival &Each) {
    if (Each.Target == Current)
      Arrived.push_back(Each);
    return Each.Target == Current;
  });
  LaneSet Lanes = Arrived[0].Lanes;
  for (const Arrival &Each : llvm::drop_begin(Arrived))
    Lanes |= Each.Lanes;
  if (Lanes != State.Active) {
    State.Active = Lanes;
    State.ActiveThreads.clear();
    for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
      forEachLane(Lanes.Warps[Warp], [&](unsigned Lane) {
        State.ActiveThreads.push_back(Warp * WarpSize + Lane);
      });
    if (Judge)
      Judge->rejoin();
  }
  Furthest = std::max(Furthest, Current);
  Work += InstrOverhead;

  uint32_t Inside = Flow.LoopOf[Current];
  if (Inside != None && Flow.Loops[Inside].Header == Current)
    countIteration(Arrived[0].From == Flow.Loops[Inside].Latch);
  evaluatePhis();
  closeBranches();
}

void Executor::countIteration(bool FromLatch) {
  LoopState &Running = LoopStates[Flow.LoopOf[Current]];
  if (!FromLatch) {
    Running = {0, unsigned(State.ActiveThreads.size()), Work};
    return;
  }
  ++Running.Iterations;
  if (!Running.CutAt &&
      (Running.Iterations > (Goal ? MaxHostIterations : MaxIterations) ||
       Work - Running.EntryWork > MaxLoopWork))
    Running.CutAt = Running.Iterations;
  if (Running.CutAt && Running.Iterations > Running.CutAt + 2)
    Ended = Ending::OutOfWork;
}

// The phis of a block read the values from before any of them was set.
void Executor::evaluatePhis() {
  const auto &Body = Cut.Bodies[Current];
  const auto &Preds = F.Blocks[Current].Preds;
  size_t Count = 0;
  for (; Count < Body.size() && F[Body[Count]].Code == Op::Phi; ++Count) {
    if (PhiResults.size() <= Count)
      PhiResults.emplace_back();
    Value &Merged = PhiResults[Count];
    auto Incoming = [&](const Arrival &Along) -> const Value & {
      const auto *Pred = llvm::find(Preds, Along.From);
      return Pred == Preds.end()
                 ? Registers[0]
                 : (*this)[F[Body[Count]].Operands[Pred - Preds.begin()]];
    };
    const Value &First = Incoming(Arrived[0]);
    if (Arrived.size() == 1 && First.IsUniform) {
      Merged.assign(First.cell(0));
      Merged.Undefined = First.Undefined;
      continue;
    }
    if (Arrived.size() == 1 && First.Undefined.empty()) {
      Merged = First;
      Work += State.ActiveThreads.size();
      continue;
    }
    Merged.assign({});
    Merged.vary(State.Threads);
    for (const Arrival &Along : Arrived) {
      const Value &Source = Incoming(Along);
      for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
        forEachLane(Along.Lanes.Warps[Warp], [&](unsigned Lane) {
          Merged.setLane(Warp * WarpSize + Lane,
                         Source.cell(Warp * WarpSize + Lane));
        });
    }
    Work += State.ActiveThreads.size();
  }
  for (size_t At = 0; At < Count; ++At)
    define(Body[At], PhiResults[At]);
}

// What a branch decided takes on its condition's provenance: the phis at its
// join, and the values that its loop leaves behind.
void Executor::closeBranches() {
  size_t Before = OpenBranches.size();
  llvm::erase_if(OpenBranches, [&](const OpenBranch &Open) {
    const Region &Controlled = Flow.Regions[Open.Where];
    if (Controlled.contains(Current))
      return false;
    auto Taint = [&](ValueId Id) {
      Value &Decided = Registers[RegisterOf[Id]];
      Decided.Marks |= Open.Marks;
      // An input that was clamped is a computed size.
      if (Goal && (Decided.Inputs & Open.Inputs))
        Decided.Marks &= ~mark::Unchanged;
      if (Goal && !Decided.is(mark::Unchanged))
        Decided.Inputs |= Open.Inputs;
      for (unsigned Thread = 0; Thread < Open.Undefined.size(); ++Thread)
        if (Open.Undefined[Thread])
          Decided.setUndefined(Thread, State.Threads, Open.Undefined[Thread]);
    };
    for (ValueId Id : Cut.Bodies[Current])
      if (F[Id].Code == Op::Phi && Current == Controlled.Join)
        Taint(Id);
    if (Controlled.contains(Open.Where))
      for (BlockId Where = Controlled.Begin; Where < Controlled.Join; ++Where)
        for (ValueId Id : Cut.Bodies[Where])
          if (Flow.OutlivesLoop[Id] != None)
            Taint(Id);
    return true;
  });
  if (OpenBranches.size() != Before)
    refreshControl();
}

void Executor::refreshControl() {
  ControlMarks = 0;
  ControlUndefined.clear();
  State.Guessed = GuessedForGood;
  for (const OpenBranch &Open : OpenBranches) {
    // An opaque condition that is the same for all only chose the path.
    if (Open.Marks & mark::Varying) {
      ControlMarks |= mark::Opaque | mark::Varying;
      State.Guessed |= Open.Guessed;
    }
    if (!Open.Undefined.empty())
      ControlUndefined.resize(State.Threads);
    for (size_t Thread = 0; Thread < Open.Undefined.size(); ++Thread)
      ControlUndefined[Thread] =
          std::max(ControlUndefined[Thread], Open.Undefined[Thread]);
  }
}

void Executor::openBranch(const Value &Condition, uint8_t Marks) {
  auto Open = llvm::find_if(OpenBranches, [&](const OpenBranch &Each) {
    return Each.Where == Current;
  });
  if (Open == OpenBranches.end())
    Open = OpenBranches.insert(Open, {Current});
  Open->Marks |= Marks;
  Open->Inputs |= Condition.Inputs;
  if (Marks & mark::Varying)
    (Flow.Regions[Current].HasExit ? GuessedForGood : Open->Guessed) |=
        State.Active;
  if (!Condition.Undefined.empty()) {
    Open->Undefined.resize(State.Threads);
    for (unsigned Thread : State.ActiveThreads)
      if (Condition.Undefined[Thread])
        Open->Undefined[Thread] = Condition.Undefined[Thread];
  }
  refreshControl();
}

void Executor::recordDecision(ValueId Condition) {
  const Value &Tested = (*this)[Condition];
  DataMattered |= Tested.is(mark::Loaded);
  if (Tested.is(mark::Loaded) &&
      (F[Condition].Code == Op::Eq || F[Condition].Code == Op::Ne) &&
      Log->DataConstants.size() < MaxDataConstants)
    for (ValueId Operand : F[Condition].Operands)
      if (std::optional<uint64_t> Bits = F.constant(Operand))
        Log->DataConstants.insert(convert(Type::I64, F[Operand].Ty, *Bits));
  if (!Tested.Inputs ||
      std::exchange(DecidedInRun[Current], RunNumber) == RunNumber)
    return;
  Decision Made{Tested.Inputs};
  const Instr *Test = &F[Condition];
  while (Test->Code == Op::Convert && F[Test->Operands[0]].Code != Op::Rem &&
         F[Test->Operands[0]].isArithmetic())
    Test = &F[Test->Operands[0]];
  unsigned Thread = State.ActiveThreads.front();
  if (Test->isArithmetic() && isInteger(F[Test->Operands[0]].Ty)) {
    const Value &Left = (*this)[Test->Operands[0]];
    Made.Left = Left.bits(Thread);
    if (Test->isComparison()) {
      const Value &Right = (*this)[Test->Operands[1]];
      Made.Right = Right.bits(Thread);
      if ((Test->Code == Op::Eq || Test->Code == Op::Ne) &&
          Made.Left == Made.Right && !(Left.Inputs && Right.Inputs))
        Log->Pinned |= Left.is(mark::Unchanged) || Right.is(mark::Unchanged)
                           ? Tested.Inputs
                           : 0;
    }
    const Instr &Part = F[F.stripConversions(Test->Operands[0])];
    if (Part.Code == Op::Rem)
      Made.Modulus = (*this)[Part.Operands[1]].bits(Thread);
  }
  // Smaller numbers are ranks and type codes rather than sizes.
  constexpr int64_t SmallestSize = 8;
  bool MustHold =
      Goal && !llvm::all_of(F.Blocks[Current].Succs, [&](BlockId Succ) {
        return Goal->LeadsThere[Succ];
      });
  if (MustHold && (Made.Modulus > 1 ||
                   (Made.Left == Made.Right && Made.Left >= SmallestSize &&
                    (Log->Pinned & Tested.Inputs))))
    Constrained |= Tested.Inputs;
  Log->Decisions.push_back(Made);
}

/// The successor that leaves a loop which has run for too long, if any.
std::optional<unsigned> Executor::cutLoopShort(const Value &Condition) {
  uint32_t Inside = Flow.LoopOf[Current];
  if (Inside == None || !LoopStates[Inside].CutAt)
    return std::nullopt;
  const auto &Succs = F.Blocks[Current].Succs;
  unsigned Out = Flow.staysInLoop(Current, Succs[0]);
  if (Flow.staysInLoop(Current, Succs[Out]) ||
      !Flow.staysInLoop(Current, Succs[!Out]) ||
      F.terminator(Succs[Out]).Code == Op::Trap ||
      (Goal && !Goal->LeadsThere[Succs[Out]]))
    return std::nullopt;
  // A loop that waits on memory might never have ended.
  if (Condition.is(mark::Loaded | mark::Atomic) ||
      Known.Uniform.OfBlock[Current] == Scope::Lane) {
    const Instr &Test = F[F.terminator(Current).Operands[0]];
    bool Waits = llvm::any_of(Test.Operands, [&](ValueId Operand) {
      Op Source = F[F.stripConversions(Operand)].Code;
      return Source == Op::Load || Source == Op::Atomic;
    });
    if (Waits || Flow.Regions[Current].HasExit)
      GuessedForGood |= State.Active;
  }
  Store->forgetWrittenSince(LoopStates[Inside].EntryWork);
  const Loop &Shortened = Flow.Loops[Inside];
  for (BlockId Where = Shortened.Header; Where <= Shortened.Latch; ++Where)
    for (ValueId Id : Cut.Bodies[Where])
      if (Flow.OutlivesLoop[Id] != None)
        Registers[RegisterOf[Id]].Marks |= mark::Opaque;
  openBranch(Condition, mark::Opaque);
  return Out;
}

/// The successor that all lanes take although the condition says otherwise.
std::optional<unsigned> Executor::overrule(const Value &Condition,
                                           const LaneSet &Took,
                                           const LaneSet &Left) {
  const auto &Succs = F.Blocks[Current].Succs;
  bool Steer = Log->Choices.Steer;
  unsigned Wanted = 0;
  if (Goal) {
    Wanted = !Goal->LeadsThere[Succs[0]];
    if (Goal->LeadsThere[Succs[!Wanted]])
      return std::nullopt;
    if (Condition.is(mark::Opaque)) {
      Doubtful |= Condition.Inputs;
      return Wanted;
    }
    if (!Steer)
      return std::nullopt;
  } else if (!Steer) {
    return std::nullopt;
  } else if (bool FirstTraps = F.terminator(Succs[0]).Code == Op::Trap;
             FirstTraps || F.terminator(Succs[1]).Code == Op::Trap) {
    Wanted = FirstTraps;
  } else {
    auto Next = [&](BlockId Succ) {
      return Succ > Current ? NextTarget[Succ] : None;
    };
    Wanted = Next(Succs[1]) < Next(Succs[0]);
    // Which lanes go where is not to be made up, unless data decides it.
    bool CouldDiffer = Condition.is(mark::Loaded | mark::Varying) ||
                       (Condition.IsUniform && !Condition.is(mark::Shape) &&
                        ((Condition.Inputs & ~Log->OfBlockIndex) ||
                         Condition.is(mark::Opaque)));
    // A branch around this one may have settled the same unknown.
    bool IsSettled = Condition.is(mark::Opaque) && Condition.Inputs &&
                     llvm::any_of(OpenBranches, [&](const OpenBranch &Open) {
                       return Open.Where != Current &&
                              Open.Inputs == Condition.Inputs &&
                              !Flow.Regions[Open.Where].contains(Open.Where);
                     });
    if (IsSettled || Next(Succs[0]) == Next(Succs[1]) || !CouldDiffer ||
        (Wanted ? Left : Took).any() ||
        std::exchange(SteeredInRun[Current], RunNumber) == RunNumber)
      return std::nullopt;
  }
  if ((Wanted ? Took : Left).any()) {
    GuessedForGood = State.Present;
    refreshControl();
  }
  return Wanted;
}

void Executor::branch(ValueId Id) {
  if (Cut.Needs[Id] == Need::Skipped)
    return send(Flow.Regions[Current].Join, None, State.Active);
  if (Seen && Races->watches(Id))
    Seen->Reached.insert(Id);

  const Value &Condition = (*this)[F[Id].Operands[0]];
  LaneSet Took;
  bool AnyUndefined = false;
  if (Condition.IsUniform && Condition.Undefined.empty()) {
    if (Condition.Scalar)
      Took = State.Active;
  } else {
    for (unsigned Thread : State.ActiveThreads) {
      if (Condition.bits(Thread))
        Took.add(Thread);
      AnyUndefined |= Condition.undefined(Thread) != 0;
    }
    Work += State.ActiveThreads.size();
  }
  LaneSet Left = State.Active - Took;
  recordDecision(F[Id].Operands[0]);

  uint8_t Marks = Condition.Marks &
                  (mark::Opaque | mark::Varying | mark::Loaded | mark::Atomic);
  if (Condition.is(mark::Opaque) && !Condition.IsUniform)
    Marks |= mark::Varying;
  if (Marks || AnyUndefined || (Goal && Condition.Inputs))
    openBranch(Condition, Marks);
  // A loop that waits on an unknown call may be taking a lock too.
  if (Condition.is(mark::Atomic) ||
      (Condition.is(mark::Varying) && F[Id].has(LoopTest)))
    State.Arbitrated |= State.Active;

  const auto &Succs = F.Blocks[Current].Succs;
  std::optional<unsigned> Forced = cutLoopShort(Condition);
  if (!Forced)
    Forced = overrule(Condition, Took, Left);
  if (Forced || !Took.any() || !Left.any()) {
    unsigned Way = Forced.value_or(!Took.any());
    Coverage[Current] |= 1 << Way;
    return send(Succs[Way], Current, State.Active);
  }
  Coverage[Current] |= 7;
  if (State.Partings.size() == MaxPartings)
    State.Partings.pop_front();
  State.Partings.push_back(
      {Id, Took, Left, Condition.is(mark::Opaque) || AnyUndefined});
  send(Succs[0], Current, Took);
  send(Succs[1], Current, Left);
}

} // namespace warplint
