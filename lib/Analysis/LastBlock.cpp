#include "Analysis/LastBlock.h"
#include "Analysis/Feasibility.h"
#include "Analysis/FixedPoint.h"

namespace warplint {
using namespace ir;

/// A value and all its operands, however far back.
static auto termsOf(const Function &F, ValueId Id) {
  return ingredientsOf(F, Id, F.Values.size());
}

/// A bit for each axis of the vector that the value is computed from.
static unsigned axesBehind(const Function &F, ValueId Id,
                           SpecialVector Vector) {
  unsigned Axes = 0;
  for (ValueId Each : termsOf(F, Id))
    if (const Instr &I = F[Each];
        I.Code == Op::Special && vectorOf(Special(I.Imm)) == Vector)
      Axes |= 1 << axisOf(Special(I.Imm));
  return Axes;
}

/// The pointer that an access starts from. A loop steps on from its phi's first
/// operand.
static ValueId arrayOf(const FunctionFacts &Facts, ValueId Access) {
  const Function &F = Facts.F;
  const ControlFlow &Flow = Facts.Flow;
  for (ValueId Pointer = F[Access].Operands[0];;
       Pointer = F[Pointer].Operands[0]) {
    if (F[Pointer].Code == Op::Offset)
      continue;
    if (F[Pointer].Code != Op::Phi)
      return Pointer;
    BlockId Where = Flow.BlockOf[Pointer];
    if (Flow.LoopOf[Where] == None ||
        Flow.Loops[Flow.LoopOf[Where]].Header != Where)
      return Pointer;
  }
}

namespace {

class TicketExaminer {
public:
  TicketExaminer(const FunctionFacts &Facts, const SignalRoles &Roles,
                 ValueId Ticket)
      : Facts(Facts), F(Facts.F), Roles(Roles), Ticket(Ticket),
        OfTicket(guardsAt(Ticket)), TestForLast(findTestForLast()) {}

  std::optional<UnpublishedResult> run() const {
    if (llvm::none_of(OfTicket,
                      [&](const Guard &Each) { return picksThread(Each); }) ||
        axesBehind(F, F[Ticket].Operands[0], SpecialVector::ThreadIdx))
      return std::nullopt;
    llvm::SmallVector<ValueId> OfLastBlock = readsOfLastBlock(),
                               AfterWait = readsAfterWait();
    if (OfLastBlock.empty() && AfterWait.empty())
      return std::nullopt;
    std::vector<bool> LeadsThere =
        blocksThatReach(F, Facts.Flow.BlockOf[Ticket], Rounds::This);
    bool HasFence = false, HasBarrier = false;
    std::vector<ValueId> Earlier = instrsBeforeTicket();
    for (ValueId Id : llvm::reverse(Earlier)) {
      const Instr &I = F[Id];
      if (mayOrderBlocks(Id))
        break;
      HasFence |= I.Code == Op::Fence && !I.has(BlockScoped);
      if (I.Code == Op::Collective) {
        SiteKind Kind = Facts.siteOf(Id).Kind;
        HasBarrier |= has(Kind, trait::OrdersMemory) || isBlockSite(Kind);
      }
      if (HasFence && HasBarrier)
        break;
      if ((I.Code != Op::Store && !accumulates(Id)) || !isFar(Id) ||
          !LeadsThere[Facts.Flow.BlockOf[Id]])
        continue;
      bool LacksBarrier = !HasBarrier && isByOtherThreads(Id);
      if (HasFence && !LacksBarrier)
        continue;
      for (ValueId Read : OfLastBlock)
        if (mayRead(Read, Id))
          return UnpublishedResult{Id, Ticket, Read, LacksBarrier};
      for (ValueId Read : AfterWait)
        if (mayRead(Read, Id) && areInOnePart(Read, Id))
          return UnpublishedResult{Id, Ticket, Read, LacksBarrier};
    }
    return std::nullopt;
  }

