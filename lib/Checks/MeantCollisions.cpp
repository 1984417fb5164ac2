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

bool ConflictCheck::writesBack(ValueId Load, ValueId Store) const {
  return F[Load].Code == Op::Load && F[Store].Code == Op::Store &&
         Facts.Flow.BlockOf[Load] == Facts.Flow.BlockOf[Store] &&
         isSameExpression(F[Load].Operands[0], F[Store].Operands[0]) &&
         ingredientsOf(F, F[Store].Operands[1]).contains(Load);
}

bool ConflictCheck::isUpdate(const RacePair &Pair) const {
  ValueId First = Pair.Sides[0].Instr, Second = Pair.Sides[1].Instr;
  return writesBack(First, Second) || writesBack(Second, First);
}

bool ConflictCheck::isPartOfUpdate(ValueId Access) const {
  return llvm::any_of(
      F.Blocks[Facts.Flow.BlockOf[Access]].Body, [&](ValueId Each) {
        return writesBack(Access, Each) || writesBack(Each, Access);
      });
}

/// Whether an atomic on the array says that the plain update may collide. One
/// on a fixed element does not. Nor does any if a test picks between the update
/// and an atomic on the very same element: the update is then an only owner's.
bool ConflictCheck::isContradictedByAtomic(ValueId Update) const {
  const ControlFlow &Flow = Facts.Flow;
  std::vector<Guard> Own = guardsOf(F, Flow.BlockOf[Update]);
  auto IsOtherArm = [&](ValueId Atomic) {
    auto [First, Last] =
        std::minmax(Flow.BlockOf[Atomic], Flow.BlockOf[Update]);
    return !blocksThatReach(F, Last, Rounds::This)[First] ||
           llvm::any_of(guardsOf(F, Flow.BlockOf[Atomic]), [&](Guard Each) {
             return outcomeOf(F, Each.Condition, Own) == !Each.MustHold;
           });
  };
  bool Contradicts = false;
  for (ValueId Atomic : atomicsOnArrayOf(Update)) {
    ValueId Place = F[Atomic].Operands[0];
    if (isSameExpression(Place, F[Update].Operands[0]) && IsOtherArm(Atomic))
      return false;
    Contradicts |= Facts.Uniform.OfValue[Place] != Scope::Grid;
  }
  return Contradicts;
}

bool ConflictCheck::isFill(const AccessRecord &Side) const {
  const Instr &I = F[Side.Instr];
  return I.Code == Op::Store && (Side.AddressMarks & mark::Shape) &&
         !((Side.AddressMarks | Side.ControlMarks) & mark::Loaded) &&
         Facts.Uniform.OfValue[F.stripConversions(I.Operands[1])] ==
             Scope::Grid;
}

/// Whether each thread's own data alone picks the element, in the whole array.
static bool goesAnywhere(const FunctionFacts &Facts, ValueId Access) {
  const Function &F = Facts.F;
  return !looksUpPartOfBlock(Facts, Access) &&
         llvm::all_of(summandsOf(F, F[Access].Operands[0]), [&](ValueId Id) {
           return F[Id].Code == Op::Load || F[Id].Code == Op::Param;
         });
}

/// Whether each block has a slice, and does not stride over the grid. Its own
/// indices may all lie there, as in a batch of graphs.
static bool isInSliceOfBlock(const Function &F, ValueId Access) {
  auto Terms = ingredientsOf(F, F[Access].Operands[0]);
  auto Has = [&](SpecialVector Which) {
    return llvm::any_of(Terms, [&](ValueId Id) {
      return F[Id].Code == Op::Special && vectorOf(Special(F[Id].Imm)) == Which;
    });
  };
  return Has(SpecialVector::BlockIdx) && !Has(SpecialVector::GridDim);
}

/// Whether the kernel has atomics on the array, and one side of the race is an
/// update that is not atomic, or not for the other side, or clears the array.
bool ConflictCheck::isMeantToCollide(const Fault &Race) const {
  const auto &[Earlier, Later] = Race.Pair->Sides;
  if (Earlier.IsAtomic && Later.IsAtomic)
    return !looksUpPartOfBlock(Facts, Race.Site) &&
           !looksUpPartOfBlock(Facts, Race.Other);
  if (!Earlier.IsAtomic && !Later.IsAtomic)
    return isUpdate(*Race.Pair) && isContradictedByAtomic(Race.Other);
  const AccessRecord &Atomic = Earlier.IsAtomic ? Earlier : Later,
                     &Plain = Earlier.IsAtomic ? Later : Earlier;
  if (Where == Space::Global && isFill(Plain) && Atomic.IsWrite &&
      goesAnywhere(Facts, Atomic.Instr) && !isInSliceOfBlock(F, Plain.Instr))
    return true;
  return isPartOfUpdate(Race.Site) && isContradictedByAtomic(Race.Site);
}

} // namespace warplint
