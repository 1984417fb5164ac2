// The blocks that a trial runs beside the first, the last and their neighbours.

#ifndef WARPLINT_SEARCH_FURTHERBLOCKS_H
#define WARPLINT_SEARCH_FURTHERBLOCKS_H

#include "Exec/Launch.h"
#include "Exec/Reach.h"
#include <map>

namespace warplint {

/// Where the last block of a row does less than the first, the data ends
/// between them. Gives the block that halves the stretch in question.
std::optional<Dim3> nextTowardsBoundary(const std::map<Dim3, uint64_t> &WorkOf);

/// The blocks that may finish a row, a column or the grid, each with the number
/// that it then draws from their counter.
std::map<Dim3, uint64_t> lastBlocksOf(const KernelLaunch &Launch);

using VisitMap = llvm::DenseMap<ir::ValueId, Visit>;

/// The writes of the first block and of a neighbour show how far apart blocks
/// write. Gives a block further along that axis which then writes a place that
/// the first touches, as with `a[n - 1 - i]`.
std::optional<Dim3> findFarPartner(const ir::Function &F,
                                   const KernelLaunch &Launch,
                                   const VisitMap &OfFirst, Dim3 Neighbour,
                                   const VisitMap &OfNeighbour);

} // namespace warplint

#endif
