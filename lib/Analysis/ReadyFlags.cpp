#include "Analysis/ReadyFlags.h"
#include "Analysis/AccessPairs.h"
#include "Analysis/Phases.h"

namespace warplint {
using namespace ir;

/// Each signal is compared with each poll, so generated code needs this limit.
constexpr size_t MaxMembers = 64;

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
      if ((I.Code == Op::Load || I.Code == Op::Store) && !Roles.has(Id, ~0u))
        if (std::optional<Element> Datum = elementOf(Id))
          (I.Code == Op::Load ? Reads : Writes).push_back(*Datum);
    });
  }

  std::vector<UnpublishedResult> run() {
    std::vector<UnpublishedResult> Found;
    std::vector<Element> Polls = withRole(SignalRoles::Polls);
    for (const Element &Signal : withRole(SignalRoles::Signals))
      for (const Element &Poll : Polls)
        if (std::optional<UnpublishedResult> Result = examine(Signal, Poll)) {
          Found.push_back(*Result);
          break;
        }
    return Found;
  }

private:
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

  std::vector<Element> withRole(SignalRoles::Role Wanted) const {
    std::vector<Element> Found;
    for (ValueId Id : Roles.all().take_front(MaxMembers))
      // A lock both waits and signals.
      if (Roles.has(Id, Wanted) && !(Roles.has(Id, SignalRoles::Signals) &&
                                     Roles.has(Id, SignalRoles::Waits)))
        if (std::optional<Element> Flag = elementOf(Id))
          Found.push_back(*Flag);
    return Found;
  }

  /// Whether the flag's index picks the element, or its row.
  bool belongsTo(const Element &Datum, const Element &Flag) const {
    return !isSameExpression(F, Datum.Array, Flag.Array) &&
           llvm::any_of(summandsOf(F, Datum.Index), [&](ValueId Term) {
             return isSameExpression(F, Datum.Index, Flag.Index) ||
                    (F[Term].Code == Op::Mul &&
                     llvm::any_of(F[Term].Operands, [&](ValueId Factor) {
                       return isSameExpression(F, F.stripConversions(Factor),
                                               Flag.Index);
                     }));
           });
  }

  bool leadsTo(ValueId First, ValueId Second) const {
    return Order.precedes(First, Second) &&
           blocksThatReach(F, Facts.Flow.BlockOf[Second],
                           Rounds::This)[Facts.Flow.BlockOf[First]];
  }

  std::optional<UnpublishedResult> examine(const Element &Signal,
                                           const Element &Poll) {
    if (!isSameExpression(F, Signal.Array, Poll.Array) ||
        isSameExpression(F, Signal.Index, Poll.Index))
      return std::nullopt;
    for (const Element &Write : Writes) {
      if (!Order.areInOnePhase(Write.Access, Signal.Access) ||
          !belongsTo(Write, Signal) || !leadsTo(Write.Access, Signal.Access))
        continue;
      for (const Element &Read : Reads)
        if (isSameExpression(F, Read.Array, Write.Array) &&
            belongsTo(Read, Poll) && leadsTo(Poll.Access, Read.Access) &&
            isUsed(Read.Access))
          return UnpublishedResult{Write.Access, Signal.Access, Read.Access,
                                   /*LacksBarrier=*/false};
    }
    return std::nullopt;
  }

  const Phases Order;
  /// The plain ones in global memory.
  std::vector<Element> Reads, Writes;
};

} // namespace

std::vector<UnpublishedResult> findUnfencedFlags(const FunctionFacts &Facts,
                                                 const SignalRoles &Roles) {
  if (Roles.all().empty())
    return {};
  return FlagFinder(Facts, Roles).run();
}

} // namespace warplint
