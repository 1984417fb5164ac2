#include "Search/CertainHangs.h"
#include "Analysis/Feasibility.h"

namespace warplint {
using namespace ir;

/// Whether a number that the kernel is given may say which threads come there.
static bool isForChosenThreads(const FunctionFacts &Facts, BlockId Where) {
  constexpr size_t MaxSteps = 256;
  const Function &F = Facts.F;
  return llvm::any_of(Facts.Flow.Branches, [&](BlockId Branch) {
    if (!Facts.Flow.Regions[Branch].contains(Where))
      return false;
    bool HasNumber = false, HasThread = false;
    for (ValueId Each :
         ingredientsOf(F, F.terminator(Branch).Operands[0], MaxSteps)) {
      HasNumber |= F[Each].Code == Op::Param || F[Each].Code == Op::Load;
      HasThread |= F[Each].Code == Op::Special && countsThreads(F, Each);
    }
    return HasNumber && HasThread;
  });
}

bool lacksFirstArrivals(const FunctionFacts &Facts, const Fault &Found,
                        const Outcome &Ran) {
  if (!Found.Stuck || Ran.shapeInputs())
    return false;
  const Impasse::Party &First = Found.Stuck->Parties.front();
  if (!First.IsInFirstPhase || First.Arrived >= First.Expected ||
      llvm::any_of(First.Arrivals, [&](ValueId Each) {
        return isForChosenThreads(Facts, Facts.Flow.BlockOf[Each]);
      }))
    return false;
  const Function &F = Facts.F;
  Op Count =
      F[F.stripConversions(F[First.Origin].Operands[NumberOperand])].Code;
  return Count == Op::Const || Count == Op::Special;
}

bool sawEveryArrival(const FunctionFacts &Facts, const Reach &Sites) {
  bool Saw = true;
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Collective &&
        llvm::is_contained({SiteKind::MbarrierArrive, SiteKind::MbarrierDrop,
                            SiteKind::MbarrierAfterCopies},
                           Facts.siteOf(Id).Kind))
      Saw &= Sites.Reached.contains(Id);
  });
  return Saw;
}

} // namespace warplint
