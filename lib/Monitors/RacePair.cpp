#include "Monitors/RacePair.h"

namespace warplint {
using namespace ir;

/// More would crowd the time line.
constexpr size_t MaxBetween = 6;

RacePair::RacePair(const Function &F, const Conflict &Pair,
                   const HappensBefore &Order)
    : Sides{Pair.Earlier, Pair.Later},
      Threads{Pair.EarlierThread, Pair.LaterThread},
      Object(Pair.At.Object->variable()), Offset(Pair.At.Offset), How(Pair.How),
      IsBetweenWrites(Pair.IsBetweenWrites) {
  Moment Then = Pair.Earlier.When, Now = Pair.Later.When;
  if (const Instr &Began = F[Pair.Earlier.Instr]; Began.Code == Op::Transfer)
    Copy = Order.statusOfCopy(Then, Threads[0], CopyQueue(Began.Imm));
  for (const SyncRecord &Each : llvm::reverse(Order.logBefore(Then.Time)))
    if (Each.Block != Then.Block || Each.Does == SyncRecord::BlockBarrier) {
      if (Each.Block == Then.Block)
        BarrierBefore = Each;
      break;
    }
  llvm::SmallDenseMap<Key, ValueId> Sent;
  for (const SyncRecord &Each : Order.logFrom(Then.Time + 1)) {
    if (Each.Does == SyncRecord::Wait && Each.Block == Now.Block &&
        Signal == None && Sent.contains(Each.Word) &&
        (spansBlocks() || How == Ordering::Unfenced)) {
      Signal = Sent.at(Each.Word);
      Wait = Each.Instr;
    }
    if (Each.Does == SyncRecord::Signal && Each.Block == Then.Block)
      Sent[Each.Word] = Each.Instr;
    if (Each.Does == SyncRecord::PhaseWait &&
        Each.concerns(Now.Block, Threads[1])) {
      llvm::erase(PhaseTests, Each.Instr);
      PhaseTests.push_back(Each.Instr);
    }
    bool IsRepeat = llvm::any_of(Between, [&](const SyncRecord &Kept) {
      return Kept.Instr == Each.Instr && Kept.Block == Each.Block &&
             Kept.Who.Warp == Each.Who.Warp;
    });
    if (!IsRepeat && Between.size() < MaxBetween &&
        (Each.concerns(Then.Block, Threads[0]) ||
         Each.concerns(Now.Block, Threads[1])))
      Between.push_back(Each);
  }
}

RacePair::RacePair(const FunctionFacts &Facts, const DeducedRace &Deduced)
    : Sides{}, Threads{Deduced.IsByAll ? EveryThread : SomeThread,
                       Deduced.IsByAll ? SomeThread : AnotherThread},
      Object(subKey(GlobalKeys, Deduced.Variable)),
      Offset(Deduced.Place ? Deduced.Place->Offset : 0),
      IsElementKnown(Deduced.Place.has_value()), How(Ordering::Unordered),
      IsBetweenWrites(false) {
  Sides[0].Instr = Deduced.Site;
  Sides[1].Instr = Deduced.Other;
  for (AccessRecord &Side : Sides) {
    Side.IsWrite = Facts.F[Side.Instr].writesMemory();
    Side.IsAtomic = Facts.F[Side.Instr].Code == Op::Atomic;
    Side.Bytes = Deduced.Place ? Deduced.Place->Bytes : 0;
  }
  if (Deduced.Loop != None) {
    for (uint32_t Around = Deduced.Loop; Around != None;
         Around = Facts.Flow.Loops[Around].Parent)
      for (AccessRecord &Side : Sides)
        Side.Rounds.push_back(0);
    Sides[1].Rounds.back() = 1;
  } else if (Facts.positionOf(Deduced.Other) < Facts.positionOf(Deduced.Site)) {
    std::swap(Sides[0], Sides[1]);
    std::swap(Threads[0], Threads[1]);
  }
}

} // namespace warplint
