#include "Analysis/Broadcasts.h"
#include "Analysis/Feasibility.h"
#include "Analysis/FixedPoint.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

static std::optional<FixedPlace> fixedPlaceOf(const FunctionFacts &Facts,
                                              ValueId Access) {
  const Function &F = Facts.F;
  const Instr &I = F[Access];
  unsigned Bytes = lengthOf(F, I);
  if (!Bytes || I.Code == Op::Atomic || I.Code == Op::Clobber ||
      I.has(Presumed))
    return std::nullopt;
  int64_t Offset = 0;
  const Instr *Address = &F[I.Operands[0]];
  for (; Address->Code == Op::Offset && F.constant(Address->Operands[1]);
       Address = &F[Address->Operands[0]])
    Offset += int64_t(F[Address->Operands[1]].Imm);
  if (Address->Code != Op::Global ||
      Facts.M.Globals[Address->Imm].Where != Space::Shared)
    return std::nullopt;
  return FixedPlace{uint32_t(Address->Imm), Offset, Bytes};
}

static bool overlap(FixedPlace A, FixedPlace B) {
  return A.Variable == B.Variable && A.Offset < B.Offset + B.Bytes &&
         B.Offset < A.Offset + A.Bytes;
}

namespace {

class BroadcastFinder {
public:
  BroadcastFinder(const FunctionFacts &Facts, const SignalRoles &Roles)
      : Facts(Facts), F(Facts.F), Roles(Roles),
        InStep(findUniformity(Facts.M, F, Facts.Flow, Facts.Origins,
                              Memories::AreSettled)),
        IsForFew(F.Blocks.size()), Users(F.Values.size()) {
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      for (ValueId Operand : I.Operands)
        Users[Operand].push_back(Id);
    });
    for (BlockId Branch : Facts.Flow.Branches)
      markArmForFew(Branch);
    listReads();
  }

  std::vector<UnorderedBroadcast> run(const llvm::DenseSet<ValueId> &Writes) {
    for (Direction Order : {Direction::Forwards, Direction::Backwards}) {
      std::vector<llvm::BitVector> Arriving = solve(Order);
      for (BlockId Where = 0; Where < F.Blocks.size(); ++Where)
        cross(Where, Order, Arriving[Where],
              [&](ValueId Id, const llvm::BitVector &Near) {
                if (Writes.contains(Id))
                  pair(Id, Near, Order == Direction::Forwards);
              });
    }
    return std::move(Found);
  }

