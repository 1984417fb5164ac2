#include "Checks/Compaction.h"
#include "Analysis/Feasibility.h"
#include "Analysis/Hazards.h"
#include "Monitors/RacePair.h"

namespace warplint {
using namespace ir;

namespace {

struct Element {
  ValueId Array, Index;
};

} // namespace

static std::optional<Element> elementAt(const Function &F, ValueId Address) {
  while (F[Address].Code == Op::Offset && F.constant(F[Address].Operands[1]))
    Address = F[Address].Operands[0];
  if (F[Address].Code != Op::Offset)
    return std::nullopt;
  return Element{F[Address].Operands[0], F[Address].Operands[1]};
}

static bool countsBits(const Instr &I) {
  return I.Code == Op::Math && MathFunction(I.Imm) == MathFunction::PopCount;
}

/// Whether data decides the value only by the outcome of tests, and it differs
/// within a group of Owners only by such counts. Otherwise smaller groups have
/// lists of their own, and made-up data may make one run into the next.
static bool isCounted(const FunctionFacts &Facts, ValueId Id, Scope Owners) {
  const Function &F = Facts.F;
  llvm::SmallSetVector<ValueId, 16> Terms;
  Terms.insert(Id);
  for (size_t At = 0; At < Terms.size(); ++At) {
    const Instr &I = F[Terms[At]];
    if (I.Ty == Type::Bool || (Owners == Scope::Warp && countsWarps(F, I)) ||
        countsBits(I))
      continue;
    if (I.Code == Op::Collective)
      Terms.insert(I.Operands[ValueOperand]);
    else if (I.isArithmetic() || I.Code == Op::Phi)
      Terms.insert(I.Operands.begin(), I.Operands.end());
    else if (!I.isFloating() || Facts.Uniform.OfValue[Terms[At]] > Owners)
      return false;
  }
  return true;
}

/// Whether the index is the list's length so far, plus at most a rank among the
/// threads that append with this one.
static bool appendsAt(const Function &F, ValueId Index, ValueId Length) {
  const Instr &I = F[Index = F.stripConversions(Index)];
  if (I.Code == Op::Add)
    return llvm::none_of(I.Operands,
                         [&](ValueId Each) {
                           return F[F.stripConversions(Each)].isFloating();
                         }) &&
           llvm::any_of(I.Operands, [&](ValueId Each) {
             return F.stripConversions(Each) == Length;
           });
  // The list of one vote needs no running length.
  if (countsBits(I) && countsBits(F[Length])) {
    const Instr &Below = F[F.stripConversions(I.Operands[0])];
    ValueId Vote = F.stripConversions(F[Length].Operands[0]);
    return Below.Code == Op::And &&
           llvm::any_of(Below.Operands, [&](ValueId Each) {
             return F.stripConversions(Each) == Vote;
           });
  }
  return Index == Length;
}

static ValueId withoutScale(const Function &F, ValueId Index) {
  const Instr &I = F[Index = F.stripConversions(Index)];
  return I.Code == Op::Mul && F.constant(I.Operands[1])
             ? withoutScale(F, I.Operands[0])
             : Index;
}

/// Takes from two indices their scale, and a term that both add, as
/// `warp * 32` is where each warp has its part of one array.
static void dropStartOfList(const Function &F, ValueId &First,
                            ValueId &Second) {
  First = withoutScale(F, First);
  Second = withoutScale(F, Second);
  const Instr &Left = F[First], &Right = F[Second];
  if (Left.Code == Op::Add && Right.Code == Op::Add)
    for (unsigned InLeft : {0, 1})
      for (unsigned InRight : {0, 1})
        if (isSameExpression(F, Left.Operands[InLeft],
                             Right.Operands[InRight])) {
          First = F.stripConversions(Left.Operands[!InLeft]);
          Second = F.stripConversions(Right.Operands[!InRight]);
          return;
        }
}

/// Whether the read stands under `index < length`, with the length that the
/// write appends at. Any other read may be of another list in the same array.
static bool staysBelowLength(const FunctionFacts &Facts, ValueId Read,
                             ValueId Visited, ValueId Appended) {
  const Function &F = Facts.F;
  dropStartOfList(F, Visited, Appended);
  return llvm::any_of(guardsOf(F, Facts.Flow.BlockOf[Read]), [&](Guard Each) {
    const Instr &Test = F[Each.Condition];
    return Each.MustHold && Test.Code == Op::Lt &&
           isSameExpression(F, F.stripConversions(Test.Operands[0]), Visited) &&
           appendsAt(F, Appended, F.stripConversions(Test.Operands[1]));
  });
}

bool readsCompactedList(const FunctionFacts &Facts, const Fault &Race) {
  const Function &F = Facts.F;
  const auto &[Write, Read] = Race.Pair->Sides;
  if (!Write.IsWrite || Read.IsWrite || !(Read.ControlMarks & mark::Loaded) ||
      !readsSpace(Facts, Read.Instr, Origin::Shared))
    return false;
  ValueId Target = F[Write.Instr].Operands[0];
  std::optional<Element> Appended = elementAt(F, Target),
                         Visited = elementAt(F, F[Read.Instr].sourceAddress());
  bool IsInWarp = Race.First.Thread / WarpSize == Race.Second.Thread / WarpSize;
  return Appended && Visited &&
         isSameExpression(F, Appended->Array, Visited->Array) &&
         isCounted(Facts, Target, IsInWarp ? Scope::Warp : Scope::Block) &&
         isCounted(Facts, Visited->Index, Scope::Lane) &&
         staysBelowLength(Facts, Read.Instr, Visited->Index, Appended->Index);
}

} // namespace warplint
