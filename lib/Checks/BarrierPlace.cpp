#include "Checks/BarrierPlace.h"

namespace warplint {
using namespace ir;

/// The outermost first.
static llvm::SmallVector<uint32_t> loopsAround(const ControlFlow &Flow,
                                               ValueId Id) {
  llvm::SmallVector<uint32_t> Loops;
  for (uint32_t Around = Flow.LoopOf[Flow.BlockOf[Id]]; Around != None;
       Around = Flow.Loops[Around].Parent)
    Loops.insert(Loops.begin(), Around);
  return Loops;
}

std::optional<CarryingLoop> findCarryingLoop(const FunctionFacts &Facts,
                                             const RacePair &Pair) {
  const auto &[Earlier, Later] = Pair.Sides;
  if (Pair.spansBlocks())
    return std::nullopt;
  unsigned Depth = 0;
  for (auto [Loop, Other, First, Second] :
       llvm::zip(loopsAround(Facts.Flow, Earlier.Instr),
                 loopsAround(Facts.Flow, Later.Instr), Earlier.Rounds,
                 Later.Rounds)) {
    if (Loop == Other && First != Second)
      return CarryingLoop{Loop, Depth, {First + 1u, Second + 1u}};
    ++Depth;
  }
  return std::nullopt;
}

BarrierPlace::BarrierPlace(const FunctionFacts &Facts, const RacePair &Pair)
    : Facts(&Facts), Before(Pair.Sides[1].Instr), Shown(Before),
      After(Pair.Sides[0].Instr) {
  const ControlFlow &Flow = Facts.Flow;
  auto EndOf = [&](BlockId Where) { return Facts.F.Blocks[Where].Body.back(); };
  BlockId Outside = Flow.BlockOf[After], Inside = Flow.BlockOf[Before];
  if (std::optional<CarryingLoop> Carrying = findCarryingLoop(Facts, Pair)) {
    Outside = Flow.Loops[Carrying->Number].Header;
    After = EndOf(Outside);
    for (BlockId Branch : Flow.Branches)
      if (Flow.LoopOf[Branch] == Carrying->Number &&
          Facts.F.terminator(Branch).has(LoopTest))
        After = EndOf(Branch);
  }
  for (BlockId Branch : Flow.Branches) {
    const Region &Arms = Flow.Regions[Branch];
    if (!Arms.contains(Inside) || Arms.contains(Outside))
      continue;
    Before = EndOf(Arms.Begin - 1);
    // The test of a `do` loop stands below its body.
    Shown = Branch < Inside ? EndOf(Branch) : Before;
    Inside = Arms.Begin - 1;
  }
}

bool BarrierPlace::separates(const RacePair &Other) const {
  const ControlFlow &Flow = Facts->Flow;
  auto Own = positionOf(Before);
  auto Earlier = positionOf(Other.Sides[0].Instr),
       Later = positionOf(Other.Sides[1].Instr);
  auto IsPassedWith = [&](BlockId Where) {
    return llvm::none_of(Flow.Branches, [&](BlockId Branch) {
      const Region &Arms = Flow.Regions[Branch];
      const auto &Succs = Facts->F.Blocks[Branch].Succs;
      BlockId SecondArm = std::max(Succs[0], Succs[1]);
      return Arms.contains(Own.first) &&
             (!Arms.contains(Where) ||
              (Own.first < SecondArm) != (Where < SecondArm));
    });
  };
  std::optional<CarryingLoop> Carrying = findCarryingLoop(*Facts, Other);
  if (!Carrying)
    return !Other.spansBlocks() && Earlier < Own && Own <= Later &&
           (IsPassedWith(Later.first) || IsPassedWith(Earlier.first));
  return Flow.Loops[Carrying->Number].contains(Own.first) &&
         ((Own <= Later && IsPassedWith(Later.first)) ||
          (Earlier < Own && IsPassedWith(Earlier.first)));
}

bool BarrierPlace::precedesRead(const FindingExplainer &Explainer,
                                const RacePair &Pair) const {
  const AccessRecord &Earlier = Pair.Sides[0];
  if (Earlier.IsWrite || Earlier.Instr != After ||
      Facts->F[Shown].Code != Op::Branch)
    return false;
  Location Own = Explainer.Source.locate(anchor(Explainer)),
           Read = Explainer.Source.locate(Explainer.anchorOf(After, Shown));
  return Own.File == Read.File && Own.Offset <= Read.Offset;
}

std::optional<Replacement>
BarrierPlace::insert(const FindingExplainer &Explainer,
                     llvm::StringRef Statement) const {
  // Other callers of a helper may not bring all their threads.
  if (!Facts->Root.IsKernel || !Explainer.isAnchorInEntry(Shown, After))
    return std::nullopt;
  return Explainer.Source.insertStatement(
      {Facts->F.Frames[0].Callee, anchor(Explainer),
       Explainer.anchorOf(After, Shown), Statement});
}

} // namespace warplint
