#include "Analysis/Moves.h"
#include "Analysis/FixedPoint.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

/// Whether the value of an operand comes out whole.
static bool passesOn(const FunctionFacts &Facts, ValueId Id) {
  const Function &F = Facts.F;
  const Instr &I = F[Id];
  // Memory follows a value only in whole words.
  if (I.Code == Op::Store)
    return Facts.accessed(Id).isOnly(Origin::Local) &&
           sizeOf(F[I.Operands[1]].Ty) >= sizeof(uint32_t);
  if (I.Code == Op::Opaque)
    return llvm::any_of(I.Operands, [&](ValueId Each) {
      return F[Each].Code == Op::Load && F[Each].has(OnlyFollowed);
    });
  return I.Code == Op::Phi || I.Code == Op::Bitcast ||
         (I.Code == Op::Convert && I.Ty != Type::Bool);
}

std::optional<Moves> findMoves(const FunctionFacts &Facts, ValueId Read) {
  const Function &F = Facts.F;
  llvm::SetVector<ValueId> Movers, Consumers;
  OriginSet Holders;
  bool Escapes = false;
  auto Move = [&](ValueId Id) {
    if (F[Id].writesMemory()) {
      Escapes |= !Facts.accessed(Id).isOnly(Origin::Local);
      Holders.insert(Facts.accessed(Id));
    }
    return Movers.insert(Id);
  };
  Move(Read);
  solveOverInstrs(F, [&](ValueId Id, const Instr &I, BlockId) {
    if ((I.Code == Op::Load || I.Code == Op::Copy) &&
        Holders.mayAlias(Facts.Origins[I.sourceAddress()]))
      return Move(Id);
    if (llvm::none_of(I.Operands,
                      [&](ValueId Each) { return Movers.contains(Each); }))
      return false;
    if (passesOn(Facts, Id))
      return Move(Id);
    Consumers.insert(Id);
    return false;
  });
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (llvm::none_of(I.Operands, [&](ValueId Each) {
          return Holders.mayAlias(Facts.Origins[Each]);
        }))
      return;
    if (I.writesMemory() && !I.has(Presumed))
      Movers.insert(Id);
    else
      Escapes |= I.Code != Op::Load && I.Code != Op::Phi && !I.isArithmetic();
  });
  if (Escapes)
    return std::nullopt;
  return Moves{Movers.getArrayRef(), Consumers.getArrayRef()};
}

} // namespace warplint
