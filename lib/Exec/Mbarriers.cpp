// The phases of mbarriers (PTX ISA 9.7.13.15).

#include "Exec/Protocols.h"

namespace warplint {
using namespace ir;
using Party = Impasse::Party;

/// A thread may give up after a few tests, and do what the others wait for. One
/// that has stopped this often while nothing happened is taken to wait.
constexpr unsigned MaxIdleStalls = 4;

/// Nothing, and no barrier is followed any more, unless this block has
/// initialised it in its own shared memory.
std::optional<unsigned> Protocols::mbarrierOf(ValueId Id, unsigned Thread) {
  auto Found = BarrierNumbers.find(operand(Id, ObjectOperand).bits(Thread));
  if (Found == BarrierNumbers.end() || Barriers[Found->second].Init == None)
    loseTrack(Doubt::UnknownPartner);
  if (Lost != Doubt::None)
    return std::nullopt;
  return Found->second;
}

void Protocols::initialise(ValueId Id, unsigned Thread) {
  uint64_t Address = operand(Id, ObjectOperand).bits(Thread);
  const MemoryObject *Holder = Run.Store.locate(Address).Object;
  if (!Holder || Holder->Where != Space::Shared || Holder->Mirrors)
    return;
  unsigned Number = barrierNamed(Address);
  Barrier &Fresh = Barriers[Number] = Barrier();
  Fresh.Init = Id;
  Fresh.Expected = Fresh.NextExpected = operand(Id, NumberOperand).bits(Thread);
  hand({Handover::Reset, {}, Id, Number});
}

void Protocols::actOnMbarrier(ValueId Id) {
  if (F[Id].Ty != Type::Void)
    Run.Result.vary(State.Threads);
  forEachGroup(Id, [&](const ThreadSet &Threads, unsigned First) {
    if (kindOf(Id) == SiteKind::MbarrierInit)
      return initialise(Id, First);
    if (arriveAtPeer(Id, Threads))
      return;
    if (std::optional<unsigned> Number = mbarrierOf(Id, First))
      arrive(Id, *Number, Threads);
  });
}

void Protocols::arrive(ValueId Id, unsigned Number, const ThreadSet &Threads) {
  SiteKind Kind = kindOf(Id);
  Barrier &Own = Barriers[Number];
  if (!llvm::is_contained(Own.Arrivals, Id))
    Own.Arrivals.push_back(Id);
  Own.HasPeers |= Facts.siteOf(Id).MayReachPeers;
  const Value &Size = operand(Id, AmountOperand);
  int64_t Count = operand(Id, NumberOperand).bits(Threads.first()),
          Bytes = Size.bits(Threads.first());
  bool IsCopy = Kind == SiteKind::MbarrierBytes;
  bool IsHidden = Size.is(mark::Opaque) || (IsCopy && !Bytes);
  // The threads of one instruction may fall into several phases.
  ThreadSet InPhase;
  auto HandOver = [&] {
    if (!InPhase.any())
      return;
    if (Facts.siteOf(Id).awaitsProducts())
      for (CopyQueue Queue :
           {CopyQueue::TensorOperands, CopyQueue::TensorResults})
        hand({Handover::Attach, InPhase, Id, Number, Queue});
    else if (IsCopy || Kind == SiteKind::MbarrierAfterCopies)
      hand({Handover::Attach, InPhase, Id, Number,
            IsCopy ? CopyQueue::BulkLoads : CopyQueue::Plain});
    if (Count || IsCopy)
      hand({Handover::Release, InPhase, Id, Number});
    InPhase = {};
  };
  State.forEachThread(Threads, [&](unsigned Thread) {
    // Copies of hidden sizes have had time to complete.
    if (!IsCopy && Own.HiddenSince && Own.Arrived == Own.Expected) {
      HandOver();
      completePhase(Number);
    }
    InPhase.add(Thread);
    if (F[Id].Ty != Type::Void)
      Run.Result.PerLane[Thread] = Own.Phase;
    Own.Arrived += Count;
    Own.Bytes += IsCopy ? -Bytes : Bytes;
    Own.ExpectsBytes |= !IsCopy && (Bytes || IsHidden);
    if (IsHidden && !Own.HiddenSince)
      Own.HiddenSince = Run.Storage.Work;
    if (Kind == SiteKind::MbarrierDrop)
      Own.NextExpected -= Count;
    if (Own.Arrived == Own.Expected && !Own.Bytes && !Own.HiddenSince) {
      HandOver();
      completePhase(Number);
    }
  });
  HandOver();
  if (Own.Arrived > Own.Expected)
    loseTrack(Doubt::UnknownPartner);
}

void Protocols::completePhase(unsigned Number) {
  Barrier &Own = Barriers[Number];
  ++Own.Phase;
  Own.Expected = Own.NextExpected;
  Own.Arrived = Own.Bytes = Own.SentToPeers = 0;
  Own.HiddenSince = 0;
  Own.ExpectsBytes = false;
  hand({Handover::Complete, {}, Own.Init, Number});
  release([&](const Waiter &Each) {
    if (Each.Lacks != Party::Phase || Each.Barrier != Number)
      return ThreadSet();
    hand({Handover::Acquire, Each.Threads, Each.Site, Number});
    return Each.Threads;
  });
}

void Protocols::awaitPhase(ValueId Id) {
  if (State.Arbitrated.any())
    State.Arbitrated |= State.Active;
  // A test may fail at any time, so one whose result decides nothing tells the
  // thread nothing.
  if (Run.Storage.Slice.Needs[Id] != Need::Exact)
    return;
  forEachGroup(Id, [&](const ThreadSet &Threads, unsigned First) {
    std::optional<unsigned> Number = mbarrierOf(Id, First);
    if (!Number)
      return;
    // A test fails at once, as it may in truth, and stops those who repeat it.
    ThreadSet &Tried = FailedAt[Id];
    ThreadSet Repeating = Threads & Tried;
    Tried -= Threads;
    if ((operand(Id, NumberOperand).bits(First) ^ Barriers[*Number].Phase) & 1)
      return hand({Handover::Acquire, Threads, Id, *Number});
    Tried |= Threads - Repeating;
    Failed |= Threads - Repeating;
    if (Repeating.any())
      wait({Party::Phase, Id, Repeating, *Number});
  });
}

/// Nothing tells how many copies of hidden sizes a phase expects. So it stays
/// open until nobody can start another, and the oldest ends first.
bool Protocols::completeHiddenCopy() {
  std::optional<unsigned> Oldest;
  for (const Waiter &Each : Waiters)
    if (Each.Lacks == Party::Phase)
      if (const Barrier &Own = Barriers[Each.Barrier];
          Own.HiddenSince && Own.ExpectsBytes && Own.Arrived == Own.Expected &&
          (!Oldest || Own.HiddenSince < Barriers[*Oldest].HiddenSince))
        Oldest = Each.Barrier;
  if (Oldest)
    completePhase(*Oldest);
  return Oldest.has_value();
}

bool Protocols::failTests() {
  if (IdleStalls++ >= MaxIdleStalls)
    return false;
  ThreadSet Testing = release([](const Waiter &Each) {
    return Each.Lacks == Party::Phase ? Each.Threads : ThreadSet();
  });
  Failed |= Testing;
  return Testing.any();
}

} // namespace warplint