  llvm::SmallVector<ValueId> readsOfLastBlock() const {
    if (TestForLast == None)
      return {};
    llvm::DenseSet<ValueId> IsLast = derivedFrom(TestForLast);
    llvm::SmallVector<ValueId> Reads;
    for (BlockId Where = Facts.Flow.BlockOf[Ticket]; Where < F.Blocks.size();
         ++Where) {
      llvm::SmallVector<ValueId> Own;
      llvm::copy_if(
          F.Blocks[Where].Body, std::back_inserter(Own),
          [&](ValueId Id) { return F[Id].Code == Op::Load && isFar(Id); });
      if (!Own.empty() &&
          llvm::any_of(guardsOf(F, Where), [&](const Guard &Each) {
            return IsLast.contains(Each.Condition);
          }))
        Reads.append(Own);
    }
    return Reads;
  }

private:
  std::vector<Guard> guardsAt(ValueId Id) const {
    return guardsOf(F, Facts.Flow.BlockOf[Id]);
  }

  bool picksThread(const Guard &Test) const {
    return countsThreads(F, Test.Condition) && picksOneNumber(F, Test);
  }

  std::vector<ValueId> instrsBeforeTicket() const {
    std::vector<ValueId> Earlier;
    bool IsPast = false;
    F.forEachInstr([&](ValueId Id, const Instr &, BlockId) {
      IsPast |= Id == Ticket;
      if (!IsPast)
        Earlier.push_back(Id);
    });
    return Earlier;
  }

  /// What is computed from the ticket, also by way of the block's memory.
  llvm::DenseSet<ValueId> derivedFrom(ValueId Source) const {
    llvm::DenseSet<ValueId> Derived{Source};
    llvm::SmallVector<ValueId> Places;
    solveOverInstrs(F, [&](ValueId Id, const Instr &I, BlockId Where) {
      // The result of `&&` is a choice between constants.
      if (I.Code == Op::Phi && I.Ty == Type::Bool &&
          llvm::any_of(Facts.Flow.Branches, [&](BlockId Branch) {
            return Facts.Flow.Regions[Branch].Join == Where &&
                   Derived.contains(F.terminator(Branch).Operands[0]);
          }))
        return Derived.insert(Id).second;
      if (I.Code == Op::Store && Derived.contains(I.Operands[1]) &&
          !Facts.accessed(Id).mayBe(Origin::Global) &&
          Derived.insert(Id).second) {
        Places.push_back(I.Operands[0]);
        return true;
      }
      bool IsDerived =
          I.Code == Op::Load
              ? llvm::any_of(Places,
                             [&](ValueId Place) {
                               return isSameExpression(F, Place, I.Operands[0]);
                             })
              : !I.writesMemory() &&
                    llvm::any_of(I.Operands, [&](ValueId Each) {
                      return Derived.contains(Each);
                    });
      return IsDerived && Derived.insert(Id).second;
    });
    return Derived;
  }

  /// The comparison of the ticket with a number of blocks, or None.
  ValueId findTestForLast() const {
    llvm::DenseSet<ValueId> Number = derivedFrom(Ticket);
    ValueId Found = None;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (Found != None || (I.Code != Op::Eq && I.Code != Op::Ne))
        return;
      for (unsigned Side : {0, 1})
        if (ValueId Count = I.Operands[!Side];
            Number.contains(I.Operands[Side]) && !Number.contains(Count) &&
            (axesBehind(F, Count, SpecialVector::GridDim) ||
             (Facts.Root.IsKernel && !F.constant(Count) &&
              !axesBehind(F, Count, SpecialVector::BlockIdx) &&
              !axesBehind(F, Count, SpecialVector::ThreadIdx))))
          Found = Id;
    });
    return Found;
  }

