#include "Analysis/Slice.h"
#include "Analysis/FixedPoint.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

namespace {

class Slicer {
public:
  explicit Slicer(const FunctionFacts &Facts)
      : Facts(Facts), F(Facts.F), Needs(F.Values.size()),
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
    if (BlockId Where = Facts.Flow.BlockOf[Id]; Where != None) {
      BlockRuns[Where] = true;
      if (F[Id].Code == Op::Phi)
        PhiRuns[Where] = true;
    }
    Work.push_back(Id);
  }

  void needAccess(ValueId Id) {
    assert(F[Id].accessesMemory() && "no access");
    need(Id, Need::Run);
    need(F[Id].Operands[0], Need::Exact);
    if (F[Id].Code == Op::Copy || F[Id].Code == Op::Transfer)
      need(F[Id].Operands[1], Need::Exact);
  }

  /// Runs all that the results of Sources can flow into.
  void followResults(llvm::ArrayRef<ValueId> Sources);

  /// Host code fills its arrays and computes reference results in long loops,
  /// which decide no launch.
  void leaveOutData() { LeavesOutData = true; }

  ProgramSlice finish() {
    while (!Work.empty()) {
      while (!Work.empty())
        needOperands(Work.pop_back_val());
      needWritersAndBranches();
    }
    ProgramSlice Result;
    Result.Needs = std::move(Needs);
    Result.IsWatched.resize(F.Values.size());
    Result.ReadsTurn.resize(F.Values.size());
    Result.Consumes.resize(F.Values.size());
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
    if (I.Code == Op::Collective && isProtocolStep(Facts.siteOf(Id).Kind))
      need(I.Operands[ObjectOperand], Need::Exact);
    if (Needs[Id] != Need::Exact)
      return;
    // Nothing follows from what a library call is given.
    if (I.Code == Op::External && I.Flags == Varying)
      return;
    for (auto [Position, Operand] : llvm::enumerate(I.Operands)) {
      if ((I.Code == Op::Launch && Position == SharedOperand) ||
          (F[Operand].Code == Op::Load && F[Operand].has(OnlyFollowed)))
        continue;
      need(Operand, Need::Exact);
      // A class that is passed by value has been copied to a local.
      if (I.Code == Op::Launch && Facts.Origins[Operand].mayBe(Origin::Local))
        Read.insert(Facts.Origins[Operand]);
    }
    if (I.Code == Op::Load && LeavesOutData && isFloat(I.Ty) &&
        !Facts.accessed(Id).mayBe(Origin::Local))
      return;
    if (I.Code == Op::Load || I.Code == Op::Atomic)
      Read.insert(Facts.accessed(Id));
    else if (I.Code == Op::Copy)
      Read.insert(Facts.Origins[I.Operands[1]]);
  }

  void needWritersAndBranches() {
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.writesMemory() && Read.mayAlias(Facts.accessed(Id)))
        need(Id, Need::Exact);
    });
    std::vector<unsigned> RunningBefore{0};
    for (bool Runs : BlockRuns)
      RunningBefore.push_back(RunningBefore.back() + Runs);
    for (BlockId Branch : Facts.Flow.Branches) {
      const Region &Controlled = Facts.Flow.Regions[Branch];
      if (RunningBefore[Controlled.Join] != RunningBefore[Controlled.Begin] ||
          PhiRuns[Controlled.Join] || Controlled.Join == F.Blocks.size())
        need(F.Blocks[Branch].Body.back(), Need::Exact);
    }
  }

  const FunctionFacts &Facts;
  const Function &F;
  std::vector<Need> Needs;
  std::vector<bool> BlockRuns, PhiRuns;
  OriginSet Read;
  bool LeavesOutData = false;
  llvm::SmallVector<ValueId> Work;
};

