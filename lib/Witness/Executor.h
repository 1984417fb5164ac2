// Runs a slice for every thread of one block at once, or for the host thread.
//
// Each value holds all lanes, and each instruction acts on the active ones. At
// a branch the lanes part, and the earliest block at which any wait runs next.
// So lanes meet at a collective exactly when they share its dynamic instance.

#ifndef WARPLINT_WITNESS_EXECUTOR_H
#define WARPLINT_WITNESS_EXECUTOR_H

#include "Analysis/Slice.h"
#include "Witness/Attendance.h"
#include "Witness/RaceLog.h"

namespace warplint {

struct Argument {
  ir::Type Ty = ir::Type::Void;
  Cell Given;
  /// What Given points to, in case it is a class passed by value.
  std::optional<MemoryObject> Pointee;
  int64_t PointeeOffset = 0;
};

struct Launch {
  std::array<Cell, 3> Grid, Block;
  /// None if the arguments are free.
  std::optional<std::vector<Argument>> Arguments;
  bool Guessed = false;

  unsigned threads() const {
    return Block[0].Bits * Block[1].Bits * Block[2].Bits;
  }
};

enum class Ending : uint8_t {
  Finished,
  /// Trapped, broke a rule of the language, or cannot reach the launch.
  Invalid,
  OutOfWork,
};

/// The launch that a run of the host code is to reach.
struct LaunchGoal {
  ir::ValueId Instr;
  ir::FunctionId Kernel;
  /// By block.
  std::vector<bool> LeadsThere;
};

class Executor {
public:
  Executor(const Facts &Known, const Slice &Cut);

  /// Adds to Launches those that the goal makes.
  Ending runHost(InputLog &Log, const LaunchGoal &Goal,
                 std::vector<Launch> &Launches);
  Ending runBlock(InputLog &Log, const Launch &Shape, Dim3 Index,
                  Observations &Seen, RaceLog &Races);

  /// Where a steered run should go: by block, the next block worth reaching.
  std::vector<ir::BlockId> NextTarget;
  /// By block: one bit for each successor taken in any run, and one for both.
  std::vector<uint8_t> Coverage;
  /// Lanes times instructions, over all runs.
  uint64_t Work = 0;
  /// How far the last run came.
  ir::BlockId Furthest = 0;
  /// Whether loaded data decided anything in the last run.
  bool DataMattered = false;

private:
  struct Arrival {
    ir::BlockId Target;
    /// None after a skipped branch.
    ir::BlockId From;
    LaneSet Lanes;
  };
  /// A branch whose condition's provenance passes to what it decides.
  struct OpenBranch {
    ir::BlockId Where;
    uint8_t Marks = 0;
    InputSet Inputs = 0;
    LaneSet Guessed;
    std::vector<UndefinedTag> Undefined;
  };
  struct LoopState {
    unsigned Iterations = 0, EntryThreads = 0;
    uint64_t EntryWork = 0;
    /// The iteration from which the loop is being cut short, or 0.
    unsigned CutAt = 0;
  };

  // Executor.cpp: control flow.
  Ending run(InputLog &Inputs, unsigned Threads);
  void enterNextBlock();
  void countIteration(bool FromLatch);
  void evaluatePhis();
  void closeBranches();
  void branch(ir::ValueId Id);
  std::optional<unsigned> overrule(const Value &Condition, const LaneSet &Took,
                                   const LaneSet &Left);
  std::optional<unsigned> cutLoopShort(const Value &Condition);
  void openBranch(const Value &Condition, uint8_t Marks);
  void recordDecision(ir::ValueId Condition);
  void send(ir::BlockId Target, ir::BlockId From, const LaneSet &Lanes);
  void refreshControl();
  void invalidate(InputSet Cause);

  // Instructions.cpp: values.
  const Value &operator[](ir::ValueId Id) {
    uint32_t Register = RegisterOf[Id];
    if (Register && SetInRun[Register] != RunNumber)
      defineFloating(Id);
    return Registers[Register];
  }
  void defineFloating(ir::ValueId Id);
  Value floating(const ir::Instr &I);
  Value special(ir::Special Which) const;
  Value parameter(unsigned Position, ir::Type Ty);
  uint64_t globalAddress(unsigned Number);
  void execute(ir::ValueId Id);
  void define(ir::ValueId Id, Value &Computed);
  void inherit(const ir::Instr &I);
  void arithmetic(ir::ValueId Id);
  void guess(const ir::Instr &I, uint64_t Name, bool MayVary);
  void external(ir::ValueId Id);
  void use(const Value &Used, ir::ValueId User);
  void useControl(ir::ValueId User);
  void launch(ir::ValueId Id);

  // Accesses.cpp
  bool needsValues(ir::ValueId Access) const {
    return Cut.CarriesUndefined || Cut.Needs[Access] == Need::Exact;
  }
  void access(ir::ValueId Id, unsigned Bytes);
  void load(ir::ValueId Id);
  void write(ir::ValueId Id);
  void writeRange(const ir::Instr &I, Memory::Place At, unsigned Thread);
  void atomic(const ir::Instr &I, Memory::Place At, unsigned Thread,
              Cell Given);
  Memory::Place locate(const Value &Address, unsigned Thread, uint64_t Bytes);
  Memory::Place commonPlace(const Value &Address, uint64_t Bytes) const;
  bool isTrusted(unsigned Thread) const;

  // Collectives.cpp
  void collective(ir::ValueId Id);
  void blockCollective(ir::ValueId Id);
  void warpCollective(ir::ValueId Id, unsigned Warp);
  std::optional<uint32_t> maskOf(ir::ValueId Mask, unsigned Thread);
  std::optional<unsigned> widthOf(ir::ValueId Id, unsigned Thread);
  void shuffle(const Attendance::Group &Call, const Attendance::Roll &Roll);
  void combine(const Attendance::Group &Call, const Attendance::Roll &Roll);
  void orderCallers();

  const Facts &Known;
  const ir::Function &F;
  const ControlFlow &Flow;
  const Slice &Cut;
  /// A kernel with no output yet is being written: what its threads pass on
  /// through shared memory is meant to be used.
  bool HasOutput = false;

  /// By value. All that is skipped shares register 0, which is opaque.
  std::vector<uint32_t> RegisterOf;
  std::vector<Value> Registers;
  /// By register: the run that last set it.
  std::vector<uint32_t> SetInRun;
  /// By block: the run that last recorded its decision.
  std::vector<uint32_t> DecidedInRun, SteeredInRun;
  uint32_t RunNumber = 0;
  /// Where each instruction builds its result.
  Value Result;
  std::vector<Value> PhiResults;

  // Of the current run.
  InputLog *Log = nullptr;
  const LaunchGoal *Goal = nullptr;
  std::vector<Launch> *Launched = nullptr;
  const Launch *Shape = nullptr;
  Observations *Seen = nullptr;
  RaceLog *Races = nullptr;
  std::optional<Memory> Store;
  std::optional<Attendance> Judge;
  BlockState State;
  std::optional<Ending> Ended;
  ir::BlockId Current = 0;
  std::vector<Arrival> Waiting, Arrived;
  std::vector<LoopState> LoopStates;
  std::vector<OpenBranch> OpenBranches;
  /// What the open branches together pass to a store.
  uint8_t ControlMarks = 0;
  std::vector<UndefinedTag> ControlUndefined;
  LaneSet GuessedForGood;
  /// On the host: inputs that a condition of unknown meaning let through.
  InputSet Doubtful = 0;
  /// On the host: inputs that had to be a certain size, or a multiple of one.
  InputSet Constrained = 0;
};

} // namespace warplint

#endif
