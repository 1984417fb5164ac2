#include "Analysis/Hazards.h"
#include "Analysis/FixedPoint.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

/// What an access reads, or nothing.
static Origin sourceOf(const FunctionFacts &Facts, ValueId Id) {
  const Instr &I = Facts.F[Id];
  if (I.has(Presumed))
    return {};
  if (I.Code == Op::Copy)
    return Facts.Origins[I.Operands[1]];
  return I.Code == Op::Load ? Facts.accessed(Id) : Origin();
}

static Origin targetOf(const FunctionFacts &Facts, ValueId Id) {
  const Instr &I = Facts.F[Id];
  return I.writesMemory() && !I.has(Presumed) ? Facts.accessed(Id) : Origin();
}

bool writesSpace(const FunctionFacts &Facts, ValueId Id, unsigned Spaces) {
  return targetOf(Facts, Id).mayBe(Spaces);
}

bool readsSpace(const FunctionFacts &Facts, ValueId Id, unsigned Spaces) {
  return sourceOf(Facts, Id).mayBe(Spaces);
}

namespace {

/// Spreads each access to shared memory forwards and backwards, as far as the
/// next barrier that the whole block passes.
class SharedFlow {
public:
  explicit SharedFlow(const FunctionFacts &Facts)
      : Facts(Facts), F(Facts.F), IsHazard(F.Values.size()) {}

  std::vector<ValueId> run() {
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.Code == Op::Transfer)
        Unbounded |= variablesOf(Facts.accessed(Id));
      else if (I.Code == Op::Collective &&
               Facts.siteOf(Id).Kind == SiteKind::MapShared)
        Unbounded |= variablesOf(Facts.Origins[Id]);
    });
    spread(Direction::Forwards);
    spread(Direction::Backwards);
    std::vector<ValueId> Hazards;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      // Only a helper's caller knows what its descriptors stand for.
      if (IsHazard[Id] && (Facts.Root.IsKernel || !I.isProduct()))
        Hazards.push_back(Id);
    });
    return Hazards;
  }

private:
  /// One bit for each shared variable, modulo 64.
  using VariableSet = uint64_t;
  struct Touched {
    VariableSet Written = 0, Plainly = 0;

    bool absorb(Touched Other) {
      bool Grows = (Other.Written & ~Written) || (Other.Plainly & ~Plainly);
      Written |= Other.Written;
      Plainly |= Other.Plainly;
      return Grows;
    }
  };

  static VariableSet variablesOf(Origin From) {
    if (!From.mayBe(Origin::Shared))
      return 0;
    return From.Object == Origin::Several ? ~VariableSet(0)
                                          : VariableSet(1) << From.Object % 64;
  }

  Touched step(Touched Near, ValueId Id) {
    if (F[Id].Code == Op::Collective && isBlockSite(Facts.siteOf(Id).Kind) &&
        Facts.controlOf(Id) <= Scope::Block)
      return {};
    VariableSet Read = variablesOf(sourceOf(Facts, Id));
    VariableSet Written = variablesOf(targetOf(Facts, Id));
    Near.absorb({Written, F[Id].Code == Op::Atomic ? 0 : Read | Written});
    if ((Read & Near.Written) || (Written & Near.Plainly) ||
        ((Read | Written) & Unbounded))
      IsHazard[Id] = true;
    return Near;
  }

  void spread(Direction Order) {
    bool Forwards = Order == Direction::Forwards;
    std::vector<Touched> Arriving(F.Blocks.size());
    solveOverBlocks(F, Order, [&](BlockId Where) {
      const Block &Here = F.Blocks[Where];
      Touched Near = Arriving[Where];
      for (size_t At = 0, Size = Here.Body.size(); At < Size; ++At)
        Near = step(Near, Here.Body[Forwards ? At : Size - 1 - At]);
      bool Changed = false;
      for (BlockId Next : Forwards ? Here.Succs : Here.Preds)
        Changed |= Arriving[Next].absorb(Near);
      // Threads in one arm of a branch race with those in the other.
      BlockId Neighbour = Forwards ? Where + 1 : Where - 1;
      if (Neighbour < F.Blocks.size() &&
          Facts.Uniform.OfBlock[std::min(Where, Neighbour)] > Scope::Block)
        Changed |= Arriving[Neighbour].absorb(Near);
      return Changed;
    });
  }

  const FunctionFacts &Facts;
  const Function &F;
  std::vector<bool> IsHazard;
  /// A block barrier stops neither asynchronous copies nor other blocks.
  VariableSet Unbounded = 0;
};

/// Recognises `array[blockIdx.x * blockDim.x + threadIdx.x]`, also in a loop
/// that strides by the size of the grid.
class OwnElements {
public:
  explicit OwnElements(const Function &F) : F(F) {}

