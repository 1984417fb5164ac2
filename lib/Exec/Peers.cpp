// The mbarriers at which the blocks of a cluster meet. Blocks run one at a
// time, so the others are taken to arrive as this one does, and as late as they
// can, which orders the most.

#include "Exec/Protocols.h"

namespace warplint {
using namespace ir;

bool Protocols::arriveAtPeer(ValueId Id, const ThreadSet &Threads) {
  Memory::Place At =
      Run.Store.locate(operand(Id, ObjectOperand).bits(Threads.first()));
  if (!Facts.siteOf(Id).MayReachPeers || !At.Object || !At.Object->Mirrors)
    return false;
  // Only the peer learns when these are complete.
  if (kindOf(Id) != SiteKind::MbarrierArrive)
    hand({Handover::LoseCopies});
  auto Twin = BarrierNumbers.find(Run.Store.addressOf({At.Object->variable()}) +
                                  At.Offset);
  if (Twin == BarrierNumbers.end()) {
    loseTrack(Doubt::UnknownPartner);
    return true;
  }
  Barrier &Own = Barriers[Twin->second];
  Own.HasPeers = true;
  Own.SentToPeers +=
      Threads.count() * operand(Id, NumberOperand).bits(Threads.first());
  // The peer may pass the word back.
  hand({Handover::Release, Threads, Id, Twin->second});
  return true;
}

/// A phase has had this block's share if the block has sent as many arrivals as
/// it lacks. Else every block's share may be the same, as where all arrive at a
/// leader; that is a guess, and only made where there is no choice.
bool Protocols::completeWithPeers() {
  Dim3 Extent = State.ClusterExtent.value_or(Dim3{});
  int64_t Blocks = int64_t(Extent[0]) * Extent[1] * Extent[2];
  llvm::SmallVector<const Waiter *> Guesses;
  for (const Waiter &Each : Waiters) {
    if (Each.Lacks != Impasse::Party::Phase)
      continue;
    const Barrier &Own = Barriers[Each.Barrier];
    if (!Own.HasPeers || !Own.Arrived || Own.Arrived >= Own.Expected ||
        (Own.Bytes && !Own.HiddenSince))
      continue;
    if (Own.Arrived + Own.SentToPeers == Own.Expected) {
      completePhase(Each.Barrier);
      return true;
    }
    if (!Own.SentToPeers && Own.Arrived * Blocks == Own.Expected)
      Guesses.push_back(&Each);
  }
  if (Guesses.empty() || llvm::any_of(Guesses, [&](const Waiter *Each) {
        return Each->Barrier != Guesses[0]->Barrier;
      }))
    return false;
  for (const Waiter *Each : Guesses)
    Sites.addObstacle(Each->Site, Doubt::UnknownPartner);
  completePhase(Guesses[0]->Barrier);
  return true;
}

} // namespace warplint
