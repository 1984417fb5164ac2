#include "Checks/Registry.h"

namespace warplint {

llvm::ArrayRef<CheckInfo> allChecks() {
  static constexpr CheckInfo Checks[NumChecks] = {
      {Check::DivergentSync, "cuda-divergent-sync",
       "A warp call's mask does not match the lanes that make the call"},
      {Check::InactiveSourceLane, "cuda-inactive-source-lane",
       "A shuffle reads a lane that takes no part, and the value is used"},
      {Check::CheckThenSet, "cuda-check-then-set",
       "Several threads test one location, then write it without an atomic"},
      {Check::MixedPointerSelect, "cuda-mixed-pointer-select",
       "A pointer is chosen at run time between a local and global memory"},
      {Check::ActiveMask, "cuda-activemask",
       "__activemask() is taken for the set of lanes that took a branch"},
      {Check::DivergentBarrier, "cuda-divergent-barrier",
       "Some threads of a block go around a block barrier"},
      {Check::ImplicitLockstep, "cuda-implicit-lockstep",
       "Lanes exchange data through shared memory with nothing ordering them"},
      {Check::ShuffleWidth, "cuda-shuffle-width",
       "A shuffle's width is not 1, 2, 4, 8, 16 or 32"},
      {Check::LegacyIntrinsic, "cuda-legacy-intrinsic",
       "A mask-less shuffle or vote stands in code for sm_70 or later"},
  };
  return Checks;
}

} // namespace warplint
