// Splits locals into the scalars that are loaded and stored, and builds SSA
// form for them: phis at the iterated dominance frontiers, then renaming down
// the dominator tree.

#include "IR/Arithmetic.h"
#include "IR/Transforms.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint::ir {
namespace {

class Dominators {
public:
  explicit Dominators(const Function &F)
      : Children(F.Blocks.size()), Frontier(F.Blocks.size()),
        Parent(F.Blocks.size(), None), Rank(F.Blocks.size(), None) {
    std::vector<BlockId> Order = postOrder(F);
    Parent[0] = 0;
    for (bool Changed = true; Changed;) {
      Changed = false;
      for (BlockId Id : llvm::drop_begin(llvm::reverse(Order))) {
        BlockId Common = None;
        for (BlockId Pred : F.Blocks[Id].Preds)
          if (Parent[Pred] != None)
            Common = Common == None ? Pred : meet(Pred, Common);
        Changed |= std::exchange(Parent[Id], Common) != Common;
      }
    }
    for (BlockId Id = 1; Id < F.Blocks.size(); ++Id) {
      Children[Parent[Id]].push_back(Id);
      for (BlockId Up : F.Blocks[Id].Preds)
        for (; Up != Parent[Id] && !endsWith(Frontier[Up], Id); Up = Parent[Up])
          Frontier[Up].push_back(Id);
    }
  }

  std::vector<llvm::SmallVector<BlockId, 2>> Children, Frontier;

private:
  static bool endsWith(llvm::ArrayRef<BlockId> List, BlockId Id) {
    return !List.empty() && List.back() == Id;
  }

  std::vector<BlockId> postOrder(const Function &F) {
    std::vector<BlockId> Order;
    std::vector<std::pair<BlockId, unsigned>> Path{{0, 0}};
    Rank[0] = 0;
    while (!Path.empty()) {
      auto &[Id, Next] = Path.back();
      if (Next == F.Blocks[Id].Succs.size()) {
        Rank[Id] = Order.size();
        Order.push_back(Id);
        Path.pop_back();
      } else if (BlockId Succ = F.Blocks[Id].Succs[Next++];
                 Rank[Succ] == None) {
        Rank[Succ] = 0;
        Path.emplace_back(Succ, 0);
      }
    }
    return Order;
  }

  BlockId meet(BlockId A, BlockId B) const {
    while (A != B) {
      BlockId &Lower = Rank[A] < Rank[B] ? A : B;
      Lower = Parent[Lower];
    }
    return A;
  }

  std::vector<BlockId> Parent, Rank;
};

class Promoter {
public:
  explicit Promoter(Function &F)
      : F(F), Escapes(F.Slots.size()), VariableOf(F.Values.size(), None) {}

  bool run() {
    findVariables();
    if (Variables.empty())
      return false;
    Dominators Tree(F);
    placePhis(Tree);
    rename(Tree);
    return true;
  }

private:
  /// A slot and an offset into it.
  using Place = std::pair<uint32_t, int64_t>;

  struct Piece {
    int64_t Offset;
    Type Ty;
    /// Of its Variable.
    uint32_t Index = None;
  };

  struct Variable {
    uint32_t Slot;
    Type Ty;
    llvm::SmallVector<BlockId, 2> StoredIn;
    ValueId Current = None;
  };

  std::optional<Place> placeOf(ValueId Address) const {
    const Instr &I = F[Address];
    if (I.Code == Op::Slot)
      return Place(I.Imm, 0);
    if (I.Code == Op::Offset && F[I.Operands[0]].Code == Op::Slot)
      if (std::optional<uint64_t> Bytes = F.constant(I.Operands[1]))
        return Place(F[I.Operands[0]].Imm, *Bytes);
    return std::nullopt;
  }

  void findVariables() {
    struct Access {
      ValueId Id;
      BlockId Where;
      Place At;
      Type Ty;
    };
    std::vector<Access> Accesses;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
      for (auto [Position, Operand] : llvm::enumerate(I.Operands)) {
        std::optional<Place> At = placeOf(Operand);
        if (!At || placeOf(Id))
          continue;
        if (Position != 0 || (I.Code != Op::Load && I.Code != Op::Store)) {
          Escapes[At->first] = true;
          continue;
        }
        Type Ty = I.Code == Op::Load ? I.Ty : F[I.Operands[1]].Ty;
        Accesses.push_back({Id, Where, *At, Ty});
      }
    });

