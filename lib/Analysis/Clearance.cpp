#include "Analysis/Suspects.h"
#include "llvm/Support/MathExtras.h"

namespace warplint {
using namespace ir;

Clearance clearCollective(const Facts &Known, ValueId Collective) {
  const Instr &I = Known.F[Collective];
  SiteKind Kind = Known.siteOf(Collective).Kind;
  if (!isWarpSite(Kind) && !isBlockSite(Kind))
    return Clearance::Cleared;

  Scope Group = isBlockSite(Kind) ? Scope::Block : Scope::Warp;
  bool NeedsEveryone = readsOtherLanes(Kind) || Kind == SiteKind::Matrix;
  if (!Known.Flow.IsStructured || Known.controlOf(Collective) > Group ||
      (NeedsEveryone && Known.Uniform.OfExits > Group))
    return Clearance::Suspect;
  if (isBlockSite(Kind))
    return Clearance::Cleared;

  uint64_t Width = Known.F.constant(I.Operands[WidthOperand]).value_or(0);
  if (Known.F.constant(I.Operands[MaskOperand]) != FullMask ||
      !llvm::isPowerOf2_64(Width) || Width > WarpSize)
    return Clearance::Suspect;
  return NeedsEveryone ? Clearance::ClearedForWholeWarps : Clearance::Cleared;
}

} // namespace warplint
