// Watches memory accesses for threads that meet with nothing ordering them.

#ifndef WARPLINT_WITNESS_RACELOG_H
#define WARPLINT_WITNESS_RACELOG_H

#include "Analysis/Suspects.h"
#include "Witness/BlockState.h"
#include "Witness/Memory.h"

namespace warplint {

/// Which accesses of a warp's lanes come before which, as vector clocks.
class WarpOrder {
public:
  void synchronise(uint32_t Lanes, uint32_t Live, uint32_t Now);
  /// Whether what lane Earlier did at Time is over for lane Later.
  bool isBefore(unsigned Earlier, uint32_t Time, unsigned Later) const {
    return Time < Everyone ||
           (!Clocks.empty() && Time < Clocks[Later][Earlier]);
  }

private:
  uint32_t Everyone = 0;
  std::vector<std::array<uint32_t, ir::WarpSize>> Clocks;
};

/// One thread's load or write.
struct Access {
  ir::ValueId Instr;
  unsigned Thread;
  Memory::Place At;
  unsigned Bytes;
  const Value &Address;
};

/// Lives for a whole launch, since blocks race with each other too.
class RaceLog {
public:
  RaceLog(const Facts &Known, const Suspects &Wanted, Observations &Seen);

  void beginBlock(const BlockState &Block);
  void endLaunch();

  bool watches(ir::ValueId Instr) const { return Roles.contains(Instr); }
  /// Before the accesses of each instruction that is watched.
  void tick() { ++Now; }
  void read(const Access &Read);
  void write(const Access &Written);
  void call(ir::ValueId Instr);

  /// Shuffles and votes make lanes meet, but order no memory.
  void synchroniseWarp(unsigned Warp, uint32_t Lanes, bool OrdersMemory);
  void synchroniseBlock();

private:
  struct Role {
    bool IsHazard = false;
    /// Positions in Suspects::TestAndSets.
    llvm::SmallVector<unsigned, 1> Tests, Writes, Guards;
  };
  struct Touch {
    ir::ValueId Instr = ir::None;
    uint32_t Time = 0;
    uint32_t Lanes = 0;
    uint8_t Bytes = 0;
    bool FromData = false;
    InputSet Inputs = 0;
  };
  /// What one warp did last to one word of shared memory.
  struct History {
    Touch Written;
    std::array<Touch, 2> Read;
  };
  /// The object and the offset.
  using Spot = std::pair<Key, int64_t>;
  /// A thread's way through one candidate.
  struct Attempt {
    Spot Tested{};
    uint32_t TestedAt = 0, WroteAt = 0;
    unsigned Thread = 0;
    Dim3 Block{};
    llvm::SmallVector<Spot, 2> AlsoWrote;
    bool Called = false;
  };
  struct Conflict {
    unsigned Candidate;
    const Attempt *First, *Second;
    bool FromData, FromShape;
    InputSet Inputs;
  };

  template <class Visitor> void forEachWord(const Access &Made, Visitor Visit);
  void checkOrder(const Touch &Earlier, const Touch &Later, unsigned Thread,
                  bool LaterReads, bool BothWrite);
  void finishAttempt(unsigned Candidate, const Access &Written);
  bool areOrdered(const Attempt &First, const Attempt &Second) const;
  bool mayMeetByShapeAlone(const Attempt &First, const Attempt &Second) const;
  Spot spotOf(const Access &Made) const;

  const Suspects &Wanted;
  Observations &Seen;
  const BlockState *State = nullptr;
  llvm::DenseMap<ir::ValueId, Role> Roles;
  uint32_t Now = 1, LastBarrier = 0;
  std::array<WarpOrder, MaxWarps> MemoryOrder, MeetingOrder;
  llvm::DenseMap<Key, History> Histories;

  std::deque<Attempt> Attempts;
  /// By candidate and thread, in the running block.
  llvm::DenseMap<std::pair<unsigned, unsigned>, Attempt *> Current;
  /// By candidate and spot.
  llvm::DenseMap<std::pair<unsigned, Spot>, const Attempt *> LastWriter;
  std::vector<Conflict> Conflicts;
};

} // namespace warplint

#endif
