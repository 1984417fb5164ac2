#include "Exec/Steering.h"
#include "Analysis/Feasibility.h"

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

/// Whether the branch asks how far a pipeline's loop has come. Forcing it would
/// start a copy for a round that never waits for it.
static bool fillsPipeline(const Interpreter &Run) {
  const FunctionFacts &Facts = Run.Storage.Facts;
  BlockId Here = Run.currentBlock();
  if (!Run.Storage.Slice.HasProtocol)
    return false;
  return llvm::any_of(
      ingredientsOf(Facts.F, Facts.F.terminator(Here).Operands[0]),
      [&](ValueId Each) {
        const ControlFlow &Flow = Facts.Flow;
        return Facts.isLoopCounter(Each) &&
               Flow.Loops[Flow.LoopOf[Flow.BlockOf[Each]]].contains(Here);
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
  // A way that has been taken leads to nothing new, and forcing it again would
  // leave the range that the branch guards. Only a loop must come round first.
  uint32_t Inside = Run.Storage.Facts.Flow.LoopOf[Current];
  bool IsLoopTest = Inside != None && F.terminator(Current).has(LoopTest);
  bool GoesThere = (Nearer == 0 ? Took : Left).any();
  if (IsLoopTest ? Run.hasComeRound(Inside) : GoesThere)
    Run.Storage.SteeredBlocks.insert(Current);
  if (First == Second || GoesThere ||
      Run.Storage.SteeredBlocks.contains(Current) ||
      !couldBeOtherwise(Condition, Run.Log) || isSettled(Condition, Run) ||
      (!IsLoopTest && fillsPipeline(Run)))
    return std::nullopt;
  Run.Storage.SteeredBlocks.insert(Current);
  return Run.force(Nearer, Condition, Took, Left);
}

} // namespace warplint