  /// In a barrier for the grid, every block polls once it has counted itself:
  /// the counter, or a flag that the last one sets. These are the reads up to
  /// the next thing that may order blocks.
  llvm::SmallVector<ValueId> readsAfterWait() const {
    llvm::SmallVector<ValueId> Reads;
    enum { Before, Counted, Waited, Past } Stage = Before;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (Id == Ticket)
        Stage = Counted;
      else if (Stage == Before || Stage == Past)
        return;
      else if (Stage == Counted && Roles.has(Id, SignalRoles::Polls) &&
               isFar(Id))
        Stage = isSameExpression(F, I.Operands[0], F[Ticket].Operands[0]) ||
                        TestForLast != None
                    ? Waited
                    : Past;
      else if (mayOrderBlocks(Id) ||
               (Stage == Counted
                    ? I.Code == Op::Collective
                    : Roles.has(Id, SignalRoles::Waits) && isFar(Id)))
        Stage = Past;
      else if (Stage == Waited && I.Code == Op::Load && isFar(Id))
        Reads.push_back(Id);
    });
    return Reads;
  }

  bool mayOrderBlocks(ValueId Id) const {
    if (F[Id].Code != Op::Collective)
      return F[Id].Code == Op::External && F[Id].has(MaySynchronise);
    SiteKind Kind = Facts.siteOf(Id).Kind;
    return has(Kind, trait::OrdersMemory) && Kind != SiteKind::Barrier &&
           Kind != SiteKind::SyncWarp;
  }

  /// An atomic that nobody waits for, on another word than the counter.
  bool accumulates(ValueId Id) const {
    return F[Id].Code == Op::Atomic && !Roles.has(Id, SignalRoles::Answered) &&
           AtomicFunction(F[Id].Imm) != AtomicFunction::Load &&
           !isSameExpression(F, F[Id].Operands[0], F[Ticket].Operands[0]);
  }

  bool isFar(ValueId Access) const {
    return !F[Access].has(Presumed) &&
           Facts.accessed(Access).isOnly(Origin::Global | Origin::Outside);
  }

  /// The axes of the grid that pick an access's place, but not its counter.
  unsigned countedAxesOf(ValueId Access) const {
    return axesBehind(F, F[Access].Operands[0], SpecialVector::BlockIdx) &
           ~axesBehind(F, F[Ticket].Operands[0], SpecialVector::BlockIdx);
  }

  /// The axes of the grid whose extents the address adds, as that of a second
  /// array does.
  unsigned gridOffsetsOf(ValueId Access) const {
    unsigned Axes = 0;
    for (ValueId Sum : termsOf(F, F[Access].Operands[0]))
      if (F[Sum].Code == Op::Add || F[Sum].Code == Op::Offset)
        for (ValueId Part : F[Sum].Operands)
          if (!axesBehind(F, Part, SpecialVector::BlockIdx) &&
              !countsThreads(F, Part))
            Axes |= axesBehind(F, Part, SpecialVector::GridDim);
    return Axes;
  }

  /// Whether the read goes over the places that the blocks write: a loop or the
  /// thread takes the place of the block's index, and it has all the arguments
  /// that say where the results lie.
  bool goesOverResults(ValueId Read, ValueId Write) const {
    auto Terms = termsOf(F, F[Read].Operands[0]);
    return (countedAxesOf(Write) & ~countedAxesOf(Read)) &&
           !(gridOffsetsOf(Write) & countedAxesOf(Write) &
             ~gridOffsetsOf(Read)) &&
           (countsThreads(F, F[Read].Operands[0]) ||
            llvm::any_of(
                Terms,
                [&](ValueId Each) { return F[Each].Code == Op::Phi; })) &&
           llvm::all_of(termsOf(F, F[Write].Operands[0]), [&](ValueId Own) {
             return F[Own].Code != Op::Param ||
                    llvm::any_of(Terms, [&](ValueId Each) {
                      return isSameExpression(F, Own, Each);
                    });
           });
  }

  /// Whether the thread, the counted block or a loop on one side of the ticket
  /// picks it.
  bool picksElement(ValueId Summand) const {
    const ControlFlow &Flow = Facts.Flow;
    return axesBehind(F, Summand, SpecialVector::ThreadIdx) ||
           (axesBehind(F, Summand, SpecialVector::BlockIdx) &
            ~axesBehind(F, F[Ticket].Operands[0], SpecialVector::BlockIdx)) ||
           llvm::any_of(termsOf(F, Summand), [&](ValueId Each) {
             return Facts.isLoopCounter(Each) &&
                    !Flow.Loops[Flow.LoopOf[Flow.BlockOf[Each]]].contains(
                        Flow.BlockOf[Ticket]);
           });
  }

  /// Whether the two addresses differ at most in who picks the element. Any
  /// other summand may name another member or buffer.
  bool areInOnePart(ValueId Read, ValueId Write) const {
    auto StartOf = [&](ValueId Access) {
      llvm::SmallVector<ValueId> Start = summandsOf(F, F[Access].Operands[0]);
      llvm::erase_if(Start, [&](ValueId Each) { return picksElement(Each); });
      return Start;
    };
    llvm::SmallVector<ValueId> First = StartOf(Read), Second = StartOf(Write);
    return std::is_permutation(
        First.begin(), First.end(), Second.begin(), Second.end(),
        [&](ValueId A, ValueId B) { return isSameExpression(F, A, B); });
  }

  /// Whether all the counted blocks add to one place, and the read comes to it.
  bool readsTotal(ValueId Read, ValueId Write) const {
    auto HasElements = [&](ValueId Access) {
      return picksElement(F[Access].Operands[0]);
    };
    return !countedAxesOf(Write) && areInOnePart(Read, Write) &&
           HasElements(Read) == HasElements(Write);
  }

  bool isByOtherThreads(ValueId Write) const {
    std::vector<Guard> Own = guardsAt(Write);
    if (accumulates(Write))
      return llvm::none_of(
          Own, [&](const Guard &Each) { return picksThread(Each); });
    auto Covers = [&](llvm::ArrayRef<Guard> All, llvm::ArrayRef<Guard> Some) {
      return llvm::all_of(Some, [&](const Guard &Each) {
        return !picksThread(Each) ||
               outcomeOf(F, Each.Condition, All) == Each.MustHold;
      });
    };
    // Two tests that are spelt differently may pick one thread.
    if (!countsThreads(F, F[Write].Operands[0]) || !Covers(OfTicket, Own))
      return false;
    // Threads that differ only in y or z need not exist.
    std::vector<Guard> OfColumn = OfTicket;
    llvm::erase_if(OfColumn, [&](const Guard &Each) {
      return !(axesBehind(F, Each.Condition, SpecialVector::ThreadIdx) & 1);
    });
    return !Covers(Own, OfColumn);
  }

  bool mayRead(ValueId Read, ValueId Write) const {
    if (!isSameExpression(F, arrayOf(Facts, Read), arrayOf(Facts, Write)) ||
        !(accumulates(Write) ? readsTotal(Read, Write)
                             : goesOverResults(Read, Write)))
      return false;
    // Each may stand in a mode that rules out the other.
    std::vector<Guard> Later = guardsAt(Read);
    llvm::append_range(Later, OfTicket);
    return llvm::none_of(guardsAt(Write), [&](const Guard &Each) {
      return !countsThreads(F, Each.Condition) &&
             outcomeOf(F, Each.Condition, Later) == !Each.MustHold;
    });
  }

  const FunctionFacts &Facts;
  const Function &F;
  const SignalRoles &Roles;
  const ValueId Ticket;
  const std::vector<Guard> OfTicket;
  const ValueId TestForLast;
};

} // namespace

bool isReadByLastBlock(const FunctionFacts &Facts, const SignalRoles &Roles,
                       ValueId Ticket, ValueId Read) {
  return llvm::is_contained(
      TicketExaminer(Facts, Roles, Ticket).readsOfLastBlock(), Read);
}

std::vector<UnpublishedResult>
findUnpublishedResults(const FunctionFacts &Facts, const SignalRoles &Roles) {
  std::vector<UnpublishedResult> Found;
  for (ValueId Id : Roles.all())
    if (Facts.F[Id].Code == Op::Atomic && countsByOne(Facts.F, Facts.F[Id]) &&
        Facts.accessed(Id).isOnly(Origin::Global | Origin::Outside) &&
        !hasContradictoryGuards(Facts, Id))
      if (std::optional<UnpublishedResult> Own =
              TicketExaminer(Facts, Roles, Id).run())
        Found.push_back(*Own);
  return Found;
}

} // namespace warplint
