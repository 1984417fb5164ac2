#include "Analysis/ReadyFlags.h"
#include "Analysis/AccessPairs.h"
#include "Analysis/Phases.h"

namespace warplint {
using namespace ir;

/// Signals, polls, writes and reads are all compared, so generated code needs
/// this limit on each.
constexpr size_t MaxAccesses = 32;

namespace {

/// An address as `Array[Index]`.
struct Element {
  ValueId Access, Array, Index;
};

class FlagFinder : AccessPairs {
public:
  FlagFinder(const FunctionFacts &Facts, const SignalRoles &Roles)
      : AccessPairs(Facts, Roles),
        Order(Facts, [&](ValueId Id) { return mayPublish(Id); }) {
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (std::vector<Element> *List = listFor(Id, I);
          List && List->size() < MaxAccesses)
        if (std::optional<Element> Each = elementOf(Id))
          List->push_back(*Each);
    });
  }

  std::vector<UnpublishedResult> run() {
    std::vector<UnpublishedResult> Found;
    for (const Element &Signal : Signals)
      if (std::optional<UnpublishedResult> Result = examine(Signal))
        Found.push_back(*Result);
    return Found;
  }

private:
  std::vector<Element> *listFor(ValueId Id, const Instr &I) {
    // A lock both waits and signals.
    if (Roles.has(Id, SignalRoles::Signals))
      return Roles.has(Id, SignalRoles::Waits) ? nullptr : &Signals;
    if (Roles.has(Id, SignalRoles::Polls))
      return &Polls;
    return I.Code == Op::Load    ? &Reads
           : I.Code == Op::Store ? &Writes
                                 : nullptr;
  }

  bool mayPublish(ValueId Id) const {
    const Instr &I = F[Id];
    return I.Code == Op::Fence ||
           (I.Code == Op::External && I.has(MaySynchronise)) ||
           (I.Code == Op::Collective &&
            (Facts.siteOf(Id).Spans != Site::OfBlock ||
             isProtocolStep(Facts.siteOf(Id).Kind)));
  }

  std::optional<Element> elementOf(ValueId Access) const {
    const Instr &Address = F[F[Access].Operands[0]];
    if (Address.Code != Op::Offset || F[Access].has(Presumed) ||
        !Facts.accessed(Access).isOnly(Origin::Global))
      return std::nullopt;
    ValueId Index = Address.Operands[1];
    if (F[Index].Code == Op::Mul && F.constant(F[Index].Operands[1]))
      Index = F[Index].Operands[0];
    Index = F.stripConversions(Index);
    if (Facts.Uniform.OfValue[Index] == Scope::Grid)
      return std::nullopt;
    return Element{Access, Address.Operands[0], Index};
  }

  /// If the flag's index picks the element's row: the constant part of its
  /// column.
  std::optional<uint64_t> columnOf(const Element &Datum,
                                   const Element &Flag) const {
    if (isSameExpression(F, Datum.Array, Flag.Array))
      return std::nullopt;
    if (isSameExpression(F, Datum.Index, Flag.Index))
      return 0;
    auto IsFlagsIndex = [&](ValueId Factor) {
      return isSameExpression(F, F.stripConversions(Factor), Flag.Index);
    };
    bool HasRow = false;
    uint64_t Column = 0;
    for (ValueId Term : summandsOf(F, Datum.Index)) {
      Column += F.constant(Term).value_or(0);
      HasRow |= F[Term].Code == Op::Mul &&
                llvm::any_of(F[Term].Operands, IsFlagsIndex);
    }
    return HasRow ? std::optional(Column) : std::nullopt;
  }

  bool leadsTo(ValueId First, ValueId Second) const {
    return Order.precedes(First, Second) &&
           blocksThatReach(F, Facts.Flow.BlockOf[Second],
                           Rounds::This)[Facts.Flow.BlockOf[First]];
  }

  /// The flag may have other states, such as "busy" or "failed".
  bool hasFencedSignal(const Element &Write, const Element &Flag) const {
    return llvm::any_of(Signals, [&](const Element &Other) {
      return isSameExpression(F, Other.Array, Flag.Array) &&
             Order.precedes(Write.Access, Other.Access) &&
             !Order.areInOnePhase(Write.Access, Other.Access);
    });
  }

  /// The read of that column which follows a poll of another's flag, or None.
  ValueId readAfterPoll(const Element &Write, const Element &Signal) {
    for (const Element &Poll : Polls)
      if (isSameExpression(F, Signal.Array, Poll.Array) &&
          !isSameExpression(F, Signal.Index, Poll.Index))
        for (const Element &Read : Reads)
          if (isSameExpression(F, Read.Array, Write.Array) &&
              columnOf(Read, Poll) == columnOf(Write, Signal) &&
              leadsTo(Poll.Access, Read.Access) && isUsed(Read.Access))
            return Read.Access;
    return None;
  }

  std::optional<UnpublishedResult> examine(const Element &Signal) {
    // It clears the flag.
    if (F.constant(F[Signal.Access].Operands[1]) == 0u)
      return std::nullopt;
    for (const Element &Write : Writes)
      if (Order.areInOnePhase(Write.Access, Signal.Access) &&
          columnOf(Write, Signal) && !hasFencedSignal(Write, Signal) &&
          leadsTo(Write.Access, Signal.Access))
        if (ValueId Read = readAfterPoll(Write, Signal); Read != None)
          return UnpublishedResult{Write.Access, Signal.Access, Read,
                                   /*LacksBarrier=*/false};
    return std::nullopt;
  }

  const Phases Order;
  /// In global memory.
  std::vector<Element> Signals, Polls, Reads, Writes;
};

} // namespace

std::vector<UnpublishedResult> findUnfencedFlags(const FunctionFacts &Facts,
                                                 const SignalRoles &Roles) {
  if (llvm::none_of(Roles.all(), [&](ValueId Id) {
        return Roles.has(Id, SignalRoles::Polls);
      }))
    return {};
  return FlagFinder(Facts, Roles).run();
}

} // namespace warplint
