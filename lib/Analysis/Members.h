// The part of a structure in shared memory that a write may touch, whatever its
// indices are. A decoder keeps its counts in one structure with its buffers.

#ifndef WARPLINT_ANALYSIS_MEMBERS_H
#define WARPLINT_ANALYSIS_MEMBERS_H

#include "Analysis/Facts.h"

namespace warplint {

struct MemberRange {
  uint32_t Variable;
  /// In bytes.
  uint64_t Begin, End;
};

/// Nothing unless the write is of a known length, and into such a structure.
std::optional<MemberRange> memberWrittenBy(const FunctionFacts &Facts,
                                           ir::ValueId Write);

} // namespace warplint

#endif
