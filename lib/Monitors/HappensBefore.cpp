#include "Monitors/HappensBefore.h"

namespace warplint {
using namespace ir;

/// Past so many entries followed or accesses traced in one launch, the answer
/// is "unknown".
constexpr size_t MaxFollowed = 1 << 20, MaxChains = 1 << 14;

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

void HappensBefore::WarpClocks::collect(
    LaneMask Lanes, llvm::MutableArrayRef<Timestamp> Into) const {
  for (auto [Other, Known] : llvm::enumerate(Into)) {
    Known = std::max(Known, WholeWarp);
    if (!Clocks.empty())
      for (unsigned Lane : Lanes)
        Known = std::max(Known, Clocks[Lane][Other]);
  }
}

void HappensBefore::onLaunchBegin() {
  Log.clear();
  Awaited.clear();
  Chains.clear();
  Clusters.beginLaunch();
  Followed = 0;
}

void HappensBefore::onBlockBegin() {
  Now = {Now.Time + 1, Now.Block + 1};
  LastBarrier = Now.Time;
  LastGuessedWait = 0;
  Views.clear();
  Copies.clear();
  Clusters.beginBlock();
  RelaxedWaits.clear();
}

void HappensBefore::noteUnknown(const BlockState &State) {
  LastUnknown = Now.Time;
  Now.MayFollowOtherBlocks = true;
  OwnLastUnknown.resize(MaxBlockThreads);
  for (unsigned Thread : State.ActiveThreads)
    OwnLastUnknown[Thread] = Now.Time;
}

/// From now on, other blocks may have gone first in ways that no run shows.
void HappensBefore::followOtherBlocks() {
  LastGuessedWait = Now.Time;
  Now.MayFollowOtherBlocks = true;
}

void HappensBefore::advanceInCluster(const BlockState &State,
                                     const ThreadSet &Threads,
                                     ClusterPhase Steps) {
  Clusters.advance(State, Threads, Steps);
  Now.InCluster = Clusters.common().value_or(Now.InCluster);
  if (Steps.Waits)
    CopiesLostAt = std::max(CopiesLostAt, LastToldPeers);
}

Key HappensBefore::nameOfWord(Memory::Place At) const {
  Key Word = subKey(At.Object->Name, wordOf(At.Offset));
  return At.Object->Where == Space::Global ? Word : subKey(Word, Now.Block);
}

void HappensBefore::logAccess(SyncRecord::Action Does, const Access &Event) {
  size_t First = Log.size();
  for (auto [Thread, At] : Event.Places) {
    WarpLanes Who{Thread / WarpSize, LaneMask::only(Thread % WarpSize)};
    Key Word = nameOfWord(At);
    if (Does == SyncRecord::Wait)
      Awaited.insert(Word);
    if (Log.size() > First && Log.back().Word == Word &&
        Log.back().Who.Warp == Who.Warp)
      Log.back().Who.Lanes |= Who.Lanes;
    else
      Log.push_back({Does, Event.Instr, Now.Time, Now.Block, Who, Word});
  }
}

void HappensBefore::onAccess(const BlockState &State, const Access &Event) {
  ++Now.Time;
  Clusters.place(State, Now.Block);
  if (!Clusters.common())
    followOtherBlocks();
  if (!FollowsSignals)
    return;
  // The threads of one atomic may see each other's signals.
  if (Roles.has(Event.Instr, SignalRoles::Signals))
    logAccess(SyncRecord::Signal, Event);
  if (Roles.has(Event.Instr, SignalRoles::Waits)) {
    LastWait = Now.Time;
    logAccess(SyncRecord::Wait, Event);
    // What ends the wait in truth has not been run.
    if (Event.IsPartlyUnknown || Event.Data.is(mark::Loaded | mark::Opaque)) {
      followOtherBlocks();
      if (Roles.has(Event.Instr, SignalRoles::Polls)) {
        LastGuessedPoll = Now.Time;
        noteUnknown(State);
      }
    }
    Now.MayFollowOtherBlocks |=
        Roles.has(Event.Instr, SignalRoles::DrawsTicket);
  }
}

void HappensBefore::onSynchronisation(const BlockState &State,
                                      const Synchronisation &Event) {
  ++Now.Time;
  assert(Now.Time > LastBarrier && "time has wrapped around");
  auto Record = [&](SyncRecord::Action Does, WarpLanes Who) {
    Log.push_back({Does, Event.Instr, Now.Time, Now.Block, Who});
  };
  switch (Event.Does) {
  case Synchronisation::Unknown:
    if (Event.Instr != None && F[Event.Instr].Code == Op::External &&
        F[Event.Instr].has(WarpScoped)) {
      LastUnknownInWarp = Now.Time;
      return;
    }
    LastGuessedWait = Now.Time;
    if (Event.Instr != None && F[Event.Instr].Code == Op::External &&
        F[Event.Instr].Imm == UnseenLock)
      LastGuessedPoll = Now.Time;
    return noteUnknown(State);
  case Synchronisation::Fence:
    for (WarpLanes Who : Event.Groups)
      Record(SyncRecord::Fence, Who);
    return noteFence(State);
  case Synchronisation::GridBarrier:
    ++Now.GridPhase;
    [[fallthrough]];
  case Synchronisation::ClusterBarrier:
    advanceInCluster(State, State.Present, {1, 1});
    [[fallthrough]];
  case Synchronisation::BlockBarrier:
    LastBarrier = Now.Time;
    Views.share(State, State.Present);
    return Record(SyncRecord::BlockBarrier, {});
  case Synchronisation::WarpBarrier:
    for (WarpLanes Who : Event.Groups) {
      Barriers[Who.Warp].synchronise(Who.Lanes, State.liveLanes(Who.Warp),
                                     Now.Time);
      if (!Views.empty())
        Views.share(State, ThreadSet::ofWarp(Who.Warp, Who.Lanes));
      Record(SyncRecord::WarpBarrier, Who);
    }
    [[fallthrough]];
  case Synchronisation::Meeting:
    for (auto [Warp, Lanes] : Event.Groups)
      Meetings[Warp].synchronise(Lanes, State.liveLanes(Warp), Now.Time);
  }
}

/// Adds all that comes before what the threads do now.
void HappensBefore::collect(const BlockState &State, const ThreadSet &Threads,
                            BarrierViews::View &Into) const {
  Views.collect(State, Threads, Into);
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (LaneMask Lanes = Threads.warp(Warp); Lanes.any())
      Barriers[Warp].collect(Lanes, llvm::MutableArrayRef(Into)
                                        .slice(0, State.Threads)
                                        .drop_front(Warp * WarpSize)
                                        .take_front(WarpSize));
  State.forEachThread(Threads,
                      [&](unsigned Thread) { Into[Thread] = Now.Time; });
}

void HappensBefore::noteFence(const BlockState &State) {
  LastFence.resize(MaxBlockThreads);
  for (unsigned Thread : State.ActiveThreads)
    LastFence[Thread] = Now.Time;
  for (auto &[Barrier, Threads] : RelaxedWaits) {
    Views.acquire(State, Threads & State.Active, Barrier);
    Threads -= State.Active;
  }
}

void HappensBefore::releaseFenced(const BlockState &State,
                                  const Handover &Event) {
  ThreadSet Fencing;
  Timestamp Latest = 0;
  LastFence.resize(MaxBlockThreads);
  State.forEachThread(Event.Threads, [&](unsigned Thread) {
    if (LastFence[Thread] > LastBarrier)
      Fencing.add(Thread);
    Latest = std::max(Latest, LastFence[Thread]);
  });
  BarrierViews::View Known, &Into = Views.released(Event.Barrier);
  collect(State, Fencing, Known);
  Into.resize(std::max(Into.size(), Known.size()));
  for (auto [Told, Own] : llvm::zip(Into, Known))
    Told = std::max(Told, std::min(Own, Latest));
}

void HappensBefore::onHandover(const BlockState &State, const Handover &Event) {
  ++Now.Time;
  if (Event.IsRelaxed && Event.Does == Handover::Release)
    return releaseFenced(State, Event);
  if (Event.IsRelaxed && Event.Does == Handover::Acquire) {
    RelaxedWaits[Event.Barrier] |= Event.Threads;
    return;
  }
  switch (Event.Does) {
  case Handover::Complete:
    return Views.complete(State, Event.Barrier, Now.Time);
  case Handover::Reset:
    return Views.reset(Event.Barrier);
  case Handover::LoseCopies:
    CopiesLostAt = Now.Time;
    return;
  case Handover::AwaitBlocks:
    CopiesLostAt = std::max(CopiesLostAt, LastToldPeers);
    return followOtherBlocks();
  case Handover::ArriveInCluster:
    advanceInCluster(State, Event.Threads, {1, 0});
    if (Event.IsRelaxed)
      Clusters.relaxLatestArrival(Event.Threads.first());
    return;
  case Handover::AwaitCluster:
    return advanceInCluster(State, Event.Threads, {0, 1});
  case Handover::Attach:
    if (Event.MayReachPeers)
      LastToldPeers = Now.Time;
    return Copies.step(State, Event, Now.Time);
  case Handover::Release:
    collect(State, Event.Threads, Views.released(Event.Barrier));
    break;
  case Handover::Acquire:
    Views.acquire(State, Event.Threads, Event.Barrier);
    break;
  case Handover::ProxyFence:
    collect(State, Event.Threads, Fenced);
    for (Timestamp &Each : Fenced)
      Each = std::max(Each, LastBarrier);
    break;
  case Handover::Commit:
  case Handover::Await:
  case Handover::AwaitOldest:
    Copies.step(State, Event, Now.Time);
    break;
  }
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (LaneMask Lanes = Event.Threads.warp(Warp); Lanes.any())
      Log.push_back({Event.Does == Handover::Acquire ? SyncRecord::PhaseWait
                                                     : SyncRecord::Protocol,
                     Event.Instr, Now.Time, Now.Block, WarpLanes{Warp, Lanes}});
}

llvm::ArrayRef<SyncRecord> HappensBefore::logBefore(Timestamp Time) const {
  auto End = llvm::partition_point(
      Log, [&](const SyncRecord &Each) { return Each.Time < Time; });
  return llvm::ArrayRef(Log).take_front(End - Log.begin());
}

bool HappensBefore::mayBeOrdered(Moment Then, unsigned Earlier,
                                 unsigned Later) const {
  if (Then.Time < LastUnknown ||
      (Then.Time < LastUnknownInWarp && isInWarp(Then, Earlier, Later)))
    return true;
  if (Then.Block != Now.Block)
    return Then.MayFollowOtherBlocks || LastGuessedWait;
  // A thread that ran first here may in truth have waited for the other.
  if (LastGuessedPoll > LastBarrier)
    return true;
  // A chain of signals is not followed through partial barriers.
  if (LastWait > Then.Time && !Views.empty())
    return true;
  return LastUnknown > LastBarrier &&
         OwnLastUnknown[Earlier] != OwnLastUnknown[Later] &&
         std::max(OwnLastUnknown[Earlier], OwnLastUnknown[Later]) > LastBarrier;
}

Ordering HappensBefore::relateByBarriers(Moment Then, unsigned Earlier,
                                         unsigned Later) const {
  if (Then.Block != Now.Block && Then.GridPhase == Now.GridPhase) {
    Ordering Found = Clusters.relate(Then.InCluster, Now.InCluster);
    if (Found == Ordering::Unordered ||
        Clusters.mayShareCluster(Then.Block, Now.Block))
      return Found;
    // One block may signal for its cluster, and no chain is followed that far.
    return Roles.all().empty() ? Ordering::Unordered : Ordering::Unknown;
  }
  return Then.Block != Now.Block || Earlier == Later ||
                 Then.Time < LastBarrier ||
                 Views.knowsAccess(Later, Earlier, Then.Time) ||
                 (isInWarp(Then, Earlier, Later) &&
                  Barriers[Later / WarpSize].isBefore(Earlier, Then.Time,
                                                      Later))
             ? Ordering::Ordered
             : Ordering::Unordered;
}

Ordering HappensBefore::relate(Moment Then, unsigned Earlier,
                               unsigned Later) const {
  Ordering Found = relateByBarriers(Then, Earlier, Later);
  if (Found != Ordering::Unordered)
    return Found;
  if (LastWait > Then.Time) {
    if (Followed > MaxFollowed || Chains.size() > MaxChains)
      return Ordering::Unknown;
    auto &[Chain, UpTo] = Chains[{Then.Time, Earlier}];
    if (!Chain)
      Chain = std::make_unique<SignalChain>(F, logBefore(Then.Time), Then.Block,
                                            Earlier);
    llvm::ArrayRef<SyncRecord> Since = logFrom(std::max(Then.Time, UpTo));
    for (const SyncRecord &Each : Since)
      Chain->step(Each);
    Followed += Since.size();
    UpTo = Now.Time;
    Found = Chain->orderingOf(Now.Block, Later);
  }
  return Found != Ordering::Ordered && mayBeOrdered(Then, Earlier, Later)
             ? Ordering::Unknown
             : Found;
}

Ordering HappensBefore::relateCopy(Moment Then, unsigned Issuer,
                                   CopyQueue Queue, unsigned Later) const {
  if (Then.Block != Now.Block)
    return Ordering::Unknown;
  if (Copies.anyPhase(Issuer, Queue, Then.Time,
                      [&](unsigned Barrier, Timestamp Open) {
                        return Views.knowsPhase(Later, Barrier, Open);
                      }))
    return Ordering::Ordered;
  Ordering Found = Ordering::Unordered;
  // One thread's word is taken for its warpgroup's, as CUTLASS takes it.
  unsigned Waiters = Queue == CopyQueue::WarpGroupOperands ? WarpGroupSize : 1;
  unsigned First = Issuer - Issuer % Waiters;
  for (unsigned Waiter = First;
       Waiter < First + Waiters && Found == Ordering::Unordered; ++Waiter)
    if (CopyStatus Status = statusOfCopy(Then, Waiter, Queue);
        Status.Reached == CopyStatus::Awaited) {
      Moment End = Then;
      End.Time = Status.Time;
      Found = relate(End, Waiter, Later);
    }
  return Found != Ordering::Ordered &&
                 (Then.Time < CopiesLostAt || mayBeOrdered(Then, Issuer, Later))
             ? Ordering::Unknown
             : Found;
}

} // namespace warplint
