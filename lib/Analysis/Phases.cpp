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
    if (MayOrder(Id)) {
      ++Next.Phase;
      Next.PhaseOfWarps += !isVote(Facts, Id);
    }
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

/// The loads in the loop, and the other values there that no arithmetic or vote
/// makes, from which the condition follows.
llvm::SmallVector<ValueId> Phases::sourcesOf(ValueId Condition,
                                             const Loop &Rounds) const {
  const ControlFlow &Flow = Facts.Flow;
  llvm::SmallVector<ValueId> Sources;
  llvm::SmallSetVector<ValueId, 16> Seen;
  Seen.insert(Condition);
  for (size_t At = 0; At < Seen.size(); ++At) {
    ValueId Id = Seen[At];
    BlockId Where = Flow.BlockOf[Id];
    if (!Rounds.contains(Where))
      continue;
    bool IsPhi = F[Id].Code == Op::Phi;
    if (IsPhi ? Where == Rounds.Header
              : !F[Id].isArithmetic() && !isVote(Facts, Id))
      Sources.push_back(Id);
    if (F[Id].accessesMemory())
      continue;
    Seen.insert(F[Id].Operands.begin(), F[Id].Operands.end());
    for (BlockId Branch : Flow.Branches)
      if (IsPhi && Flow.Regions[Branch].Join == Where)
        Seen.insert(F.terminator(Branch).Operands[0]);
  }
  return Sources;
}

/// Data that also ends the loop, or decides on the access, may take the short
/// cut only where that does no harm. So may the loop's own variables.
bool Phases::restsOnOtherData(ValueId Condition, ValueId Access,
                              const Loop &Rounds) const {
  const ControlFlow &Flow = Facts.Flow;
  llvm::SmallVector<ValueId> Taken;
  for (const Guard &Each : guardsOf(F, Flow.BlockOf[Access]))
    Taken.append(sourcesOf(Each.Condition, Rounds));
  for (BlockId Branch : Flow.Branches)
    if (Rounds.contains(Branch) && Flow.Regions[Branch].contains(Rounds.Header))
      Taken.append(sourcesOf(F.terminator(Branch).Operands[0], Rounds));
  llvm::SmallVector<ValueId> Sources = sourcesOf(Condition, Rounds);
  return !Sources.empty() && llvm::all_of(Sources, [&](ValueId Id) {
    return Id == Access || (F[Id].Code == Op::Load &&
                            !Facts.accessed(Id).mayBe(Origin::Local) &&
                            llvm::none_of(Taken, [&](ValueId Other) {
                              return isSameExpression(F, Id, Other);
                            }));
  });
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
          restsOnOtherData(F[Test].Operands[0], Id, Rounds))
        return Test;
  }
  return None;
}

} // namespace warplint