void Slicer::followResults(llvm::ArrayRef<ValueId> Sources) {
  if (Sources.empty())
    return;
  std::vector<bool> Reached(F.Values.size());
  std::vector<bool> Decided(F.Blocks.size() + 1), JoinDecided(Decided);
  OriginSet Holding;
  for (ValueId Source : Sources)
    Reached[Source] = true;
  // What an atomic reads goes on in memory.
  for (ValueId Source : Sources)
    if (F[Source].Code == Op::Atomic)
      Holding.insert(Facts.accessed(Source));
  solveOverInstrs(F, [&](ValueId Id, const Instr &I, BlockId Where) {
    bool Reads = (I.Code == Op::Load || I.Code == Op::Copy) &&
                 Holding.mayAlias(Facts.Origins[I.Operands.back()]);
    bool IsDecided = I.Code == Op::Phi
                         ? JoinDecided[Where]
                         : Decided[Where] && !I.isTerminator() && I.hasEffect();
    if (Reached[Id] ||
        !(Reads || IsDecided || llvm::any_of(I.Operands, [&](ValueId Operand) {
            return Reached[Operand];
          })))
      return false;
    Reached[Id] = true;
    need(Id, I.Code == Op::Branch ? Need::Exact : Need::Run);
    if (I.Code == Op::Branch) {
      const Region &Controlled = Facts.Flow.Regions[Where];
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
      if (I.writesMemory() &&
          Facts.accessed(Id).mayBe(Origin::Local | Origin::Shared))
        Holding.insert(Facts.accessed(Id));
    }
    return true;
  });
  // Later writes replace what is undefined.
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.writesMemory() && Holding.mayAlias(Facts.accessed(Id)))
      needAccess(Id);
  });
}

} // namespace

/// Whether the instruction tells which launches are valid at all: a shared
/// array bounds the block's size, and a divisor must not be zero.
static bool constrainsLaunch(const FunctionFacts &Facts, ValueId Id) {
  const Instr &I = Facts.F[Id];
  BlockId Where = Facts.Flow.BlockOf[Id];
  if (I.Code == Op::Load || I.Code == Op::Store)
    return Facts.accessed(Id).mayBe(Origin::Shared) &&
           Facts.Flow.LoopOf[Where] == None;
  return (I.Code == Op::Div || I.Code == Op::Rem) && Where == 0 &&
         Facts.Uniform.OfValue[I.Operands[1]] == Scope::Grid &&
         !Facts.F.constant(I.Operands[1]);
}

ProgramSlice sliceForSuspects(const FunctionFacts &Facts,
                              const SuspectSet &Suspects, SliceDepth Depth) {
  Slicer Builder(Facts);
  bool WatchesAny = !Suspects.Watched.empty();
  bool NeedsFences = false;
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    NeedsFences |= I.Code == Op::Collective && Facts.siteOf(Id).IsRelaxed &&
                   has(Facts.siteOf(Id).Kind, trait::OnBarrier);
  });
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    bool Orders = I.Code == Op::Fence
                      ? NeedsFences
                      : I.Code == Op::External && I.has(MaySynchronise);
    if (I.Code == Op::Collective
            ? WatchesAny || !has(Facts.siteOf(Id).Kind, trait::OnCopies)
            : Orders && WatchesAny)
      Builder.need(Id, Need::Run);
    else if (constrainsLaunch(Facts, Id) && I.accessesMemory())
      Builder.needAccess(Id);
    else if (constrainsLaunch(Facts, Id))
      Builder.need(Id, Need::Exact);
  });
  for (ValueId Id : Suspects.Located)
    Builder.needAccess(Id);
  // A branch cannot be run without its condition.
  for (ValueId Id :
       llvm::concat<const ValueId>(Suspects.Needed, Suspects.Consumers))
    Builder.need(Id, Facts.F[Id].Code == Op::Branch ? Need::Exact : Need::Run);

  for (ValueId Id : Suspects.Exact)
    Builder.need(Id, Need::Exact);
  if (ValueId Id = Suspects.BarrierBefore; Id != None)
    Builder.need(Id, Facts.F[Id].Code == Op::Branch ? Need::Exact : Need::Run);
  std::vector<ValueId> Readers = Suspects.Followed;
  for (ValueId Id : Suspects.Collectives)
    if (Depth == SliceDepth::Full && readsOtherLanes(Facts.siteOf(Id).Kind))
      Readers.push_back(Id);
  Builder.followResults(Readers);
  ProgramSlice Slice = Builder.finish();
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (Slice.Needs[Id] == Need::Skipped)
      return;
    Slice.HasProtocol |= I.Code == Op::Transfer;
    if (I.Code != Op::Collective)
      return;
    const Site &Called = Facts.siteOf(Id);
    Slice.HasProtocol |= isProtocolStep(Called.Kind);
    Slice.MayWait |= has(Called.Kind, trait::MayWait) || !Called.IsAligned;
  });
  Slice.CarriesUndefined = !Readers.empty() || !Suspects.Consumers.empty();
  for (ValueId Id : Suspects.Consumers)
    Slice.Consumes.set(Id);
  Slice.WatchesAny = WatchesAny;
  Slice.CarriesSignals = Suspects.CarriesSignals;
  for (ValueId Id : Suspects.ReadsOfTurns)
    Slice.ReadsTurn.set(Id);
  Slice.ComparesValues = Suspects.ComparesValues;
  Slice.ReportsTests = Suspects.ReportsTests;
  Slice.MayBeNaN = Suspects.MayBeNaN;
  Slice.BarrierBefore = Suspects.BarrierBefore;
  for (ValueId Id : Suspects.Watched) {
    assert(Slice.Needs[Id] != Need::Skipped && "what is watched must be run");
    Slice.IsWatched.set(Id);
  }
  return Slice;
}

