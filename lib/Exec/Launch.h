// One launch of a kernel: what the host environment gives to the device's.

#ifndef WARPLINT_EXEC_LAUNCH_H
#define WARPLINT_EXEC_LAUNCH_H

#include "Exec/BlockState.h"
#include "Exec/Memory.h"

namespace warplint {

struct Argument {
  ir::Type Ty = ir::Type::Void;
  Cell Given;
  /// What Given points to, in case it is a class passed by value.
  std::optional<MemoryObject> Pointee;
  int64_t PointeeOffset = 0;
};

struct KernelLaunch {
  std::array<Cell, 3> Grid, Block;
  /// Zeros if nothing tells it.
  std::array<Cell, 3> Cluster;
  /// None if the arguments are free.
  std::optional<std::vector<Argument>> Arguments;
  /// The host code may never make it.
  bool IsGuessed = false;
  /// The host code leaves the block's extent open.
  bool IsExtentFree = false;
  /// The grid is a `dim3` parameter that the host code leaves as it is.
  bool IsGridPassedOn = false;
  /// Opaque unless the host's slice computes it.
  Cell SharedBytes{0, mark::Opaque};

  unsigned threads() const {
    return Block[0].Bits * Block[1].Bits * Block[2].Bits;
  }
};

inline Dim3 extentOf(const std::array<Cell, 3> &Dimensions) {
  return {uint32_t(Dimensions[0].Bits), uint32_t(Dimensions[1].Bits),
          uint32_t(Dimensions[2].Bits)};
}

/// Nothing if it is opaque.
inline std::optional<Dim3> clusterExtentOf(const KernelLaunch &Launch) {
  if (llvm::any_of(Launch.Cluster, [](const Cell &Each) {
        return !Each.Bits || (Each.Marks & mark::Opaque);
      }))
    return std::nullopt;
  return extentOf(Launch.Cluster);
}

} // namespace warplint

#endif
