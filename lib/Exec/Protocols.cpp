// What all waits share, and the steps at which nobody waits.

#include "Exec/Protocols.h"

namespace warplint {
using namespace ir;

Protocols::Protocols(Interpreter &Run, Collectives &Calls,
                     const ObserverList &Observers, Reach &Sites)
    : Run(Run), Facts(Run.Storage.Facts), F(Facts.F), State(Run.State),
      Calls(Calls), Observers(Observers), Sites(Sites) {
  // A helper's partners are in its callers.
  if (!Facts.Root.IsKernel)
    Lost = Doubt::UnknownPartner;
}

void Protocols::hand(Handover Event) {
  if (Event.Does != Handover::Acquire)
    IdleStalls = 0;
  Event.IsRelaxed = llvm::is_contained({Handover::Release, Handover::Acquire,
                                        Handover::ArriveInCluster},
                                       Event.Does) &&
                    Facts.siteOf(Event.Instr).IsRelaxed;
  Event.MayReachPeers =
      Event.Does == Handover::Attach && Facts.siteOf(Event.Instr).MayReachPeers;
  if (Run.Storage.Slice.WatchesAny)
    Observers.notify(&Observer::onHandover, State, Event);
}

unsigned Protocols::barrierNamed(Key Name) {
  auto [Entry, IsNew] = BarrierNumbers.try_emplace(Name, Barriers.size());
  if (IsNew)
    Barriers.emplace_back();
  return Entry->second;
}

void Protocols::forEachGroup(
    ValueId Id, llvm::function_ref<void(const ThreadSet &, unsigned)> Visit) {
  const Value &Object = operand(Id, ObjectOperand),
              &Number = operand(Id, NumberOperand),
              &Amount = operand(Id, AmountOperand);
  // A visit may stop threads.
  for (ThreadSet Rest = State.Active; Rest.any();) {
    unsigned First = Rest.first();
    ThreadSet Alike;
    State.forEachThread(Rest, [&](unsigned Thread) {
      if (Object.bits(Thread) == Object.bits(First) &&
          Number.bits(Thread) == Number.bits(First) &&
          Amount.bits(Thread) == Amount.bits(First))
        Alike.add(Thread);
    });
    Run.Storage.Work += Rest.count();
    Rest -= Alike;
    Visit(Alike, First);
  }
}

void Protocols::wait(const Waiter &New) {
  Run.stop(New.Threads);
  enlist(New);
}

void Protocols::enlist(const Waiter &New) {
  for (Waiter &Each : Waiters)
    if (Each.Lacks == New.Lacks && Each.Site == New.Site &&
        Each.Barrier == New.Barrier) {
      Each.Threads |= New.Threads;
      return;
    }
  Waiters.push_back(New);
}

ThreadSet
Protocols::release(llvm::function_ref<ThreadSet(const Waiter &)> Pick) {
  ThreadSet Going;
  for (const Waiter &Each : Waiters)
    Going |= Pick(Each) & Each.Threads;
  llvm::erase_if(Waiters, [&](Waiter &Each) {
    Each.Threads -= Going;
    return !Each.Threads.any();
  });
  Admitted |= Going;
  Run.resume(Going);
  return Going;
}

ThreadSet
Protocols::waiting(llvm::function_ref<bool(const Waiter &)> Test) const {
  ThreadSet Found;
  for (const Waiter &Each : Waiters)
    if (Test(Each))
      Found |= Each.Threads;
  return Found;
}

void Protocols::loseTrack(Doubt Cause) {
  if (Lost == Doubt::None)
    Lost = Cause;
  release([](const Waiter &Each) {
    return Each.Lacks == Impasse::Party::Company ? ThreadSet() : Each.Threads;
  });
}

bool Protocols::holdsStep(BlockId Begin, BlockId End, unsigned Traits) const {
  for (BlockId Where = Begin; Where < End; ++Where)
    for (ValueId Id : Run.Storage.Slice.Bodies[Where])
      if (F[Id].Code == Op::Collective && has(kindOf(Id), Traits))
        return true;
  return false;
}

void Protocols::cutLoop(const Loop &Shortened) {
  BlockId Begin = Shortened.Header, End = Shortened.Latch + 1;
  if (holdsStep(Begin, End, trait::OnBarrier))
    loseTrack(Doubt::AfterShortenedLoop);
  if (holdsStep(Begin, End, trait::OnBarrier | trait::OnCopies))
    hand({Handover::LoseCopies});
}

// Two guesses need not agree as the true conditions do.
void Protocols::guessBranch(bool PartsThreads) {
  auto [Entry, IsNew] = GuessedSteps.try_emplace(Run.currentBlock());
  const Region &Arms = Facts.Flow.Regions[Run.currentBlock()];
  HasGuessedStep |=
      Arms.HasExit && (PartsThreads || State.Active != State.running());
  if (IsNew) {
    HasGuessedStep |= holdsStep(Arms.Begin, Arms.Join, trait::OnBarrier);
    Entry->second =
        holdsStep(Arms.Begin, Arms.Join, trait::OnBarrier | trait::OnCopies);
  }
  if (Entry->second)
    hand({Handover::LoseCopies});
}

bool Protocols::isUnderstood(ValueId Id) {
  SiteKind Kind = kindOf(Id);
  auto IsOpaque = [&](CollectiveOperand Role) {
    return operand(Id, Role).is(mark::Opaque);
  };
  bool CountsBytes =
      Kind == SiteKind::MbarrierArrive || Kind == SiteKind::MbarrierBytes;
  if (State.Guessed.atLeast(Guess::Lanes).meets(State.Active))
    loseTrack(Doubt::OpaqueBranch);
  else if (IsOpaque(ObjectOperand) || IsOpaque(NumberOperand) ||
           (IsOpaque(AmountOperand) && !CountsBytes))
    loseTrack(Doubt::OpaqueOperand);
  Run.noteDeciding(operand(Id, NumberOperand));
  Run.noteDeciding(operand(Id, AmountOperand));
  return Lost == Doubt::None;
}

void Protocols::gather(ValueId Id) {
  SiteKind Kind = kindOf(Id);
  bool IsAdmitted = State.Active.meets(Admitted);
  if (Kind == SiteKind::NamedSync
          ? IsAdmitted
          : Kind != SiteKind::NamedArrive &&
                has(Kind, trait::MayWait | trait::InBlock))
    llvm::erase_if(Loose, [&](const LooseArrival &Each) {
      return State.Active.warp(Each.Warp).any();
    });
  if (IsAdmitted) {
    assert(!(State.Active - Admitted).any() && "they were not resumed as one");
    Admitted -= State.Active;
    return;
  }
  if (!has(Kind, trait::MayWait))
    return awaitCompany(Id);
  Sites.Reached.insert(Id);
  if (!isUnderstood(Id))
    return;
  if (Kind == SiteKind::MbarrierTest)
    awaitPhase(Id);
  else if (Kind == SiteKind::ClusterWait)
    awaitCluster(Id);
  else
    arriveByName(Id);
}

bool Protocols::handles(ValueId Id) const {
  return isProtocolStep(kindOf(Id)) || kindOf(Id) == SiteKind::MapShared ||
         Met.meets(State.Active);
}

void Protocols::execute(ValueId Id) {
  SiteKind Kind = kindOf(Id);
  Run.Storage.Work += State.ActiveThreads.size();
  if (Met.meets(State.Active)) {
    Met -= State.Active;
    return Calls.noteMet(Id);
  }
  if (Kind == SiteKind::MapShared)
    return mapShared(Id);
  if (has(Kind, trait::OnCopies))
    return actOnCopies(Id);

  Sites.Reached.insert(Id);
  if (Kind == SiteKind::ClusterArrive)
    countClusterArrivals(Id);
  if (!has(Kind, trait::MayWait) && isUnderstood(Id))
    Kind == SiteKind::ClusterArrive ? arriveInCluster(Id) : actOnMbarrier(Id);
  if (Kind == SiteKind::MbarrierTest) {
    Run.Result.assign({1});
    if (Failed.meets(State.Active)) {
      Run.Result.vary(State.Threads);
      for (unsigned Thread : State.ActiveThreads)
        Run.Result.PerLane[Thread] = !Failed.has(Thread);
      Failed -= State.Active;
    }
  } else if (Kind == SiteKind::NamedSync || Lost != Doubt::None) {
    Run.guess(F[Id], Id, Spread::ByOperands);
  }
  if (Lost == Doubt::None) {
    if (has(Kind, trait::MayWait))
      Calls.noteMet(Id);
    return;
  }
  if (has(Kind, trait::MayWait))
    Sites.addObstacle(Id, Lost);
  if (has(Kind, trait::OrdersMemory))
    Calls.orderCallers(Synchronisation::Unknown, Id);
}

void Protocols::actOnCopies(ValueId Id) {
  SiteKind Kind = kindOf(Id);
  const Value &Groups = operand(Id, AmountOperand);
  if (Kind != SiteKind::ProxyFence &&
      (Groups.is(mark::Opaque) ||
       State.Guessed.atLeast(Guess::Lanes).meets(State.Active)))
    return hand({Handover::LoseCopies});
  Handover::Step Does = Kind == SiteKind::CommitCopies  ? Handover::Commit
                        : Kind == SiteKind::AwaitCopies ? Handover::Await
                        : Kind == SiteKind::ProxyFence  ? Handover::ProxyFence
                                                        : Handover::AwaitOldest;
  forEachGroup(Id, [&](const ThreadSet &Threads, unsigned First) {
    hand({Does, Threads, Id, 0,
          CopyQueue(operand(Id, NumberOperand).bits(First)),
          unsigned(Groups.bits(First))});
  });
}

/// Another block's variable is an object of its own, which holds no known data.
void Protocols::mapShared(ValueId Id) {
  const Value &Pointer = operand(Id, ObjectOperand),
              &Rank = operand(Id, NumberOperand);
  Value &Result = Run.Result;
  Result.Marks = (Pointer.Marks | Rank.Marks) & ~mark::Unchanged;
  Result.Inputs = Pointer.Inputs | Rank.Inputs;
  Result.vary(State.Threads);
  for (unsigned Thread : State.ActiveThreads) {
    uint64_t &Mapped = Result.PerLane[Thread] = Pointer.bits(Thread);
    Memory::Place At = Run.Store.locate(Mapped);
    if (!At.Object || At.Object->Mirrors || !State.ClusterExtent) {
      Result.Marks |= mark::Unknown;
      Mapped = 0;
    } else if (Rank.is(mark::Opaque) ||
               Rank.bits(Thread) != State.placeInCluster().second) {
      MemoryObject Far{subKey(At.Object->Name, Rank.bits(Thread)),
                       Space::Shared, At.Object->Size};
      Far.Mirrors = {At.Object->Name, Rank.bits(Thread)};
      Mapped = Run.Store.addressOf(std::move(Far)) + At.Offset;
    }
  }
}

void Protocols::breakStall() {
  assert(!Waiters.empty() && "nobody waits");
  // Exits may have completed a barrier.
  for (unsigned Number = 0; Number < Barriers.size(); ++Number)
    countWarps(Number);
  advanceCluster();
  if (Admitted.any() || completeHiddenCopy() || joinSiblings() ||
      dismissCompany() || completeWithPeers() || failTests())
    return;
  reportDeadlock();
}

} // namespace warplint
