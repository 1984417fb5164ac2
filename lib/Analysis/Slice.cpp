#include "Analysis/Slice.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

namespace {

class Slicer {
public:
  explicit Slicer(const Facts &Known)
      : Known(Known), F(Known.F), Needs(F.Values.size()),
        BlockRuns(F.Blocks.size()), PhiRuns(F.Blocks.size() + 1) {
    for (const Block &Each : F.Blocks)
      if (Op Last = F[Each.Body.back()].Code;
          Last == Op::Exit || Last == Op::Trap)
        need(Each.Body.back(), Need::Run);
  }

  void need(ValueId Id, Need Level) {
    if (Needs[Id] >= Level)
      return;
    Needs[Id] = Level;
    if (BlockId Where = Known.Flow.BlockOf[Id]; Where != None) {
      BlockRuns[Where] = true;
      if (F[Id].Code == Op::Phi)
        PhiRuns[Where] = true;
    }
    Work.push_back(Id);
  }

  void needAccess(ValueId Id) {
    need(Id, Need::Run);
    if (F[Id].Code != Op::External)
      need(F[Id].Operands[0], Need::Exact);
  }

  /// Runs all that the results of Sources can flow into.
  void followResults(llvm::ArrayRef<ValueId> Sources);

  Slice finish() {
    while (!Work.empty()) {
      while (!Work.empty())
        needOperands(Work.pop_back_val());
      needWritersAndBranches();
    }
    Slice Result{std::move(Needs), {}};
    for (const Block &Each : F.Blocks)
      llvm::copy_if(
          Each.Body, std::back_inserter(Result.Bodies.emplace_back()),
          [&](ValueId Id) { return Result.Needs[Id] != Need::Skipped; });
    return Result;
  }

private:
  void needOperands(ValueId Id) {
    const Instr &I = F[Id];
    if (I.Code == Op::Collective)
      for (unsigned Role : {MaskOperand, LaneOperand, WidthOperand})
        need(I.Operands[Role], Need::Exact);
    if (Needs[Id] != Need::Exact)
      return;
    // Nothing follows from what a library call is given.
    if (I.Code == Op::External && I.Flags == Varying)
      return;
    for (ValueId Operand : I.Operands) {
      need(Operand, Need::Exact);
      if (I.Code == Op::Launch)
        Read.insert(Known.Origins[Operand]);
    }
    if (I.Code == Op::Load || I.Code == Op::Atomic)
      Read.insert(Known.accessed(Id));
    else if (I.Code == Op::Copy)
      Read.insert(Known.Origins[I.Operands[1]]);
  }

  void needWritersAndBranches() {
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.writesMemory() && Read.mayAlias(Known.accessed(Id)))
        need(Id, Need::Exact);
    });
    std::vector<unsigned> RunningBefore{0};
    for (bool Runs : BlockRuns)
      RunningBefore.push_back(RunningBefore.back() + Runs);
    for (BlockId Branch : Known.Flow.Branches) {
      const Region &Controlled = Known.Flow.Regions[Branch];
      if (RunningBefore[Controlled.Join] != RunningBefore[Controlled.Begin] ||
          PhiRuns[Controlled.Join] || Controlled.Join == F.Blocks.size())
        need(F.Blocks[Branch].Body.back(), Need::Exact);
    }
  }

  const Facts &Known;
  const Function &F;
  std::vector<Need> Needs;
  std::vector<bool> BlockRuns, PhiRuns;
  OriginSet Read;
  llvm::SmallVector<ValueId> Work;
};

