#include "Exec/Machine.h"

namespace warplint {
using namespace ir;

static std::vector<bool> loopsToRepeat(const FunctionFacts &Facts,
                                       const ProgramSlice &Slice) {
  const ControlFlow &Flow = Facts.Flow;
  std::vector<bool> Chosen(Flow.Loops.size());
  for (auto [Where, Body] : llvm::enumerate(Slice.Bodies)) {
    bool Meets = llvm::any_of(Body, [&](ValueId Id) {
      return Facts.F[Id].Code == Op::Collective &&
             has(Facts.siteOf(Id).Kind, trait::OrdersMemory);
    });
    bool Touches =
        llvm::any_of(Body, [&](ValueId Id) { return Slice.IsWatched[Id]; });
    for (uint32_t Around = Flow.LoopOf[Where];
         Around != None && (Meets || Touches);
         Around = Flow.Loops[Around].Parent)
      if (Meets || Slice.HasProtocol ||
          Facts.Uniform.OfBlock[Flow.Loops[Around].Latch] <= Scope::Warp)
        Chosen[Around] = true;
  }
  return Chosen;
}

static std::vector<uint8_t> armsThatAvoidBarriers(const FunctionFacts &Facts) {
  const Function &F = Facts.F;
  llvm::SmallVector<ValueId> Barriers;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Collective && isBlockSite(Facts.siteOf(Id).Kind))
      Barriers.push_back(Id);
  });
  std::vector<BlockId> Next = nextBlocksWith(F, Facts.Flow, Barriers);
  std::vector<uint8_t> Avoiding(F.Blocks.size());
  for (BlockId Where : Facts.Flow.Branches) {
    const Region &Arms = Facts.Flow.Regions[Where];
    const auto &Succs = F.Blocks[Where].Succs;
    bool InFirst = Arms.contains(Next[Succs[0]]),
         InSecond = Arms.contains(Next[Succs[1]]);
    if (InFirst != InSecond && !Arms.HasExit && !Arms.contains(Where))
      Avoiding[Where] = InFirst ? TookSecond : TookFirst;
  }
  return Avoiding;
}

Machine::Machine(const FunctionFacts &Facts, ProgramSlice Sliced)
    : Facts(Facts), Slice(std::move(Sliced)), HasOutput(!Facts.Root.IsKernel),
      NeedsSecondRound(loopsToRepeat(Facts, Slice)),
      AvoidsBarrier(Slice.WatchesAny ? armsThatAvoidBarriers(Facts)
                                     : std::vector<uint8_t>()),
      Coverage(Facts.F.Blocks.size()), RegisterOf(Facts.F.Values.size()),
      Registers(1), Loops(Facts.Flow.Loops.size()),
      DecidedBlocks(Facts.F.Blocks.size()),
      SteeredBlocks(Facts.F.Blocks.size()),
      VisitedBlocks(Facts.F.Blocks.size()), AskedBlocks(Facts.F.Blocks.size()) {
  const Function &F = Facts.F;
  assert(Slice.Needs.size() == F.Values.size() && "slice of another function");
  for (ValueId Id = 0; Id < F.Values.size(); ++Id) {
    if (Slice.Needs[Id] != Need::Skipped) {
      RegisterOf[Id] = Registers.size();
      Registers.emplace_back();
    }
    HasOutput |= F[Id].Code == Op::External ||
                 (F[Id].writesMemory() &&
                  !Facts.accessed(Id).isOnly(Origin::Local | Origin::Shared));
  }
  Registers[OpaqueRegister].Marks = mark::Unknown;
  SetRegisters = StampedSet(Registers.size());
  if (Slice.MayWait) {
    RoundsOf.resize(Loops.size());
    Visitors.resize(F.Blocks.size());
  }
}

static Key nameOfExpression(const Function &F, ValueId Id, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  const Instr &I = F[Id];
  if (I.Code == Op::Const)
    return subKey(unsigned(I.Code), I.Imm);
  if (Depth == MaxDepth ||
      !(I.isArithmetic() || (I.Code == Op::Load && !I.has(Volatile))))
    return Id;
  Key Name = subKey(unsigned(I.Code), I.Imm);
  for (ValueId Operand : I.Operands)
    Name = subKey(Name, nameOfExpression(F, Operand, Depth + 1));
  return Name;
}

Key Machine::nameOfLoad(ValueId Load) {
  auto [Known, IsNew] = NamesOfLoads.try_emplace(Load);
  if (IsNew)
    Known->second = nameOfExpression(Facts.F, Load);
  return Known->second;
}

void Machine::beginRun() {
  SetRegisters.clear();
  DecidedBlocks.clear();
  SteeredBlocks.clear();
  VisitedBlocks.clear();
}

} // namespace warplint
