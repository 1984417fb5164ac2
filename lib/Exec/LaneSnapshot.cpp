#include "Exec/LaneSnapshot.h"

namespace warplint {
using namespace ir;

LaneSnapshot::LaneSnapshot(const BlockState &State, ValueId Site,
                           const ThreadSet &Callers, const ThreadSet &Culprits)
    : Site(Site), Block(State.Index), Warp(Culprits.first() / WarpSize),
      Callers(Callers), Culprits(Culprits), Exited(State.Exited) {
  ThreadSet Involved = Callers | Culprits;
  bool SpansWarps = Involved != ThreadSet::ofWarp(Warp, Involved.warp(Warp));
  IsGuessed = State.Guessed.atLeast(SpansWarps ? Guess::Warps : Guess::Extent)
                  .meets(Involved);
}

bool LaneSnapshot::findParting(const BlockState &State) {
  unsigned Culprit = Culprits.first();
  LaneMask Near = Callers.warp(Warp);
  const auto *At = State.partingOf(
      Culprit, Near.any() ? Warp * WarpSize + Near.first() : Callers.first());
  if (!At)
    return !State.Present.has(Culprit);
  Parting = At->Branch;
  CulpritsTookIt = At->Took.has(Culprit);
  Parted = CulpritsTookIt ? At->Took : At->Left;
  return !At->IsGuess;
}

} // namespace warplint
