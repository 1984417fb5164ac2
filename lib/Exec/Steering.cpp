#include "Exec/Steering.h"

namespace warplint {
using namespace ir;

Scenario steeredTowards(Scenario Choices, const FunctionFacts &Facts,
                        llvm::ArrayRef<ValueId> Sites) {
  Choices.NextTarget = std::make_shared<const std::vector<BlockId>>(
      nextBlocksWith(Facts.F, Facts.Flow, Sites));
  return Choices;
}

Scenario aimedAt(Scenario Choices, const FunctionFacts &Facts, ValueId Site) {
  BlockId Where = Facts.Flow.BlockOf[Site];
  Choices.Target = std::make_shared<const Aim>(
      Aim{Site, blocksThatReach(Facts.F, Where, Rounds::Any),
          blocksThatReach(Facts.F, Where, Rounds::This)});
  Choices.VariesArrays = true;
  return Choices;
}

void keepToAim(Interpreter &Run, const ThreadSet &Took, const ThreadSet &Left) {
  const Function &F = Run.Storage.Facts.F;
  InputLog &Log = Run.Log;
  const Aim &Target = *Log.choices().Target;
  BlockId Here = Run.currentBlock();
  auto AnyGoes = [&](const std::vector<bool> &Leads) {
    const auto &Succs = F.Blocks[Here].Succs;
    return (Took.any() && Leads[Succs[0]]) || (Left.any() && Leads[Succs[1]]);
  };
  if (Target.LeadsStraightThere[Here] && !AnyGoes(Target.LeadsStraightThere) &&
      (!Log.NearestMiss || Log.NearestMiss->Where < Here)) {
    Run.recordDecision(F.terminator(Here).Operands[0]);
    Log.NearestMiss = {Here, Log.Decisions.size()};
  }
  if (!AnyGoes(Target.LeadsThere) &&
      !Run.anyStandsIn([&](BlockId Where) { return Target.LeadsThere[Where]; }))
    Run.refuse();
}

/// Whether other data, arguments or guesses could turn the condition for all
/// threads. Which lanes go where is not to be made up.
static bool couldBeOtherwise(const Value &Condition, const InputLog &Log) {
  return Condition.is(mark::Loaded | mark::Varying) ||
         (Condition.IsUniform && !Condition.is(mark::Shape) &&
          ((Condition.Inputs & ~Log.OfBlockIndex) ||
           Condition.is(mark::Opaque)));
}

/// Whether a branch around this one has taken a side on the same unknown. Two
/// tests of what several inputs compute are seldom the same test.
static bool isSettled(const Value &Condition, const Interpreter &Run) {
  const ControlFlow &Flow = Run.Storage.Facts.Flow;
  return Condition.is(mark::Opaque) && Condition.Inputs &&
         !(Condition.Inputs & ~Run.Log.opaqueInputs()) &&
         llvm::any_of(Run.Control.all(), [&](const OpenBranches::Branch &Open) {
           return Open.Where != Run.currentBlock() &&
                  Open.Inputs == Condition.Inputs &&
                  !Flow.Regions[Open.Where].contains(Open.Where);
         });
}

std::optional<unsigned> steer(Interpreter &Run, const Value &Condition,
                              const ThreadSet &Took, const ThreadSet &Left) {
  const Function &F = Run.Storage.Facts.F;
  BlockId Current = Run.currentBlock();
  const auto &Succs = F.Blocks[Current].Succs;
  for (unsigned Successor : {0, 1})
    if (F.terminator(Succs[Successor]).Code == Op::Trap)
      return Run.force(!Successor, Condition, Took, Left);

  auto TargetBehind = [&](BlockId Succ) {
    return Succ > Current ? (*Run.Log.choices().NextTarget)[Succ] : None;
  };
  BlockId First = TargetBehind(Succs[0]), Second = TargetBehind(Succs[1]);
  unsigned Nearer = Second < First;
  // Steering a loop's branch every time would keep the loop from ending.
  if (First == Second || (Nearer == 0 ? Took : Left).any() ||
      !couldBeOtherwise(Condition, Run.Log) || isSettled(Condition, Run) ||
      !Run.Storage.SteeredBlocks.insert(Current))
    return std::nullopt;
  return Run.force(Nearer, Condition, Took, Left);
}

} // namespace warplint
