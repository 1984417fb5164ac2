// The short addresses by which PTX names shared memory and tensor memory.

#include "Exec/Memory.h"

namespace warplint {
using namespace ir;

/// A descriptor holds 18 bits of an address, without the lowest four (PTX ISA
/// 9.7.15.5.1.2.2 and 9.7.16.4.1).
constexpr uint64_t WindowBytes = 1 << 18, DescriptorUnit = 16;
/// A swizzled matrix starts at such a multiple. No matrix is smaller than one
/// core matrix.
constexpr uint64_t MatrixAlignment = 1024, MinMatrixBytes = 128;

/// Kernels for pairs of blocks clear this bit of an address to name the leader,
/// so an object's number leaves it out.
constexpr unsigned PeerBit = 24;

static uint64_t withPeerBit(uint64_t Address) {
  return Address + (Address >> PeerBit << PeerBit);
}
static uint32_t withoutPeerBit(uint32_t Address) {
  return Address >> (PeerBit + 1) << PeerBit | Address % (1 << PeerBit);
}

/// The dynamic shared memory starts at the bottom of the window, and the
/// variables that may hold a matrix lie down from its top.
uint64_t Memory::toShared(uint64_t Address) {
  MemoryObject *Object = locate(Address).Object;
  if (Object && Object->Where == Space::Shared && !Object->InWindow &&
      !Object->Mirrors) {
    uint64_t Taken = WindowUsed + llvm::alignTo(Object->Size, MatrixAlignment);
    if (!Object->Size) {
      Object->InWindow = 0;
    } else if (Object->Size >= MinMatrixBytes && Taken <= WindowBytes) {
      WindowUsed = Taken;
      Object->InWindow = WindowBytes - Taken;
    }
  }
  return withPeerBit(Address >> ObjectShift << SharedShift) +
         (Object ? Object->InWindow.value_or(0) : 0) +
         (Address % (2 * OffsetBias) - OffsetBias);
}

uint64_t Memory::fromShared(uint32_t Address) const {
  uint64_t Start = uint64_t(withoutPeerBit(Address) >> SharedShift)
                       << ObjectShift |
                   OffsetBias;
  const MemoryObject *Object = locate(Start).Object;
  return Start + Address % (1 << SharedShift) -
         (Object ? Object->InWindow.value_or(0) : 0);
}

uint64_t Memory::fromDescriptor(uint64_t Descriptor) const {
  uint64_t Place = Descriptor * DescriptorUnit % WindowBytes;
  for (auto [Position, Object] : llvm::enumerate(Objects))
    if (std::optional<uint32_t> Start = Object->InWindow;
        Start && Place >= *Start &&
        Place - *Start <
            (Object->Size ? Object->Size : WindowBytes - WindowUsed))
      return fromShared(withPeerBit((Position + 1) << SharedShift) | Place);
  return 0;
}

/// The lane is in the upper half, and the column in the lower (9.7.16.1.1).
uint64_t Memory::fromTensorAddress(uint32_t Address) {
  return addressOf({TensorMemoryKey, Space::Shared, 0, Background::Opaque}) +
         uint64_t(Address) * WordBytes;
}

/// The first allocation starts at zero, as many kernels rely on.
uint64_t Memory::columnAllocatedAt(uint64_t Address) {
  constexpr uint64_t MaxColumns = 512;
  if (!llvm::is_contained(Allocations, Address))
    Allocations.push_back(Address);
  return (llvm::find(Allocations, Address) - Allocations.begin()) * MaxColumns;
}

} // namespace warplint
