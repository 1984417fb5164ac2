#include "Analysis/Refills.h"
#include "Analysis/AccessPairs.h"
#include "Analysis/Phases.h"
#include <map>

namespace warplint {
using namespace ir;

/// Each read is compared with the writes of its variable, so generated code
/// needs these limits.
constexpr size_t MaxWrites = 64, MaxExamined = 256;

namespace {

class RefillFinder : AccessPairs {
public:
  RefillFinder(const FunctionFacts &Facts, const SignalRoles &Roles)
      : AccessPairs(Facts, Roles), Flow(Facts.Flow),
        Order(Facts, [&](ValueId Id) { return mayOrder(Id); }) {
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.writesMemory() && Facts.accessed(Id).mayBe(Origin::Shared))
        Writes[Facts.accessed(Id).Object].push_back(Id);
    });
  }

  std::vector<DeducedRace> run(llvm::ArrayRef<ValueId> Reads) {
    // Such a write may be of any variable.
    if (Writes.count(Origin::Several))
      return {};
    for (ValueId Read : Reads.take_front(MaxExamined))
      if (std::optional<uint32_t> Variable = variableOf(Read);
          Variable && !F[Read].has(Presumed) &&
          !Roles.has(Read, SignalRoles::Polls))
        examine(Read, *Variable);
    return std::move(Found);
  }

