// Runs a slice once, for all threads of a block at a time or for the host
// thread. Each value holds all threads, and each instruction acts on the active
// ones. The scheduler says which those are, and the environment supplies what
// lies outside the function.

#ifndef WARPLINT_EXEC_INTERPRETER_H
#define WARPLINT_EXEC_INTERPRETER_H

#include "Exec/Environment.h"
#include "Exec/Machine.h"
#include "Exec/OpenBranches.h"
#include "Exec/Scheduler.h"

namespace warplint {

enum class Ending : uint8_t {
  Finished,
  /// Trapped, broke a rule of the language, or cannot reach the launch.
  Invalid,
  OutOfWork,
};

struct RunSummary {
  Ending How = Ending::Finished;
  /// The last block in the layout that the run came to.
  ir::BlockId Furthest = 0;
  /// The one in which it broke a rule, if it did.
  std::optional<ir::BlockId> Violation;
  /// Whether loaded data decided anything.
  bool DataMattered = false;
  /// The loops that were given up before their second round.
  llvm::SmallVector<uint32_t, 2> UnfinishedLoops;
  /// Those given up before a last round that may part the lanes, and that no
  /// input would shorten.
  llvm::SmallVector<uint32_t, 2> RaggedLoops;
  /// The inputs that made a loop too long.
  InputSet OfLongLoops = 0;
  /// Those that ended a loop before it could use its memory again.
  InputSet OfSingleRounds = 0;
};

/// Whether an unknown value can differ between threads that compute it from the
/// same operands.
enum class Spread : uint8_t { ByOperands, ByThread };

class Interpreter {
public:
  Interpreter(Machine &Storage, InputLog &Log, Environment &Env,
              const EnvironmentTraits &Traits);

  RunSummary run();

  // The rest is for the environment.
  const Value &operand(ir::ValueId Id) {
    uint32_t Register = Storage.RegisterOf[Id];
    if (Register != Machine::OpaqueRegister &&
        !Storage.SetRegisters.contains(Register))
      defineFloating(Id);
    return Storage.Registers[Register];
  }
  const Value &unknown() const {
    return Storage.Registers[Machine::OpaqueRegister];
  }
  /// The value of a parameter that no caller gives.
  Value freeParameter(unsigned Position, ir::Type Ty);
  /// Sets the result to a guess, named so that it is the same wherever it
  /// recurs.
  void guess(const ir::Instr &I, uint64_t Name, Spread Varies);
  /// The marks that an opaque value computed from this one needs, to tell over
  /// which of the active threads it may differ.
  uint8_t spreadOf(const Value &Source) const;
  /// User has an effect that the undefined conditions above it decide.
  void useControl(ir::ValueId User);
  /// Records that the value may be worth changing.
  void noteDeciding(const Value &Deciding);
  /// Of the current branch. By itself, a run records only its first round.
  void recordDecision(ir::ValueId Condition);
  /// Sends all threads to a successor. If some should have gone the other way,
  /// the rest of the run is a guess.
  unsigned force(unsigned Successor, const Value &Condition,
                 const ThreadSet &Took, const ThreadSet &Left);
  void refuse() { Ended = Ending::Invalid; }
  void finish() { Ended = Ending::Finished; }
  /// Some of the active threads stay before the current instruction.
  void stop(const ThreadSet &Stopping);
  void resume(const ThreadSet &Stopped) { Threads.resume(Stopped); }
  bool anyStandsIn(llvm::function_ref<bool(ir::BlockId)> Test) const {
    return Threads.anyStandsIn(Test);
  }
  /// Of the active threads, counted from 0.
  unsigned roundOf(uint32_t Loop) const {
    return Slice.MayWait ? Storage.RoundsOf[Loop][State.ActiveThreads.front()]
                         : Storage.Loops[Loop].Iterations;
  }
  /// Whether the loop has had the rounds that it takes to use memory again.
  bool hasComeRound(uint32_t Loop) const;
  ir::BlockId currentBlock() const { return Current; }

  Machine &Storage;
  InputLog &Log;
  Memory Store;
  BlockState State;
  OpenBranches Control;
  /// The result of the current instruction.
  Value &Result;

private:
  // Interpreter.cpp: control flow.
  void runBlock();
  void runInstructions();
  void enterNextBlock();
  void activate(const ThreadSet &Entering);
  void noteVisitors();
  void evaluatePhis(llvm::ArrayRef<Scheduler::Arrival> Arrived);
  void passOnCondition(const OpenBranches::Branch &Closed);
  const Value &decidingOperand(ir::ValueId Id);
  void branch(ir::ValueId Id);
  uint8_t marksOfBranch(const Value &Condition) const;
  ir::BlockId chainedTest(ir::BlockId From, unsigned Successor) const;
  void followChain(ThreadSet &Took, const Value &Condition, uint8_t Marks);
  void send(ir::BlockId Target, ir::BlockId From, const ThreadSet &Threads);
  void invalidate(InputSet Cause, uint8_t Marks = 0);

