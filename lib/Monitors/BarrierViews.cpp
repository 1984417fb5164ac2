#include "Monitors/BarrierViews.h"

namespace warplint {

static void join(BarrierViews::View &Into, const BarrierViews::View &Other) {
  Into.resize(std::max(Into.size(), Other.size()));
  for (size_t At = 0; At < Other.size(); ++At)
    Into[At] = std::max(Into[At], Other[At]);
}

void BarrierViews::collect(const BlockState &State, const ThreadSet &Threads,
                           View &Into) const {
  Into.resize(std::max<size_t>(Into.size(), State.Threads));
  if (empty())
    return;
  const View *Last = nullptr;
  State.forEachThread(Threads & State.Present, [&](unsigned Thread) {
    if (const View *Own = OfThread[Thread].get();
        Own && std::exchange(Last, Own) != Own)
      join(Into, *Own);
  });
}

void BarrierViews::complete(const BlockState &State, unsigned Barrier,
                            Timestamp Now) {
  Phases &Own = barrier(Barrier);
  size_t At = State.Threads + Barrier;
  Own.Open.resize(std::max(Own.Open.size(), At + 1));
  Own.Open[At] = Now;
  Own.Complete = std::make_shared<const View>(Own.Open);
}

void BarrierViews::acquire(const BlockState &State, const ThreadSet &Threads,
                           unsigned Barrier) {
  SharedView Told = barrier(Barrier).Complete;
  if (!Told)
    return;
  OfThread.resize(State.Threads);
  SharedView Before, After = Told;
  State.forEachThread(Threads, [&](unsigned Thread) {
    if (OfThread[Thread] != Before) {
      Before = OfThread[Thread];
      View Joined = *Told;
      if (Before)
        join(Joined, *Before);
      After = std::make_shared<const View>(std::move(Joined));
    }
    OfThread[Thread] = After;
  });
}

void BarrierViews::share(const BlockState &State, const ThreadSet &Threads) {
  ThreadSet Members = Threads & State.Present;
  if (empty() || !Members.any())
    return;
  const SharedView &First = OfThread[Members.first()];
  bool AreAlike = true;
  State.forEachThread(
      Members, [&](unsigned Thread) { AreAlike &= OfThread[Thread] == First; });
  if (AreAlike)
    return;
  View Joined;
  collect(State, Members, Joined);
  auto Common = std::make_shared<const View>(std::move(Joined));
  State.forEachThread(Members,
                      [&](unsigned Thread) { OfThread[Thread] = Common; });
}

} // namespace warplint
