// The branches whose threads have not yet rejoined, and what their conditions
// pass on: a path is a guess while a branch above it is one, and a store under
// an undefined condition is undefined.

#ifndef WARPLINT_EXEC_OPENBRANCHES_H
#define WARPLINT_EXEC_OPENBRANCHES_H

#include "Analysis/ControlFlow.h"
#include "Exec/BlockState.h"
#include "Exec/Value.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {

class OpenBranches {
public:
  struct Branch {
    ir::BlockId Where;
    uint8_t Marks = 0;
    InputSet Inputs = 0;
    GuessedThreads Guessed;
    /// By thread, or empty.
    std::vector<UndefinedTag> Undefined;
    /// With an undefined condition that `&&` or `||` joins to another: the
    /// block of that test, and the block that it too can lead to.
    ir::BlockId NextTest = ir::None, Shared = ir::None;
  };

  /// Keeps State.Guessed up to date.
  OpenBranches(const ControlFlow &Flow, BlockState &State)
      : Flow(Flow), State(State) {}

  /// The active threads branch at the end of Where.
  Branch &open(ir::BlockId Where, const Value &Condition, uint8_t Marks);
  /// The threads go from the test in Where to Target. If that is where an
  /// earlier test of the same chain leads too, its condition made no difference
  /// to them.
  void leaveTest(ir::BlockId Where, ir::BlockId Target,
                 const ThreadSet &Threads, ir::BlockId NextTest);

  /// Calls Close for each one that does not control Entered. One that IsHeld,
  /// since other threads stand in its arms, opens again when they go on.
  void closeAt(ir::BlockId Entered,
               llvm::function_ref<bool(const Region &)> IsHeld,
               llvm::function_ref<void(const Branch &)> Close);

  /// The threads' paths stay guesses, wherever they rejoin.
  void guessForGood(Guess Level, const ThreadSet &Threads);
  bool isAnyGuessedForGood() const {
    return GuessedForGood.atLeast(Guess::Warps).any();
  }

  llvm::ArrayRef<Branch> all() const { return Open; }
  /// What the open branches together pass to a store.
  uint8_t marks() const { return Marks; }
  /// By thread, or empty.
  llvm::ArrayRef<UndefinedTag> undefined() const { return Undefined; }

private:
  void refresh();

  const ControlFlow &Flow;
  BlockState &State;
  std::vector<Branch> Open, SetAside;
  uint8_t Marks = 0, MarksOfExits = 0;
  std::vector<UndefinedTag> Undefined;
  GuessedThreads GuessedForGood;
};

} // namespace warplint

#endif
