// Which of ConflictCheck's races on a guessed path may stand.

#include "Checks/BarrierPlace.h"
#include "Checks/ConflictCheck.h"

namespace warplint {
using namespace ir;

/// As with two buffers that take turns.
constexpr unsigned MaxRoundsApart = 2;

/// The conditions that decide whether the instruction runs, each with the
/// outcome that leads to it.
static llvm::SmallVector<std::pair<ValueId, bool>>
testsAbove(const FunctionFacts &Facts, ValueId Id) {
  llvm::SmallVector<std::pair<ValueId, bool>> Tests;
  BlockId Where = Facts.Flow.BlockOf[Id];
  for (BlockId Branch : Facts.Flow.Branches)
    if (const auto &Succs = Facts.F.Blocks[Branch].Succs;
        Branch < Where && Facts.Flow.Regions[Branch].contains(Where))
      Tests.emplace_back(Facts.F.terminator(Branch).Operands[0],
                         (Where >= std::max(Succs[0], Succs[1])) ==
                             (Succs[0] > Succs[1]));
  return Tests;
}

/// Whether the two accesses need different answers about a value that both
/// threads share, as under `if (full)` and a later `if (!full)`.
bool ConflictCheck::mayExcludeEachOther(const Fault &Race) const {
  auto Tested = [&](ValueId Condition) {
    const Instr &I = F[F.stripConversions(Condition)];
    bool IsWithConstant = I.isComparison() && F.constant(I.Operands[1]);
    return F.stripConversions(IsWithConstant ? I.Operands[0] : Condition);
  };
  Scope Common = Race.First.Thread / WarpSize == Race.Second.Thread / WarpSize
                     ? Scope::Warp
                     : Scope::Block;
  auto Own = testsAbove(Facts, Race.Site),
       Others = testsAbove(Facts, Race.Other);
  for (auto First : Own)
    for (auto Second : Others)
      if (!llvm::is_contained(Others, First) &&
          !llvm::is_contained(Own, Second) &&
          Tested(First.first) == Tested(Second.first) &&
          Facts.Uniform.OfValue[Tested(First.first)] <= Common &&
          !(First.second == Second.second &&
            isSameExpression(First.first, Second.first)))
        return true;
  return false;
}

/// Whether real data may keep the two apart. It may pick the writers, as the
/// levels of a tree do. Or an address adds it to what the thread's index gives,
/// as in `rows[warp][lane + offset]`, and made-up data leaves the thread's
/// part.
bool ConflictCheck::mayBeKeptApartByData(const RacePair &Pair) const {
  return llvm::any_of(Pair.Sides, [&](const AccessRecord &Side) {
    if (Side.IsWrite && !Side.IsAtomic && (Side.ControlMarks & mark::Loaded))
      return true;
    return (Side.AddressMarks & mark::Loaded) &&
           countsThreads(F, F[Side.Instr].Operands[0]);
  });
}

bool ConflictCheck::stridesOverGrid(uint32_t Loop) const {
  auto IsGridSize = [&](ValueId Id) {
    return F[Id].Code == Op::Special &&
           vectorOf(Special(F[Id].Imm)) == SpecialVector::GridDim;
  };
  return llvm::any_of(
      F.Blocks[Facts.Flow.Loops[Loop].Header].Body, [&](ValueId Id) {
        return F[Id].Code == Op::Phi &&
               llvm::any_of(F[Id].Operands, [&](ValueId Next) {
                 const Instr &Step = F[F.stripConversions(Next)];
                 return Step.Code == Op::Add &&
                        IsGridSize(F.stripConversions(Step.Operands[1]));
               });
      });
}

/// The runs of blocks that lie on the way from the earlier access to the later.
static llvm::SmallVector<std::pair<BlockId, BlockId>, 2>
stretchesBetween(const FunctionFacts &Facts, const RacePair &Pair) {
  const ControlFlow &Flow = Facts.Flow;
  BlockId Earlier = Flow.BlockOf[Pair.Sides[0].Instr],
          Later = Flow.BlockOf[Pair.Sides[1].Instr];
  std::optional<CarryingLoop> Carrying = findCarryingLoop(Facts, Pair);
  if (!Carrying)
    return {std::minmax(Earlier, Later)};
  // Its header only decides whether it runs.
  const Loop &Around = Flow.Loops[Carrying->Number];
  if (Carrying->Rounds[1] != Carrying->Rounds[0] + 1)
    return {{Around.Header + 1, Around.Latch}};
  return {{Earlier, Around.Latch}, {Around.Header + 1, Later}};
}

// A guess may have gone around the barrier that the real path passes.
bool ConflictCheck::admitsGuess(const Fault &Race) const {
  std::optional<CarryingLoop> Carrying = findCarryingLoop(Facts, *Race.Pair);
  // Made-up data may let a counter run past the end of its array.
  if (Race.Pair->IsBetweenWrites ||
      llvm::any_of(Race.Pair->Sides,
                   [](const AccessRecord &Side) {
                     return Side.AddressMarks & mark::Atomic;
                   }) ||
      (Race.First.Thread / WarpSize != Race.Second.Thread / WarpSize &&
       Entry.HasAtMostThreads(WarpSize)) ||
      (!Carrying && mayExcludeEachOther(Race)))
    return false;
  // Where rounds far apart meet, and no two in a row, a made-up length has led
  // from one part of a buffer into the next. Only a pipeline skips rounds.
  if (Carrying && !judgesCopies() && !Facts.hasSite(SiteKind::MbarrierTest) &&
      Carrying->Rounds[1] > Carrying->Rounds[0] + MaxRoundsApart)
    return false;
  // A guess at a step of a protocol loses track of the copies.
  auto MayOrder = [&](ValueId Id) {
    if (F[Id].Code != Op::Collective)
      return F[Id].has(MaySynchronise);
    SiteKind Kind = Facts.siteOf(Id).Kind;
    return has(Kind, trait::OrdersMemory) &&
           !(judgesCopies() &&
             (isProtocolStep(Kind) || Kind == SiteKind::Matrix));
  };
  for (auto [First, Last] : stretchesBetween(Facts, *Race.Pair)) {
    BlockId ConditionalUpTo = 0;
    for (BlockId At = First; At <= Last; ++At) {
      // What stands with an access has run whenever that has.
      bool HasRun = At == Facts.Flow.BlockOf[Race.Site] ||
                    At == Facts.Flow.BlockOf[Race.Other];
      if (At < ConditionalUpTo && !HasRun &&
          llvm::any_of(F.Blocks[At].Body, MayOrder))
        return false;
      if (F.terminator(At).Code == Op::Branch)
        ConditionalUpTo =
            std::max(ConditionalUpTo, Facts.Flow.Regions[At].Join);
    }
  }
  return true;
}

} // namespace warplint
