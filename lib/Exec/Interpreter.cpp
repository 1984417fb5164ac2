// The interpreter's control flow.

#include "Exec/Interpreter.h"

namespace warplint {
using namespace ir;

constexpr size_t MaxPartings = 1024;
/// What an instruction costs beside its lanes.
constexpr unsigned InstrOverhead = 12;

Interpreter::Interpreter(Machine &Storage, InputLog &Log, Environment &Env,
                         const EnvironmentTraits &Traits)
    : Storage(Storage), Log(Log),
      Store(Log, Traits.Threads, Traits.Processor, Traits.Pointees),
      Control(Storage.Facts.Flow, State), Result(Storage.Result), Env(Env),
      Traits(Traits), Facts(Storage.Facts), F(Facts.F), Flow(Facts.Flow),
      Slice(Storage.Slice), Work(Storage.Work), StartWork(Work) {
  assert(Traits.Threads > 0 && "the block is empty");
  State.Threads = Traits.Threads;
  State.Present = ThreadSet::firstThreads(Traits.Threads);
}

RunSummary Interpreter::run() {
  assert(!State.Active.any() && "an interpreter runs only once");
  Storage.beginRun();
  Threads.send(0, None, State.Present);
  while ((!Threads.isIdle() || Threads.hasStopped()) && !Ended) {
    if (Work - StartWork > Traits.MaxWork || Env.isOverloaded()) {
      Ended = Ending::OutOfWork;
    } else if (Threads.isIdle()) {
      Env.breakStall();
      assert(!Threads.isIdle() && "the stall goes on");
    } else {
      uint64_t Before = Work;
      runBlock();
      chargeLoops(Work - Before);
    }
  }
  if (Ended == Ending::OutOfWork)
    noteUnfinishedLoops();
  Log.ReadsBulkData = false;
  Summary.How = Ended.value_or(Ending::Finished);
  return Summary;
}

void Interpreter::runInstructions() {
  const ProgramSlice::Detour *Detour = nullptr;
  if (!Slice.Detours.empty() && Flow.BlockOf[Traits.Goal] == Current)
    if (auto Own = Slice.Detours.find(Traits.Goal); Own != Slice.Detours.end())
      Detour = &Own->second;
  auto TakeDetour = [&] {
    if (Detour && Detour->Step == Step)
      for (ValueId Id : Detour->Body) {
        Work += InstrOverhead;
        if (!Ended)
          execute(Id);
      }
  };
  const auto &Body = Slice.Bodies[Current];
  for (TakeDetour(); Step < Body.size(); ++Step, TakeDetour()) {
    ValueId Id = Body[Step];
    Work += InstrOverhead;
    if (Id == Slice.BarrierBefore)
      Env.imagineBarrier();
    if (!Ended && Slice.MayWait && F[Id].Code == Op::Collective) {
      Env.gather(Id);
      if (State.ActiveThreads.empty())
        return;
    }
    if (!Ended && F[Id].Code != Op::Phi && !F[Id].isTerminator())
      execute(Id);
  }
}

void Interpreter::stop(const ThreadSet &Stopping) {
  assert(!(Stopping - State.Active).any() && "only active threads can stop");
  Threads.stop(Current, Step, Stopping);
  State.IsInterleaved = SharesRegisters = true;
  activate(State.Active - Stopping);
}

void Interpreter::runBlock() {
  enterNextBlock();
  runInstructions();
  if (Ended || State.ActiveThreads.empty())
    return;
  ValueId Last = F.Blocks[Current].Body.back();
  if (F[Last].Code == Op::Jump) {
    send(F.Blocks[Current].Succs[0], Current, State.Active);
  } else if (F[Last].Code == Op::Branch) {
    branch(Last);
  } else if (F[Last].Code == Op::Trap) {
    Ended = Ending::Invalid;
  } else if (F[Last].Code == Op::Exit) {
    State.Exited |= State.Active;
    Env.exit();
  } else {
    State.Returned |= State.Active;
  }
}

void Interpreter::send(BlockId Target, BlockId From, const ThreadSet &Going) {
  if (Env.mayEnter(Target))
    Threads.send(Target, From, Going);
  else
    Ended = Ending::Invalid;
}

void Interpreter::invalidate(InputSet Cause, uint8_t Marks) {
  // A steered run is on a path that its inputs were not chosen for.
  if (Log.choices().isSteered() || Ended)
    return;
  Decision &Last = Log.Decisions.emplace_back(Decision{Cause});
  Last.IsViolation = true;
  Last.TestsData = Marks & mark::Loaded;
  Summary.DataMattered |= Last.TestsData;
  Summary.Violation = Current;
  Last.Loc = Log.Loc;
  Ended = Ending::Invalid;
}

void Interpreter::activate(const ThreadSet &Entering) {
  State.Active = Entering;
  State.ActiveThreads.clear();
  State.forEachThread(Entering, [&](unsigned Thread) {
    State.ActiveThreads.push_back(Thread);
  });
  Env.regroup();
}

void Interpreter::noteVisitors() {
  ThreadSet &Visitors = Storage.Visitors[Current];
  if (Storage.VisitedBlocks.insert(Current))
    Visitors = {};
  Visitors |= State.Active;
  ThreadSet Others = State.running() - State.Active;
  State.IsInterleaved &= Others.any();
  SharesRegisters = State.IsInterleaved && Visitors.meets(Others);
}

void Interpreter::enterNextBlock() {
  llvm::ArrayRef<Scheduler::Arrival> Arrived = Threads.takeNext();
  Current = Arrived[0].Target;
  ThreadSet Entering = Arrived[0].Threads;
  for (const Scheduler::Arrival &Each : Arrived.drop_front())
    Entering |= Each.Threads;
  assert(!Entering.meets(State.Exited) && "a thread runs after its exit");
  if (Entering != State.Active)
    activate(Entering);
  if (Slice.MayWait)
    noteVisitors();
  Summary.Furthest = std::max(Summary.Furthest, Current);
  Work += InstrOverhead;

  bool IsAtStart = Arrived[0].Step == None;
  Step = IsAtStart ? 0 : Arrived[0].Step;
  uint32_t Inside = Flow.LoopOf[Current];
  if (IsAtStart && Inside != None && Flow.Loops[Inside].Header == Current)
    countIteration(Arrived);
  Log.ReadsBulkData = !isParallel() && isInDataLoop();
  if (IsAtStart)
    evaluatePhis(Arrived);
  Control.closeAt(
      Current,
      [&](const Region &Arms) {
        return State.IsInterleaved &&
               anyStandsIn([&](BlockId Where) { return Arms.contains(Where); });
      },
      [&](const OpenBranches::Branch &Closed) { passOnCondition(Closed); });
}

// The phis of a block read the values from before any of them was set.
void Interpreter::evaluatePhis(llvm::ArrayRef<Scheduler::Arrival> Arrived) {
  const auto &Body = Slice.Bodies[Current];
  const auto &Preds = F.Blocks[Current].Preds;
  std::vector<Value> &Results = Storage.PhiResults;
  size_t Count = 0;
  for (; Count < Body.size() && F[Body[Count]].Code == Op::Phi; ++Count) {
    if (Results.size() <= Count)
      Results.emplace_back();
    Value &Merged = Results[Count];
    auto Incoming = [&](const Scheduler::Arrival &Along) -> const Value & {
      const auto *Pred = llvm::find(Preds, Along.From);
      return Pred == Preds.end()
                 ? unknown()
                 : operand(F[Body[Count]].Operands[Pred - Preds.begin()]);
    };
    const Value &First = Incoming(Arrived[0]);
    bool IsUnset = llvm::all_of(Arrived, [&](const Scheduler::Arrival &Along) {
      return Incoming(Along).IsUnset;
    });
    if (IsUnset || (Arrived.size() == 1 && First.IsUniform)) {
      Merged.assign(First.cell(0));
      Merged.IsUnset = IsUnset;
      Merged.Undefined = First.Undefined;
      continue;
    }
    Work += State.ActiveThreads.size();
    if (Arrived.size() == 1 && First.Undefined.empty()) {
      Merged = First;
      continue;
    }
    Merged.assign({});
    Merged.vary(State.Threads);
    for (const Scheduler::Arrival &Along : Arrived) {
      const Value &Source = Incoming(Along);
      State.forEachThread(Along.Threads, [&](unsigned Thread) {
        // Marks would spoil the lanes that have set it.
        Merged.setLane(Thread, Source.IsUnset ? Cell{0, 0, 0, UnsetTag}
                                              : Source.cell(Thread));
      });
    }
    if (Merged.is(mark::Opaque) && Arrived.size() > 1)
      Merged.Marks |= mark::SplitsWarp;
  }
  for (size_t At = 0; At < Count; ++At)
    define(Body[At], Results[At]);
}

// What a branch decided takes on its condition's provenance: the phis at its
// join, and the values that its loop leaves behind.
void Interpreter::passOnCondition(const OpenBranches::Branch &Closed) {
  auto Taint = [&](ValueId Id) {
    Value &Decided = registerOf(Id);
    Decided.Marks |= Closed.Marks;
    if (Traits.BranchesPassInputs) {
      // An input that was clamped is a computed size.
      if (Decided.Inputs & Closed.Inputs)
        Decided.Marks &= ~mark::Unchanged;
      if (!Decided.is(mark::Unchanged))
        Decided.Inputs |= Closed.Inputs;
    }
    for (unsigned Thread = 0; Thread < Closed.Undefined.size(); ++Thread)
      if (Closed.Undefined[Thread])
        Decided.setUndefined(Thread, State.Threads, Closed.Undefined[Thread]);
  };
  const Region &Controlled = Flow.Regions[Closed.Where];
  for (ValueId Id : Slice.Bodies[Current])
    if (F[Id].Code == Op::Phi && Current == Controlled.Join)
      Taint(Id);
  if (Controlled.contains(Closed.Where))
    for (BlockId Where = Controlled.Begin; Where < Controlled.Join; ++Where)
      for (ValueId Id : Slice.Bodies[Where])
        if (Flow.OutlivesLoop[Id] != None)
          Taint(Id);
}

unsigned Interpreter::force(unsigned Successor, const Value &Condition,
                            const ThreadSet &Took, const ThreadSet &Left) {
  if ((Successor == 0 ? Left : Took).any()) {
    Control.guessForGood(Guess::Extent, State.Present);
    Log.Forced |= Condition.Inputs;
  }
  return Successor;
}

/// What a branch passes on to all that it decides.
uint8_t Interpreter::marksOfBranch(const Value &Condition) const {
  uint8_t Marks =
      Condition.Marks & (mark::Opaque | mark::Loaded | mark::Atomic);
  if (!Condition.is(mark::Opaque))
    return Marks;
  return Env.leavesValuesKnown(Condition) ? Marks & ~mark::Opaque
                                          : Marks | spreadOf(Condition);
}

/// The successor, if it does nothing but test a further condition of the same
/// `&&` or `||`. Otherwise None.
BlockId Interpreter::chainedTest(BlockId From, unsigned Successor) const {
  BlockId Test = F.Blocks[From].Succs[Successor],
          Shared = F.Blocks[From].Succs[!Successor];
  const Block &Next = F.Blocks[Test];
  if (Next.Preds.size() != 1 || Next.Succs.size() != 2 ||
      !llvm::is_contained(Next.Succs, Shared) ||
      llvm::any_of(llvm::drop_end(Next.Body),
                   [&](ValueId Id) { return F[Id].hasEffect(); }))
    return None;
  const auto &Preds = F.Blocks[Shared].Preds;
  auto Incoming = [&](ValueId Phi, BlockId Pred) {
    return F[Phi].Operands[llvm::find(Preds, Pred) - Preds.begin()];
  };
  for (ValueId Id : F.Blocks[Shared].Body)
    if (F[Id].Code == Op::Phi && Incoming(Id, From) != Incoming(Id, Test))
      return None;
  return Test;
}

/// In `undefined && other`, the first may make no difference. To find out, the
/// threads for which it is undefined go on to the second.
void Interpreter::followChain(ThreadSet &Took, const Value &Condition,
                              uint8_t Marks) {
  OpenBranches::Branch &Opened = Control.open(Current, Condition, Marks);
  for (unsigned Successor : {0, 1}) {
    BlockId Test = chainedTest(Current, Successor);
    if (Test == None)
      continue;
    Opened.NextTest = Test;
    Opened.Shared = F.Blocks[Current].Succs[!Successor];
    ThreadSet Undecided;
    for (unsigned Thread : State.ActiveThreads)
      if (Condition.undefined(Thread))
        Undecided.add(Thread);
    Took = Successor == 0 ? Took | Undecided : Took - Undecided;
    return;
  }
}

/// What a lane has not set may be anything, once it decides that lane's way.
const Value &Interpreter::decidingOperand(ValueId Id) {
  const Value &Given = operand(Id);
  if (!Given.isUnsetInAny(State.ActiveThreads))
    return Given;
  Result = Given;
  Result.Marks |= mark::Unknown;
  std::replace(Result.Undefined.begin(), Result.Undefined.end(), UnsetTag,
               UndefinedTag());
  return Result;
}

void Interpreter::branch(ValueId Id) {
  if (Slice.Needs[Id] == Need::Skipped)
    return send(Flow.Regions[Current].Join, None, State.Active);
  if (Slice.IsWatched[Id])
    Env.test(Id);

  const Value &Condition = decidingOperand(F[Id].Operands[0]);
  ThreadSet Took;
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
  noteBranch(F[Id].Operands[0]);

  uint8_t Marks = marksOfBranch(Condition);
  if (AnyUndefined)
    followChain(Took, Condition, Marks);
  else if (Marks || (Traits.BranchesPassInputs && Condition.Inputs))
    Control.open(Current, Condition, Marks);
  ThreadSet Left = State.Active - Took;
  // A loop that waits on an unknown call may be taking a lock too.
  if (Condition.is(mark::Atomic) ||
      (Condition.is(mark::Varying) && F[Id].has(LoopTest)))
    State.Arbitrated |= State.Active;

  const auto &Succs = F.Blocks[Current].Succs;
  if (!Control.undefined().empty() && !AnyUndefined &&
      !Condition.is(mark::Opaque))
    for (unsigned Successor : {0, 1})
      Control.leaveTest(Current, Succs[Successor], Successor == 0 ? Took : Left,
                        chainedTest(Current, !Successor));
  std::optional<unsigned> Forced = cutLoopShort(Condition);
  if (!Forced)
    Forced = Env.overrule(Condition, Took, Left);
  if (Forced || !Took.any() || !Left.any()) {
    unsigned Successor = Forced.value_or(!Took.any());
    Storage.Coverage[Current] |= Successor == 0 ? TookFirst : TookSecond;
    if (uint32_t Inside = Flow.LoopOf[Current];
        Inside != None && !Flow.staysInLoop(Current, Succs[Successor]) &&
        endsTooSoon(Inside))
      Summary.OfSingleRounds |= Condition.Inputs;
    return send(Succs[Successor], Current, State.Active);
  }
  Storage.Coverage[Current] |= TookFirst | TookSecond | Parted;
  if (State.Partings.size() == MaxPartings)
    State.Partings.pop_front();
  State.Partings.push_back(
      {Id, Took, Left, Condition.is(mark::Opaque) || AnyUndefined});
  send(Succs[0], Current, Took);
  send(Succs[1], Current, Left);
}

} // namespace warplint
