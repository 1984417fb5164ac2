// Decides which threads run next.
//
// It takes the earliest block at which any thread waits, and all the threads
// that wait there. Blocks stand in source order, so threads that have parted
// rejoin exactly where the source does, and meet at a collective exactly when
// they share its dynamic instance.

#ifndef WARPLINT_EXEC_SCHEDULER_H
#define WARPLINT_EXEC_SCHEDULER_H

#include "Exec/ThreadSet.h"
#include "IR/IR.h"

namespace warplint {

class Scheduler {
public:
  /// Threads that have taken one edge.
  struct Arrival {
    ir::BlockId Target;
    /// None at the entry, and after a skipped branch.
    ir::BlockId From;
    ThreadSet Threads;
  };

  void send(ir::BlockId Target, ir::BlockId From, const ThreadSet &Threads);
  bool isIdle() const { return Waiting.empty(); }
  llvm::ArrayRef<Arrival> waiting() const { return Waiting; }

  /// Arrivals with one target. They are valid until the next call.
  llvm::ArrayRef<Arrival> takeNext();

private:
  std::vector<Arrival> Waiting, Running;
};

} // namespace warplint

#endif
