#include "Analysis/Audience.h"

namespace warplint {
using namespace ir;

Audience::Audience(const FunctionFacts &Facts, DataPicks Picks)
    : Facts(Facts), F(Facts.F), Picks(Picks), InStep(Facts.whenSettled()),
      IsForFew(F.Blocks.size()), Users(F.Values.size()) {
  assert(Facts.Flow.IsStructured && "regions need loops that nest");
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    for (ValueId Operand : I.Operands)
      Users[Operand].push_back(Id);
  });
  for (BlockId Branch : Facts.Flow.Branches)
    markArmForFew(Branch);
}

Indexing Audience::indexingOf(ValueId Number) const {
  if (countsThreads(F, Number))
    return Indexing::ByThread;
  // Threads may leave a loop after different numbers of rounds.
  auto IsCountedAlike = [&](ValueId Id) {
    return Facts.isLoopCounter(Id) && (Facts.Flow.OutlivesLoop[Id] == None ||
                                       isForAll(Facts.Flow.BlockOf[Id]));
  };
  Indexing Result = Indexing::Common;
  llvm::SmallSetVector<ValueId, 16> Terms;
  Terms.insert(Number);
  for (size_t At = 0; At < Terms.size(); ++At) {
    ValueId Id = Terms[At];
    if (!variesByThread(Id))
      continue;
    if (F[Id].Code == Op::Load && !Facts.accessed(Id).mayBe(Origin::Local))
      Result = Indexing::ByData;
    else if (F[Id].isArithmetic() || IsCountedAlike(Id))
      Terms.insert(F[Id].Operands.begin(), F[Id].Operands.end());
    else
      return Indexing::Unknown;
  }
  return Result;
}

bool Audience::picksFew(const Guard &Test) const {
  if (!variesByThread(Test.Condition))
    return false;
  const Instr &I = F[F.stripConversions(Test.Condition)];
  auto IsSmall = [&](ValueId Bound) {
    return F.constant(Bound).value_or(UINT64_MAX) <= WarpSize;
  };
  if (I.Code != Op::Lt && I.Code != Op::Le)
    return Test.MustHold == (I.Code == Op::Eq);
  return IsSmall(I.Operands[Test.MustHold]);
}

bool Audience::leavesFew(const Guard &Test) const {
  if (!picksFew(Test))
    return false;
  if (Picks == DataPicks::FewThreads)
    return true;
  // `!flag` is no test of a thread's number.
  Indexing Tested = indexingOf(Test.Condition);
  return Tested == Indexing::ByThread ||
         (Tested != Indexing::ByData &&
          F[F.stripConversions(Test.Condition)].Code != Op::Phi);
}

bool Audience::mayPickFew(const Guard &Test) const {
  if (leavesFew(Test))
    return true;
  const Instr &Tested = F[F.stripConversions(Test.Condition)];
  bool IsOrder = Tested.Code == Op::Lt || Tested.Code == Op::Le;
  switch (indexingOf(Test.Condition)) {
  case Indexing::Common:
  case Indexing::ByData:
    return false;
  case Indexing::ByThread:
    // A bound from below may leave only the last thread.
    if (Tested.Code != Op::Phi)
      return !IsOrder || countsThreads(F, Tested.Operands[Test.MustHold]);
    break;
  case Indexing::Unknown:
    if (Tested.Code != Op::Phi)
      return true;
  }
  llvm::SmallSetVector<ValueId, 8> Flags;
  Flags.insert(F.stripConversions(Test.Condition));
  for (size_t At = 0; At < Flags.size(); ++At) {
    const Instr &I = F[Flags[At]];
    if (At && I.isComparison() && countsThreads(F, Flags[At]) &&
        (picksFew({Flags[At], true}) || picksFew({Flags[At], false})))
      return true;
    for (ValueId Operand : I.Operands) {
      // A value that only few threads give it.
      if (I.Code == Op::Phi && !isPickedByMany(Operand, Flags[At]))
        return true;
      if (I.isArithmetic() || I.Code == Op::Phi)
        Flags.insert(Operand);
    }
  }
  return false;
}

void Audience::markArmForFew(BlockId Branch) {
  ValueId Condition = F.terminator(Branch).Operands[0];
  bool IfTrue = leavesFew({Condition, true});
  if (!IfTrue && !leavesFew({Condition, false}))
    return;
  const auto &Succs = F.Blocks[Branch].Succs;
  BlockId First = Succs[!IfTrue], Other = Succs[IfTrue],
          Join = Facts.Flow.Regions[Branch].Join;
  for (BlockId Where = First;
       Where > Branch && Where < (Other > First ? Other : Join); ++Where)
    IsForFew[Where] = true;
}

/// Whether many threads may come to the block while one makes the write.
bool Audience::isForOthers(BlockId Where, llvm::ArrayRef<Guard> OfWrite) const {
  return !IsForFew[Where] &&
         llvm::none_of(guardsOf(F, Where), [&](const Guard &Each) {
           std::optional<bool> Asked = outcomeOf(F, Each.Condition, OfWrite);
           return Asked &&
                  variesByThread(Each.Condition) == (Asked == Each.MustHold);
         });
}

bool Audience::isUsedByOthers(ValueId Read, ValueId Write) const {
  std::vector<Guard> OfWrite = guardsOf(F, Facts.Flow.BlockOf[Write]);
  auto IsEffect = [&](ValueId Id) {
    return Id != Write &&
           (F[Id].Code == Op::Collective ||
            (F[Id].writesMemory() &&
             !Facts.accessed(Id).isOnly(Origin::Local))) &&
           isForOthers(Facts.Flow.BlockOf[Id], OfWrite);
  };
  llvm::SmallSetVector<ValueId, 16> Reached;
  Reached.insert(Read);
  for (size_t At = 0; At < Reached.size(); ++At) {
    ValueId Id = Reached[At];
    BlockId Where = Facts.Flow.BlockOf[Id];
    if (IsForFew[Where])
      continue;
    if (IsEffect(Id))
      return true;
    if (F[Id].Code == Op::Branch)
      for (BlockId Inside = Facts.Flow.Regions[Where].Begin;
           Inside < Facts.Flow.Regions[Where].Join; ++Inside)
        if (llvm::any_of(F.Blocks[Inside].Body, IsEffect))
          return true;
    for (ValueId User : Users[Id])
      if (F[User].Code != Op::Phi || isPickedByMany(Id, User))
        Reached.insert(User);
  }
  return false;
}

bool Audience::isPickedByMany(ValueId Operand, ValueId Phi) const {
  for (auto [Each, From] :
       llvm::zip(F[Phi].Operands, F.Blocks[Facts.Flow.BlockOf[Phi]].Preds))
    if (Each == Operand && !IsForFew[From])
      return true;
  return false;
}

} // namespace warplint
