// Named barriers (PTX ISA 9.7.13.1) and the cluster's barrier (9.7.13.3).

#include "Exec/Protocols.h"

namespace warplint {
using namespace ir;
using Party = Impasse::Party;

void Protocols::arriveByName(ValueId Id) {
  forEachGroup(Id, [&](const ThreadSet &Threads, unsigned First) {
    if (Lost != Doubt::None)
      return;
    unsigned Number = barrierNamed(FirstNamedBarrier +
                                   operand(Id, NumberOperand).bits(First));
    Barrier &Named = Barriers[Number];
    int64_t Count = operand(Id, AmountOperand).bits(First);
    bool AreAllWarps =
        std::max(Count, Named.Expected) == State.warps() * WarpSize &&
        !std::min(Count, Named.Expected);
    if (Count % WarpSize ||
        (Named.Arrived && Named.Expected != Count && !AreAllWarps))
      return loseTrack(Doubt::UnknownPartner);
    Named.Expected = Count;
    wait({Party::Lanes, Id, Threads, Number});
    countWarps(Number);
  });
}

/// A warp arrives once all its lanes that have not exited are there.
void Protocols::countWarps(unsigned Number) {
  // If more warps are there than the count, any of them may fill it. Every
  // other one is taken first, which parts the groups that are likely meant. A
  // block whose extent is open may have just that many, and made-up data may
  // give two groups one number.
  bool MayBeChance =
      State.IsExtentFree || State.AssumedExtent ||
      llvm::any_of(Waiters, [&](const Waiter &Each) {
        return Each.Lacks == Party::Lanes && Each.Barrier == Number &&
               operand(Each.Site, NumberOperand).is(mark::Loaded);
      });
  unsigned Step = MayBeChance ? 1 : 2;
  unsigned FirstPass = llvm::divideCeil(State.warps(), Step);
  for (unsigned Turn = 0; Turn < State.warps(); ++Turn) {
    unsigned Warp = Turn < FirstPass ? Turn * Step : (Turn - FirstPass) * 2 + 1;
    LaneMask There;
    ValueId Site = None;
    for (const Waiter &Each : Waiters)
      if (Each.Lacks == Party::Lanes && Each.Barrier == Number &&
          Each.Threads.warp(Warp).any()) {
        There |= Each.Threads.warp(Warp);
        Site = Each.Site;
      }
    if (Site != None && There == State.liveLanes(Warp))
      countWarp(Number, Warp, Site);
    completeNamed(Number);
  }
}

/// The warp's arrival in a phase that need not be complete yet, or None. That
/// it is complete in this run is chance, unless the warp has waited since.
ValueId Protocols::earlierArrival(unsigned Number, unsigned Warp) const {
  if (const auto &Warps = Barriers[Number].Warps; Warps.contains(Warp))
    return Warps.at(Warp);
  for (const LooseArrival &Each : Loose)
    if (Each.Warp == Warp && Each.Barrier == Number && Each.WasAwaited &&
        llvm::none_of(F.Values, [](const Instr &I) {
          return I.Code == Op::Atomic ||
                 (I.Code == Op::Load && I.has(Volatile));
        }))
      return Each.Site;
  return None;
}

void Protocols::countWarp(unsigned Number, unsigned Warp, ValueId Site) {
  Barrier &Named = Barriers[Number];
  ThreadSet Lanes = ThreadSet::ofWarp(Warp, State.liveLanes(Warp));
  if (ValueId Earlier = earlierArrival(Number, Warp); Earlier != None) {
    Party Twice{Party::Turn, Site, Lanes};
    Twice.Origin = Earlier;
    return report({{Twice}});
  }
  Named.Warps[Warp] = Site;
  Named.Arrived += WarpSize;
  hand({Handover::Release, Lanes, Site, Number});
  if (kindOf(Site) == SiteKind::NamedArrive) {
    Loose.push_back({Warp, Number, Site});
    release([&](const Waiter &) { return Lanes; });
    return;
  }
  llvm::SmallVector<Waiter, 1> Counted;
  llvm::erase_if(Waiters, [&](Waiter &Each) {
    if (Each.Threads.meets(Lanes))
      Counted.push_back(
          {Party::Threads, Each.Site, Each.Threads & Lanes, Number});
    Each.Threads -= Lanes;
    return !Each.Threads.any();
  });
  llvm::for_each(Counted, [&](const Waiter &Each) { enlist(Each); });
}

void Protocols::completeNamed(unsigned Number) {
  Barrier &Named = Barriers[Number];
  if (Named.Warps.empty() || Named.Arrived < Named.Expected)
    return;
  for (unsigned Warp = 0; Warp < State.warps() && !Named.Expected; ++Warp)
    if (State.liveLanes(Warp).any() && !Named.Warps.contains(Warp))
      return;
  ValueId Site = Named.Warps.begin()->second;
  // Warps of the same call may still wait to be counted.
  Named.Warps.clear();
  Named.Arrived = 0;
  hand({Handover::Complete, {}, Site, Number});
  ThreadSet Going = release([&](const Waiter &Each) {
    return Each.Lacks == Party::Threads && Each.Barrier == Number ? Each.Threads
                                                                  : ThreadSet();
  });
  for (LooseArrival &Each : Loose)
    Each.WasAwaited |= Each.Barrier == Number && Going.any();
  if (Going != State.Present - State.Exited)
    hand({Handover::Acquire, Going, Site, Number});
  else
    Calls.orderBlock(Site);
  hand({Handover::Reset, {}, Site, Number});
  // One thread may have taken a lock for all.
  if (State.Arbitrated.any())
    State.Arbitrated |= Going;
}

/// Threads with roles of their own come to one phase at different times.
void Protocols::countClusterArrivals(ValueId Id) {
  ClusterArrivals.resize(State.Threads);
  unsigned Phases = *llvm::max_element(ClusterArrivals);
  bool BeginsPhase = false;
  for (unsigned Thread : State.ActiveThreads)
    BeginsPhase |= ++ClusterArrivals[Thread] > Phases;
  if (BeginsPhase)
    State.WideBarriers.push_back(Id);
}

void Protocols::arriveInCluster(ValueId Id) {
  hand({Handover::Release, State.Active, Id, barrierNamed(ClusterBarrier)});
  hand({Handover::ArriveInCluster, State.Active, Id});
  advanceCluster();
}

/// Those that the thread's wait needs, and that have not arrived.
ThreadSet Protocols::lateForCluster(unsigned Thread) const {
  ThreadSet Late;
  State.forEachThread(State.Present - State.Exited, [&](unsigned Other) {
    if (ClusterArrivals[Other] < std::max(ClusterArrivals[Thread], 1u))
      Late.add(Other);
  });
  return Late;
}

void Protocols::awaitCluster(ValueId Id) {
  ClusterArrivals.resize(State.Threads);
  wait({Party::Threads, Id, State.Active, barrierNamed(ClusterBarrier)});
  advanceCluster();
}

void Protocols::advanceCluster() {
  if (ClusterArrivals.empty())
    return;
  unsigned Number = barrierNamed(ClusterBarrier);
  release([&](const Waiter &Each) {
    if (kindOf(Each.Site) != SiteKind::ClusterWait ||
        lateForCluster(Each.Threads.first()).any())
      return ThreadSet();
    for (Handover::Step Does :
         {Handover::Complete, Handover::Acquire, Handover::AwaitCluster})
      hand({Does, Each.Threads, Each.Site, Number});
    State.Arbitrated |= Each.Threads;
    return Each.Threads;
  });
}

} // namespace warplint
