#include "Analysis/Broadcasts.h"
#include "Analysis/Audience.h"
#include "Analysis/FixedPoint.h"
#include "llvm/ADT/BitVector.h"

namespace warplint {
using namespace ir;

namespace {

class BroadcastFinder {
public:
  BroadcastFinder(const FunctionFacts &Facts, const SignalRoles &Roles)
      : Facts(Facts), F(Facts.F), Roles(Roles),
        Threads(Facts, DataPicks::FewThreads) {
    listReads();
  }

  std::vector<DeducedRace> run(const llvm::DenseSet<ValueId> &Writes) {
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
  void listReads() {
    bool MayHaveLeft = false;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
      bool IsForAll = Threads.isForAll(Where);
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
      if (Id == Write || !I.writesMemory() || I.Code == Op::Atomic)
        return;
      if (std::optional<FixedPlace> Place = fixedPlaceOf(Facts, Id);
          Place && Place->overlaps(Written)) {
        HasOther = true;
        AreSame &= ConstantOf(Id) == ConstantOf(Write);
      }
    });
    return HasOther && AreSame;
  }

  void pair(ValueId Write, const llvm::BitVector &Near, bool ReadsFirst) {
    // Threads that all write there first read their own value back.
    if (!ReadsFirst && !Threads.isForFew(Facts.Flow.BlockOf[Write]))
      return;
    std::optional<FixedPlace> Written = fixedPlaceOf(Facts, Write);
    for (unsigned Number : Near.set_bits()) {
      auto [Read, Place] = Reads[Number];
      bool WritesItBack = F[Write].Code == Op::Store &&
                          F.stripConversions(F[Write].Operands[1]) == Read;
      if (Place.overlaps(*Written) && !WritesItBack && !Paired.contains(Read) &&
          (Facts.positionOf(Read) < Facts.positionOf(Write)) == ReadsFirst &&
          !changesNothing(Write, *Written) &&
          Threads.isUsedByOthers(Read, Write)) {
        Paired.insert(Read);
        Found.push_back({Read, Write, Place.Variable, Place, /*IsByAll=*/true});
      }
    }
  }

  const FunctionFacts &Facts;
  const Function &F;
  const SignalRoles &Roles;
  const Audience Threads;
  /// Those that the whole block makes, of one place.
  std::vector<std::pair<ValueId, FixedPlace>> Reads;
  llvm::DenseMap<ValueId, unsigned> NumberOf;
  llvm::DenseSet<ValueId> Paired;
  std::vector<DeducedRace> Found;
};

} // namespace

std::vector<DeducedRace>
findUnorderedBroadcasts(const FunctionFacts &Facts, const SignalRoles &Roles,
                        llvm::ArrayRef<ValueId> Writes) {
  llvm::DenseSet<ValueId> Fixed;
  for (ValueId Write : Writes)
    if (Facts.F[Write].Code != Op::Atomic && fixedPlaceOf(Facts, Write))
      Fixed.insert(Write);
  if (Fixed.empty())
    return {};
  return BroadcastFinder(Facts, Roles).run(Fixed);
}

} // namespace warplint