  /// The size of the element that the access stays within, or 0.
  uint64_t elementOf(ValueId Access) const {
    const Instr &I = F[Access];
    if (I.Code != Op::Load && I.Code != Op::Store)
      return 0;
    uint64_t End = sizeOf(I.Code == Op::Load ? I.Ty : F[I.Operands[1]].Ty);
    const Instr *Address = &F[I.Operands[0]];
    for (; Address->Code == Op::Offset && F.constant(Address->Operands[1]);
         Address = &F[Address->Operands[0]]) {
      if (F[Address->Operands[1]].Imm > INT32_MAX)
        return 0;
      End += F[Address->Operands[1]].Imm;
    }
    if (Address->Code != Op::Offset || !F[Address->Operands[0]].isFloating())
      return 0;
    const Instr &Bytes = F[Address->Operands[1]];
    bool IsScaled = Bytes.Code == Op::Mul && F.constant(Bytes.Operands[1]);
    uint64_t Size = IsScaled ? F[Bytes.Operands[1]].Imm : 1;
    return End <= Size && isOwnIndex(IsScaled ? Bytes.Operands[0]
                                              : Address->Operands[1])
               ? Size
               : 0;
  }

private:
  ValueId stripWidening(ValueId Id) const {
    while (F[Id].Code == Op::Convert && isInteger(F[Id].Ty) &&
           sizeOf(F[Id].Ty) >= 4)
      Id = F[Id].Operands[0];
    return Id;
  }

  /// Whether it is the operation on two values that pass the tests, in either
  /// order.
  template <class Test, class OtherTest>
  bool matches(ValueId Id, Op Code, Test First, OtherTest Second) const {
    const Instr &I = F[stripWidening(Id)];
    if (I.Code != Code || I.Operands.size() != 2)
      return false;
    ValueId A = stripWidening(I.Operands[0]), B = stripWidening(I.Operands[1]);
    return (First(A) && Second(B)) || (First(B) && Second(A));
  }

  auto is(Special Which) const {
    return [this, Which](ValueId Id) {
      return F[Id].Code == Op::Special && Special(F[Id].Imm) == Which;
    };
  }

  auto isBlocksTimes(Special Count) const {
    return [this, Count](ValueId Id) {
      return matches(Id, Op::Mul, is(Count), is(Special::BlockDimX));
    };
  }

  bool isOwnIndex(ValueId Index) const {
    auto IsThreadInGrid = [&](ValueId Id) {
      return matches(Id, Op::Add, isBlocksTimes(Special::BlockX),
                     is(Special::ThreadX));
    };
    auto IsNextRound = [&](ValueId Id) {
      return matches(
          Id, Op::Add,
          [&](ValueId Each) { return Each == stripWidening(Index); },
          isBlocksTimes(Special::GridDimX));
    };
    return IsThreadInGrid(Index) ||
           matches(Index, Op::Phi, IsThreadInGrid, IsNextRound);
  }

  const Function &F;
};

} // namespace

std::vector<ValueId> findSharedHazards(const FunctionFacts &Facts) {
  return SharedFlow(Facts).run();
}

GlobalHazards findGlobalHazards(const FunctionFacts &Facts) {
  const Function &F = Facts.F;
  OriginSet Written, Plainly;
  auto IsStrong = [&](const Instr &I) {
    return I.Code == Op::Atomic && !I.has(BlockScoped);
  };
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (writesSpace(Facts, Id, Origin::Global))
      Written.insert(targetOf(Facts, Id));
    for (Origin Each : {sourceOf(Facts, Id), targetOf(Facts, Id)})
      if (Each.mayBe(Origin::Global) && !IsStrong(I))
        Plainly.insert(Each);
  });

  GlobalHazards Found;
  OriginSet Irregular;
  llvm::DenseMap<uint32_t, uint64_t> ElementSizes;
  F.forEachInstr([&](ValueId Id, const Instr &, BlockId) {
    for (Origin Each : {sourceOf(Facts, Id), targetOf(Facts, Id)}) {
      if (!Each.mayBe(Origin::Global) || !Written.mayAlias(Each) ||
          !Plainly.mayAlias(Each))
        continue;
      if (Found.Accesses.empty() || Found.Accesses.back() != Id)
        Found.Accesses.push_back(Id);
      uint64_t Size =
          Each.Object == Origin::Several ? 0 : OwnElements(F).elementOf(Id);
      if (!Size ||
          ElementSizes.try_emplace(Each.Object, Size).first->second != Size)
        Irregular.insert(Each);
    }
  });
  for (ValueId Id : Found.Accesses)
    if (F[Id].Code != Op::Copy && !Irregular.mayAlias(Facts.accessed(Id)))
      Found.OfOwnElements.insert(Id);
  return Found;
}

} // namespace warplint
