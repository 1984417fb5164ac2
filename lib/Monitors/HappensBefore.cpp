#include "Monitors/HappensBefore.h"

namespace warplint {
using namespace ir;

void HappensBefore::WarpClocks::synchronise(LaneMask Lanes, LaneMask Live,
                                            Timestamp Now) {
  if ((Live - Lanes).empty()) {
    WholeWarp = Now;
    return;
  }
  Clocks.resize(WarpSize);
  std::array<Timestamp, WarpSize> Merged{};
  for (unsigned Lane : Lanes)
    for (unsigned Other = 0; Other < WarpSize; ++Other)
      Merged[Other] = std::max(Merged[Other], Clocks[Lane][Other]);
  for (unsigned Lane : Lanes)
    Merged[Lane] = Now;
  for (unsigned Lane : Lanes)
    Clocks[Lane] = Merged;
}

void HappensBefore::onSynchronisation(const BlockState &State,
                                      const Synchronisation &Event) {
  ++Now;
  assert(Now > LastBarrier && "time has wrapped around");
  if (Event.Does == Synchronisation::Unknown) {
    LastUnknown = Now;
    return;
  }
  for (auto [Warp, Lanes] : Event.Groups) {
    Meetings[Warp].synchronise(Lanes, State.liveLanes(Warp), Now);
    if (Event.Does != Synchronisation::Meeting)
      Barriers[Warp].synchronise(Lanes, State.liveLanes(Warp), Now);
  }
  if (Event.Does == Synchronisation::BlockBarrier)
    LastBarrier = Now;
}

} // namespace warplint