private:
  ValueId addressOf(ValueId Access) const { return F[Access].Operands[0]; }

  /// What an address adds up, but for its variable. A counter stands for its
  /// first value.
  llvm::SmallVector<ValueId> termsOf(ValueId Access) const {
    llvm::SmallVector<ValueId> Terms, Pending{addressOf(Access)};
    for (size_t Steps = 0; !Pending.empty() && Steps < MaxTerms; ++Steps) {
      ValueId Id = F.stripConversions(Pending.pop_back_val());
      const Instr &I = F[Id];
      if (I.Code == Op::Offset || I.Code == Op::Add || I.Code == Op::Sub)
        llvm::append_range(Pending, llvm::ArrayRef(I.Operands).take_front(2));
      else if (Facts.isLoopCounter(Id) ||
               (I.Code == Op::Mul && I.has(Wraps) && I.Ty == Type::I64))
        Pending.push_back(I.Operands[0]);
      else if (I.Code != Op::Global && F.constant(Id) != 0u)
        Terms.push_back(Id);
    }
    return Terms;
  }

  bool hasTerm(ValueId Access, ValueId Term) const {
    return llvm::any_of(termsOf(Access), [&](ValueId Each) {
      return isSameExpression(F, Each, Term);
    });
  }

  /// Whether only one of the two adds an offset that follows neither the thread
  /// nor the round. It may be the start of another part of the variable.
  bool haveOtherOffsets(ValueId A, ValueId B) const {
    auto HasOwn = [&](ValueId Own, ValueId Other) {
      return llvm::any_of(termsOf(Own), [&](ValueId Term) {
        return !countsThreads(F, Term) &&
               llvm::none_of(
                   ingredientsOf(F, Term),
                   [&](ValueId Id) { return Facts.isLoopCounter(Id); }) &&
               !hasTerm(Other, Term);
      });
    };
    return HasOwn(A, B) || HasOwn(B, A);
  }

  /// Whether the read may be of a part that an earlier write has filled.
  bool mayHaveOtherSource(ValueId Read, ValueId Fill,
                          llvm::ArrayRef<ValueId> OfVariable) {
    bool IsApart = haveOtherOffsets(Read, Fill);
    bool IsPartial =
        llvm::any_of(ownGuards(Fill, Read), [&](const Guard &Each) {
          return threads().variesByThread(Each.Condition);
        });
    return llvm::any_of(OfVariable, [&](ValueId Write) {
      if (Order.precedes(Read, Write) || F[Write].Loc == F[Fill].Loc)
        return false;
      if (!isSameExpression(F, addressOf(Write), addressOf(Fill)))
        return IsApart;
      return IsPartial && Order.precedes(Write, Fill) &&
             Flow.LoopOf[Flow.BlockOf[Write]] !=
                 Flow.LoopOf[Flow.BlockOf[Fill]] &&
             !F.constant(F[Write].Operands[1]);
    });
  }

  /// Whether the store's indices start at an address that the read indexes too.
  bool fillsArrayOf(ValueId Store, ValueId Read) {
    ValueId Array = arrayOf(Store);
    ValueId Offset = None;
    for (ValueId At = addressOf(Read); !isSameExpression(F, Array, At);
         At = F[At].Operands[0]) {
      if (F[At].Code != Op::Offset)
        return false;
      Offset = F[At].Operands[1];
    }
    // A constant offset picks another member, or another buffer.
    return Offset == None || !F.constant(Offset).value_or(0);
  }

  /// The store that gave the read its value, or the first of those that did so
  /// at the same places. None if any other write may have.
  ValueId fillFor(ValueId Read, llvm::ArrayRef<ValueId> OfVariable) {
    ValueId Fill = None;
    for (ValueId Write : llvm::reverse(OfVariable)) {
      if (Order.precedes(Read, Write))
        continue;
      if (F[Write].Code != Op::Store || F[Write].has(Presumed))
        return Fill;
      if (Fill == None
              ? !fillsArrayOf(Write, Read)
              : !isSameExpression(F, addressOf(Write), addressOf(Fill)))
        continue;
      // The same source, in an earlier call.
      if (Fill != None && isInAnotherCall(Write, Fill))
        break;
      Fill = Write;
      if (!readsSameArray(Write))
        break;
    }
    return Fill;
  }

  bool isInAnotherCall(ValueId A, ValueId B) const {
    return F[A].Loc == F[B].Loc && A != B;
  }

  /// As a step of a tree does, which only updates what was filled before.
  bool readsSameArray(ValueId Store) const {
    return llvm::any_of(
        ingredientsOf(F, F[Store].Operands[1]), [&](ValueId Id) {
          return F[Id].Code == Op::Load &&
                 isSameExpression(F, addressOf(Id), addressOf(Store));
        });
  }

  /// Whether the instruction gives the same in each round or call that starts
  /// at Since. A read's walk over a tile may start anywhere.
  bool isSteady(ValueId Id, ValueId Since, bool IsRead = false) const {
    llvm::SmallSetVector<ValueId, 16> Terms;
    Terms.insert(Id);
    for (size_t At = 0; At < Terms.size(); ++At) {
      const Instr &I = F[Terms[At]];
      if (I.isFloating() || Order.precedes(Terms[At], Since))
        continue;
      bool IsInnerCounter = Facts.isLoopCounter(Terms[At]) &&
                            Flow.BlockOf[Terms[At]] != Flow.BlockOf[Since];
      if (IsInnerCounter && IsRead && !countsThreads(F, Terms[At]))
        continue;
      if (!I.isArithmetic() && !IsInnerCounter &&
          (I.Code != Op::Opaque || I.has(Varying)))
        return false;
      Terms.insert(I.Operands.begin(), I.Operands.end());
    }
    return true;
  }

  /// Whether a loop around the access alone takes it to several places.
  bool walks(ValueId Access, ValueId Other) const {
    for (uint32_t Around = Flow.LoopOf[Flow.BlockOf[Access]];
         Around != None && !Flow.Loops[Around].contains(Flow.BlockOf[Other]);
         Around = Flow.Loops[Around].Parent)
      if (movesOn(Access, Flow.Loops[Around]))
        return true;
    return false;
  }

  /// A thread that has written one element and reads another reads that of
  /// some other thread.
  bool readsFromOthers(ValueId Read, ValueId Fill) {
    if (isMetByOther(Fill, Read))
      return true;
    if (indexingOfAccess(Fill) != Indexing::ByThread || walks(Fill, Read))
      return false;
    // A walk that starts at the thread's own element may stay among its own.
    if (walks(Read, Fill))
      return llvm::any_of(termsOf(Fill), [&](ValueId Term) {
        return threads().variesByThread(Term) && !hasTerm(Read, Term);
      });
    return indexingOfAccess(Read) == Indexing::ByThread &&
           picksByWarpAndLane(Fill, Read);
  }

  /// As in `sums[thread / 32] = sum`, and then `sums[thread % 32]`.
  bool picksByWarpAndLane(ValueId Fill, ValueId Read) const {
    auto Divides = [&](ValueId Access) {
      return llvm::any_of(ingredientsOf(F, addressOf(Access)), [&](ValueId Id) {
        return (F[Id].Code == Op::Div || F[Id].Code == Op::Shr) &&
               countsThreads(F, F[Id].Operands[0]);
      });
    };
    return Divides(Fill) && !Divides(Read);
  }

  /// The loop that brings the store round again with nothing between, or None.
  uint32_t loopThatRepeats(ValueId Fill, ValueId Read) {
    uint32_t Around = Order.repeatingLoop(Read, Fill);
    if (Around == None)
      return None;
    const Loop &Rounds = Flow.Loops[Around];
    ValueId First = F.Blocks[Rounds.Header].Body.front();
    if (!Order.isInFirstPhase(Fill, Rounds) ||
        !isSteady(addressOf(Fill), First) ||
        !isSteady(addressOf(Read), First, /*IsRead=*/true))
      return None;
    if (Order.isInLastPhase(Read, Rounds))
      return Around;
    ValueId Test = Order.shortCutAfter(Read, Rounds);
    return Test != None && !isOptional(Test, Read) ? Around : None;
  }

  /// The same store in a later call of its function, or None.
  ValueId callThatRepeats(ValueId Fill, ValueId Read,
                          llvm::ArrayRef<ValueId> OfVariable) const {
    for (ValueId Write : OfVariable)
      if (Order.precedes(Read, Write) && Order.areInOnePhase(Read, Write) &&
          isInAnotherCall(Write, Fill) &&
          isSameExpression(F, addressOf(Write), addressOf(Fill)) &&
          isSteady(addressOf(Write), Fill))
        return Write;
    return None;
  }

  void examine(ValueId Read, uint32_t Variable) {
    auto OfVariable = Writes.find(Facts.accessed(Read).Object);
    if (OfVariable == Writes.end() || OfVariable->second.size() > MaxWrites)
      return;
    ValueId Fill = fillFor(Read, OfVariable->second);
    if (Fill == None || !Order.haveBarrierBetween(Fill, Read) ||
        F.constant(F[Fill].Operands[1]))
      return;
    uint32_t Loop = loopThatRepeats(Fill, Read);
    ValueId Refill =
        Loop != None ? Fill : callThatRepeats(Fill, Read, OfVariable->second);
    // A mode may keep the store to the first round, or the read to the last.
    if (Refill == None || Paired.contains(Refill) || isOptional(Fill, Read) ||
        isOptional(Read, Fill) || isOptional(Refill, Read) ||
        isOptional(Read, Refill) || !readsFromOthers(Read, Fill) ||
        !isUsed(Read) || mayHaveOtherSource(Read, Fill, OfVariable->second))
      return;
    Paired.insert(Refill);
    Found.push_back(
        {Read, Refill, Variable, fixedPlaceOf(Facts, Read),
         /*IsByAll=*/false, Loop,
         Loop != None && !Order.isInLastPhase(Read, Flow.Loops[Loop])});
  }

  const ControlFlow &Flow;
  const Phases Order;
  /// By object, in program order.
  std::map<uint32_t, std::vector<ValueId>> Writes;
  llvm::DenseSet<ValueId> Paired;
  std::vector<DeducedRace> Found;
};

} // namespace

std::vector<DeducedRace> findUnorderedRefills(const FunctionFacts &Facts,
                                              const SignalRoles &Roles,
                                              llvm::ArrayRef<ValueId> Reads) {
  if (Reads.empty() || Facts.hasSite(SiteKind::MapShared))
    return {};
  return RefillFinder(Facts, Roles).run(Reads);
}

} // namespace warplint
