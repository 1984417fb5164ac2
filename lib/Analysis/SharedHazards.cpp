// Spreads each store to shared memory forwards and backwards as far as the next
// synchronisation that the whole warp makes. A load that it reaches is a
// hazard.

#include "Analysis/Suspects.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

namespace {

class HazardFlow {
public:
  explicit HazardFlow(const Facts &Known)
      : Known(Known), F(Known.F), IsHazard(F.Values.size()) {}

  std::vector<ValueId> run() {
    spread(/*Forwards=*/true);
    spread(/*Forwards=*/false);
    std::vector<ValueId> Hazards;
    F.forEachInstr([&](ValueId Id, const Instr &, BlockId) {
      if (IsHazard[Id])
        Hazards.push_back(Id);
    });
    return Hazards;
  }

private:
  /// One bit for each shared variable that Access may touch.
  uint64_t variablesOf(ValueId Access) const {
    Origin From = Known.accessed(Access);
    if (!From.mayBe(Origin::Shared) || F[Access].has(Presumed))
      return 0;
    return From.Object == Origin::Several ? ~0ull : 1ull << From.Object % 64;
  }

  bool ordersWholeWarp(ValueId Id) const {
    if (F[Id].Code != Op::Collective || Known.controlOf(Id) > Scope::Warp)
      return false;
    SiteKind Kind = Known.siteOf(Id).Kind;
    return isBlockSite(Kind) ||
           (Kind == SiteKind::SyncWarp &&
            F.constant(F[Id].Operands[MaskOperand]) == FullMask);
  }

  uint64_t step(uint64_t Stored, ValueId Id) {
    if (F[Id].Code == Op::Store)
      return Stored | variablesOf(Id);
    if (F[Id].Code == Op::Load && (Stored & variablesOf(Id)))
      IsHazard[Id] = true;
    return ordersWholeWarp(Id) ? 0 : Stored;
  }

  void spread(bool Forwards) {
    size_t Count = F.Blocks.size();
    std::vector<uint64_t> Arriving(Count);
    for (bool Changed = true; std::exchange(Changed, false);)
      for (size_t Step = 0; Step < Count; ++Step) {
        BlockId Where = Forwards ? Step : Count - 1 - Step;
        const Block &Here = F.Blocks[Where];
        uint64_t Stored = Arriving[Where];
        for (size_t At = 0, Size = Here.Body.size(); At < Size; ++At)
          Stored = step(Stored, Here.Body[Forwards ? At : Size - 1 - At]);
        auto Reach = [&](BlockId Next) {
          Changed |= (Stored & ~Arriving[Next]) != 0;
          Arriving[Next] |= Stored;
        };
        llvm::for_each(Forwards ? Here.Succs : Here.Preds, Reach);
        // Lanes in one arm of a branch race with those in the other.
        BlockId Neighbour = Forwards ? Where + 1 : Where - 1;
        if (Neighbour < Count &&
            Known.Uniform.OfBlock[std::min(Where, Neighbour)] == Scope::Lane)
          Reach(Neighbour);
      }
  }

  const Facts &Known;
  const Function &F;
  std::vector<bool> IsHazard;
};

} // namespace

std::vector<ValueId> findSharedHazards(const Facts &Known) {
  return HazardFlow(Known).run();
}

} // namespace warplint
