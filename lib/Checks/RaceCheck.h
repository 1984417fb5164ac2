// What the checks for races share: the two reasons that make any race mild.

#ifndef WARPLINT_CHECKS_RACECHECK_H
#define WARPLINT_CHECKS_RACECHECK_H

#include "Checks/Check.h"

namespace warplint {

inline constexpr Mildness AddressFromData{
    Gravity::RestsOnData,
    "the address depends on loaded data, which may never collide"};
inline constexpr Mildness ParticularStride{
    Gravity::RestsOnSizes,
    "the address is shared only for some arguments or block shapes"};

class RaceCheck : public Check {
public:
  using Check::Check;

  void beginSearch() override { StrideBound.clear(); }
  bool weigh(Fault &Race, const Evidence &Given) override;

private:
  bool needsParticularStride(const Fault &Race, const Evidence &Given) const;

  /// The sites at which a race has gone away with larger sizes.
  llvm::DenseSet<ir::ValueId> StrideBound;
};

} // namespace warplint

#endif
