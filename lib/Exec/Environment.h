// All in which host code and device code differ, as the interpreter asks for
// it.

#ifndef WARPLINT_EXEC_ENVIRONMENT_H
#define WARPLINT_EXEC_ENVIRONMENT_H

#include "Analysis/ControlFlow.h"
#include "Exec/Observer.h"

namespace warplint {

/// Work, in lanes times instructions, after which most runs are given up.
constexpr uint64_t MaxRunWork = 4'000'000;

struct EnvironmentTraits {
  unsigned Threads = 1;
  Side Processor = Side::Host;
  /// Where the objects lie that pointers in memory lead to.
  ir::Space Pointees = ir::Space::Host;
  uint64_t MaxWork = MaxRunWork;
  /// A loop is cut short after this many iterations.
  unsigned MaxIterations = 0;
  /// The same for its work, in lanes times instructions.
  uint64_t MaxLoopWork = 0;
  /// Whether what a branch decides counts as computed from the inputs that it
  /// tests. Otherwise only its marks pass on.
  bool BranchesPassInputs = false;
  /// Whether an index past its row makes the run invalid.
  bool ChecksRows = false;
  /// The launch whose detour is taken, if the slice has one for it.
  ir::ValueId Goal = ir::None;
};

/// Only a copy has a source.
enum class AccessSide { Target, Source };

class Environment {
public:
  virtual ~Environment() = default;

  // Values.
  virtual Value special(ir::Special Which) = 0;
  /// For a parameter that is no template's.
  virtual Value parameter(unsigned Position, ir::Type Ty) = 0;
  /// Settles what a loaded value owes to its address.
  virtual void finishLoad(const ir::Instr &Load, const Value &Address,
                          Value &Loaded) = 0;

  // Effects.
  /// Sets the interpreter's result, if the collective has one.
  virtual void collective(ir::ValueId) {}
  virtual void launch(ir::ValueId) {}
  virtual void unknownCall(ir::ValueId) {}
  virtual void fence(ir::ValueId) {}
  /// The slice asks for a barrier that the program lacks.
  virtual void imagineBarrier() {}
  /// A watched access. The environment may remove from Places.
  virtual void access(ir::ValueId, AccessSide, unsigned /*Bytes*/,
                      const Value & /*Address*/,
                      std::vector<ThreadPlace> & /*Places*/) {}
  /// A watched branch, minimum or maximum.
  virtual void test(ir::ValueId) {}
  virtual void useUndefined(UndefinedTag, ir::ValueId /*User*/,
                            unsigned /*Thread*/) {}

  // Control.
  /// Entering a block that is ruled out makes the run invalid.
  virtual bool mayEnter(ir::BlockId) const { return true; }
  /// The successor that all threads are to take, whatever the condition says.
  virtual std::optional<unsigned> overrule(const Value &Condition,
                                           const ThreadSet &Took,
                                           const ThreadSet &Left) = 0;
  /// Whether the current branch, whose condition is opaque, can surely go
  /// either way, so that the values which it picks between stay known.
  virtual bool leavesValuesKnown(const Value & /*Condition*/) const {
    return false;
  }
  /// The current block's branch is about to be recorded. Test is its
  /// comparison.
  virtual void decide(const ir::Instr & /*Test*/, Decision &) {}
  /// The set of active threads has changed.
  virtual void regroup() {}
  /// The active threads are about to make a call at which they may have to
  /// stop. Sent only if the slice may wait.
  virtual void gather(ir::ValueId) {}
  /// No thread is ready. Some of those that have stopped must be resumed.
  virtual void breakStall() {}
  /// A loop has been left early, and what it computed is forgotten.
  virtual void cutLoop(const Loop &, const Value & /*Condition*/) {}
  /// The active threads have left the kernel.
  virtual void exit() {}
  /// Whether its records have grown so large that the run must be given up.
  virtual bool isOverloaded() const { return false; }
};

} // namespace warplint

#endif
