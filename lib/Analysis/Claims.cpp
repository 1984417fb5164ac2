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

  /// Whether it asks if an atomic on a thread's own item has found a constant
  /// there, or has lowered it. A count may have one last ticket in all.
  bool isClaim(const Guard &Test) {
    const Instr &I = F[F.stripConversions(Test.Condition)];
    if (!I.isComparison())
      return false;
    return llvm::any_of(std::array{0, 1}, [&](unsigned Side) {
      ValueId Id = F.stripConversions(I.Operands[Side]);
      if (F[Id].Code != Op::Atomic || indexingOfAccess(Id) != Indexing::ByData)
        return false;
      using A = AtomicFunction;
      return A(F[Id].Imm) == A::Min ||
             (llvm::is_contained({A::CompareAndSwap, A::Exchange},
                                 A(F[Id].Imm)) &&
              F.constant(I.Operands[!Side]));
    });
  }

  /// A bound on the thread's number does. Any other test of the thread or its
  /// data may hold for one item alone.
  bool letsManyThrough(const Guard &Test) {
    const Instr &I = F[F.stripConversions(Test.Condition)];
    Indexing Tested = threads().indexingOf(Test.Condition);
    bool IsBound =
        (I.Code == Op::Lt || I.Code == Op::Le) && Tested == Indexing::ByThread;
    return (Tested == Indexing::Common || IsBound || testsLoop(Test)) &&
           !threads().mayPickFew(Test);
  }

  bool followsOnlyClaims(ValueId Store) {
    BlockId Where = Facts.Flow.BlockOf[Store];
    std::vector<Guard> Guards = guardsOf(F, Where);
    // A test with `&&` or `||` is among the guards only in part.
    for (BlockId Branch : Facts.Flow.Branches) {
      const Region &Arms = Facts.Flow.Regions[Branch];
      if (Branch < Where && (Arms.contains(Where) || Arms.HasExit) &&
          !outcomeOf(F, F.terminator(Branch).Operands[0], Guards))
        return false;
    }
    bool HasClaim = false;
    for (const Guard &Each : Guards)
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