    // By slot, since each has few and a large function has very many.
    std::vector<llvm::SmallVector<Piece, 1>> Pieces(F.Slots.size());
    auto PieceOf = [&](const Access &Each) -> Piece & {
      auto &Sorted = Pieces[Each.At.first];
      auto *Found = llvm::partition_point(Sorted, [&](const Piece &Listed) {
        return Listed.Offset < Each.At.second;
      });
      if (Found == Sorted.end() || Found->Offset != Each.At.second)
        Found = Sorted.insert(Found, {Each.At.second, Each.Ty});
      return *Found;
    };
    for (const Access &Each : Accesses)
      if (!Escapes[Each.At.first] &&
          sizeOf(PieceOf(Each).Ty) != sizeOf(Each.Ty))
        Escapes[Each.At.first] = true;
    for (auto [Number, Sorted] : llvm::enumerate(Pieces))
      for (size_t At = 1; At < Sorted.size(); ++At)
        if (Sorted[At].Offset <
            Sorted[At - 1].Offset + sizeOf(Sorted[At - 1].Ty))
          Escapes[Number] = true;

    for (const Access &Each : Accesses) {
      if (Escapes[Each.At.first])
        continue;
      auto &[Offset, Ty, Index] = PieceOf(Each);
      if (Index == None) {
        Index = Variables.size();
        Variables.push_back({Each.At.first, Ty, {}});
      }
      VariableOf[Each.Id] = Index;
      if (F[Each.Id].Code == Op::Store)
        Variables[Index].StoredIn.push_back(Each.Where);
    }
  }

  void placePhis(const Dominators &Tree) {
    NewPhis.resize(F.Blocks.size());
    std::vector<uint32_t> HasPhiFor(F.Blocks.size(), None);
    for (auto [Index, Var] : llvm::enumerate(Variables)) {
      Var.Current = F.floating(Op::Undef, Var.Ty);
      const Slot &Local = F.Slots[Var.Slot];
      while (!Var.StoredIn.empty())
        for (BlockId Join : Tree.Frontier[Var.StoredIn.pop_back_val()]) {
          if (std::exchange(HasPhiFor[Join], Index) == Index)
            continue;
          Instr Phi{Op::Phi, Var.Ty, 0, Local.Frame, Local.Loc, Var.Slot, {}};
          Phi.Operands.assign(F.Blocks[Join].Preds.size(), Var.Current);
          NewPhis[Join].emplace_back(F.add(std::move(Phi)), Index);
          Var.StoredIn.push_back(Join);
        }
    }
  }

  void rename(const Dominators &Tree) {
    struct Visit {
      BlockId Where;
      size_t UndoMark;
      unsigned NextChild;
    };
    std::vector<Visit> Path{{0, 0, 0}};
    renameBlock(0);
    while (!Path.empty()) {
      Visit &Top = Path.back();
      if (Top.NextChild < Tree.Children[Top.Where].size()) {
        BlockId Child = Tree.Children[Top.Where][Top.NextChild++];
        Path.push_back({Child, Undo.size(), 0});
        renameBlock(Child);
        continue;
      }
      for (; Undo.size() > Top.UndoMark; Undo.pop_back())
        Variables[Undo.back().first].Current = Undo.back().second;
      Path.pop_back();
    }
  }

  void define(uint32_t Index, ValueId Value) {
    Undo.emplace_back(Index, std::exchange(Variables[Index].Current, Value));
  }

  // Loads and stores become bit casts, which fold away unless the type changes.
  void renameBlock(BlockId Where) {
    Block &Here = F.Blocks[Where];
    for (auto [Phi, Index] : NewPhis[Where])
      define(Index, Phi);
    for (ValueId Id : Here.Body) {
      uint32_t Index = VariableOf[Id];
      if (Index == None)
        continue;
      Instr &I = F[Id];
      if (I.Code == Op::Load) {
        I.Operands = {Variables[Index].Current};
      } else {
        I.Operands.erase(I.Operands.begin());
        I.Ty = Variables[Index].Ty;
        define(Index, Id);
      }
      I.Code = Op::Bitcast;
    }
    auto Phis = llvm::make_first_range(NewPhis[Where]);
    Here.Body.insert(Here.Body.begin(), Phis.begin(), Phis.end());
    for (BlockId Succ : Here.Succs) {
      const auto &Preds = F.Blocks[Succ].Preds;
      size_t Position = llvm::find(Preds, Where) - Preds.begin();
      for (auto [Phi, Index] : NewPhis[Succ])
        F[Phi].Operands[Position] = Variables[Index].Current;
    }
  }

  Function &F;
  std::vector<bool> Escapes;
  std::vector<Variable> Variables;
  /// By value, for the loads and stores that are promoted.
  std::vector<uint32_t> VariableOf;
  std::vector<std::vector<std::pair<ValueId, uint32_t>>> NewPhis;
  std::vector<std::pair<uint32_t, ValueId>> Undo;
};

} // namespace

bool promoteSlots(Function &F) { return Promoter(F).run(); }

} // namespace warplint::ir
