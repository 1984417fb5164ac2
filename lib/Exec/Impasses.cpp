// Who waits where, and for what, once nobody can go on.

#include "Exec/Protocols.h"

namespace warplint {
using namespace ir;
using Party = Impasse::Party;

/// Whether a thread has been in the block, or would have been if no branch on
/// the way were left out of the slice or guessed.
static bool mayHaveRun(const Interpreter &Run, BlockId Where) {
  const Machine &Kernel = Run.Storage;
  const FunctionFacts &Facts = Kernel.Facts;
  return Kernel.VisitedBlocks.contains(Where) ||
         llvm::any_of(Facts.Flow.Branches, [&](BlockId Branch) {
           return Facts.Flow.Regions[Branch].contains(Where) &&
                  Kernel.VisitedBlocks.contains(Branch) &&
                  (Kernel.Slice.Needs[Facts.F.Blocks[Branch].Body.back()] ==
                       Need::Skipped ||
                   Kernel.SteeredBlocks.contains(Branch) ||
                   (Run.State.BranchMarks.lookup(Branch) & mark::Opaque));
         });
}

/// Why the threads might get further in truth.
Doubt Protocols::doubtAboutImpasse() const {
  // The partners may be in warps that the assumed block lacks.
  if (State.IsExtentFree && State.Threads != Facts.Root.MaxThreads &&
      !Facts.Root.BlockThreads[0])
    return Doubt::LaunchNotFollowed;
  // Barrier 0 is also that of `__syncthreads`.
  bool NamesZero = BarrierNumbers.contains(FirstNamedBarrier);
  if (NamesZero && waiting([&](const Waiter &Each) {
                     return isBlockSite(kindOf(Each.Site));
                   }).any())
    return Doubt::UnknownPartner;
  auto MayBePartner = [&](ValueId Call) {
    SiteKind Kind = kindOf(Call);
    return Kind == SiteKind::Fence || Kind == SiteKind::MapShared ||
           (has(Kind, trait::OnBarrier) && Facts.siteOf(Call).MayReachPeers) ||
           (NamesZero && isBlockSite(Kind) &&
            Facts.controlOf(Call) > Scope::Block);
  };
  Doubt Found = Doubt::None;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
    if (I.Code == Op::Collective
            ? MayBePartner(Id)
            : I.Code == Op::External && I.has(MaySynchronise) &&
                  mayHaveRun(Run, Where))
      Found = Doubt::UnknownPartner;
  });
  return Found == Doubt::None && HasGuessedStep ? Doubt::OpaqueBranch : Found;
}

void Protocols::report(const Impasse &Found) {
  Doubt Cause = doubtAboutImpasse();
  if (Cause == Doubt::None)
    Observers.notify(&Observer::onImpasse, State, Found);
  loseTrack(Cause == Doubt::None ? Doubt::AfterImpasse : Cause);
}

Party Protocols::describe(const Waiter &Stuck) {
  Party Described{Stuck.Lacks, Stuck.Site, Stuck.Threads};
  if (Stuck.Lacks == Party::Company) {
    Described.Missing = missingAt(Stuck.Site, Stuck.Threads);
    return Described;
  }
  const Barrier &Own = Barriers[Stuck.Barrier];
  Described.Expected = Own.Expected;
  Described.Arrived = Own.Arrived;
  Described.Bytes = Own.HiddenSince ? 0 : Own.Bytes;
  Described.Origin = Own.Init;
  Described.Arrivals = Own.Arrivals;
  Described.IsInFirstPhase = Stuck.Lacks == Party::Phase && !Own.Phase;
  if (kindOf(Stuck.Site) == SiteKind::ClusterWait) {
    Described.Missing = lateForCluster(Stuck.Threads.first());
    return Described;
  }
  bool NeedsAll = Stuck.Lacks == Party::Threads &&
                  (!Own.Expected || Own.Expected == State.Threads);
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (Stuck.Lacks == Party::Lanes ? Stuck.Threads.warp(Warp).any()
                                    : NeedsAll && !Own.Warps.contains(Warp))
      Described.Missing.warp(Warp) =
          State.liveLanes(Warp) - Stuck.Threads.warp(Warp);
  return Described;
}

void Protocols::reportDeadlock() {
  Impasse Found{{}, State.Present - State.running()};
  for (const Waiter &Each : Waiters)
    Found.Parties.push_back(describe(Each));
  // A barrier that has had some of its arrivals lacks the rest. One that has
  // had none is more likely to wait for those who are stuck there.
  llvm::sort(Found.Parties, [](const Party &A, const Party &B) {
    auto Rank = [](const Party &Each) {
      return std::tuple(Each.Lacks == Party::Company,
                        Each.Lacks != Party::Lanes, !Each.Arrived,
                        Each.Who.first());
    };
    return Rank(A) < Rank(B);
  });
  assert(Found.Parties.front().Lacks != Party::Company && "nobody is stuck");
  report(Found);
}

} // namespace warplint
