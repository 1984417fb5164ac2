#include "Monitors/ClusterPhases.h"

namespace warplint {

void ClusterPhases::beginBlock() {
  OfThread.clear();
  Common.emplace();
}

void ClusterPhases::place(const BlockState &State, uint32_t Block) {
  if (State.ClusterExtent && !ClusterOf.contains(Block))
    ClusterOf[Block] = State.placeInCluster().first;
}

void ClusterPhases::advance(const BlockState &State, const ThreadSet &Threads,
                            ClusterPhase Steps) {
  assert(Threads.any() && "nobody takes the step");
  OfThread.resize(State.Threads);
  State.forEachThread(Threads, [&](unsigned Thread) {
    OfThread[Thread].Arrivals += Steps.Arrivals;
    OfThread[Thread].Waits += Steps.Waits;
  });
  Common = OfThread[Threads.first()];
  State.forEachThread(State.running(), [&](unsigned Thread) {
    if (Common && !(OfThread[Thread] == *Common))
      Common.reset();
  });
}

Ordering ClusterPhases::relate(ClusterPhase A, ClusterPhase B) const {
  if (B.precedes(A))
    std::swap(A, B);
  if (!A.precedes(B))
    return Ordering::Unordered;
  while (Relaxed.contains(A.Arrivals))
    ++A.Arrivals;
  return A.precedes(B) ? Ordering::Ordered : Ordering::Unknown;
}

bool ClusterPhases::mayShareCluster(uint32_t First, uint32_t Second) const {
  return !ClusterOf.contains(First) || !ClusterOf.contains(Second) ||
         ClusterOf.at(First) == ClusterOf.at(Second);
}

} // namespace warplint
