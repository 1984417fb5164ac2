// What the checks for races share: the reasons that make any race mild.

#ifndef WARPLINT_CHECKS_RACECHECK_H
#define WARPLINT_CHECKS_RACECHECK_H

#include "Analysis/Feasibility.h"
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

protected:
  bool needsParticularStride(const Fault &Race, const Evidence &Given) const;
  std::optional<Attempt> withShortRows(const Fault &Race,
                                       const Evidence &Given) const;
  llvm::SmallVector<ir::ValueId> atomicsOnArrayOf(ir::ValueId Access) const;
  /// Whether the two threads may share a place only because the default shape
  /// is not the one that the kernel is meant for.
  static bool mayMeetByShapeAlone(const BlockState &State, ThreadId A,
                                  ThreadId B);
  /// Whether a kernel that nothing launches seems meant for one thread a block,
  /// and the access goes through a pointer that it is given.
  bool isMeantForOneThread(ir::ValueId Access) const;
  /// Whether the access goes through a pointer, in a kernel that has no
  /// collective and no thread index.
  bool ignoresThreads(ir::ValueId Access) const;
  /// The address without its offsets.
  ir::ValueId baseOf(ir::ValueId Access) const;
  bool isSameExpression(ir::ValueId A, ir::ValueId B) const {
    return warplint::isSameExpression(F, A, B);
  }

private:
  static bool tellsThreadsApart(const ir::Function &F);

  const bool TellsThreadsApart = tellsThreadsApart(F);
  /// The sites at which a race has gone away with larger sizes.
  llvm::DenseSet<ir::ValueId> StrideBound;
};

} // namespace warplint

#endif
