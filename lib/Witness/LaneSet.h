// A set of the threads of one block.

#ifndef WARPLINT_WITNESS_LANESET_H
#define WARPLINT_WITNESS_LANESET_H

#include "IR/IR.h"
#include "llvm/ADT/bit.h"
#include <array>

namespace warplint {

constexpr unsigned MaxBlockThreads = 1024;
constexpr unsigned MaxWarps = MaxBlockThreads / ir::WarpSize;

inline unsigned firstLane(uint32_t Lanes) { return llvm::countr_zero(Lanes); }
inline bool hasLane(uint32_t Lanes, unsigned Lane) { return Lanes >> Lane & 1; }

template <class Visitor> void forEachLane(uint32_t Lanes, Visitor Visit) {
  for (; Lanes; Lanes &= Lanes - 1)
    Visit(firstLane(Lanes));
}

struct LaneSet {
  std::array<uint32_t, MaxWarps> Warps{};

  static LaneSet firstThreads(unsigned Count) {
    LaneSet Set;
    for (unsigned Warp = 0; Warp < Count / ir::WarpSize; ++Warp)
      Set.Warps[Warp] = ir::FullMask;
    if (unsigned Rest = Count % ir::WarpSize)
      Set.Warps[Count / ir::WarpSize] = (1u << Rest) - 1;
    return Set;
  }
  static LaneSet ofWarp(unsigned Warp, uint32_t Lanes) {
    LaneSet Set;
    Set.Warps[Warp] = Lanes;
    return Set;
  }

  bool has(unsigned Thread) const {
    return hasLane(Warps[Thread / ir::WarpSize], Thread % ir::WarpSize);
  }
  void add(unsigned Thread) {
    Warps[Thread / ir::WarpSize] |= 1u << Thread % ir::WarpSize;
  }
  bool any() const { return meets(*this); }
  bool meets(const LaneSet &Other) const {
    uint32_t Common = 0;
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      Common |= Warps[Warp] & Other.Warps[Warp];
    return Common;
  }
  /// The set must not be empty.
  unsigned first() const {
    unsigned Warp = 0;
    while (!Warps[Warp])
      ++Warp;
    return Warp * ir::WarpSize + firstLane(Warps[Warp]);
  }

  bool operator!=(const LaneSet &Other) const {
    uint32_t Differing = 0;
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      Differing |= Warps[Warp] ^ Other.Warps[Warp];
    return Differing;
  }
  LaneSet &operator|=(const LaneSet &Other) {
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      Warps[Warp] |= Other.Warps[Warp];
    return *this;
  }
  LaneSet &operator-=(const LaneSet &Other) {
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      Warps[Warp] &= ~Other.Warps[Warp];
    return *this;
  }
  friend LaneSet operator|(LaneSet A, const LaneSet &B) { return A |= B; }
  friend LaneSet operator-(LaneSet A, const LaneSet &B) { return A -= B; }
};

} // namespace warplint

#endif
