#include "Checks/LostUpdates.h"
#include "Analysis/Feasibility.h"

namespace warplint {
using namespace ir;

/// As in `min(index, size - 1)`, where no test keeps the spare threads away.
static bool clampsIndex(const FunctionFacts &Facts, ValueId Write) {
  const Function &F = Facts.F;
  auto IsLast = [&](ValueId Bound) {
    const Instr &I = F[F.stripConversions(Bound)];
    return I.Code == Op::Sub && F.constant(I.Operands[1]) == 1u;
  };
  return Facts.controlOf(Write) <= Scope::Block &&
         Facts.Uniform.OfExits <= Scope::Block &&
         llvm::any_of(summandsOf(F, F[Write].Operands[0]), [&](ValueId Id) {
           return F[Id].Code == Op::Min && llvm::any_of(F[Id].Operands, IsLast);
         });
}

/// Whether the value is a constant, or a loop's counter in one of its rounds.
static bool holdsOnlyCounters(const FunctionFacts &Facts, ValueId Choice) {
  const Function &F = Facts.F;
  llvm::SmallSetVector<ValueId, 8> Values;
  Values.insert(Choice);
  for (size_t At = 0; At < Values.size(); ++At) {
    const Instr &I = F[Values[At]];
    if (F.constant(Values[At]))
      continue;
    if (I.Code != Op::Phi)
      return false;
    const Instr &Next = F[I.Operands.back()];
    if (!At || Next.Code != Op::Add || !F.constant(Next.Operands[1]))
      Values.insert(I.Operands.begin(), I.Operands.end());
  }
  return true;
}

/// Whether the index is the best one of a loop over choices, as that of the
/// nearest centre is. The loop's length is then no stride.
static bool picksByData(const FunctionFacts &Facts, ValueId Write) {
  const Function &F = Facts.F;
  auto IsChoice = [&](ValueId Id) {
    return F[Id].Code == Op::Phi && Facts.Flow.OutlivesLoop[Id] != None &&
           !countsThreads(F, Id) && holdsOnlyCounters(Facts, Id);
  };
  llvm::SmallVector<ValueId> Terms = summandsOf(F, F[Write].Operands[0]);
  return Facts.Flow.LoopOf[Facts.Flow.BlockOf[Write]] == None &&
         llvm::any_of(Terms, IsChoice) && llvm::all_of(Terms, [&](ValueId Id) {
           return IsChoice(Id) || F[Id].isFloating();
         });
}

bool isLostByDesign(const FunctionFacts &Facts, const Fault &Update,
                    const Evidence &Given) {
  constexpr int64_t RoundSize = 4096;
  if (!Given.Trials.source().Route)
    return false;
  const Outcome &First = Given.From.Ran;
  // Rows may overlap only because a stride is too small.
  if (Update.Inputs & (First.Factors | First.shapeInputs()))
    return false;
  if (picksByData(Facts, Update.Other))
    return true;
  if (Update.LoadedIndices)
    return false;
  if (clampsIndex(Facts, Update.Other))
    return true;
  InputSet Ragged = First.raggedSizes() & Update.Inputs;
  if (!Ragged)
    return false;
  Outcome Round =
      Given.Trials.run(Given.From.withSizes(RoundSize, Ragged), Repeats::Run);
  return Round.IsValid && !Round.WasCutShort && !Round.comesTo(Update.Site);
}

} // namespace warplint
