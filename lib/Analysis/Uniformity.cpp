#include "Analysis/Uniformity.h"
#include "Analysis/FixedPoint.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <algorithm>

namespace warplint {
using namespace ir;

static Scope ofSpecial(Special Which) {
  SpecialVector Vector = vectorOf(Which);
  if (Vector == SpecialVector::ThreadIdx || Vector == SpecialVector::Lane)
    return Scope::Lane;
  return Vector == SpecialVector::BlockIdx ? Scope::Block : Scope::Grid;
}

bool countsThreads(const Function &F, ValueId Id) {
  llvm::SmallSetVector<ValueId, 16> Terms;
  Terms.insert(Id);
  for (size_t At = 0; At < Terms.size(); ++At) {
    const Instr &I = F[Terms[At]];
    if (I.Code == Op::Special && ofSpecial(Special(I.Imm)) == Scope::Lane)
      return true;
    if (I.isArithmetic() || I.Code == Op::Phi)
      Terms.insert(I.Operands.begin(), I.Operands.end());
  }
  return false;
}

bool countsWarps(const Function &F, const Instr &I) {
  if (I.Code != Op::Div && I.Code != Op::Shr)
    return false;
  const Instr &Index = F[F.stripConversions(I.Operands[0])];
  return Index.Code == Op::Special &&
         llvm::is_contained({Special::ThreadX, Special::BlockDimX},
                            Special(Index.Imm)) &&
         F.constant(I.Operands[1]) ==
             (I.Code == Op::Div ? WarpSize : llvm::Log2_32(WarpSize));
}

namespace {

class UniformityFlow {
public:
  UniformityFlow(const Module &M, const Function &F, const ControlFlow &Flow,
                 const std::vector<Origin> &Origins, Memories Assumed)
      : M(M), F(F), Flow(Flow), Origins(Origins), Assumed(Assumed),
        OfJoin(F.Blocks.size() + 1), Applied(F.Blocks.size()) {
    Result.OfValue.resize(F.Values.size());
    Result.OfBlock.resize(F.Blocks.size());
  }

  Uniformity run() {
    for (ValueId Id = 0; Id < F.Values.size(); ++Id) {
      if (F[Id].Code == Op::Special)
        Result.OfValue[Id] = ofSpecial(Special(F[Id].Imm));
      else if (F[Id].Code == Op::Undef)
        Result.OfValue[Id] = Scope::Lane;
      else if (F[Id].writesMemory())
        Written.insert(Origins[F[Id].Operands[0]]);
    }
    llvm::DenseSet<ValueId> ForBlock;
    if (Assumed == Memories::AreSettled)
      ForBlock = testsAroundBarriers();
    solveOverInstrs(F, [&](ValueId Id, const Instr &I, BlockId Where) {
      Scope Own = std::min(transfer(I, Where),
                           ForBlock.contains(Id) ? Scope::Block : Scope::Lane);
      narrow(Result.OfValue[Id], std::max(Own, Result.OfBlock[Where]));
      if (I.Code == Op::Branch)
        applyBranch(Where, Result.OfValue[I.Operands[0]]);
      else if (I.Code == Op::Exit)
        narrow(Result.OfExits, Result.OfBlock[Where]);
      return std::exchange(Changed, false);
    });
    return std::move(Result);
  }

private:
  void narrow(Scope &Current, Scope To) {
    if (To > Current) {
      Current = To;
      Changed = true;
    }
  }

  /// A branch around a barrier is meant for the whole block, unless it gives
  /// the threads roles.
  llvm::DenseSet<ValueId> testsAroundBarriers() const {
    std::vector<BlockId> Barriers;
    F.forEachInstr([&](ValueId, const Instr &I, BlockId Where) {
      if (I.Code == Op::Collective && M.Sites[I.Imm].Kind == SiteKind::Barrier)
        Barriers.push_back(Where);
    });
    llvm::DenseSet<ValueId> Tests;
    for (BlockId Branch : Flow.Branches) {
      const Region &Controlled = Flow.Regions[Branch];
      auto Next = llvm::lower_bound(Barriers, Controlled.Begin);
      if (ValueId Test = F.terminator(Branch).Operands[0];
          Next != Barriers.end() && Controlled.contains(*Next) &&
          !countsThreads(F, Test))
        Tests.insert(Test);
    }
    return Tests;
  }

  void applyBranch(BlockId Branch, Scope Condition) {
    if (std::exchange(Applied[Branch], Condition) == Condition)
      return;
    const Region &Controlled = Flow.Regions[Branch];
    for (BlockId Id = Controlled.Begin; Id < Controlled.Join; ++Id)
      narrow(Result.OfBlock[Id], Condition);
    narrow(OfJoin[Controlled.Join], Condition);
  }

  Scope transfer(const Instr &I, BlockId Where) const {
    Scope OfOperands = Scope::Grid;
    for (ValueId Operand : I.Operands)
      OfOperands = std::max(OfOperands, Result.OfValue[Operand]);
    switch (I.Code) {
    case Op::Phi:
      return std::max(OfOperands, OfJoin[Where]);
    case Op::Load: {
      Origin From = Origins[I.Operands[0]];
      bool Stable = From.isOnly(Origin::Global | Origin::Outside) &&
                    !I.has(Volatile) && !Written.mayAlias(From);
      if (!Stable && Assumed == Memories::AreSettled &&
          !From.mayBe(Origin::Local))
        return std::max(OfOperands, Scope::Block);
      return Stable ? OfOperands : Scope::Lane;
    }
    case Op::Atomic:
      return Scope::Lane;
    case Op::Opaque:
    case Op::External:
      return I.has(Varying) ? Scope::Lane : OfOperands;
    case Op::Collective:
      return ofCollective(I);
    default:
      return OfOperands;
    }
  }

  Scope ofCollective(const Instr &I) const {
    SiteKind Kind = M.Sites[I.Imm].Kind;
    if (isBlockSite(Kind) && has(Kind, trait::CommonResult))
      return Scope::Block;
    if (Kind == SiteKind::MapShared)
      return std::max({Scope::Block, Result.OfValue[I.Operands[ObjectOperand]],
                       Result.OfValue[I.Operands[NumberOperand]]});
    bool IsBroadcast = Kind == SiteKind::ShuffleIndex &&
                       Result.OfValue[I.Operands[LaneOperand]] <= Scope::Warp &&
                       F.constant(I.Operands[WidthOperand]) == WarpSize;
    return (IsBroadcast || has(Kind, trait::CommonResult)) && F.hasFullMask(I)
               ? Scope::Warp
               : Scope::Lane;
  }

  const Module &M;
  const Function &F;
  const ControlFlow &Flow;
  const std::vector<Origin> &Origins;
  const Memories Assumed;
  OriginSet Written;
  Uniformity Result;
  std::vector<Scope> OfJoin, Applied;
  bool Changed = false;
};

} // namespace

Uniformity findUniformity(const Module &M, const Function &F,
                          const ControlFlow &Flow,
                          const std::vector<Origin> &Origins,
                          Memories Assumed) {
  return UniformityFlow(M, F, Flow, Origins, Assumed).run();
}

} // namespace warplint
