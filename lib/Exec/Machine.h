// A slice made ready to run: the registers and counters that all its runs
// share. A search makes thousands of short runs, so none of this is allocated
// or cleared for each.

#ifndef WARPLINT_EXEC_MACHINE_H
#define WARPLINT_EXEC_MACHINE_H

#include "Analysis/Slice.h"
#include "Exec/Inputs.h"
#include "Exec/ThreadSet.h"
#include "Exec/Value.h"

namespace warplint {

/// A set of small numbers that is emptied in constant time.
class StampedSet {
public:
  explicit StampedSet(size_t Size = 0) : Stamps(Size) {}

  void clear() { ++Current; }
  bool contains(uint32_t Number) const { return Stamps[Number] == Current; }
  /// Returns whether it is new.
  bool insert(uint32_t Number) {
    return std::exchange(Stamps[Number], Current) != Current;
  }

private:
  std::vector<uint32_t> Stamps;
  uint32_t Current = 1;
};

/// The same, with a list of its members.
class ListedSet {
public:
  explicit ListedSet(size_t Size) : Present(Size) {}

  void clear() {
    Present.clear();
    Members.clear();
  }
  void insert(uint32_t Number) {
    if (Present.insert(Number))
      Members.push_back(Number);
  }
  llvm::ArrayRef<uint32_t> members() const { return Members; }

private:
  StampedSet Present;
  std::vector<uint32_t> Members;
};

/// The ways that threads have left a block.
enum BranchCoverage : uint8_t { TookFirst = 1, TookSecond = 2, Parted = 4 };

struct Machine {
  Machine(const FunctionFacts &Facts, ProgramSlice Sliced);

  void beginRun();
  /// The same for loads whose addresses are computed alike.
  Key nameOfLoad(ir::ValueId Load);

  const FunctionFacts &Facts;
  const ProgramSlice Slice;
  /// Whether the function writes anything but locals and shared memory.
  bool HasOutput = false;
  /// By loop: whether its threads meet in it, or touch memory in step.
  std::vector<bool> NeedsSecondRound;
  /// By block: TookFirst or TookSecond, if that arm of its `if` has no block
  /// barrier and the other has. Otherwise 0.
  std::vector<uint8_t> AvoidsBarrier;

  // Over all runs.
  /// Lanes times instructions.
  uint64_t Work = 0;
  /// By block: bits of BranchCoverage.
  std::vector<uint8_t> Coverage;
  llvm::DenseMap<ir::ValueId, Key> NamesOfLoads;

  /// All that is skipped shares this register, which is opaque.
  static constexpr uint32_t OpaqueRegister = 0;
  /// By value.
  std::vector<uint32_t> RegisterOf;
  std::vector<Value> Registers;
  /// Where each instruction, and each phi of a block, builds its result.
  Value Result;
  std::vector<Value> PhiResults;

  struct LoopState {
    unsigned Iterations = 0, EntryThreads = 0;
    uint64_t EntryWork = 0;
    /// The memory's era at the entry.
    uint32_t EntryEra = 0;
    /// The iteration from which the loop is being cut short, or 0.
    unsigned CutAt = 0;
    /// The work done in it since the entry.
    uint64_t Spent = 0;
  };
  std::vector<LoopState> Loops;
  // These are kept only if threads may wait.
  /// By loop and thread: the iterations.
  std::vector<std::vector<uint16_t>> RoundsOf;
  /// By block: the threads that have come to it in the current run.
  std::vector<ThreadSet> Visitors;

  // In the current run.
  StampedSet SetRegisters;
  /// The blocks whose branch has been recorded as a decision, and steered.
  StampedSet DecidedBlocks, SteeredBlocks, VisitedBlocks;
  /// See runHost.
  ListedSet AskedBlocks;
};

} // namespace warplint

#endif
