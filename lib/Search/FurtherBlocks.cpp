#include "Search/FurtherBlocks.h"
#include "llvm/Support/MathExtras.h"

namespace warplint {
using namespace ir;

std::optional<Dim3>
nextTowardsBoundary(const std::map<Dim3, uint64_t> &WorkOf) {
  uint64_t Full = WorkOf.begin()->second;
  for (const auto &[Before, After] :
       llvm::zip(WorkOf, llvm::drop_begin(WorkOf)))
    if (After.second != Full) {
      unsigned Gap = After.first[0] - Before.first[0];
      if (After.second > Full || Gap < 2 || After.first[1] || After.first[2])
        break;
      return Dim3{Before.first[0] + Gap / 2, 0, 0};
    }
  return std::nullopt;
}

std::map<Dim3, uint64_t> lastBlocksOf(const KernelLaunch &Launch) {
  std::map<Dim3, uint64_t> Tickets;
  Dim3 Last{};
  uint64_t Count = 1;
  for (auto [Axis, Extent] : llvm::enumerate(Launch.Grid)) {
    if (Extent.Marks & mark::Opaque)
      return {};
    Dim3 OfAxis{};
    Last[Axis] = OfAxis[Axis] = Extent.Bits - 1;
    Count *= Extent.Bits;
    if (Extent.Bits > 2)
      Tickets[OfAxis] = Extent.Bits - 1;
  }
  if (Count > 2)
    Tickets[Last] = Count - 1;
  return Tickets;
}

std::optional<Dim3> findFarPartner(const Function &F,
                                   const KernelLaunch &Launch,
                                   const VisitMap &OfFirst, Dim3 Neighbour,
                                   const VisitMap &OfNeighbour) {
  // Every write is compared with every access.
  constexpr size_t MaxAccesses = 64;
  size_t Axis = llvm::find(Neighbour, 1u) - Neighbour.begin();
  if (llvm::count(Neighbour, 0u) != 2 || Axis == Neighbour.size() ||
      OfFirst.size() > MaxAccesses)
    return std::nullopt;
  int64_t Nearest = Launch.Grid[Axis].Bits;
  for (const auto &[Write, Own] : OfFirst) {
    auto Next = OfNeighbour.lookup(Write).FirstPlace;
    if (!F[Write].writesMemory() || !Own.FirstPlace || !Next)
      continue;
    auto [Object, Start] = *Own.FirstPlace;
    if (Next->first != Object || Next->second == Start)
      continue;
    for (const Visit &Other : llvm::make_second_range(OfFirst))
      if (Other.FirstPlace && Other.FirstPlace->first == Object)
        if (int64_t Steps = llvm::divideFloorSigned(
                Other.FirstPlace->second - Start, Next->second - Start);
            Steps > 1)
          Nearest = std::min(Nearest, Steps);
  }
  if (Nearest == int64_t(Launch.Grid[Axis].Bits))
    return std::nullopt;
  Neighbour[Axis] = Nearest;
  return Neighbour;
}

} // namespace warplint