  // Loops.cpp: keeping loops within their share of the work.
  void countIteration(llvm::ArrayRef<Scheduler::Arrival> Arrived);
  void chargeLoops(uint64_t Spent);
  bool hasRunTooLong(uint32_t Number) const;
  std::optional<unsigned> cutLoopShort(const Value &Condition);
  void forgetResultsOf(uint32_t Number);
  bool endsTooSoon(uint32_t Number) const;
  bool isInDataLoop() const;
  void noteUnfinishedLoops();

  // Decisions.cpp: the record of what other inputs might change.
  void noteBranch(ir::ValueId Condition);
  void recordScaling(const ir::Instr &I);
  void recordDataConstants(const ir::Instr &Test);
  void recordCompared(const ir::Instr &Test, Decision &Record);
  bool comparesNextListed(const ir::Instr &Test);
  void recordZeroQuotient(ir::ValueId Number, Decision &Record);
  void divideByZero(ir::ValueId Divisor);

  // Instructions.cpp: values.
  Value &registerOf(ir::ValueId Id) {
    return Storage.Registers[Storage.RegisterOf[Id]];
  }
  void defineFloating(ir::ValueId Id);
  Value floating(const ir::Instr &I);
  Value parameter(unsigned Position, ir::Type Ty);
  uint64_t globalAddress(unsigned Number);
  void execute(ir::ValueId Id);
  void define(ir::ValueId Id, Value &Computed);
  void inherit(const ir::Instr &I);
  void arithmetic(ir::ValueId Id);
  enum class Overrun { Invalid, Skipped };
  void checkIndex(ir::ValueId Offset, const Value &Bytes);
  void checkBound(uint64_t MaxBytes, const Value &Bytes, Overrun Is);
  void convertSharedAddress(ir::MathFunction Does, const Value &Given);
  ir::ValueId dataOperandOf(const ir::Instr &I);
  Value unknownConstant(Key Name, ir::Type Ty);
  void unknownFunction(const ir::Instr &I);
  void guessByOperands(const ir::Instr &I);
  uint64_t nameOfResult(const ir::Instr &I);
  void freeNumber(ir::ValueId Id);
  void external(ir::ValueId Id);
  void use(llvm::ArrayRef<UndefinedTag> Undefined, ir::ValueId User);

  // Accesses.cpp: memory.
  bool needsValues(ir::ValueId Access) const {
    return Slice.CarriesUndefined || Slice.Needs[Access] == Need::Exact;
  }
  void accessMemory(ir::ValueId Id);
  void readSource(ir::ValueId Copy);
  void followCopy(const ir::Instr &Copy, const Value &Target);
  void transfer(ir::ValueId Id, const Value &Address);
  void touch(ir::ValueId Id, const Value &Address, unsigned Bytes);
  void load(ir::ValueId Id, const Value &Address);
  void write(ir::ValueId Id, const Value &Address, uint64_t Bytes);
  Cell storedBy(unsigned Thread, ir::ValueId Id, const Value &Given,
                ir::Space Into);
  void writeRange(const ir::Instr &I, Memory::Place At, unsigned Thread);
  void atomic(ir::ValueId Id, Memory::Place At, unsigned Thread, Cell Given);
  bool countsBlock(const ir::Instr &Atomic) const;
  bool startsAtZero(ir::ValueId Access, Cell Old);
  Memory::Place locate(const Value &Address, unsigned Thread, uint64_t Bytes);
  Memory::Place commonPlace(const Value &Address, uint64_t Bytes) const;

  /// Whether other threads run the same code, so that unknowns may differ.
  bool isParallel() const { return Traits.Processor == Side::Device; }

  Environment &Env;
  const EnvironmentTraits Traits;
  const FunctionFacts &Facts;
  const ir::Function &F;
  const ControlFlow &Flow;
  const ProgramSlice &Slice;
  uint64_t &Work;
  const uint64_t StartWork;

  Scheduler Threads;
  ir::BlockId Current = 0;
  /// The position in the slice's block.
  uint32_t Step = 0;
  /// Whether other threads may yet need what the block has computed for them.
  bool SharesRegisters = false;
  std::optional<Ending> Ended;
  RunSummary Summary;
  /// Where the current instruction went, if it is a watched access.
  std::vector<ThreadPlace> Places;
};

} // namespace warplint

#endif
