#include "Analysis/Clearance.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

bool asksForOddShape(const FunctionFacts &Facts) {
  const Function &F = Facts.F;
  auto IsExtent = [&](ValueId Id) {
    const Instr &I = F[F.stripConversions(Id)];
    return I.Code == Op::Special && Special(I.Imm) == Special::BlockDimX;
  };
  return (Facts.Root.MaxThreads && Facts.Root.MaxThreads < WarpSize) ||
         llvm::any_of(Facts.Flow.Branches, [&](BlockId Branch) {
           const Instr &Test = F[F.terminator(Branch).Operands[0]];
           return Test.isComparison() &&
                  llvm::any_of(Test.Operands, IsExtent) &&
                  llvm::any_of(Test.Operands, [&](ValueId Id) {
                    return F.constant(Id).value_or(0) % WarpSize;
                  });
         });
}

Clearance clearCollective(const FunctionFacts &Facts, ValueId Collective) {
  const Instr &I = Facts.F[Collective];
  SiteKind Kind = Facts.siteOf(Collective).Kind;
  if (has(Kind, trait::MayWait))
    return Clearance::Suspect;
  if (!isWarpSite(Kind) && !isBlockSite(Kind))
    return Clearance::Cleared;

  Scope Group = Facts.siteOf(Collective).Spans != Site::OfBlock ? Scope::Grid
                : isBlockSite(Kind) || Kind == SiteKind::WarpGroup
                    ? Scope::Block
                    : Scope::Warp;
  bool NeedsEveryone =
      has(Kind, trait::ReadsOtherLanes | trait::NeedsWholeWarp);
  if (!Facts.Flow.IsStructured || Facts.controlOf(Collective) > Group ||
      (NeedsEveryone && Facts.Uniform.OfExits > Group))
    return Clearance::Suspect;
  if (isBlockSite(Kind))
    return Clearance::Cleared;

  uint64_t Width = Facts.F.constant(I.Operands[WidthOperand]).value_or(0);
  if (!Facts.F.hasFullMask(I) || !dividesWarp(Width))
    return Clearance::Suspect;
  return NeedsEveryone ? Clearance::ClearedForWholeWarps : Clearance::Cleared;
}

} // namespace warplint
