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

void HappensBefore::onLaunchBegin() {
  Log.clear();
  Chains.clear();
  Followed = 0;
}

void HappensBefore::onBlockBegin() {
  Now = {Now.Time + 1, Now.Block + 1};
  LastBarrier = Now.Time;
  LastGuessedWait = 0;
}

void HappensBefore::noteUnknown(const BlockState &State) {
  LastUnknown = Now.Time;
  Now.MayFollowOtherBlocks = true;
  OwnLastUnknown.resize(MaxBlockThreads);
  for (unsigned Thread : State.ActiveThreads)
    OwnLastUnknown[Thread] = Now.Time;
}

void HappensBefore::logAccess(SyncRecord::Action Does, const Access &Event) {
  size_t First = Log.size();
  for (auto [Thread, At] : Event.Places) {
    WarpLanes Who{Thread / WarpSize, LaneMask::only(Thread % WarpSize)};
    Key Word = subKey(At.Object->Name, wordOf(At.Offset));
    if (At.Object->Where != Space::Global)
      Word = subKey(Word, Now.Block);
    if (Log.size() > First && Log.back().Word == Word &&
        Log.back().Who.Warp == Who.Warp)
      Log.back().Who.Lanes |= Who.Lanes;
    else
      Log.push_back({Does, Event.Instr, Now.Time, Now.Block, Who, Word});
  }
}

void HappensBefore::onAccess(const BlockState &State, const Access &Event) {
  ++Now.Time;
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
      LastGuessedWait = Now.Time;
      Now.MayFollowOtherBlocks = true;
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
    LastGuessedWait = Now.Time;
    return noteUnknown(State);
  case Synchronisation::Fence:
    for (WarpLanes Who : Event.Groups)
      Record(SyncRecord::Fence, Who);
    return;
  case Synchronisation::GridBarrier:
    ++Now.GridPhase;
    [[fallthrough]];
  case Synchronisation::BlockBarrier:
    LastBarrier = Now.Time;
    return Record(SyncRecord::BlockBarrier, {});
  case Synchronisation::WarpBarrier:
    for (WarpLanes Who : Event.Groups) {
      Barriers[Who.Warp].synchronise(Who.Lanes, State.liveLanes(Who.Warp),
                                     Now.Time);
      Record(SyncRecord::WarpBarrier, Who);
    }
    [[fallthrough]];
  case Synchronisation::Meeting:
    for (auto [Warp, Lanes] : Event.Groups)
      Meetings[Warp].synchronise(Lanes, State.liveLanes(Warp), Now.Time);
  }
}

llvm::ArrayRef<SyncRecord> HappensBefore::logBefore(Timestamp Time) const {
  auto End = llvm::partition_point(
      Log, [&](const SyncRecord &Each) { return Each.Time < Time; });
  return llvm::ArrayRef(Log).take_front(End - Log.begin());
}

bool HappensBefore::mayBeOrdered(Moment Then, unsigned Earlier,
                                 unsigned Later) const {
  if (Then.Time < LastUnknown)
    return true;
  if (Then.Block != Now.Block)
    return Then.MayFollowOtherBlocks || LastGuessedWait;
  // A thread that ran first here may in truth have waited for the other.
  if (LastGuessedPoll > LastBarrier)
    return true;
  return LastUnknown > LastBarrier &&
         OwnLastUnknown[Earlier] != OwnLastUnknown[Later] &&
         std::max(OwnLastUnknown[Earlier], OwnLastUnknown[Later]) > LastBarrier;
}

Ordering HappensBefore::relate(Moment Then, unsigned Earlier,
                               unsigned Later) const {
  if (Then.Block != Now.Block ? Then.GridPhase != Now.GridPhase
                              : Earlier == Later || Then.Time < LastBarrier ||
                                    (isInWarp(Then, Earlier, Later) &&
                                     Barriers[Later / WarpSize].isBefore(
                                         Earlier, Then.Time, Later)))
    return Ordering::Ordered;
  Ordering Found = Ordering::Unordered;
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

} // namespace warplint