static void needLaunches(const FunctionFacts &Facts, Slicer &Builder) {
  Builder.leaveOutData();
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Launch)
      Builder.need(Id, Need::Exact);
  });
}

/// By value: the one launch of its block that needs it, or None.
static std::vector<ValueId> soleLaunches(const FunctionFacts &Facts,
                                         const ProgramSlice &Slice) {
  const Function &F = Facts.F;
  constexpr ValueId Unused = None - 1;
  std::vector<ValueId> Owner(F.Values.size(), Unused);
  for (const auto &Body : Slice.Bodies)
    for (ValueId Id : Body)
      for (ValueId Operand : F[Id].Operands)
        if (F[Id].Code == Op::Phi ||
            Facts.Flow.BlockOf[Operand] != Facts.Flow.BlockOf[Id])
          Owner[Operand] = None;
  for (const auto &Body : Slice.Bodies)
    for (ValueId Id : llvm::reverse(Body)) {
      if (F[Id].Code == Op::Launch)
        Owner[Id] = Id;
      else if (!F[Id].isArithmetic() || Owner[Id] == Unused)
        Owner[Id] = None;
      for (ValueId Operand : F[Id].Operands)
        Owner[Operand] = Owner[Operand] == Unused || Owner[Operand] == Owner[Id]
                             ? Owner[Id]
                             : None;
    }
  return Owner;
}

static ProgramSlice withDetours(const FunctionFacts &Facts,
                                ProgramSlice Slice) {
  constexpr unsigned ManyLaunches = 32;
  auto IsLaunch = [&](ValueId Id) { return Facts.F[Id].Code == Op::Launch; };
  std::vector<ValueId> Owner;
  for (auto [Where, Body] : llvm::enumerate(Slice.Bodies)) {
    if (Facts.Flow.LoopOf[Where] != None ||
        llvm::count_if(Body, IsLaunch) < ManyLaunches)
      continue;
    if (Owner.empty())
      Owner = soleLaunches(Facts, Slice);
    for (ValueId Id : std::exchange(Body, {}))
      if (Owner[Id] == None) {
        Body.push_back(Id);
      } else {
        ProgramSlice::Detour &Own = Slice.Detours[Owner[Id]];
        Own.Step = Body.size();
        Own.Body.push_back(Id);
      }
  }
  return Slice;
}

ProgramSlice sliceForLaunches(const FunctionFacts &Facts) {
  Slicer Builder(Facts);
  needLaunches(Facts, Builder);
  return withDetours(Facts, Builder.finish());
}

ProgramSlice sliceWithSharedSizes(const FunctionFacts &Facts) {
  Slicer Builder(Facts);
  needLaunches(Facts, Builder);
  Facts.F.forEachInstr([&](ValueId, const Instr &I, BlockId) {
    if (I.Code == Op::Launch)
      Builder.need(I.Operands[SharedOperand], Need::Exact);
  });
  return withDetours(Facts, Builder.finish());
}

} // namespace warplint
