// Decides which threads run next.
//
// It takes the earliest place at which any thread is ready, and all the threads
// that are ready there. Blocks stand in source order, so threads that have
// parted rejoin exactly where the source does, and meet at a collective exactly
// when they share its dynamic instance. That holds until some threads stop to
// wait: the others then overtake them.

#ifndef WARPLINT_EXEC_SCHEDULER_H
#define WARPLINT_EXEC_SCHEDULER_H

#include "Exec/ThreadSet.h"
#include "IR/IR.h"

namespace warplint {

class Scheduler {
public:
  /// Threads that have taken one edge, or that stand within a block.
  struct Arrival {
    ir::BlockId Target;
    /// None at the entry, after a skipped branch and within a block.
    ir::BlockId From;
    ThreadSet Threads;
    /// The position in the slice's block at which they have stopped, or None.
    uint32_t Step = ir::None;
  };

  void send(ir::BlockId Target, ir::BlockId From, const ThreadSet &Threads) {
    add(Ready, {Target, From, Threads});
  }
  /// The threads stay before an instruction until they are resumed.
  void stop(ir::BlockId Where, uint32_t Step, const ThreadSet &Threads) {
    add(Stopped, {Where, ir::None, Threads, Step});
  }
  void resume(const ThreadSet &Threads);

  bool isIdle() const { return Ready.empty(); }
  bool hasStopped() const { return !Stopped.empty(); }
  /// Whether the test holds for the block of any thread that is not running.
  bool anyStandsIn(llvm::function_ref<bool(ir::BlockId)> Test) const;

  /// Arrivals at one place. They are valid until the next call.
  llvm::ArrayRef<Arrival> takeNext();

private:
  static void add(std::vector<Arrival> &List, const Arrival &New);

  std::vector<Arrival> Ready, Running, Stopped;
};

} // namespace warplint

#endif
