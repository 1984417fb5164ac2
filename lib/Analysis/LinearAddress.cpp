#include "Analysis/LinearAddress.h"
#include "Analysis/Feasibility.h"

namespace warplint {
using namespace ir;
using Term = LinearAddress::Term;

LinearAddress linearise(const FunctionFacts &Facts, ValueId Access,
                        ValueId Other) {
  // Enough for any address that is written by hand.
  constexpr size_t MaxTerms = 256;
  const Function &F = Facts.F;
  auto IsInLoopOf = [&](ValueId Counter, ValueId Id) {
    const ControlFlow &Flow = Facts.Flow;
    return Flow.Loops[Flow.LoopOf[Flow.BlockOf[Counter]]].contains(
        Flow.BlockOf[Id]);
  };
  LinearAddress Sum;
  llvm::SmallVector<Term> Pending{{F[Access].Operands[0], 1}};
  for (size_t Steps = 0; !Pending.empty(); ++Steps) {
    auto [Whole, Scale] = Pending.pop_back_val();
    ValueId Id = F.stripConversions(Whole);
    const Instr &I = F[Id];
    bool MaySplit = Steps < MaxTerms;
    if (F.constant(Id)) {
      Sum.Constant += I.Imm * Scale;
    } else if (MaySplit &&
               llvm::is_contained({Op::Offset, Op::Add, Op::Sub}, I.Code)) {
      Pending.push_back({I.Operands[0], Scale});
      Pending.push_back({I.Operands[1], I.Code == Op::Sub ? -Scale : Scale});
    } else if (MaySplit && I.Code == Op::Mul &&
               (F.constant(I.Operands[0]) || F.constant(I.Operands[1]))) {
      bool IsSecond = F.constant(I.Operands[1]).has_value();
      Pending.push_back(
          {I.Operands[!IsSecond], Scale * F[I.Operands[IsSecond]].Imm});
    } else if (MaySplit && !I.isFloating() && Facts.isLoopCounter(Id) &&
               !IsInLoopOf(Id, Other) && IsInLoopOf(Id, Access)) {
      Sum.Walks.push_back(Scale);
      Pending.push_back({I.Operands[0], Scale});
    } else {
      Sum.Terms.push_back({Id, Scale});
    }
  }
  return Sum;
}

llvm::SmallVector<Term> takeCommonTerms(const Function &F, LinearAddress &A,
                                        LinearAddress &B) {
  llvm::SmallVector<Term> Common;
  llvm::erase_if(A.Terms, [&](Term Own) {
    auto *Same = llvm::find_if(B.Terms, [&](Term Each) {
      return Each.Scale == Own.Scale && isSameExpression(F, Each.Id, Own.Id);
    });
    if (Same == B.Terms.end())
      return false;
    B.Terms.erase(Same);
    Common.push_back(Own);
    return true;
  });
  return Common;
}

} // namespace warplint
