#include "Analysis/ControlFlow.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace warplint {
using namespace ir;

ControlFlow::ControlFlow(const Function &F)
    : LoopOf(F.Blocks.size(), None), Regions(F.Blocks.size()),
      BlockOf(F.Values.size(), None), OutlivesLoop(F.Values.size(), None),
      Repeats(F.Blocks.size()) {
  F.forEachInstr(
      [&](ValueId Id, const Instr &, BlockId Where) { BlockOf[Id] = Where; });
  findLoops(F);
  findValuesThatOutliveLoops(F);

  std::vector<unsigned> ExitsBefore{0};
  for (BlockId Id = 0; Id < F.Blocks.size(); ++Id) {
    Op Last = F.terminator(Id).Code;
    ExitsBefore.push_back(ExitsBefore.back() + (Last == Op::Exit));
    if (Last == Op::Branch)
      Branches.push_back(Id);
  }
  for (BlockId Id : llvm::reverse(Branches)) {
    Region &Found = Regions[Id] = findRegion(F, Id);
    Found.HasExit = ExitsBefore[Found.Join] != ExitsBefore[Found.Begin];
  }
}

void ControlFlow::findLoops(const Function &F) {
  uint32_t Open = None;
  for (BlockId Id = 0; Id < F.Blocks.size(); ++Id) {
    while (Open != None && !Loops[Open].contains(Id))
      Open = Loops[Open].Parent;
    for (BlockId Pred : F.Blocks[Id].Preds)
      if (Pred < Id && Open != None && !Loops[Open].contains(Pred))
        IsStructured = false;
    for (BlockId Pred : F.Blocks[Id].Preds) {
      if (Pred < Id)
        continue;
      if (Open != None &&
          (Loops[Open].Header == Id || !Loops[Open].contains(Pred)))
        IsStructured = false;
      Loops.push_back({Id, Pred, Open});
      Open = Loops.size() - 1;
    }
    LoopOf[Id] = Open;
  }
  for (BlockId Id = F.Blocks.size(); Id-- > 0;)
    if (LoopOf[Id] != None)
      Repeats[Id] = llvm::any_of(F.Blocks[Id].Succs, [&](BlockId Succ) {
        return staysInLoop(Id, Succ);
      });
}

bool ControlFlow::staysInLoop(BlockId From, BlockId To) const {
  return Loops[LoopOf[From]].contains(To) &&
         (To <= From || LoopOf[To] != LoopOf[From] || Repeats[To]);
}

void ControlFlow::findValuesThatOutliveLoops(const Function &F) {
  F.forEachInstr([&](ValueId, const Instr &User, BlockId Where) {
    for (ValueId Used : User.Operands) {
      if (BlockOf[Used] == None)
        continue;
      // An outer loop has the lower number.
      for (uint32_t L = LoopOf[BlockOf[Used]];
           L != None && !Loops[L].contains(Where); L = Loops[L].Parent)
        OutlivesLoop[Used] = std::min(OutlivesLoop[Used], L);
    }
  });
}

// Follows the lanes as the executor would, earliest block first, until all that
// are left wait at one block.
Region ControlFlow::findRegion(const Function &F, BlockId Branch) const {
  Region Found{Branch + 1, BlockId(F.Blocks.size())};
  std::set<BlockId> Waiting;
  auto Leave = [&](BlockId From) {
    for (BlockId To : F.Blocks[From].Succs) {
      if (To > From) {
        Waiting.insert(To);
      } else if (To <= Branch) {
        Found.Begin = std::min(Found.Begin, To);
        for (BlockId Inside = To; Inside <= From; ++Inside)
          for (BlockId Exit : F.Blocks[Inside].Succs)
            if (Exit > From)
              Waiting.insert(Exit);
      }
    }
  };
  Leave(Branch);
  while (Waiting.size() > 1) {
    BlockId Next = Waiting.extract(Waiting.begin()).value();
    // The later branches are done. Going over them again would make a long
    // chain of early returns quadratic.
    if (const Region &Inner = Regions[Next];
        Inner.Begin == Next + 1 && Inner.Join <= *Waiting.begin())
      Waiting.insert(Inner.Join);
    else
      Leave(Next);
  }
  if (!Waiting.empty())
    Found.Join = *Waiting.begin();
  return Found;
}

std::vector<bool> blocksThatReach(const Function &F, BlockId Target,
                                  Rounds Allowed) {
  std::vector<bool> Leads(F.Blocks.size());
  Leads[Target] = true;
  for (llvm::SmallVector<BlockId> Work{Target}; !Work.empty();)
    for (BlockId Pred : F.Blocks[Work.pop_back_val()].Preds)
      if (!Leads[Pred] && (Allowed == Rounds::Any || Pred < Target)) {
        Leads[Pred] = true;
        Work.push_back(Pred);
      }
  return Leads;
}

std::vector<BlockId> nextBlocksWith(const Function &F, const ControlFlow &Flow,
                                    llvm::ArrayRef<ValueId> Sought) {
  std::vector<BlockId> Next(F.Blocks.size(), None);
  for (ValueId Each : Sought)
    Next[Flow.BlockOf[Each]] = Flow.BlockOf[Each];
  for (BlockId Where = Next.size(); Where-- > 0;)
    for (BlockId Succ : F.Blocks[Where].Succs)
      if (Succ > Where)
        Next[Where] = std::min(Next[Where], Next[Succ]);
  return Next;
}

std::vector<bool> blocksBehind(const Function &F, Edge Taken) {
  std::vector<bool> Behind(F.Blocks.size(), true);
  Behind[0] = false;
  for (BlockId Where = 0; Where < F.Blocks.size(); ++Where)
    for (BlockId Succ : F.Blocks[Where].Succs)
      if (!Behind[Where] && (Where != Taken.From || Succ != Taken.To))
        Behind[Succ] = false;
  return Behind;
}

} // namespace warplint
