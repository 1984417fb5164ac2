#include "Analysis/AccessPairs.h"
#include "Analysis/FixedPoint.h"

namespace warplint {
using namespace ir;

bool AccessPairs::mayOrder(ValueId Id) const {
  const Instr &I = F[Id];
  if (I.Code == Op::Collective)
    return !isShuffle(Facts.siteOf(Id).Kind);
  return I.Code == Op::Fence ||
         (I.Code == Op::External && I.has(MaySynchronise)) ||
         (Roles.has(Id, SignalRoles::Waits | SignalRoles::Polls) &&
          !Roles.has(Id, SignalRoles::DrawsTicket));
}

const Audience &AccessPairs::threads() {
  return Threads ? *Threads : Threads.emplace(Facts, DataPicks::AnyThreads);
}

Indexing AccessPairs::indexingOfAccess(ValueId Access) {
  return threads().indexingOf(F[Access].Operands[0]);
}

/// As `buffer * 256 + bin` and `count + i` do.
bool AccessPairs::addsCommonTerm(ValueId Index) {
  const Instr &I = F[F.stripConversions(Index)];
  // What is left of a loop with one round.
  if (F.constant(F.stripConversions(Index)) == 0u)
    return false;
  if (I.Code == Op::Mul || I.Code == Op::Shl)
    return addsCommonTerm(
        I.Operands[I.Code == Op::Mul && countsThreads(F, I.Operands[1])]);
  if (I.Code != Op::Add && I.Code != Op::Sub && I.Code != Op::Or &&
      !Facts.isLoopCounter(F.stripConversions(Index)))
    return threads().indexingOf(Index) == Indexing::Common;
  return llvm::any_of(
      llvm::ArrayRef(I.Operands).take_front(I.Code == Op::Phi ? 1 : 2),
      [&](ValueId Term) { return addsCommonTerm(Term); });
}

ValueId AccessPairs::arrayOf(ValueId Access) {
  ValueId Address = F[Access].Operands[0];
  while (F[Address].Code == Op::Offset &&
         !addsCommonTerm(F[Address].Operands[1]))
    Address = F[Address].Operands[0];
  return Address;
}

bool AccessPairs::haveOneArray(ValueId A, ValueId B) {
  return isSameExpression(F, arrayOf(A), arrayOf(B));
}

std::optional<uint32_t> AccessPairs::variableOf(ValueId Access) const {
  const Instr *Root = &F[F[Access].Operands[0]];
  while (Root->Code == Op::Offset)
    Root = &F[Root->Operands[0]];
  if (Root->Code != Op::Global)
    return std::nullopt;
  return Root->Imm;
}

bool AccessPairs::movesOn(ValueId Access, const Loop &Rounds) const {
  return llvm::any_of(
      ingredientsOf(F, F[Access].Operands[0], MaxTerms), [&](ValueId Id) {
        return F[Id].Code == Op::Phi && Facts.Flow.BlockOf[Id] == Rounds.Header;
      });
}

std::vector<Guard> AccessPairs::ownGuards(ValueId Access, ValueId Other) const {
  std::vector<Guard> Own = guardsOf(F, Facts.Flow.BlockOf[Access]),
                     Theirs = guardsOf(F, Facts.Flow.BlockOf[Other]);
  llvm::erase_if(Own, [&](const Guard &Each) {
    return Each.IsAssertion ||
           outcomeOf(F, Each.Condition, Theirs) == Each.MustHold;
  });
  return Own;
}

bool AccessPairs::testsLoop(const Guard &Test) const {
  return llvm::any_of(Facts.Flow.Branches, [&](BlockId Branch) {
    const Instr &I = F.terminator(Branch);
    return I.has(LoopTest) && I.Operands[0] == Test.Condition;
  });
}

bool AccessPairs::isOptional(ValueId Access, ValueId Other) {
  return llvm::any_of(ownGuards(Access, Other), [&](const Guard &Each) {
    return !testsLoop(Each) &&
           (!threads().variesByThread(Each.Condition) ||
            threads().indexingOf(Each.Condition) == Indexing::Common);
  });
}

bool AccessPairs::isForMany(ValueId Access) {
  return llvm::none_of(
      guardsOf(F, Facts.Flow.BlockOf[Access]),
      [&](const Guard &Each) { return threads().mayPickFew(Each); });
}

/// Whether a test picks the few that make the access, and not the other.
bool AccessPairs::isPickedAlone(ValueId Access, ValueId Other) {
  return llvm::any_of(ownGuards(Access, Other), [&](const Guard &Each) {
    return threads().picksFew(Each);
  });
}

bool AccessPairs::isMetByOther(ValueId Store, ValueId User) {
  Indexing Fills = indexingOfAccess(Store), Uses = indexingOfAccess(User);
  if (Fills == Indexing::Common)
    return Uses == Indexing::Common && isPickedAlone(Store, User) &&
           (F[User].Code == Op::Atomic ||
            (isForMany(User) && threads().isUsedByOthers(User, Store)));
  if (Fills != Indexing::ByThread)
    return false;
  if (F[User].Code == Op::Atomic)
    return Uses != Indexing::ByThread && haveOneArray(Store, User);
  return Uses == Indexing::Common && isForMany(User) &&
         threads().isUsedByOthers(User, Store);
}

bool AccessPairs::isUsed(ValueId Read) const {
  bool Matters = false;
  followUses(F, Read, [&](ValueId Id, const Instr &I, BlockId) {
    Matters |= I.Code == Op::Branch ||
               (I.writesMemory() && !Facts.accessed(Id).isOnly(Origin::Local));
    return !Matters;
  });
  return Matters;
}

} // namespace warplint
