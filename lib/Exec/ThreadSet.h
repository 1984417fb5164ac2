// A set of the threads of one block, by their linear numbers.

#ifndef WARPLINT_EXEC_THREADSET_H
#define WARPLINT_EXEC_THREADSET_H

#include "IR/LaneMask.h"
#include <array>

namespace warplint {

constexpr unsigned MaxBlockThreads = 1024;
constexpr unsigned MaxWarps = MaxBlockThreads / ir::WarpSize;

class ThreadSet {
public:
  static ThreadSet firstThreads(unsigned Count) {
    assert(Count <= MaxBlockThreads && "the block is too large");
    ThreadSet Set;
    for (unsigned Warp = 0; Warp * ir::WarpSize < Count; ++Warp)
      Set.Warps[Warp] = ir::LaneMask::firstLanes(Count - Warp * ir::WarpSize);
    return Set;
  }
  static ThreadSet ofWarp(unsigned Warp, ir::LaneMask Lanes) {
    ThreadSet Set;
    Set.Warps[Warp] = Lanes;
    return Set;
  }

  ir::LaneMask warp(unsigned Number) const { return Warps[Number]; }
  ir::LaneMask &warp(unsigned Number) { return Warps[Number]; }

  bool has(unsigned Thread) const {
    return Warps[Thread / ir::WarpSize].has(Thread % ir::WarpSize);
  }
  void add(unsigned Thread) {
    Warps[Thread / ir::WarpSize] |= ir::LaneMask::only(Thread % ir::WarpSize);
  }
  bool any() const { return meets(*this); }
  // The loops over all warps have no early exit, so that they are vectorised.
  bool meets(const ThreadSet &Other) const {
    uint32_t Common = 0;
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      Common |= Warps[Warp].bits() & Other.Warps[Warp].bits();
    return Common;
  }
  unsigned count() const {
    unsigned Count = 0;
    for (ir::LaneMask Lanes : Warps)
      Count += llvm::popcount(Lanes.bits());
    return Count;
  }
  unsigned first() const {
    assert(any() && "the set is empty");
    unsigned Warp = 0;
    while (Warps[Warp].empty())
      ++Warp;
    return Warp * ir::WarpSize + Warps[Warp].first();
  }

  bool operator!=(const ThreadSet &Other) const {
    uint32_t Differing = 0;
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      Differing |= Warps[Warp].bits() ^ Other.Warps[Warp].bits();
    return Differing;
  }
  ThreadSet &operator|=(const ThreadSet &Other) {
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      Warps[Warp] |= Other.Warps[Warp];
    return *this;
  }
  ThreadSet &operator-=(const ThreadSet &Other) {
    for (unsigned Warp = 0; Warp < MaxWarps; ++Warp)
      Warps[Warp] -= Other.Warps[Warp];
    return *this;
  }
  friend ThreadSet operator&(ThreadSet A, const ThreadSet &B) {
    return A -= A - B;
  }
  friend ThreadSet operator|(ThreadSet A, const ThreadSet &B) { return A |= B; }
  friend ThreadSet operator-(ThreadSet A, const ThreadSet &B) { return A -= B; }

private:
  std::array<ir::LaneMask, MaxWarps> Warps{};
};

} // namespace warplint

#endif
