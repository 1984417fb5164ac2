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

/// Whether data decides the address only by the outcome of tests, and no part
/// of it gives a group narrower than Owners a list of its own. Made-up data may
/// make such a list run into the next.
static bool isCounted(const FunctionFacts &Facts, ValueId Address,
                      Scope Owners) {
  const Function &F = Facts.F;
  // Each with the widest group that agrees on a sum of which it is a term.
  llvm::SmallSetVector<std::pair<ValueId, Scope>, 16> Terms;
  Terms.insert({Address, Scope::Lane});
  for (size_t At = 0; At < Terms.size(); ++At) {
    auto [Id, Agreed] = Terms[At];
    const Instr &I = F[Id];
    if (I.Ty == Type::Bool ||
        (I.Code == Op::Math && MathFunction(I.Imm) == MathFunction::PopCount))
      continue;
    Agreed = std::min(Agreed, Facts.Uniform.OfValue[Id]);
    if (I.Code == Op::Collective)
      Terms.insert({I.Operands[ValueOperand], Scope::Lane});
    else if (I.isArithmetic() || I.Code == Op::Phi)
      for (ValueId Operand : I.Operands)
        Terms.insert({Operand, Agreed});
    else if (!I.isFloating() || Agreed > Owners)
      return false;
  }
  return true;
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
         isCounted(Facts, Visited->Index, Scope::Lane);
}

} // namespace warplint
