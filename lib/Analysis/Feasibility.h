// Whether the conditions on the way to an instruction can hold together.

#ifndef WARPLINT_ANALYSIS_FEASIBILITY_H
#define WARPLINT_ANALYSIS_FEASIBILITY_H

#include "Analysis/Facts.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {

/// Whether two values are computed alike. Two loads of one address count.
bool isSameExpression(const ir::Function &F, ir::ValueId A, ir::ValueId B,
                      unsigned Depth = 0);

struct Guard {
  ir::ValueId Condition;
  bool MustHold;
  /// Whether the other way ends the program.
  bool IsAssertion = false;
};

/// The branches that every path to Target passes, and must leave one way.
std::vector<Guard> guardsOf(const ir::Function &F, ir::BlockId Target);

/// For arithmetic on constants and the thread's number in its row or its warp:
/// what it gives in one of the first threads of a block.
std::optional<uint64_t> valueInThread(const ir::Function &F, ir::ValueId Id,
                                      unsigned Thread);

/// As in `index == 0`, `!index` and `index < 1`.
bool picksOneNumber(const ir::Function &F, const Guard &Test);

/// What the guards ask of that condition, if they test it.
std::optional<bool> outcomeOf(const ir::Function &F, ir::ValueId Condition,
                              llvm::ArrayRef<Guard> Guards);

/// Whether some argument is tested by conditions that every path to the
/// instruction must pass, and no value tried passes them all. It tries all
/// small numbers and those near each constant, so it may rarely be wrong.
bool hasContradictoryGuards(const FunctionFacts &Facts, ir::ValueId Id);
/// The same for any value, if each of the conditions alone can be passed.
bool hasExclusiveGuards(const FunctionFacts &Facts, ir::ValueId Id);

/// What decides whether a loop comes round.
enum class SecondRound {
  /// It does not count up to a constant.
  Unknown,
  /// It does, by a step or from a start that is none.
  UpToStep,
  /// As in a template whose count of tiles is one.
  Never,
  Likely,
};
SecondRound secondRoundOf(const FunctionFacts &Facts, const Loop &Rounds);

/// What a number or an address adds up, but for its variable and the size of
/// its elements.
llvm::SmallVector<ir::ValueId> summandsOf(const ir::Function &F,
                                          ir::ValueId Sum);

/// The values that one is computed from, up to a limit.
llvm::SmallSetVector<ir::ValueId, 8>
ingredientsOf(const ir::Function &F, ir::ValueId Id, size_t MaxSteps = 32);

} // namespace warplint

#endif
