#include "Checks/LostUpdates.h"
#include "Analysis/Feasibility.h"

namespace warplint {
using namespace ir;

/// Enough for any address that is written by hand.
constexpr size_t MaxTerms = 128;

static bool isCoordinate(const Instr &I) {
  return I.Code == Op::Special &&
         llvm::is_contained({SpecialVector::ThreadIdx, SpecialVector::BlockIdx},
                            vectorOf(Special(I.Imm)));
}

/// As in `min(index, size - 1)`.
static bool clampsIndex(const FunctionFacts &Facts, ValueId Address) {
  const Function &F = Facts.F;
  return llvm::any_of(summandsOf(F, Address), [&](ValueId Id) {
    return F[Id].Code == Op::Min &&
           llvm::any_of(F[Id].Operands, [&](ValueId Bound) {
             return Facts.Uniform.OfValue[Bound] == Scope::Grid;
           });
  });
}

/// Whether what the quotient drops of its dividend is nowhere else in the sum.
static bool dropsRemainder(const Function &F, ValueId Sum, ValueId Quotient) {
  ValueId Dividend = F.stripConversions(F[Quotient].Operands[0]);
  auto Sources = ingredientsOf(F, Dividend, MaxTerms);
  if (llvm::none_of(Sources, [&](ValueId Id) { return isCoordinate(F[Id]); }) ||
      llvm::any_of(Sources, [&](ValueId Id) { return F[Id].Code == Op::Phi; }))
    return false;
  llvm::SmallSetVector<ValueId, 16> Terms;
  Terms.insert(Sum);
  for (size_t At = 0; At < Terms.size(); ++At) {
    const Instr &I = F[Terms[At]];
    if (isCoordinate(I) && llvm::any_of(Sources, [&](ValueId Id) {
          return isSameExpression(F, Id, Terms[At]);
        }))
      return false;
    // Another digit of a flat index.
    bool IsOtherDigit = (I.Code == Op::Rem || I.Code == Op::Div) &&
                        Sources.contains(I.Operands[0]) &&
                        F.stripConversions(I.Operands[0]) != Dividend;
    if (Terms[At] != Quotient && !IsOtherDigit)
      Terms.insert(I.Operands.begin(), I.Operands.end());
  }
  return true;
}

/// As in `sums[head / headsInGroup]`, with no test that picks one of the group.
static bool mergesGroup(const FunctionFacts &Facts, ValueId Write) {
  const Function &F = Facts.F;
  ValueId Address = F[Write].Operands[0];
  return llvm::all_of(guardsOf(F, Facts.Flow.BlockOf[Write]),
                      [&](const Guard &Each) {
                        return Each.IsAssertion ||
                               (F[Each.Condition].Code != Op::Eq &&
                                F[Each.Condition].isComparison());
                      }) &&
         llvm::any_of(ingredientsOf(F, Address, MaxTerms), [&](ValueId Id) {
           if (F[Id].Code != Op::Div)
             return false;
           // A quotient of sizes is one only if they are equal.
           const Instr &Divisor = F[F.stripConversions(F[Id].Operands[1])];
           return Divisor.Code == Op::Div && !F.constant(Divisor.Operands[1]) &&
                  dropsRemainder(F, Address, Id);
         });
}

bool isLostByDesign(const FunctionFacts &Facts, const Fault &Update,
                    const Evidence &Given) {
  constexpr int64_t RoundSize = 4096;
  if (!Given.Trials.source().Route || Update.LoadedIndices)
    return false;
  if (mergesGroup(Facts, Update.Other))
    return true;
  const Outcome &First = Given.From.Ran;
  // Rows may overlap only because a stride is too small.
  if (Update.Inputs & (First.Factors | First.shapeInputs()))
    return false;
  if (clampsIndex(Facts, Facts.F[Update.Other].Operands[0]))
    return true;
  InputSet Ragged = First.raggedSizes() & Update.Inputs;
  if (!Ragged)
    return false;
  Outcome Round =
      Given.Trials.run(Given.From.withSizes(RoundSize, Ragged), Repeats::Run);
  return Round.IsValid && !Round.WasCutShort && !Round.comesTo(Update.Site);
}

} // namespace warplint
