// The mbarriers at which the blocks of a cluster meet. Blocks run one at a
// time, so the others are taken to arrive as this one does, and as late as they
// can. That orders the most, and so shows no race that is not there.

#include "Exec/Protocols.h"

namespace warplint {
using namespace ir;

bool Protocols::arriveAtPeer(ValueId Id, const ThreadSet &Threads) {
  Memory::Place At =
      Run.Store.locate(operand(Id, ObjectOperand).bits(Threads.first()));
  if (!Facts.siteOf(Id).MayReachPeers || !At.Object || !At.Object->Mirrors)
    return false;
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
/// it lacks, or if every block's share is the same.
bool Protocols::completeWithPeers() {
  const unsigned *Extent = Facts.Root.ClusterBlocks;
  int64_t Blocks = int64_t(Extent[0]) * Extent[1] * Extent[2];
  for (const Waiter &Each : Waiters) {
    if (Each.Lacks != Impasse::Party::Phase)
      continue;
    const Barrier &Own = Barriers[Each.Barrier];
    if (Own.HasPeers && Own.Arrived && Own.Arrived < Own.Expected &&
        (!Own.Bytes || Own.HiddenSince) &&
        (Own.SentToPeers ? Own.Arrived + Own.SentToPeers
                         : Own.Arrived * Blocks) == Own.Expected) {
      completePhase(Each.Barrier);
      return true;
    }
  }
  return false;
}

} // namespace warplint