private:
  bool variesByThread(ValueId Id) const {
    return InStep.OfValue[Id] > Scope::Block;
  }

  /// Marks the arm under `t == 0`, `!t`, `t < 32` or the like.
  void markArmForFew(BlockId Branch) {
    ValueId Condition = F.terminator(Branch).Operands[0];
    if (!variesByThread(Condition))
      return;
    const Instr &Test = F[F.stripConversions(Condition)];
    auto IsSmall = [&](ValueId Bound) {
      return F.constant(Bound).value_or(UINT64_MAX) <= WarpSize;
    };
    bool IsBelow = Test.Code == Op::Lt || Test.Code == Op::Le;
    bool IfTrue = Test.Code == Op::Eq || (IsBelow && IsSmall(Test.Operands[1]));
    if (IsBelow && !IfTrue && !IsSmall(Test.Operands[0]))
      return;
    const auto &Succs = F.Blocks[Branch].Succs;
    BlockId First = Succs[!IfTrue], Other = Succs[IfTrue],
            Join = Facts.Flow.Regions[Branch].Join;
    for (BlockId Where = First;
         Where > Branch && Where < (Other > First ? Other : Join); ++Where)
      IsForFew[Where] = true;
  }

  void listReads() {
    bool MayHaveLeft = false;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
      bool IsForAll = InStep.OfBlock[Where] <= Scope::Block;
      MayHaveLeft |= I.Code == Op::Exit && !IsForAll;
      if (I.Code == Op::Load && IsForAll && !MayHaveLeft && !mayOrder(Id))
        if (std::optional<FixedPlace> Place = fixedPlaceOf(Facts, Id)) {
          NumberOf[Id] = Reads.size();
          Reads.emplace_back(Id, *Place);
        }
    });
  }

  /// A warp's collectives count, since the block may be a single warp.
  bool mayOrder(ValueId Id) const {
    return llvm::is_contained({Op::Collective, Op::Atomic, Op::Fence, Op::Exit},
                              F[Id].Code) ||
           (F[Id].Code == Op::External && F[Id].has(MaySynchronise)) ||
           Roles.has(Id, SignalRoles::Waits | SignalRoles::Polls);
  }

  /// Takes the reads that are near one end of a block to its other end.
  template <class Visitor>
  llvm::BitVector cross(BlockId Where, Direction Order, llvm::BitVector Near,
                        Visitor Visit) const {
    const std::vector<ValueId> &Body = F.Blocks[Where].Body;
    for (size_t At = 0; At < Body.size(); ++At) {
      ValueId Id =
          Body[Order == Direction::Forwards ? At : Body.size() - 1 - At];
      Visit(Id, Near);
      if (mayOrder(Id))
        Near.reset();
      else if (auto Read = NumberOf.find(Id); Read != NumberOf.end())
        Near.set(Read->second);
    }
    return Near;
  }

  /// By block: the reads that every path has just made, or is about to make.
  std::vector<llvm::BitVector> solve(Direction Order) const {
    bool Forwards = Order == Direction::Forwards;
    std::vector<llvm::BitVector> Arriving;
    Arriving.reserve(F.Blocks.size());
    for (const Block &Each : F.Blocks)
      Arriving.emplace_back(Reads.size(),
                            !(Forwards ? Each.Preds : Each.Succs).empty());
    solveOverBlocks(F, Order, [&](BlockId Where) {
      llvm::BitVector Near =
          cross(Where, Order, Arriving[Where], [](auto &&...) {});
      bool Changed = false;
      for (BlockId Next :
           Forwards ? F.Blocks[Where].Succs : F.Blocks[Where].Preds) {
        Changed |= Arriving[Next].test(Near);
        Arriving[Next] &= Near;
      }
      return Changed;
    });
    return Arriving;
  }

  /// Whether many threads may come to the block while one makes the write.
  bool isForOthers(BlockId Where, llvm::ArrayRef<Guard> OfWrite) const {
    return !IsForFew[Where] &&
           llvm::none_of(guardsOf(F, Where), [&](const Guard &Each) {
             std::optional<bool> Asked = outcomeOf(F, Each.Condition, OfWrite);
             return Asked &&
                    variesByThread(Each.Condition) == (Asked == Each.MustHold);
           });
  }

  /// Whether the value makes a difference to many threads, beside the write.
  bool isUsed(ValueId Read, ValueId Write) const {
    std::vector<Guard> OfWrite = guardsOf(F, Facts.Flow.BlockOf[Write]);
    auto IsEffect = [&](ValueId Id) {
      return Id != Write &&
             (F[Id].Code == Op::Collective ||
              (F[Id].writesMemory() &&
               !Facts.accessed(Id).isOnly(Origin::Local))) &&
             isForOthers(Facts.Flow.BlockOf[Id], OfWrite);
    };
    llvm::SmallSetVector<ValueId, 16> Reached;
    Reached.insert(Read);
    for (size_t At = 0; At < Reached.size(); ++At) {
      ValueId Id = Reached[At];
      BlockId Where = Facts.Flow.BlockOf[Id];
      if (IsForFew[Where])
        continue;
      if (IsEffect(Id))
        return true;
      if (F[Id].Code == Op::Branch)
        for (BlockId Inside = Facts.Flow.Regions[Where].Begin;
             Inside < Facts.Flow.Regions[Where].Join; ++Inside)
          if (llvm::any_of(F.Blocks[Inside].Body, IsEffect))
            return true;
      for (ValueId User : Users[Id])
        if (F[User].Code != Op::Phi || isPickedByMany(Id, User))
          Reached.insert(User);
    }
    return false;
  }

  bool isPickedByMany(ValueId Operand, ValueId Phi) const {
    for (auto [Each, From] :
         llvm::zip(F[Phi].Operands, F.Blocks[Facts.Flow.BlockOf[Phi]].Preds))
      if (Each == Operand && !IsForFew[From])
        return true;
    return false;
  }

  /// Whether the place gets one constant from this store and from all others.
  bool changesNothing(ValueId Write, FixedPlace Written) const {
    auto ConstantOf = [&](ValueId Id) {
      return F[Id].Code == Op::Store ? F.constant(F[Id].Operands[1])
                                     : std::nullopt;
    };
    if (!ConstantOf(Write))
      return false;
    bool HasOther = false, AreSame = true;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (Id == Write || !I.writesMemory())
        return;
      if (std::optional<FixedPlace> Place = fixedPlaceOf(Facts, Id);
          Place && overlap(*Place, Written)) {
        HasOther = true;
        AreSame &= ConstantOf(Id) == ConstantOf(Write);
      }
    });
    return HasOther && AreSame;
  }

  void pair(ValueId Write, const llvm::BitVector &Near, bool ReadsFirst) {
    // Threads that all write there first read their own value back.
    if (!ReadsFirst && !IsForFew[Facts.Flow.BlockOf[Write]])
      return;
    std::optional<FixedPlace> Written = fixedPlaceOf(Facts, Write);
    for (unsigned Number : Near.set_bits()) {
      auto [Read, Place] = Reads[Number];
      bool WritesItBack = F[Write].Code == Op::Store &&
                          F.stripConversions(F[Write].Operands[1]) == Read;
      if (overlap(Place, *Written) && !WritesItBack && !Paired.contains(Read) &&
          (Facts.positionOf(Read) < Facts.positionOf(Write)) == ReadsFirst &&
          !changesNothing(Write, *Written) && isUsed(Read, Write)) {
        Paired.insert(Read);
        Found.push_back({Read, Write, Place, ReadsFirst});
      }
    }
  }

  const FunctionFacts &Facts;
  const Function &F;
  const SignalRoles &Roles;
  const Uniformity InStep;
  /// By block: whether it may be for one warp, or less.
  std::vector<bool> IsForFew;
  std::vector<llvm::SmallVector<ValueId, 2>> Users;
  /// Those that the whole block makes, of one place.
  std::vector<std::pair<ValueId, FixedPlace>> Reads;
  llvm::DenseMap<ValueId, unsigned> NumberOf;
  llvm::DenseSet<ValueId> Paired;
  std::vector<UnorderedBroadcast> Found;
};

} // namespace

std::vector<UnorderedBroadcast>
findUnorderedBroadcasts(const FunctionFacts &Facts, const SignalRoles &Roles,
                        llvm::ArrayRef<ValueId> Writes) {
  assert(Facts.Flow.IsStructured && "regions need loops that nest");
  llvm::DenseSet<ValueId> Fixed;
  for (ValueId Write : Writes)
    if (fixedPlaceOf(Facts, Write))
      Fixed.insert(Write);
  if (Fixed.empty())
    return {};
  return BroadcastFinder(Facts, Roles).run(Fixed);
}

} // namespace warplint
