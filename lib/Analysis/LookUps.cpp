#include "Analysis/LookUps.h"
#include "Analysis/AccessPairs.h"
#include "Analysis/LinearAddress.h"
#include "Analysis/Phases.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

/// Each read is compared with each write, so generated code needs this limit.
constexpr size_t MaxAccesses = 512;
/// A larger element is a structure, which may hold the row that is written.
constexpr uint64_t MaxVectorBytes = 16;

namespace {

class LookUpFinder : AccessPairs {
public:
  LookUpFinder(const FunctionFacts &Facts, const SignalRoles &Roles)
      : AccessPairs(Facts, Roles),
        Order(Facts, [&](ValueId Id) { return mayOrder(Id); }) {}

  std::vector<DeducedRace> run(llvm::ArrayRef<ValueId> Accesses) {
    std::vector<DeducedRace> Found;
    for (ValueId Picked : Accesses) {
      bool IsRead = isLookUp(Picked);
      if (!IsRead && !isScatter(Picked))
        continue;
      for (ValueId Write : Accesses)
        if (std::optional<DeducedRace> Race =
                !writesArrayOf(Write, Picked) ? std::nullopt
                : IsRead                      ? examineLookUp(Picked, Write)
                                              : examineScatter(Picked, Write)) {
          Found.push_back(*Race);
          break;
        }
    }
    return Found;
  }

private:
  using Term = LinearAddress::Term;

  bool isLoadedNumber(ValueId Id) const {
    return F[Id].Code == Op::Load && isInteger(F[Id].Ty) &&
           Facts.accessed(Id).isOnly(Origin::Global | Origin::Shared);
  }

  bool isLookUp(ValueId Read) {
    return F[Read].Code == Op::Load && !F[Read].has(Presumed) &&
           !F[Read].has(Volatile) &&
           llvm::any_of(summandsOf(F, F[Read].Operands[0]),
                        [&](ValueId Id) { return isLoadedNumber(Id); }) &&
           indexingOfAccess(Read) == Indexing::Common;
  }

  /// A store at a number that is drawn from a counter, or an atomic at one that
  /// its thread loads. Runs show the other scatters.
  bool scattersBy(ValueId Access, ValueId Index) {
    if (F[Access].Code == Op::Store)
      return F[Index].Code == Op::Atomic && addsUp(F, F[Index]);
    return F[Access].Code == Op::Atomic && addsUp(F, F[Access]) &&
           isLoadedNumber(Index) && threads().variesByThread(Index);
  }

  bool isScatter(ValueId Access) {
    return Facts.accessed(Access).isOnly(Origin::Global) &&
           llvm::any_of(summandsOf(F, F[Access].Operands[0]),
                        [&](ValueId Id) { return scattersBy(Access, Id); });
  }

  bool writesArrayOf(ValueId Write, ValueId Other) const {
    return (F[Write].Code == Op::Store || F[Write].Code == Op::Copy) &&
           !F[Write].has(Presumed) &&
           Facts.accessed(Write).Object == Facts.accessed(Other).Object;
  }

  /// Whether the threads' writes start with the row, and take in the bytes that
  /// are read of each element.
  bool coversElements(ValueId Write, const LinearAddress &Written,
                      const LinearAddress &Read) const {
    if (Written.Terms.empty() || !llvm::all_of(Written.Terms, [&](Term Each) {
          return F[Each.Id].Code == Op::Special && countsThreads(F, Each.Id);
        }))
      return false;
    uint64_t Element = Read.Terms.front().Scale, Least = UINT64_MAX;
    for (Term Each : Written.Terms)
      Least = std::min(Least, Each.Scale);
    for (uint64_t Scale : Written.Walks)
      Least = std::min(Least, Scale);
    uint64_t Gap = Read.Constant - Written.Constant;
    if (!Element || Element > INT32_MAX || Gap + Element > 2 * Element)
      return false;
    // A vector may be stored a member at a time.
    return (Least == lengthOf(F, F[Write]) && Element <= MaxVectorBytes) ||
           (Least % Element == 0 && (Gap + Element) % Element == 0);
  }

