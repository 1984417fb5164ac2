#include "IR/Arithmetic.h"
#include "IR/Transforms.h"
#include "llvm/ADT/STLExtras.h"
#include <numeric>

namespace warplint::ir {

static void removePredecessor(Function &F, BlockId Target, BlockId Pred) {
  Block &To = F.Blocks[Target];
  size_t Position = llvm::find(To.Preds, Pred) - To.Preds.begin();
  assert(Position < To.Preds.size() && "no such edge");
  To.Preds.erase(To.Preds.begin() + Position);
  for (ValueId Id : To.Body)
    if (F[Id].Code == Op::Phi)
      F[Id].Operands.erase(F[Id].Operands.begin() + Position);
}

static void disconnect(Function &F, BlockId Dead) {
  for (BlockId Succ : F.Blocks[Dead].Succs)
    removePredecessor(F, Succ, Dead);
  F.Blocks[Dead].Succs.clear();
}

void layOutBlocks(Function &F, llvm::ArrayRef<BlockId> Order) {
  std::vector<bool> Reached(F.Blocks.size());
  std::vector<BlockId> Work{Order.front()};
  Reached[Order.front()] = true;
  while (!Work.empty()) {
    BlockId Next = Work.back();
    Work.pop_back();
    for (BlockId Succ : F.Blocks[Next].Succs)
      if (!Reached[Succ]) {
        Reached[Succ] = true;
        Work.push_back(Succ);
      }
  }
  for (BlockId Id = 0; Id < F.Blocks.size(); ++Id)
    if (!Reached[Id])
      disconnect(F, Id);

  std::vector<BlockId> NewId(F.Blocks.size(), None);
  std::vector<Block> Kept;
  Kept.reserve(Order.size());
  for (BlockId Id : Order)
    if (Reached[Id]) {
      NewId[Id] = Kept.size();
      Kept.push_back(std::move(F.Blocks[Id]));
    }
  for (Block &Each : Kept)
    for (BlockId &Edge : llvm::concat<BlockId>(Each.Preds, Each.Succs))
      Edge = NewId[Edge];
  F.Blocks = std::move(Kept);
}

namespace {

class Folder {
public:
  explicit Folder(Function &F) : F(F), Replacement(F.Values.size(), None) {}

  void run() {
    std::vector<BlockId> Order;
    do {
      Changed = false;
      for (BlockId Id = 0; Id < F.Blocks.size(); ++Id)
        foldBlock(Id);
      if (std::exchange(LostEdges, false)) {
        Order.resize(F.Blocks.size());
        std::iota(Order.begin(), Order.end(), 0);
        layOutBlocks(F, Order);
      }
      if (!Changed)
        straightenLoops();
    } while (Changed);
    joinStraightBlocks();
    keepUsedValues();
  }

private:
  ValueId resolve(ValueId Id) const {
    while (Id < Replacement.size() && Replacement[Id] != None)
      Id = Replacement[Id];
    return Id;
  }

  /// Needs every operand resolved, and so takes outer loops first.
  void straightenLoops() {
    for (BlockId Id = 0; Id < F.Blocks.size(); ++Id)
      for (auto [Gone, After] : straightenLoop(F, Id)) {
        Replacement[Gone] = After;
        Changed = true;
      }
  }

  void foldBlock(BlockId Where) {
    if (Where != 0 && F.Blocks[Where].Preds.empty())
      return disconnect(F, Where);
    llvm::erase_if(F.Blocks[Where].Body, [&](ValueId Id) {
      for (ValueId &Operand : F[Id].Operands)
        Operand = resolve(Operand);
      // In a loop that has just become dead, a value may equal itself.
      ValueId Equal = simpler(Id);
      if (Equal == None || Equal == Id)
        return false;
      Replacement[Id] = Equal;
      return Changed = true;
    });
    Instr &Last = F[F.Blocks[Where].Body.back()];
    if (Last.Code != Op::Branch)
      return;
    if (std::optional<uint64_t> Condition = F.constant(Last.Operands[0])) {
      auto &Succs = F.Blocks[Where].Succs;
      auto *NotTaken = Succs.begin() + (*Condition ? 1 : 0);
      removePredecessor(F, *NotTaken, Where);
      Succs.erase(NotTaken);
      Last.Code = Op::Jump;
      Last.Operands.clear();
      Changed = LostEdges = true;
    }
  }

