// Whether flags, locks and counters hand one thread's access over to others.
//
// The writer needs a fence and then a signal, with scopes that cover the
// reader. Barriers pass on what any of their threads knows. A reader needs a
// fence only after taking a lock, since the Programming Guide's own example of
// a last block has none.

#ifndef WARPLINT_MONITORS_SIGNALCHAIN_H
#define WARPLINT_MONITORS_SIGNALCHAIN_H

#include "Exec/Observer.h"

namespace warplint {

using Timestamp = uint32_t;

enum class Ordering : uint8_t {
  Ordered,
  /// A signal leads from one to the other, but a fence is missing or too
  /// narrow.
  Unfenced,
  Unordered,
  /// Only something that is not understood may order them.
  Unknown,
};

/// One entry of the log.
struct SyncRecord {
  enum Action : uint8_t {
    BlockBarrier,
    WarpBarrier,
    Fence,
    Signal,
    Wait,
    /// These only explain a fault: a wait for a phase that has ended, and any
    /// other step of a protocol.
    PhaseWait,
    Protocol
  };
  Action Does;
  ir::ValueId Instr;
  Timestamp Time;
  uint32_t Block;
  WarpLanes Who;
  /// The word of a signal or a wait.
  Key Word = 0;

  bool concerns(uint32_t OfBlock, unsigned Thread) const {
    return Block == OfBlock &&
           (Does == BlockBarrier || (Who.Warp == Thread / ir::WarpSize &&
                                     Who.Lanes.has(Thread % ir::WarpSize)));
  }
};

/// What the threads of the block at hand know of one access.
class SignalChain {
public:
  /// Before is the log up to the access.
  SignalChain(const ir::Function &F, llvm::ArrayRef<SyncRecord> Before,
              uint32_t Block, unsigned Thread);

  /// Takes the entries of the log in order, from the access on.
  void step(const SyncRecord &Event);
  /// Never Unknown.
  Ordering orderingOf(uint32_t OfBlock, unsigned Thread) const;

private:
  enum Knowledge {
    /// The thread runs after the access, but need not see it.
    Told,
    Ordered,
    /// It holds a lock, and is ordered once it passes a fence of that scope.
    LockedInBlock,
    LockedInGrid,
    /// A signal of its own would order others of that scope.
    FencedInBlock,
    FencedInGrid,
    Kinds
  };
  struct Release {
    /// The block to which it is released, or 0.
    uint32_t InBlock = 0;
    bool IsInGrid = false;
  };

  ir::LaneMask with(Knowledge Kind) const {
    return Sets[Kind].warp(Who.Warp) & Who.Lanes;
  }
  void grant(Knowledge Kind, ir::LaneMask Lanes) {
    Sets[Kind].warp(Who.Warp) |= Lanes;
  }
  void fence(const ir::Instr &I);
  void signal(const ir::Instr &I, Key Word);
  void wait(const ir::Instr &I, Key Word);

  const ir::Function &F;
  uint32_t Block;
  /// The threads of the entry at hand.
  WarpLanes Who{};
  std::array<ThreadSet, Kinds> Sets;
  llvm::SmallDenseMap<Key, Release> Released;
};

} // namespace warplint

#endif
