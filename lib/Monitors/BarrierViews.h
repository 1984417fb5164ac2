// What each thread of a block has learnt at barriers that only some threads
// pass: named barriers and mbarriers.
//
// A view is a vector clock. Threads that have passed the same barriers share
// one, so a block has about as many as it has roles.

#ifndef WARPLINT_MONITORS_BARRIERVIEWS_H
#define WARPLINT_MONITORS_BARRIERVIEWS_H

#include "Monitors/SignalChain.h"

namespace warplint {

class BarrierViews {
public:
  /// By thread: the time before which its accesses are known. After the threads
  /// come the barriers, each with the end of its latest known phase.
  using View = std::vector<Timestamp>;

  void clear() {
    OfThread.clear();
    Barriers.clear();
  }
  bool empty() const { return OfThread.empty(); }

  /// Adds all that any of the threads has learnt.
  void collect(const BlockState &State, const ThreadSet &Threads,
               View &Into) const;
  /// What the barrier's current phase has been told.
  View &released(unsigned Barrier) { return barrier(Barrier).Open; }
  void complete(const BlockState &State, unsigned Barrier, Timestamp Now);
  void acquire(const BlockState &State, const ThreadSet &Threads,
               unsigned Barrier);
  void reset(unsigned Barrier) { barrier(Barrier) = {}; }
  /// Each of the threads learns what the others know.
  void share(const BlockState &State, const ThreadSet &Threads);

  bool knowsAccess(unsigned Knower, unsigned Thread, Timestamp Time) const {
    return Time < entry(Knower, Thread);
  }
  /// Whether it knows the end of the phase that was open at that time.
  bool knowsPhase(unsigned Knower, unsigned Barrier, Timestamp Time) const {
    return Time < entry(Knower, OfThread.size() + Barrier);
  }

private:
  using SharedView = std::shared_ptr<const View>;
  struct Phases {
    View Open;
    SharedView Complete;
  };

  Phases &barrier(unsigned Number) {
    Barriers.resize(std::max<size_t>(Barriers.size(), Number + 1));
    return Barriers[Number];
  }
  Timestamp entry(unsigned Knower, size_t At) const {
    const View *Own = empty() ? nullptr : OfThread[Knower].get();
    return Own && At < Own->size() ? (*Own)[At] : 0;
  }

  /// Empty until a barrier is acquired. Null for a thread that knows nothing.
  std::vector<SharedView> OfThread;
  std::vector<Phases> Barriers;
};

} // namespace warplint

#endif