  /// An existing or constant value that equals Id, or None.
  ValueId simpler(ValueId Id) {
    if (F[Id].Code == Op::Phi)
      return onlyIncoming(Id);
    if (!F[Id].isArithmetic())
      return None;
    const Instr &I = F[Id];
    if (I.Code == Op::Math && isOnAddresses(MathFunction(I.Imm)))
      return None;
    ValueId Left = I.Operands.front();
    std::optional<uint64_t> A = F.constant(Left);
    std::optional<uint64_t> B = F.constant(I.Operands.back());
    if (A && B) {
      Computed Result = evaluate(I.Code, I.Ty, F[Left].Ty, I.Imm, *A, *B);
      return F.floating(Op::Const, I.Ty, Result.Bits);
    }
    if ((I.Code == Op::Convert || I.Code == Op::Bitcast) && F[Left].Ty == I.Ty)
      return Left;
    if (std::optional<bool> Equal = equalsFunction(I))
      return F.floating(Op::Const, Type::Bool, *Equal == (I.Code == Op::Eq));
    if (I.Code == Op::Convert && I.Ty == Type::Bool &&
        F[Left].Code == Op::Function)
      return F.floating(Op::Const, Type::Bool, 1);
    if (I.Code != Op::Offset || !B)
      return None;
    if (*B == 0)
      return Left;
    if (F[Left].Code == Op::Offset)
      if (std::optional<uint64_t> Inner = F.constant(F[Left].Operands[1])) {
        ValueId Sum = F.floating(Op::Const, Type::I64, *Inner + *B);
        F[Id].Operands = {resolve(F[Left].Operands[0]), Sum};
        // The bound was counted from the inner address.
        F[Id].Imm = 0;
      }
    return None;
  }

  /// For a comparison of a function's address with another, or with null.
  std::optional<bool> equalsFunction(const Instr &I) const {
    if ((I.Code != Op::Eq && I.Code != Op::Ne) ||
        F[I.Operands[0]].Code != Op::Function ||
        (F[I.Operands[1]].Code != Op::Function &&
         F.constant(I.Operands[1]) != 0u))
      return std::nullopt;
    return same(I.Operands[0], I.Operands[1]);
  }

  ValueId onlyIncoming(ValueId Phi) {
    ValueId Only = None;
    for (ValueId Incoming : F[Phi].Operands) {
      if (Incoming == Phi || (Only != None && same(Incoming, Only)))
        continue;
      if (Only != None)
        return None;
      Only = Incoming;
    }
    return Only;
  }

  bool same(ValueId A, ValueId B) const {
    return A == B || (F[A].isFloating() && F[A].Code == F[B].Code &&
                      F[A].Imm == F[B].Imm && F[A].Ty == F[B].Ty);
  }

  /// Each inlined call and folded branch leaves a jump to the next block.
  void joinStraightBlocks() {
    std::vector<BlockId> Order{0};
    for (BlockId Id = 1; Id < F.Blocks.size(); ++Id) {
      Block &Earlier = F.Blocks[Order.back()], &Later = F.Blocks[Id];
      if (Earlier.Succs.size() != 1 || Earlier.Succs[0] != Id ||
          Later.Preds.size() != 1 || F[Later.Body.front()].Code == Op::Phi) {
        Order.push_back(Id);
        continue;
      }
      Earlier.Body.pop_back();
      llvm::append_range(Earlier.Body, Later.Body);
      Earlier.Succs = std::exchange(Later.Succs, {});
      for (BlockId Succ : Earlier.Succs)
        std::replace(F.Blocks[Succ].Preds.begin(), F.Blocks[Succ].Preds.end(),
                     Id, Order.back());
    }
    if (Order.size() < F.Blocks.size())
      layOutBlocks(F, Order);
  }

  void keepUsedValues() {
    std::vector<ValueId> NewId(F.Values.size(), None), Used;
    auto Keep = [&](ValueId Id) {
      if (NewId[Id] == None) {
        NewId[Id] = Used.size();
        Used.push_back(Id);
      }
      return NewId[Id];
    };
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.hasEffect())
        Keep(Id);
    });
    std::vector<Instr> Kept;
    Kept.reserve(F.Values.size());
    while (Kept.size() < Used.size()) {
      Kept.push_back(std::move(F[Used[Kept.size()]]));
      for (ValueId &Operand : Kept.back().Operands)
        Operand = Keep(resolve(Operand));
    }
    F.Values = std::move(Kept);
    for (Block &Each : F.Blocks) {
      for (ValueId &Id : Each.Body)
        Id = NewId[Id];
      llvm::erase(Each.Body, None);
    }
  }

  Function &F;
  std::vector<ValueId> Replacement;
  bool Changed = false;
  /// Some block may be out of reach.
  bool LostEdges = true;
};

} // namespace

void fold(Function &F) { Folder(F).run(); }

void simplify(Function &F) {
  // Each round frees one more level of pointers to locals.
  constexpr unsigned MaxRounds = 12;
  fold(F);
  for (unsigned Round = 0; Round < MaxRounds && promoteSlots(F); ++Round)
    fold(F);
}

} // namespace warplint::ir
