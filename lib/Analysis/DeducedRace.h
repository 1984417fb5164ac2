// A race within a block that follows from the code, with no run to show it.

#ifndef WARPLINT_ANALYSIS_DEDUCEDRACE_H
#define WARPLINT_ANALYSIS_DEDUCEDRACE_H

#include "Analysis/Facts.h"

namespace warplint {

/// Bytes of a shared variable that no index picks.
struct FixedPlace {
  uint32_t Variable;
  int64_t Offset;
  unsigned Bytes;

  bool overlaps(FixedPlace Other) const {
    return Variable == Other.Variable && Offset < Other.Offset + Other.Bytes &&
           Other.Offset < Offset + Bytes;
  }
};

std::optional<FixedPlace> fixedPlaceOf(const FunctionFacts &Facts,
                                       ir::ValueId Access);

struct DeducedRace {
  /// The read, or else the plain write; and the access that it clashes with.
  ir::ValueId Site, Other;
  /// Of global memory: the number of its origin.
  uint32_t Variable;
  /// Unless an index picks the element.
  std::optional<FixedPlace> Place;
  /// Whether the whole block makes the access at Site.
  bool IsByAll = false;
  /// The loop in whose next round the other access is made, or None.
  uint32_t Loop = ir::None;
  /// Whether that round must go around the loop's last barriers.
  bool NeedsShortCut = false;
};

} // namespace warplint

#endif