  bool testsData(const Guard &Test) const {
    return llvm::any_of(
        ingredientsOf(F, Test.Condition, MaxTerms), [&](ValueId Id) {
          return F[Id].accessesMemory() &&
                 Facts.accessed(Id).mayBe(Origin::Global | Origin::Shared);
        });
  }

  bool hasOwnTestOfData(ValueId Access, ValueId Other) const {
    return llvm::any_of(ownGuards(Access, Other),
                        [&](const Guard &Each) { return testsData(Each); });
  }

  /// As `index != ignored`, `index >= 0` and `index < size` do.
  bool letsRowThrough(const Guard &Test, ValueId Index) {
    const Instr &I = F[F.stripConversions(Test.Condition)];
    if (!I.isComparison() ||
        threads().indexingOf(Test.Condition) != Indexing::Common)
      return false;
    auto IsIndex = [&](unsigned Side) {
      return F.stripConversions(I.Operands[Side]) == Index;
    };
    if (I.Code == Op::Eq || I.Code == Op::Ne)
      return (IsIndex(0) || IsIndex(1)) && Test.MustHold == (I.Code == Op::Ne);
    unsigned Lower = !Test.MustHold;
    return IsIndex(Lower)
               ? !F.constant(I.Operands[!Lower])
               : IsIndex(!Lower) && F.constant(I.Operands[Lower]) == 0u;
  }

  bool isKeptFromRow(ValueId Access, ValueId Index) {
    // Past a barrier, shared memory may hold another index. A flag may hold a
    // test of this one.
    auto MayTestIndex = [&](ValueId Id) {
      return (isSameExpression(F, Id, Index) &&
              (!Facts.accessed(Index).isOnly(Origin::Shared) ||
               Order.areInOnePhase(Id, Index))) ||
             (F[Id].Code == Op::Phi && !Facts.isLoopCounter(Id) &&
              Order.precedes(Index, Id));
    };
    return llvm::any_of(
        guardsOf(F, Facts.Flow.BlockOf[Access]), [&](const Guard &Each) {
          return llvm::any_of(ingredientsOf(F, Each.Condition, MaxTerms),
                              MayTestIndex) &&
                 !letsRowThrough(Each, Index);
        });
  }

