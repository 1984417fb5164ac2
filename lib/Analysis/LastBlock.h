// Finds, without a run, results that the last block may read before they are
// there. Blocks write their results and count themselves with an atomic, and
// the one that draws the last number reads them all. Or every block polls until
// all have counted themselves, and then reads.

#ifndef WARPLINT_ANALYSIS_LASTBLOCK_H
#define WARPLINT_ANALYSIS_LASTBLOCK_H

#include "Analysis/Signals.h"

namespace warplint {

struct UnpublishedResult {
  ir::ValueId Write, Ticket, Read;
  /// One thread draws for the block, and does not wait for the others' writes.
  /// Otherwise only the fence is missing.
  bool LacksBarrier;
};

/// At most one for each ticket.
std::vector<UnpublishedResult>
findUnpublishedResults(const FunctionFacts &Facts, const SignalRoles &Roles);

/// Whether only the block that draws the last ticket comes to the read. In a
/// barrier for the grid, every block waits for the count and goes on.
bool isReadByLastBlock(const FunctionFacts &Facts, const SignalRoles &Roles,
                       ir::ValueId Ticket, ir::ValueId Read);

} // namespace warplint

#endif
