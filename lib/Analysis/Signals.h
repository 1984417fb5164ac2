// The accesses by which threads tell each other that they may go on: flags,
// locks and counters.

#ifndef WARPLINT_ANALYSIS_SIGNALS_H
#define WARPLINT_ANALYSIS_SIGNALS_H

#include "Analysis/Facts.h"

namespace warplint {

class SignalRoles {
public:
  enum Role : uint8_t {
    /// An atomic or a poll whose result decides a branch.
    Waits = 1 << 0,
    /// A loop repeats it until another thread has written there.
    Polls = 1 << 1,
    /// A loop repeats this compare-and-swap until its update goes in.
    Retries = 1 << 2,
    /// It waits for nobody, but draws a number from a counter.
    DrawsTicket = 1 << 3,
    /// A write that a wait may read.
    Signals = 1 << 4,
    /// An atomic whose result is used. Its thread then waits until it is done,
    /// as it does not for the others.
    Answered = 1 << 5,
    /// It reads the flag that its loop polls, as for the message of a time-out.
    Rereads = 1 << 6,
  };

  explicit SignalRoles(const FunctionFacts &Facts);

  bool has(ir::ValueId Id, unsigned Asked) const {
    return Roles.lookup(Id) & Asked;
  }
  /// In program order: the accesses that wait, retry or signal, and the fences
  /// if there are any such.
  llvm::ArrayRef<ir::ValueId> all() const { return Members; }

private:
  llvm::DenseMap<ir::ValueId, uint8_t> Roles;
  std::vector<ir::ValueId> Members;
};

/// Whether the atomic increments, or adds anything but a negative constant.
bool addsUp(const ir::Function &F, const ir::Instr &Atomic);
/// Whether it steps a counter by one, up or down.
bool countsByOne(const ir::Function &F, const ir::Instr &Atomic);

/// The reads of each word that a loop polls and a write counts up, as where
/// blocks take turns. A flag only gets constants.
std::vector<ir::ValueId> readsOfTurns(const FunctionFacts &Facts,
                                      const SignalRoles &Roles);

/// Whether a loop that only ends on what other threads write repeats the read,
/// and the write stands outside it. Both must be volatile.
bool isWatchedByLoop(const FunctionFacts &Facts, ir::ValueId Read,
                     ir::ValueId Write);

} // namespace warplint

#endif
