// Whether a kernel's atomics show that its loaded indices are meant to collide.

#include "Analysis/Feasibility.h"
#include "Analysis/Hazards.h"
#include "Checks/ConflictCheck.h"

namespace warplint {
using namespace ir;

/// Whether the address has a number that each block looks up for itself, as in
/// a list of work. That may give each block a part of its own.
static bool looksUpPartOfBlock(const FunctionFacts &Facts, ValueId Access) {
  const Function &F = Facts.F;
  return llvm::any_of(ingredientsOf(F, F[Access].Operands[0]), [&](ValueId Id) {
    return F[Id].Code == Op::Load &&
           (Facts.Uniform.OfValue[F[Id].Operands[0]] == Scope::Block ||
            readsSpace(Facts, Id, Origin::Shared));
  });
}

bool ConflictCheck::isPartOfUpdate(ValueId Access) const {
  auto Updates = [&](ValueId Load, ValueId Store) {
    return F[Load].Code == Op::Load && F[Store].Code == Op::Store &&
           isSameExpression(F[Load].Operands[0], F[Store].Operands[0]) &&
           ingredientsOf(F, F[Store].Operands[1]).contains(Load);
  };
  return llvm::any_of(F.Blocks[Facts.Flow.BlockOf[Access]].Body,
                      [&](ValueId Each) {
                        return Updates(Access, Each) || Updates(Each, Access);
                      });
}

/// Whether an atomic on the array says that the plain update may collide. One
/// on a fixed element does not. Nor does any if another branch has an atomic on
/// the very same element: a test then picks the update for an only owner.
bool ConflictCheck::isContradictedByAtomic(ValueId Update) const {
  bool Contradicts = false, IsChosen = false;
  F.forEachInstr([&](ValueId Each, const Instr &I, BlockId Where) {
    if (I.Code != Op::Atomic || !isSameExpression(baseOf(Each), baseOf(Update)))
      return;
    Contradicts |= Facts.Uniform.OfValue[I.Operands[0]] != Scope::Grid;
    IsChosen |= isSameExpression(I.Operands[0], F[Update].Operands[0]) &&
                Where != Facts.Flow.BlockOf[Update];
  });
  return Contradicts && !IsChosen;
}

/// Whether the kernel has atomics on the array, and one side of the race is an
/// update that is not atomic, or not for the other side.
bool ConflictCheck::isMeantToCollide(const Fault &Race) const {
  const auto &[Earlier, Later] = Race.Pair->Sides;
  if (Earlier.IsAtomic && Later.IsAtomic)
    return !looksUpPartOfBlock(Facts, Race.Site) &&
           !looksUpPartOfBlock(Facts, Race.Other);
  if (!Earlier.IsAtomic && !Later.IsAtomic)
    return isUpdate(*Race.Pair) && isContradictedByAtomic(Race.Other);
  return isPartOfUpdate(Race.Site) && isContradictedByAtomic(Race.Site);
}

} // namespace warplint
