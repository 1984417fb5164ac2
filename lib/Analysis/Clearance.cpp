#include "Analysis/Suspects.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

bool asksForOddShape(const Facts &Known) {
  const Function &F = Known.F;
  auto IsExtent = [&](ValueId Id) {
    const Instr &I = F[F.stripConversions(Id)];
    return I.Code == Op::Special && Special(I.Imm) == Special::BlockDimX;
  };
  return (Known.Root.MaxThreads && Known.Root.MaxThreads < WarpSize) ||
         llvm::any_of(Known.Flow.Branches, [&](BlockId Branch) {
           const Instr &Test = F[F.terminator(Branch).Operands[0]];
           return Test.isComparison() &&
                  llvm::any_of(Test.Operands, IsExtent) &&
                  llvm::any_of(Test.Operands, [&](ValueId Id) {
                    return F.constant(Id).value_or(0) % WarpSize;
                  });
         });
}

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
      !isShuffleWidth(Width))
    return Clearance::Suspect;
  return NeedsEveryone ? Clearance::ClearedForWholeWarps : Clearance::Cleared;
}

} // namespace warplint
