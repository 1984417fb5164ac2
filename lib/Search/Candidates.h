// The values worth trying for an input.

#ifndef WARPLINT_SEARCH_CANDIDATES_H
#define WARPLINT_SEARCH_CANDIDATES_H

#include "Exec/Inputs.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {

using Candidates = llvm::SmallSetVector<int64_t, 32>;

/// Whether memory is worth filling to just past this bound. The patterns cross
/// smaller ones anyway, and larger steps would overflow an array of offsets.
inline bool isUsefulBound(int64_t Bound) {
  return Bound > 1 && Bound < 1 << 15;
}

/// Before the input was read, its bit may have stood for another.
inline llvm::ArrayRef<Decision> decisionsSince(const Input &Read,
                                               llvm::ArrayRef<Decision> All) {
  return All.drop_front(std::min(Read.EarlierDecisions, All.size()));
}

/// Values that might get past the decision at which a run failed, best first.
Candidates valuesThatRepair(const Input &Changed, const Decision &Failed,
                            llvm::ArrayRef<Decision> Decided);

/// Values that turn a test if the gap between its numbers is linear in the
/// input. With the value Other in its place, Before became After.
Candidates valuesOnLine(const Input &Changed, const Decision &Before,
                        int64_t Other, const Decision &After);

/// Values that might part the lanes or open new paths, best first.
Candidates valuesThatExplore(const Input &Changed,
                             llvm::ArrayRef<Decision> Decided,
                             unsigned MaxThreads);

} // namespace warplint

#endif
