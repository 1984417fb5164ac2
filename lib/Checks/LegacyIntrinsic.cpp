#include "Checks/Rules.h"

namespace warplint {
using namespace ir;

void findLegacyIntrinsics(const Explainer &Say, std::vector<Draft> &Found) {
  const Facts &Known = Say.Known;
  constexpr unsigned Volta = 700;
  if (Known.M.Architecture < Volta)
    return;
  Known.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code != Op::Collective ||
        Known.siteOf(Id).Row->From != Family::Legacy)
      return;
    const Site &Called = Known.siteOf(Id);
    Draft Made = Say.start(
        CheckId::LegacyIntrinsic, Id,
        Say.siteName(Id) +
            " takes no mask, and does not compile for sm_70 or later");
    // With lanes gone, the new shuffle would only be reported in its turn.
    bool WholeWarpCalls =
        Known.Root.IsKernel && Known.Flow.IsStructured &&
        Known.controlOf(Id) <= Scope::Warp &&
        (!isShuffle(Called.Kind) || Known.Uniform.OfExits <= Scope::Warp);
    if (WholeWarpCalls)
      Made.Text.Fix = Say.fix(Called.Fix);
    Say.note(Made, Id,
             "call '" + Called.Name +
                 "_sync' with a mask of the lanes that make the call: "
                 "0xffffffff for the whole warp, or else a '__ballot_sync' "
                 "taken before they part");
    Found.push_back(std::move(Made));
  });
}

} // namespace warplint