void Slicer::followResults(llvm::ArrayRef<ValueId> Sources) {
  std::vector<bool> Reached(F.Values.size());
  std::vector<bool> Decided(F.Blocks.size() + 1), JoinDecided(Decided);
  OriginSet Holding;
  for (ValueId Source : Sources)
    Reached[Source] = true;
  for (bool Changed = !Sources.empty(); std::exchange(Changed, false);)
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
      bool Reads = (I.Code == Op::Load || I.Code == Op::Copy) &&
                   Holding.mayAlias(Known.Origins[I.Operands.back()]);
      bool IsDecided =
          I.Code == Op::Phi
              ? JoinDecided[Where]
              : Decided[Where] && I.Code < Op::Jump && I.hasEffect();
      if (Reached[Id] || !(Reads || IsDecided ||
                           llvm::any_of(I.Operands, [&](ValueId Operand) {
                             return Reached[Operand];
                           })))
        return;
      Reached[Id] = Changed = true;
      need(Id, I.Code == Op::Branch ? Need::Exact : Need::Run);
      if (I.Code == Op::Branch) {
        const Region &Controlled = Known.Flow.Regions[Where];
        std::fill(Decided.begin() + Controlled.Begin,
                  Decided.begin() + Controlled.Join, true);
        JoinDecided[Controlled.Join] = true;
      } else if (I.Code == Op::Mul || I.Code == Op::And) {
        // A factor of zero discards the value.
        for (ValueId Operand : I.Operands)
          if (!Reached[Operand])
            need(Operand, Need::Exact);
      } else if (Reads || I.writesMemory()) {
        needAccess(Id);
        need(I.Operands[I.Code == Op::Copy], Need::Exact);
        if (I.writesMemory() &&
            Known.accessed(Id).mayBe(Origin::Local | Origin::Shared))
          Holding.insert(Known.accessed(Id));
      }
    });
  // Later writes replace what is undefined.
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.writesMemory() && Holding.mayAlias(Known.accessed(Id)))
      needAccess(Id);
  });
}

} // namespace

Slice sliceForSuspects(const Facts &Known, const Suspects &Wanted,
                       bool FollowsShuffles) {
  Slicer Cut(Known);
  Known.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Collective ||
        (I.Code == Op::External && I.has(MaySynchronise) && Wanted.hasRaces()))
      Cut.need(Id, Need::Run);
    // Shared arrays also tell which block sizes the kernel can run with.
    bool IsAccess = I.Code == Op::Load || I.Code == Op::Store;
    if (IsAccess && Known.accessed(Id).mayBe(Origin::Shared) &&
        (Known.Flow.LoopOf[Known.Flow.BlockOf[Id]] == None ||
         (I.Code == Op::Store && !Wanted.SharedAccesses.empty())))
      Cut.needAccess(Id);
    // Whoever branches on an atomic may hold a lock.
    if (I.Code == Op::Atomic && !Wanted.TestAndSets.empty())
      Cut.need(Id, Need::Run);
    if ((I.Code == Op::Div || I.Code == Op::Rem) &&
        Known.Uniform.OfValue[I.Operands[1]] == Scope::Grid &&
        !Known.F.constant(I.Operands[1]) && Known.Flow.BlockOf[Id] == 0)
      Cut.need(Id, Need::Exact);
  });
  for (ValueId Load : Wanted.SharedAccesses)
    Cut.needAccess(Load);
  for (const TestAndSet &Each : Wanted.TestAndSets) {
    Cut.needAccess(Each.Load);
    Cut.needAccess(Each.Write);
    Cut.need(Each.Test,
             Known.F[Each.Test].Code == Op::Branch ? Need::Exact : Need::Run);
    for (ValueId Effect : Each.AlsoGuarded)
      Cut.needAccess(Effect);
  }
  llvm::SmallVector<ValueId> Readers;
  for (ValueId Id : Wanted.Collectives)
    if (FollowsShuffles && readsOtherLanes(Known.siteOf(Id).Kind))
      Readers.push_back(Id);
  Cut.followResults(Readers);
  Slice Made = Cut.finish();
  Made.CarriesUndefined = !Readers.empty();
  return Made;
}

Slice sliceForLaunches(const Facts &Known) {
  Slicer Cut(Known);
  Known.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Launch)
      Cut.need(Id, Need::Exact);
  });
  return Cut.finish();
}

} // namespace warplint
