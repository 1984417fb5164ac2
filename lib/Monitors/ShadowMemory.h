// What each warp did last to each word of shared memory. It finds the pairs of
// accesses by different lanes of a warp that touch one byte with no barrier
// between them.

#ifndef WARPLINT_MONITORS_SHADOWMEMORY_H
#define WARPLINT_MONITORS_SHADOWMEMORY_H

#include "Monitors/HappensBefore.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace warplint {

class ShadowMemory {
public:
  /// What one instruction did to one word.
  struct Touch {
    ir::ValueId Instr = ir::None;
    Timestamp Time = 0;
    ir::LaneMask Lanes;
    /// One bit a byte.
    uint8_t Bytes = 0;
    /// Whether the address was computed from memory's contents.
    bool IsFromData = false;
    /// Whether the path of any of the lanes is a guess.
    bool IsGuessed = false;
    /// The inputs that the address was computed from.
    InputSet Inputs = 0;
  };

  struct Conflict {
    enum Order { WriteThenRead, ReadThenWrite, WriteThenWrite };
    Order Kind;
    const Touch &Earlier, &Later;
    unsigned Warp, EarlierLane, LaterLane;
  };
  using ConflictHandler = llvm::function_ref<void(const Conflict &)>;

  explicit ShadowMemory(const HappensBefore &Order) : Order(Order) {}

  /// Records the access, and calls Report for its conflicts with earlier ones.
  void add(const BlockState &State, const Access &Event,
           ConflictHandler Report);
  /// After a block barrier nothing earlier can conflict.
  void clear() { Histories.clear(); }

private:
  struct History {
    Touch Written;
    /// The latest read, and the one before it by other lanes.
    Touch Read, OlderRead;
  };

  void addRead(History &Past, const Touch &New, unsigned Warp,
               ConflictHandler Report) const;
  void addWrite(History &Past, const Touch &New, unsigned Warp,
                ConflictHandler Report) const;
  void compare(Conflict::Order Kind, const Touch &Earlier, const Touch &Later,
               unsigned Warp, ConflictHandler Report) const;

  const HappensBefore &Order;
  /// By object, warp and word.
  llvm::DenseMap<Key, History> Histories;
};

} // namespace warplint

#endif
