#include "Analysis/Claims.h"
#include "Analysis/AccessPairs.h"

namespace warplint {
using namespace ir;

namespace {

class CountFinder : AccessPairs {
public:
  using AccessPairs::AccessPairs;

  std::vector<DeducedRace> run(llvm::ArrayRef<ValueId> Accesses) {
    std::vector<DeducedRace> Found;
    for (ValueId Store : Accesses)
      if (ValueId Load = loadCountedUpBy(Store);
          Load != None && indexingOfAccess(Store) == Indexing::Common &&
          followsOnlyClaims(Store))
        Found.push_back({Load, Store, Facts.accessed(Store).Object});
    return Found;
  }

private:
  /// None unless the store adds to what was there.
  ValueId loadCountedUpBy(ValueId Store) const {
    if (F[Store].Code != Op::Store || F[Store].has(Presumed))
      return None;
    const Instr &Sum = F[F.stripConversions(F[Store].Operands[1])];
    if (Sum.Code != Op::Add)
      return None;
    ValueId Old = F.stripConversions(Sum.Operands[0]);
    return F[Old].Code == Op::Load &&
                   Facts.Flow.BlockOf[Old] == Facts.Flow.BlockOf[Store] &&
                   isSameExpression(F, F[Old].Operands[0], F[Store].Operands[0])
               ? Old
               : None;
  }

  /// Whether it compares the result of an atomic on a thread's own item.
  bool isClaim(const Guard &Test) {
    const Instr &I = F[F.stripConversions(Test.Condition)];
    return llvm::any_of(I.Operands, [&](ValueId Operand) {
      ValueId Id = F.stripConversions(Operand);
      return F[Id].Code == Op::Atomic &&
             indexingOfAccess(Id) == Indexing::ByData;
    });
  }

  /// An equality may hold for one item alone.
  bool letsManyThrough(const Guard &Test) {
    const Instr &I = F[F.stripConversions(Test.Condition)];
    return !threads().mayPickFew(Test) &&
           (!threads().variesByThread(Test.Condition) ||
            (I.isComparison() && I.Code != (Test.MustHold ? Op::Eq : Op::Ne)));
  }

  bool followsOnlyClaims(ValueId Store) {
    bool HasClaim = false;
    for (const Guard &Each : guardsOf(F, Facts.Flow.BlockOf[Store]))
      if (isClaim(Each))
        HasClaim = true;
      else if (!letsManyThrough(Each))
        return false;
    return HasClaim;
  }
};

} // namespace

std::vector<DeducedRace>
findCountsAfterClaims(const FunctionFacts &Facts, const SignalRoles &Roles,
                      llvm::ArrayRef<ValueId> Accesses) {
  // Whatever waits or fences may be a lock.
  bool MayLock = llvm::any_of(Roles.all(), [&](ValueId Id) {
    return Facts.F[Id].Code == Op::Fence || Roles.has(Id, SignalRoles::Polls);
  });
  if (Roles.all().empty() || MayLock ||
      llvm::any_of(Facts.F.Values, [](const Instr &I) {
        return I.Code == Op::External && I.has(MaySynchronise);
      }))
    return {};
  return CountFinder(Facts, Roles).run(Accesses);
}

} // namespace warplint
