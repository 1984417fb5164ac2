#include "IR/Transforms.h"
#include "IR/Verifier.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint::ir {
namespace {

/// Some 50 MB of IR.
constexpr size_t MaxValues = 800000;
/// Keeps the inliner's own recursion well inside a thread's stack.
constexpr unsigned MaxDepth = 512;

class Inliner {
public:
  explicit Inliner(BodySource Bodies) : Bodies(Bodies) {}

  Flattened run(FunctionId Root) {
    Out.Blocks.emplace_back();
    Out.Frames.push_back({None, Root, 0});
    Open.insert(Root);
    copy(*Bodies(Root), 0, {});
    Out.Blocks.back().Body.push_back(Out.add({Op::Return}));
    simplify(Out);
    assertValid(Out, Stage::Flattened);
    return {std::move(Out), std::move(LeftOut)};
  }

private:
  /// Appends Callee to the last block and leaves the last block open where it
  /// returns. Gives the returned value, or None.
  ValueId copy(const Function &Callee, FrameId Frame,
               llvm::ArrayRef<ValueId> Arguments) {
    uint32_t FirstSlot = Out.Slots.size();
    for (Slot Local : Callee.Slots) {
      Local.Frame = Frame;
      Out.Slots.push_back(Local);
    }
    std::vector<ValueId> NewValue(Callee.Values.size(), None), Copied;
    auto Clone = [&](ValueId Id) {
      Instr I = Callee[Id];
      I.Frame = Frame;
      if (I.Code == Op::Slot || I.Code == Op::Phi)
        I.Imm += FirstSlot;
      Copied.push_back(Out.add(std::move(I)));
      return NewValue[Id] = Copied.back();
    };
    for (ValueId Id = 0; Id < Callee.Values.size(); ++Id) {
      if (Callee[Id].Code == Op::Param && Frame != 0)
        NewValue[Id] = argument(Callee[Id], Arguments);
      else if (Callee[Id].isFloating())
        Clone(Id);
    }

    // A call splits its block, so a block's copy has a first and a last part.
    std::vector<BlockId> First, Last;
    const Instr *Return = nullptr;
    for (const Block &Each : Callee.Blocks) {
      if (!First.empty())
        Out.Blocks.emplace_back();
      First.push_back(Out.Blocks.size() - 1);
      for (ValueId Id : Each.Body) {
        if (Callee[Id].Code == Op::Return)
          Return = &Callee[Id];
        else if (Callee[Id].Code == Op::Call)
          NewValue[Id] = call(Callee[Id], Frame, NewValue);
        else
          Out.Blocks.back().Body.push_back(Clone(Id));
      }
      Last.push_back(Out.Blocks.size() - 1);
    }

    for (ValueId Id : Copied)
      for (ValueId &Operand : Out[Id].Operands)
        Operand = NewValue[Operand];
    for (auto [Id, Each] : llvm::enumerate(Callee.Blocks)) {
      for (BlockId Pred : Each.Preds)
        Out.Blocks[First[Id]].Preds.push_back(Last[Pred]);
      for (BlockId Succ : Each.Succs)
        Out.Blocks[Last[Id]].Succs.push_back(First[Succ]);
    }
    if (!Return)
      Out.Blocks.emplace_back();
    return Return && !Return->Operands.empty() ? NewValue[Return->Operands[0]]
                                               : None;
  }

  ValueId append(Instr I) {
    Out.Blocks.back().Body.push_back(Out.add(std::move(I)));
    return Out.Blocks.back().Body.back();
  }

  /// Types differ where a call was resolved in an uninstantiated template.
  ValueId convert(ValueId Value, Type To) {
    if (Value == None || Out[Value].Ty == Type::Void)
      return Out.floating(Op::Undef, To);
    return Out[Value].Ty == To ? Value
                               : append({Op::Convert, To, 0, 0, 0, 0, {Value}});
  }

  ValueId argument(const Instr &Param, llvm::ArrayRef<ValueId> Arguments) {
    return convert(Param.Imm < Arguments.size() ? Arguments[Param.Imm] : None,
                   Param.Ty);
  }

  ValueId call(Instr Call, FrameId Caller, llvm::ArrayRef<ValueId> NewValue) {
    Call.Frame = Caller;
    // Only a backward goto can use a value that stands later.
    for (ValueId &Operand : Call.Operands)
      Operand = NewValue[Operand] != None ? NewValue[Operand]
                                          : Out.floating(Op::Undef, Type::I32);
    FunctionId Callee = Call.Imm;
    const Function *Body = Bodies(Callee);
    if (Body && Out.Values.size() < MaxValues && Open.size() < MaxDepth &&
        Open.insert(Callee).second) {
      Out.Frames.push_back({Caller, Callee, Call.Loc});
      ValueId Result = copy(*Body, Out.Frames.size() - 1, Call.Operands);
      Open.erase(Callee);
      return Call.Ty == Type::Void ? None : convert(Result, Call.Ty);
    }
    if (Body)
      LeftOut.push_back(Callee);
    for (ValueId Operand : Call.Operands)
      if (Out[Operand].Ty == Type::Ptr)
        append({Op::Clobber, Type::Void, 0, Caller, Call.Loc, 0, {Operand}});
    Call.Code = Op::External;
    Call.Flags = Varying | MaySynchronise;
    return append(std::move(Call));
  }

  BodySource Bodies;
  Function Out;
  llvm::DenseSet<FunctionId> Open;
  llvm::SmallVector<FunctionId> LeftOut;
};

} // namespace

Flattened flatten(FunctionId Root, BodySource Bodies) {
  return Inliner(Bodies).run(Root);
}

} // namespace warplint::ir
