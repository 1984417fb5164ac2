#include "Analysis/PointerOrigins.h"
#include "Analysis/FixedPoint.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

bool Origin::absorb(Origin Other) {
  if (!Other.Spaces)
    return false;
  Origin Before = *this;
  Object = !Spaces || Object == Other.Object ? Other.Object : Several;
  Spaces |= Other.Spaces;
  return Before.Spaces != Spaces || Before.Object != Object;
}

/// A pointer of unknown space may be a global one.
static uint8_t aliasingSpaces(Origin Of) {
  constexpr uint8_t Far = Origin::Global | Origin::Outside;
  return Of.mayBe(Far) ? Of.Spaces | Far : Of.Spaces;
}

bool OriginSet::insert(Origin Added) {
  uint8_t Spaces = aliasingSpaces(Added);
  AnySpaces |= Spaces;
  if (Added.Object != Origin::Several)
    return Objects.insert(Added.Object).second;
  uint8_t Before = std::exchange(WholeSpaces, WholeSpaces | Spaces);
  return Before != WholeSpaces;
}

bool OriginSet::mayAlias(Origin Other) const {
  if (Other.Object == Origin::Several)
    return AnySpaces & Other.Spaces;
  return (WholeSpaces & Other.Spaces) || Objects.contains(Other.Object);
}

namespace {

class OriginFlow {
public:
  OriginFlow(const Module &M, const Function &F)
      : M(M), F(F), Root(M.Signatures[F.Frames[0].Callee]),
        Origins(F.Values.size()), InSlot(F.Slots.size()) {}

  std::vector<Origin> run() {
    for (ValueId Id = 0; Id < F.Values.size(); ++Id)
      if (F[Id].isFloating())
        Origins[Id] = ofFloating(F[Id]);
    solveOverInstrs(F, [&](ValueId Id, const Instr &I, BlockId) {
      Changed |= Origins[Id].absorb(transfer(I));
      return std::exchange(Changed, false);
    });
    return std::move(Origins);
  }

private:
  // Objects are numbered: slots, parameters, whatever memory points to,
  // globals.
  uint32_t indirectObject() const {
    return F.Slots.size() + Root.Parameters.size();
  }
  uint8_t argumentSpace() const {
    return Root.IsKernel ? Origin::Global : Origin::Outside;
  }

  Origin ofFloating(const Instr &I) const {
    if (I.Code == Op::Slot)
      return {Origin::Local, uint32_t(I.Imm)};
    if (I.Code == Op::Global)
      return {M.Globals[I.Imm].Where == Space::Shared ? Origin::Shared
                                                      : Origin::Global,
              uint32_t(indirectObject() + 1 + I.Imm)};
    if (I.Code == Op::Param && I.Ty == Type::Ptr)
      return {Root.Parameters[I.Imm].AggregateSize ? uint8_t(Origin::Outside)
                                                   : argumentSpace(),
              uint32_t(F.Slots.size() + I.Imm)};
    return {};
  }

  Origin contents(Origin Address) const {
    Origin Held;
    if (Address.mayBe(Origin::Global | Origin::Outside))
      Held.absorb({argumentSpace(), indirectObject()});
    if (Address.isOnly(Origin::Local) && Address.Object != Origin::Several)
      Held.absorb(InSlot[Address.Object]);
    else if (Address.mayBe(Origin::Local))
      Held.absorb(InAnySlot);
    if (Address.mayBe(Origin::Local | Origin::Shared))
      Held.absorb(Elsewhere);
    return Held;
  }

  void store(Origin Address, Origin Value) {
    if (Address.isOnly(Origin::Local) && Address.Object != Origin::Several) {
      Changed |= InSlot[Address.Object].absorb(Value);
      Changed |= InAnySlot.absorb(Value);
    } else if (Address.mayBe(Origin::Local | Origin::Shared)) {
      Changed |= Elsewhere.absorb(Value);
    }
  }

  Origin transfer(const Instr &I) {
    const Origin Unknown{Origin::Outside, indirectObject()};
    auto Operand = [&](unsigned Position) {
      return Origins[I.Operands[Position]];
    };
    switch (I.Code) {
    case Op::Store:
      store(Operand(0), Operand(1));
      return {};
    case Op::Copy:
      store(Operand(0), contents(Operand(1)));
      return {};
    case Op::Clobber:
      if (Operand(0).mayBe(Origin::Local))
        store(Operand(0), Unknown);
      return {};
    case Op::Load:
      return I.Ty == Type::Ptr ? contents(Operand(0)) : Origin();
    case Op::Math:
      if (I.Ty == Type::Ptr && isOnAddresses(MathFunction(I.Imm)))
        return {Origin::Shared};
      return I.Ty == Type::Ptr ? Unknown : Origin();
    case Op::Offset:
      return Operand(0);
    case Op::Collective:
      // A shuffle takes a pointer as a number.
      return I.Ty == Type::Ptr || (isShuffle(M.Sites[I.Imm].Kind) &&
                                   sizeOf(I.Ty) == sizeOf(Type::Ptr))
                 ? Operand(ValueOperand)
                 : Origin();
    case Op::Phi:
    case Op::Convert:
    case Op::Bitcast:
    case Op::Add:
    case Op::And:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Shl:
    case Op::Shr:
    case Op::Xor:
    case Op::Or: {
      // A pointer keeps its origin through integer arithmetic that aligns it.
      Origin Merged;
      // The distance between two is no pointer.
      if (sizeOf(I.Ty) == sizeOf(Type::Ptr) &&
          !(I.Code == Op::Sub && Operand(1).Spaces))
        for (ValueId Each : I.Operands)
          Merged.absorb(Origins[Each]);
      bool FromNumber = I.Code != Op::Phi && I.Ty == Type::Ptr;
      return FromNumber && !Merged.Spaces ? Unknown : Merged;
    }
    default:
      return I.Ty == Type::Ptr ? Unknown : Origin();
    }
  }

  const Module &M;
  const Function &F;
  const Signature &Root;
  std::vector<Origin> Origins;
  /// The pointers kept in each local, in any local, and in less certain places.
  std::vector<Origin> InSlot;
  Origin InAnySlot, Elsewhere;
  bool Changed = false;
};

} // namespace

std::vector<Origin> findPointerOrigins(const Module &M, const Function &F) {
  return OriginFlow(M, F).run();
}

} // namespace warplint
