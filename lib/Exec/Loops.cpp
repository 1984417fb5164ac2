// The interpreter's limits on loops. A long loop is left early, so that what
// follows it still runs, and so that the loops around it come round again: a
// tile that is used again races only in the second round.

#include "Analysis/Members.h"
#include "Exec/Interpreter.h"

namespace warplint {
using namespace ir;

/// A loop inside one that has used up its share gets this much less.
constexpr uint64_t NestedWorkDivisor = 16;
/// The first rounds of a host loop may go over the dimensions of a tensor.
constexpr unsigned MaxRoundsOverSizes = 4;
/// Past this part of a run's work, getting to its end matters more than second
/// rounds.
constexpr uint64_t SecondRoundDivisor = 2;
/// The iterations that a loop gets to come to an exit once it is cut short.
constexpr unsigned MaxIterationsAfterCut = 2;

void Interpreter::chargeLoops(uint64_t Spent) {
  for (uint32_t Around = Flow.LoopOf[Current]; Around != None;
       Around = Flow.Loops[Around].Parent)
    Storage.Loops[Around].Spent += Spent;
}

void Interpreter::countIteration(llvm::ArrayRef<Scheduler::Arrival> Arrived) {
  uint32_t Inside = Flow.LoopOf[Current];
  Machine::LoopState &Running = Storage.Loops[Inside];
  BlockId Latch = Flow.Loops[Inside].Latch;
  // Threads that have been overtaken are in another round than the rest.
  if (Slice.MayWait) {
    std::vector<uint16_t> &Rounds = Storage.RoundsOf[Inside];
    Rounds.resize(State.Threads);
    for (const Scheduler::Arrival &Along : Arrived)
      State.forEachThread(Along.Threads, [&](unsigned Thread) {
        Rounds[Thread] = Along.From == Latch ? Rounds[Thread] + 1 : 0;
      });
  }
  if (Arrived[0].From != Latch) {
    Running = {0,
               State.IsInterleaved ? 0 : unsigned(State.ActiveThreads.size()),
               Work, Store.beginEra()};
    return;
  }
  Running.Iterations = Slice.MayWait ? roundOf(Inside) : Running.Iterations + 1;
  if (!Running.CutAt && hasRunTooLong(Inside)) {
    Running.CutAt = Running.Iterations;
    if (Running.Iterations == 1)
      Summary.UnfinishedLoops.push_back(Inside);
  }
  if (Running.CutAt &&
      Running.Iterations > Running.CutAt + MaxIterationsAfterCut)
    Ended = Ending::OutOfWork;
}

bool Interpreter::hasRunTooLong(uint32_t Number) const {
  const Machine::LoopState &Running = Storage.Loops[Number];
  if (Running.Iterations > Traits.MaxIterations)
    return true;
  if (Running.Spent <= Traits.MaxLoopWork / NestedWorkDivisor ||
      (isParallel() && Running.Iterations == 1 &&
       Work - StartWork <= Traits.MaxWork / SecondRoundDivisor))
    return false;
  for (uint32_t Around = Number; Around != None;
       Around = Flow.Loops[Around].Parent)
    if (Storage.Loops[Around].Spent > Traits.MaxLoopWork)
      return true;
  return false;
}

/// A tile is used again in the second round, and a pipeline's stage later.
bool Interpreter::hasComeRound(uint32_t Loop) const {
  constexpr unsigned UsualStages = 4;
  return Storage.Loops[Loop].Iterations > (Slice.HasProtocol ? UsualStages : 1);
}

bool Interpreter::endsTooSoon(uint32_t Number) const {
  return Storage.NeedsSecondRound[Number] && !hasComeRound(Number);
}

bool Interpreter::isInDataLoop() const {
  for (uint32_t Around = Flow.LoopOf[Current]; Around != None;
       Around = Flow.Loops[Around].Parent)
    if (Storage.Loops[Around].Iterations >= MaxRoundsOverSizes)
      return true;
  return false;
}

void Interpreter::noteUnfinishedLoops() {
  for (uint32_t Around = Flow.LoopOf[Current]; Around != None;
       Around = Flow.Loops[Around].Parent)
    if (Storage.Loops[Around].Iterations < 2)
      Summary.UnfinishedLoops.push_back(Around);
}

/// The load or the atomic whose result the block's branch compares, or null.
static const Instr *readTestedBy(const Function &F, BlockId Where) {
  for (ValueId Operand : F[F.terminator(Where).Operands[0]].Operands)
    if (const Instr &Source = F[F.stripConversions(Operand)];
        Source.Code == Op::Load || Source.Code == Op::Atomic)
      return &Source;
  return nullptr;
}

/// In `while (lane == 0 && *flag != turn)`, it is the second test that waits.
static bool polls(const FunctionFacts &Facts, uint32_t Number) {
  return llvm::any_of(Facts.Flow.Branches, [&](BlockId Where) {
    if (Facts.Flow.LoopOf[Where] != Number ||
        !Facts.Flow.Regions[Where].contains(Where))
      return false;
    const Instr *Read = readTestedBy(Facts.F, Where);
    return Read && (Read->Code == Op::Load
                        ? Read->has(Volatile)
                        : AtomicFunction(Read->Imm) == AtomicFunction::Load);
  });
}

/// The successor that leaves a loop which has run for too long, if any.
std::optional<unsigned> Interpreter::cutLoopShort(const Value &Condition) {
  uint32_t Inside = Flow.LoopOf[Current];
  if (Inside == None || !Storage.Loops[Inside].CutAt)
    return std::nullopt;
  const auto &Succs = F.Blocks[Current].Succs;
  unsigned Out = Flow.staysInLoop(Current, Succs[0]);
  if (Flow.staysInLoop(Current, Succs[Out]) ||
      !Flow.staysInLoop(Current, Succs[!Out]) ||
      F.terminator(Succs[Out]).Code == Op::Trap || !Env.mayEnter(Succs[Out]))
    return std::nullopt;
  // A loop that waits on other threads might never have ended.
  if (Traits.Processor == Side::Device &&
      (Condition.is(mark::Loaded | mark::Atomic) ||
       Facts.Uniform.OfBlock[Current] == Scope::Lane)) {
    bool Waits = readTestedBy(F, Current) || polls(Facts, Inside);
    if (Waits || Flow.Regions[Current].HasExit)
      Control.guessForGood(Guess::Lanes, State.Active);
  }
  if (!Condition.IsUniform && !Condition.is(mark::Loaded | mark::Atomic) &&
      !(Condition.Inputs & ~Log.OfBlockIndex) &&
      Facts.Uniform.OfBlock[Current] == Scope::Lane)
    Summary.RaggedLoops.push_back(Inside);
  forgetResultsOf(Inside);
  Summary.OfLongLoops |= Condition.Inputs;
  State.IsPastCut = true;
  Env.cutLoop(Flow.Loops[Inside], Condition);
  Control.open(Current, Condition, mark::Opaque);
  return Out;
}

void Interpreter::forgetResultsOf(uint32_t Number) {
  const Loop &Shortened = Flow.Loops[Number];
  // By object and start. An unrolled loop writes one member many times.
  llvm::SmallDenseMap<Key, llvm::SmallDenseMap<uint64_t, uint64_t>> Ends;
  if (isParallel())
    for (BlockId Where = Shortened.Header; Where <= Shortened.Latch; ++Where)
      for (ValueId Id : F.Blocks[Where].Body)
        if (auto Member = F[Id].writesMemory() ? memberWrittenBy(Facts, Id)
                                               : std::nullopt) {
          uint64_t &End =
              Ends[subKey(GlobalKeys, Member->Variable)][Member->Begin];
          End = std::max(End, Member->End);
        }
  auto ForgetMembers = [&](MemoryObject &Object) {
    auto Own = Ends.find(Object.Name);
    if (Own == Ends.end())
      return false;
    for (auto [Begin, End] : Own->second)
      Memory::forgetRange(Object, Begin, End);
    return true;
  };
  Store.forgetWrittenSince(Storage.Loops[Number].EntryWork,
                           Storage.Loops[Number].EntryEra, ForgetMembers);
  for (BlockId Where = Shortened.Header; Where <= Shortened.Latch; ++Where)
    for (ValueId Id : Slice.Bodies[Where])
      if (Flow.OutlivesLoop[Id] != None)
        registerOf(Id).Marks |=
            registerOf(Id).IsUniform ? mark::Opaque : mark::Unknown;
}

} // namespace warplint
