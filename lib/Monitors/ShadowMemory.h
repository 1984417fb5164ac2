// What the threads of a launch last did to each word of one space. It finds the
// pairs of accesses that touch one byte, with a write among them and nothing
// ordering the two.

#ifndef WARPLINT_MONITORS_SHADOWMEMORY_H
#define WARPLINT_MONITORS_SHADOWMEMORY_H

#include "Monitors/HappensBefore.h"

namespace warplint {

/// One execution of an access, by all its threads.
struct AccessRecord {
  ir::ValueId Instr;
  Moment When;
  Dim3 Block;
  bool IsWrite, IsAtomic;
  /// Whether the path of some lanes, or that of some warps, is a guess.
  bool IsLaneGuessed, IsWarpGuessed;
  /// See Access.
  bool IsByAnyThread;
  bool IsBySeveralWarps;
  uint8_t AddressMarks, ControlMarks;
  unsigned Bytes;
  /// The inputs that the address was computed from.
  InputSet Inputs;
  llvm::SmallVector<uint16_t, 4> Rounds;
};

struct Conflict {
  const AccessRecord &Earlier, &Later;
  unsigned EarlierThread, LaterThread;
  /// Where the later access starts.
  Memory::Place At;
  /// Never Ordered.
  Ordering How;
  /// Both write, or the reader has written there too. Then no harm is done if
  /// the values are the same.
  bool IsBetweenWrites;
  /// Known only where values are compared.
  bool ValuesDiffer;
  /// A write comes before a bulk copy that reads it, but no proxy fence does.
  bool LacksProxyFence = false;
};

class ConflictObserver {
public:
  virtual ~ConflictObserver() = default;
  virtual void onConflict(const BlockState &, const Conflict &) = 0;
};

/// It must hear of each event after the order, and before the checks.
class ShadowMemory final : public Observer {
public:
  ShadowMemory(const ir::Function &F, const HappensBefore &Order)
      : F(F), Order(Order) {}

  void addObserver(ir::Space Of, ConflictObserver &New) {
    Observers.emplace_back(Of, &New);
  }
  void watch(ir::Space Only) { Watched = Only; }
  /// Whether the values of stores are known, and to be compared.
  bool ComparesValues = false;
  /// Whether the blocks reach into each other's shared memory.
  bool Clustered = false;

  /// Whether the running block had written none of the bytes before the latest
  /// access.
  bool isUnwritten(Memory::Place At, unsigned Bytes);

private:
  /// What some lanes of one warp did to a word. Those of one word and kind form
  /// a list, the latest first.
  struct Touch {
    uint32_t Record, Next;
    ir::LaneMask Lanes;
    uint32_t Bits;
    uint8_t Warp;
    /// One bit a byte.
    uint8_t Bytes;
  };
  enum Kind { Reads, Writes, Atomics, CopiesIn, CopiesOut, Kinds };
  struct History {
    /// Positions in Touches, where 0 is the end.
    std::array<uint32_t, Kinds> Latest;
    /// When it was first written, or 0.
    Timestamp FirstWritten;
    uint8_t WrittenBytes;
  };
  static constexpr unsigned PageBits = 3;
  using Page = std::array<History, 1 << PageBits>;

  void onLaunchBegin() override { clear(); }
  void onBlockBegin() override {
    if (Watched == ir::Space::Shared && !Clustered)
      clear();
  }
  void onAccess(const BlockState &State, const Access &Event) override;
  void clear();
  Key nameOf(const MemoryObject &Object) const;
  History &historyOf(const MemoryObject &Object, int64_t Word);
  void add(const BlockState &State, Memory::Place At, WarpLanes Who,
           uint64_t Bits);
  void findConflicts(const BlockState &State, const History &Past, Touch New,
                     Memory::Place At);
  void compare(const BlockState &State, const Touch &Old, const Touch &New,
               Memory::Place At, bool IsBetweenWrites);
  void checkProxyFence(const BlockState &State, const Touch &Written,
                       const Touch &New, Memory::Place At);
  void tell(const BlockState &State, const Conflict &Pair) const;
  bool isObsolete(const Touch &Old) const {
    return Watched == ir::Space::Shared && !Clustered &&
           F[Records[Old.Record].Instr].Code != ir::Op::Transfer &&
           Order.isBeforeBlockBarrier(Records[Old.Record].When);
  }
  void remember(uint32_t &List, Touch New, unsigned Capacity);

  const ir::Function &F;
  const HappensBefore &Order;
  ir::Space Watched = ir::Space::Shared;
  llvm::SmallVector<std::pair<ir::Space, ConflictObserver *>> Observers;
  /// Of the running block. See BlockState::placeInCluster.
  std::pair<Dim3, unsigned> PlaceInCluster;
  std::vector<AccessRecord> Records;
  std::vector<Touch> Touches;
  std::vector<Page> Pages;
  llvm::DenseMap<std::pair<Key, int64_t>, uint32_t> PageNumbers;
  /// Neighbouring lanes mostly use the same page.
  std::pair<Key, int64_t> OpenName;
  uint32_t OpenPage = ir::None;
};

} // namespace warplint

#endif
