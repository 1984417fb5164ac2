// Threads that are out of step wait for each other at the collectives of a warp
// or a block, so that they make the call together.

#include "Exec/Protocols.h"

namespace warplint {
using namespace ir;

constexpr auto Company = Impasse::Party::Company;

/// The threads that the call names, and that may yet come.
ThreadSet Protocols::missingAt(ValueId Id, const ThreadSet &There) {
  ThreadSet Elsewhere = State.running() - There;
  if (isBlockSite(kindOf(Id)))
    return Elsewhere;
  const Value &Mask = operand(Id, MaskOperand);
  ThreadSet Named;
  if (!Mask.is(mark::Opaque | mark::Unchanged))
    State.forEachThread(There, [&](unsigned Thread) {
      Named.warp(Thread / WarpSize) |= LaneMask(Mask.bits(Thread));
    });
  return Named & Elsewhere;
}

void Protocols::awaitCompany(ValueId Id) {
  const Site &Called = Facts.siteOf(Id);
  if (!has(Called.Kind, trait::InWarp | trait::InBlock) ||
      Called.Row->From == Family::Legacy ||
      (!State.IsInterleaved && Called.IsAligned))
    return;
  auto IsHere = [&](const Waiter &Each) { return Each.Site == Id; };
  ThreadSet There = State.Active | waiting(IsHere);
  ThreadSet Missing = missingAt(Id, There);
  if (State.IsInterleaved ? !Missing.any() && !(There != State.Active)
                          : !Missing.any() || !hasSibling(Id))
    return;
  wait({Company, Id, State.Active});
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (isBlockSite(Called.Kind) ? Missing.any() : Missing.warp(Warp).any())
      There.warp(Warp) = {};
  release([&](const Waiter &) { return There; });
}

/// Whether both are barriers at which threads may meet from different arms of a
/// branch.
bool Protocols::areSiblings(ValueId First, ValueId Second) const {
  if (F[Second].Code != Op::Collective || Facts.siteOf(First).IsAligned ||
      Facts.siteOf(Second).IsAligned ||
      Facts.siteOf(First).Spans != Facts.siteOf(Second).Spans)
    return false;
  auto [Earlier, Later] =
      std::minmax(Facts.Flow.BlockOf[First], Facts.Flow.BlockOf[Second]);
  return Earlier != Later && !blocksThatReach(F, Later, Rounds::This)[Earlier];
}

bool Protocols::hasSibling(ValueId Id) {
  auto [Entry, IsNew] = HasSibling.try_emplace(Id);
  bool &Found = Entry->second;
  if (IsNew)
    F.forEachInstr([&](ValueId Other, const Instr &, BlockId) {
      Found = Found || areSiblings(Id, Other);
    });
  return Found;
}

/// Lets the whole block pass a barrier whose calls stand in different arms.
bool Protocols::joinSiblings() {
  ValueId First = Waiters.front().Site;
  if (Waiters.size() < 2 || State.Returned.any() ||
      !llvm::all_of(llvm::drop_begin(Waiters), [&](const Waiter &Each) {
        return areSiblings(First, Each.Site);
      }))
    return false;
  IdleStalls = 0;
  Met |= release([](const Waiter &Each) { return Each.Threads; });
  Calls.orderBlock(First);
  return true;
}

/// Lets those make their calls whose company has gone another way. It is for
/// the call to say what is wrong with that.
bool Protocols::dismissCompany() {
  ThreadSet Stuck =
      waiting([](const Waiter &Each) { return Each.Lacks != Company; });
  // Lanes that stand at another call may still come, once that is behind them.
  for (bool MayAwaitCall : {false, true}) {
    ThreadSet Awaited = MayAwaitCall ? Stuck : State.running();
    if (release([&](const Waiter &Each) {
          if (Each.Lacks != Company)
            return ThreadSet();
          ThreadSet Going = Each.Threads,
                    Missing = missingAt(Each.Site, Going) & Awaited;
          for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
            if (isBlockSite(kindOf(Each.Site)) ? Missing.any()
                                               : Missing.warp(Warp).any())
              Going.warp(Warp) = {};
          return Going;
        }).any())
      return true;
  }
  return false;
}

} // namespace warplint
