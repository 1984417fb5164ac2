#include "Monitors/SignalChain.h"

namespace warplint {
using namespace ir;

static bool isCompareAndSwap(const Instr &I) {
  return I.Code == Op::Atomic &&
         AtomicFunction(I.Imm) == AtomicFunction::CompareAndSwap;
}

/// Whether the thread has just taken a lock, with no fence since.
static bool holdsUnfencedLock(const Function &F,
                              llvm::ArrayRef<SyncRecord> Before, uint32_t Block,
                              unsigned Thread) {
  constexpr size_t MaxEntries = 64;
  for (const SyncRecord &Each : llvm::reverse(Before.take_back(MaxEntries))) {
    if (!Each.concerns(Block, Thread) || Each.Does == SyncRecord::Signal)
      continue;
    if (Each.Does != SyncRecord::Wait)
      return false;
    const Instr &I = F[Each.Instr];
    return isCompareAndSwap(I) &&
           F.constant(I.Operands[1]) != F.constant(I.Operands.back());
  }
  return false;
}

SignalChain::SignalChain(const Function &F, llvm::ArrayRef<SyncRecord> Before,
                         uint32_t Block, unsigned Thread)
    : F(F), Block(Block) {
  Sets[Told].add(Thread);
  // The other thread may as well take the lock first.
  if (!holdsUnfencedLock(F, Before, Block, Thread))
    Sets[Ordered].add(Thread);
}

void SignalChain::step(const SyncRecord &Event) {
  if (std::exchange(Block, Event.Block) != Event.Block)
    Sets = {};
  Who = Event.Who;
  switch (Event.Does) {
  case SyncRecord::BlockBarrier:
    for (ThreadSet &Each : Sets)
      if (Each.any())
        Each = ThreadSet::firstThreads(MaxBlockThreads);
    return;
  case SyncRecord::WarpBarrier:
    for (ThreadSet &Each : Sets)
      if (Each.warp(Who.Warp).meets(Who.Lanes))
        Each.warp(Who.Warp) |= Who.Lanes;
    return;
  case SyncRecord::Fence:
    return fence(F[Event.Instr]);
  case SyncRecord::Signal:
    return signal(F[Event.Instr], Event.Word);
  case SyncRecord::Wait:
    return wait(F[Event.Instr], Event.Word);
  case SyncRecord::PhaseWait:
  case SyncRecord::Protocol:
    return;
  }
}

Ordering SignalChain::orderingOf(uint32_t OfBlock, unsigned Thread) const {
  if (OfBlock != Block || !Sets[Told].has(Thread))
    return Ordering::Unordered;
  return Sets[Ordered].has(Thread) ? Ordering::Ordered : Ordering::Unfenced;
}

void SignalChain::fence(const Instr &I) {
  grant(Ordered, with(LockedInBlock));
  if (!I.has(BlockScoped)) {
    grant(Ordered, with(LockedInGrid));
    grant(FencedInGrid, with(Ordered));
  }
  grant(FencedInBlock, with(Ordered));
}

void SignalChain::signal(const Instr &I, Key Word) {
  if (with(Told).empty())
    return;
  Release &Sent = Released[Word];
  if (with(FencedInBlock).any())
    Sent.InBlock = Block;
  Sent.IsInGrid |= with(FencedInGrid).any() && !I.has(BlockScoped);
}

void SignalChain::wait(const Instr &I, Key Word) {
  auto Found = Released.find(Word);
  if (Found == Released.end())
    return;
  grant(Told, Who.Lanes);
  bool InBlock = Found->second.InBlock == Block;
  bool InGrid = Found->second.IsInGrid && !I.has(BlockScoped);
  if (!InBlock && !InGrid)
    return;
  if (isCompareAndSwap(I))
    return grant(InBlock ? LockedInBlock : LockedInGrid, Who.Lanes);
  grant(Ordered, Who.Lanes);
  grant(FencedInBlock, Who.Lanes);
  if (InGrid)
    grant(FencedInGrid, Who.Lanes);
}

} // namespace warplint