  /// Whether the kernel starts the counter at anything but zero, or a sum from
  /// zero. What is filled may then be a header.
  bool mayStartPastFill(ValueId Ticket) const {
    auto CountsFromZero = [&](ValueId Term) {
      return F[Term].Code == Op::Load ||
             (F[Term].Code == Op::Phi && F.constant(F[Term].Operands[0]) == 0u);
    };
    bool Found = false;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      Found |= I.Code == Op::Store &&
               Facts.accessed(Id).Object == Facts.accessed(Ticket).Object &&
               !llvm::all_of(summandsOf(F, I.Operands[1]), CountsFromZero);
    });
    return Found;
  }

  /// Data may keep the index from the part that is written.
  bool mayBeKeptApart(ValueId Read, ValueId Write, ValueId Index) {
    return hasOwnTestOfData(Write, Read) ||
           llvm::any_of(ownGuards(Read, Write),
                        [&](const Guard &Each) {
                          return testsData(Each) &&
                                 !letsRowThrough(Each, Index);
                        }) ||
           isKeptFromRow(Read, Index) ||
           (isOptional(Read, Write) && isOptional(Write, Read));
  }

  /// Without a row, or a size of the array, the index may be the start of
  /// another part.
  bool isOneRow(ValueId Read, llvm::ArrayRef<Term> Row) const {
    if (!Facts.accessed(Read).isOnly(Origin::Shared))
      return llvm::any_of(Row, [&](Term Each) {
        return Facts.Uniform.OfValue[Each.Id] > Scope::Grid;
      });
    std::optional<uint32_t> Variable = variableOf(Read);
    return Variable && Facts.M.Globals[*Variable].Size;
  }

  /// The loop whose next round makes the write in the same row, or None.
  uint32_t loopThatLeadsTo(ValueId Write, ValueId Read,
                           llvm::ArrayRef<Term> Row) {
    uint32_t Around = Order.repeatingLoop(Read, Write);
    if (Around == None || isOptional(Read, Write) || isOptional(Write, Read))
      return None;
    const Loop &Rounds = Facts.Flow.Loops[Around];
    bool Moves = llvm::any_of(Row, [&](Term Each) {
      return llvm::any_of(ingredientsOf(F, Each.Id, MaxTerms), [&](ValueId Id) {
        return !F[Id].isArithmetic() && Rounds.contains(Facts.Flow.BlockOf[Id]);
      });
    });
    // The write may be for the first round alone.
    Moves |= llvm::any_of(ownGuards(Write, Read), [&](const Guard &Each) {
      return llvm::any_of(ingredientsOf(F, Each.Condition, MaxTerms),
                          [&](ValueId Id) {
                            return F[Id].Code == Op::Phi &&
                                   Facts.Flow.BlockOf[Id] == Rounds.Header;
                          });
    });
    return !Moves && Order.isInLastPhase(Read, Rounds) &&
                   Order.isInFirstPhase(Write, Rounds)
               ? Around
               : None;
  }

  std::optional<DeducedRace> examineScatter(ValueId Scatter, ValueId Fill) {
    if (F[Fill].Code != Op::Store || !Order.precedes(Fill, Scatter) ||
        !Order.areInOnePhase(Fill, Scatter) ||
        Facts.Uniform.OfValue[F.stripConversions(F[Fill].Operands[1])] !=
            Scope::Grid)
      return std::nullopt;
    LinearAddress Picked = linearise(Facts, Scatter, Fill),
                  Filled = linearise(Facts, Fill, Scatter);
    takeCommonTerms(F, Picked, Filled);
    if (Picked.Terms.size() != 1 || !Picked.Walks.empty() ||
        Picked.Constant != Filled.Constant ||
        !scattersBy(Scatter, Picked.Terms.front().Id) ||
        !coversElements(Fill, Filled, Picked) || !isForMany(Fill) ||
        isKeptFromRow(Scatter, Picked.Terms.front().Id) ||
        isOptional(Fill, Scatter) || isOptional(Scatter, Fill) ||
        hasOwnTestOfData(Fill, Scatter))
      return std::nullopt;
    if (F[Scatter].Code == Op::Store &&
        (mayStartPastFill(Picked.Terms.front().Id) ||
         isSameExpression(F, F[Fill].Operands[1], F[Scatter].Operands[1])))
      return std::nullopt;
    return DeducedRace{Fill, Scatter, Facts.accessed(Fill).Object};
  }

  std::optional<DeducedRace> examineLookUp(ValueId Read, ValueId Write) {
    LinearAddress Looked = linearise(Facts, Read, Write),
                  Written = linearise(Facts, Write, Read);
    llvm::SmallVector<Term> Row = takeCommonTerms(F, Looked, Written);
    if (Looked.Terms.size() != 1 || !Looked.Walks.empty() ||
        !isLoadedNumber(Looked.Terms.front().Id) || !isOneRow(Read, Row) ||
        !coversElements(Write, Written, Looked) || !isForMany(Write) ||
        mayBeKeptApart(Read, Write, Looked.Terms.front().Id) ||
        !(isForMany(Read) ? threads().isUsedByOthers(Read, Write)
                          : isUsed(Read)))
      return std::nullopt;
    DeducedRace Race{Read, Write, Facts.accessed(Read).Object};
    if (Order.areInOnePhase(Read, Write))
      return Race;
    Race.Loop = loopThatLeadsTo(Write, Read, Row);
    return Race.Loop == None ? std::nullopt : std::optional(Race);
  }

  const Phases Order;
};

} // namespace

std::vector<DeducedRace>
findUnorderedLookUps(const FunctionFacts &Facts, const SignalRoles &Roles,
                     llvm::ArrayRef<ValueId> Accesses) {
  if (Accesses.empty() || Facts.hasSite(SiteKind::MapShared))
    return {};
  return LookUpFinder(Facts, Roles).run(Accesses.take_front(MaxAccesses));
}

} // namespace warplint
