#include "Checks/DataTests.h"
#include "Analysis/Feasibility.h"
#include "Analysis/Hazards.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

llvm::SmallVector<ValueId> sourcesOfTests(const FunctionFacts &Facts,
                                          ValueId Access) {
  const Function &F = Facts.F;
  BlockId Where = Facts.Flow.BlockOf[Access];
  llvm::SmallSetVector<ValueId, 16> Terms;
  for (BlockId Branch : Facts.Flow.Branches)
    if (const Region &Arms = Facts.Flow.Regions[Branch];
        Arms.contains(Where) || (Arms.HasExit && Branch < Where))
      Terms.insert(F.terminator(Branch).Operands[0]);
  llvm::SmallVector<ValueId> Sources;
  for (size_t At = 0; At < Terms.size(); ++At) {
    const Instr &I = F[Terms[At]];
    if (I.isArithmetic() ? !I.isComparison() || !isFloat(F[I.Operands[0]].Ty)
                         : Facts.isLoopCounter(Terms[At]))
      Terms.insert(I.Operands.begin(), I.Operands.end());
    else if (!I.isFloating())
      Sources.push_back(Terms[At]);
  }
  return Sources;
}

/// Of a comparison of reals: how many of the two a thread takes from shared
/// memory by its index.
static unsigned sharedRealsIn(const FunctionFacts &Facts, ValueId Test) {
  const Function &F = Facts.F;
  if (F[Test].Code != Op::Lt && F[Test].Code != Op::Le)
    return 0;
  return llvm::count_if(F[Test].Operands, [&](ValueId Real) {
    return llvm::any_of(ingredientsOf(F, Real), [&](ValueId Id) {
      return F[Id].Code == Op::Load && readsSpace(Facts, Id, Origin::Shared) &&
             countsThreads(F, F[Id].Operands[0]);
    });
  });
}

bool testsOnlyReals(const FunctionFacts &Facts, ValueId Access) {
  llvm::SmallVector<ValueId> Sources = sourcesOfTests(Facts, Access);
  return !Sources.empty() && llvm::all_of(Sources, [&](ValueId Id) {
    return sharedRealsIn(Facts, Id) == 2;
  });
}

bool searchesReals(const FunctionFacts &Facts, ValueId Access) {
  return llvm::any_of(sourcesOfTests(Facts, Access), [&](ValueId Id) {
    return sharedRealsIn(Facts, Id) == 1;
  });
}

} // namespace warplint
