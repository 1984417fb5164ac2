#include "Analysis/Phases.h"
#include "Analysis/Feasibility.h"

namespace warplint {
using namespace ir;

static bool isVote(const FunctionFacts &Facts, ValueId Id) {
  return Facts.F[Id].Code == Op::Collective &&
         llvm::is_contained({SiteKind::Ballot, SiteKind::All, SiteKind::Any},
                            Facts.siteOf(Id).Kind);
}

Phases::Phases(const FunctionFacts &Facts,
               llvm::function_ref<bool(ValueId)> MayOrder)
    : Facts(Facts), F(Facts.F), Places(F.Values.size()) {
  Place Next;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    Places[Id] = Next;
    ++Next.Rank;
    Next.Phase += MayOrder(Id);
    Next.PhaseOfWarps += MayOrder(Id) && !isVote(Facts, Id);
    Next.Barriers +=
        I.Code == Op::Collective && Facts.siteOf(Id).Kind == SiteKind::Barrier;
  });
}

uint32_t Phases::repeatingLoop(ValueId A, ValueId B) const {
  const ControlFlow &Flow = Facts.Flow;
  uint32_t Around = Flow.LoopOf[Flow.BlockOf[A]];
  while (Around != None && !Flow.Loops[Around].contains(Flow.BlockOf[B]))
    Around = Flow.Loops[Around].Parent;
  // A loop to a constant has a second round only if its step says so.
  if (Around == None ||
      llvm::is_contained({SecondRound::UpToStep, SecondRound::Never},
                         secondRoundOf(Facts, Flow.Loops[Around])))
    return None;
  return Around;
}

bool Phases::isInFirstPhase(ValueId Id, const Loop &Rounds) const {
  return areInOnePhase(Id, F.Blocks[Rounds.Header].Body.front());
}

bool Phases::isInLastPhase(ValueId Id, const Loop &Rounds) const {
  return areInOnePhase(Id, F.Blocks[Rounds.Latch].Body.back());
}

bool Phases::leadsToLastPhase(BlockId Where, const Loop &Rounds) const {
  for (; Rounds.contains(Where); Where = F.Blocks[Where].Succs[0]) {
    const Block &Here = F.Blocks[Where];
    if (isInLastPhase(Here.Body.front(), Rounds))
      return true;
    if (Here.Succs.size() != 1 || Here.Succs[0] <= Where ||
        !areInOnePhase(Here.Body.front(), Here.Body.back()))
      break;
  }
  return false;
}

/// A test of the loop's own variables may hold only in its last round.
bool Phases::restsOnDataOfRound(ValueId Condition, const Loop &Rounds) const {
  const ControlFlow &Flow = Facts.Flow;
  bool HasData = false;
  llvm::SmallSetVector<ValueId, 16> Sources;
  Sources.insert(Condition);
  for (size_t At = 0; At < Sources.size(); ++At) {
    ValueId Id = Sources[At];
    BlockId Where = Flow.BlockOf[Id];
    if (!Rounds.contains(Where))
      continue;
    if (F[Id].Code == Op::Load && !Facts.accessed(Id).mayBe(Origin::Local)) {
      HasData = true;
      continue;
    }
    if (F[Id].Code == Op::Phi ? Where == Rounds.Header
                              : !F[Id].isArithmetic() && !isVote(Facts, Id) &&
                                    F[Id].Code != Op::Math)
      return false;
    Sources.insert(F[Id].Operands.begin(), F[Id].Operands.end());
    for (BlockId Branch : Flow.Branches)
      if (F[Id].Code == Op::Phi && Flow.Regions[Branch].Join == Where)
        Sources.insert(F.terminator(Branch).Operands[0]);
  }
  return HasData;
}

ValueId Phases::shortCutAfter(ValueId Id, const Loop &Rounds) const {
  const ControlFlow &Flow = Facts.Flow;
  for (BlockId Branch : Flow.Branches) {
    ValueId Test = F.Blocks[Branch].Body.back();
    if (Branch < Flow.BlockOf[Id] ||
        Flow.LoopOf[Branch] != Flow.LoopOf[Rounds.Header] ||
        Places[Test].PhaseOfWarps != Places[Id].PhaseOfWarps)
      continue;
    for (BlockId Next : F.Blocks[Branch].Succs)
      if (leadsToLastPhase(Next, Rounds) &&
          restsOnDataOfRound(F[Test].Operands[0], Rounds))
        return Test;
  }
  return None;
}

} // namespace warplint
