// What shuffles, votes, reductions and barriers compute.

#ifndef WARPLINT_EXEC_COLLECTIVES_H
#define WARPLINT_EXEC_COLLECTIVES_H

#include "Exec/Interpreter.h"
#include "Exec/UndefinedReads.h"

namespace warplint {

class Collectives {
public:
  Collectives(Interpreter &Run, Attendance &Absences, UndefinedReads &Undefined,
              const ObserverList &Observers, Reach &Sites)
      : Run(Run), Facts(Run.Storage.Facts), F(Facts.F), State(Run.State),
        Result(Run.Result), Absences(Absences), Undefined(Undefined),
        Observers(Observers), Sites(Sites) {}

  /// Sets the interpreter's result.
  void execute(ir::ValueId Id);

  /// The active threads pass a block barrier, or what may be one.
  void orderCallers(Synchronisation::Effect Does, ir::ValueId Id);
  /// All threads have met at a barrier, though not at one call.
  void orderBlock(ir::ValueId Id);
  /// The active threads have got what they waited for.
  void noteMet(ir::ValueId Id);
  void fence(ir::ValueId Id);
  /// Every thread has exited or run off the kernel's end.
  void reachEnd();

private:
  using Attendees = Attendance::Attendees;

  const Value &operand(ir::ValueId Id, ir::CollectiveOperand Role) {
    return Run.operand(F[Id].Operands[Role]);
  }
  void noteReached(ir::ValueId Id, Guess Spoiling);
  bool isSameInEachWarp(ir::ValueId Id);
  bool canAdd(ir::ValueId Id);
  /// Computes a scan over threads that all take part.
  void addUp(ir::ValueId Id, llvm::ArrayRef<uint16_t> Threads);
  void inBlock(ir::ValueId Id);
  void inWarps(ir::ValueId Id);
  void inWarp(ir::ValueId Id, unsigned Warp);
  void inGroup(ir::ValueId Id, unsigned Warp, ir::LaneMask Callers,
               std::optional<ir::LaneMask> Mask);
  std::optional<ir::LaneMask> maskOf(ir::ValueId Mask, unsigned Thread);
  std::optional<unsigned> widthOf(ir::ValueId Id, unsigned Thread);
  void shuffle(const WarpCall &Call, const Attendees &Present);
  void shuffleInPart(const WarpCall &Call, const Attendees &Present,
                     unsigned Width);
  void combine(const WarpCall &Call, const Attendees &Present);
  UndefinedTag undefinedOfCombination(const WarpCall &Call,
                                      const Attendees &Present);
  void synchronise(Synchronisation::Effect Does, ir::ValueId Id);

  Interpreter &Run;
  const FunctionFacts &Facts;
  const ir::Function &F;
  BlockState &State;
  Value &Result;
  Attendance &Absences;
  UndefinedReads &Undefined;
  const ObserverList &Observers;
  Reach &Sites;
  /// Whether each warp's callers have met as one group, with none missing.
  bool AreWarpsWhole = true;
  /// By the row of a warpgroup's instruction: its first call, and all callers.
  llvm::SmallMapVector<const ir::Primitive *, std::pair<ir::ValueId, ThreadSet>,
                       2>
      WarpGroupCalls;
  /// The lanes that meet at the current instruction.
  llvm::SmallVector<WarpLanes, MaxWarps> Groups;
};

} // namespace warplint

#endif
