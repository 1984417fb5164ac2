#include "Engine/BareLaunch.h"
#include "Engine/HostPrograms.h"
#include "IR/Arithmetic.h"
#include "IR/Builder.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

/// Keeps the recursion well inside a thread's stack.
constexpr unsigned MaxDepth = 64;
/// The search would not come to all of a longer list of constants.
constexpr size_t MaxChoices = 4;

namespace {

class OperandCopier {
public:
  explicit OperandCopier(const Function &Host) : Host(Host) {}

  ValueId copy(ValueId Id, unsigned Depth = 0) {
    if (auto Known = Copies.find(Id); Known != Copies.end())
      return Known->second;
    ValueId Copy = translate(Id, Depth);
    return Copies[Id] = Copy;
  }

  Builder Out;

private:
  ValueId translate(ValueId Id, unsigned Depth) {
    const Instr &I = Host[Id];
    if (I.Code == Op::Const)
      return Out.floating(Op::Const, I.Ty, I.Imm);
    if (I.Code == Op::Phi && isInteger(I.Ty))
      if (std::optional<ValueId> Chosen = chooseConstant(Id))
        return *Chosen;
    if (!I.isArithmetic() || Depth == MaxDepth || I.Ty == Type::Ptr ||
        Host[I.Operands[0]].Ty == Type::Ptr)
      return unknown(I.Ty);
    llvm::SmallVector<ValueId> Operands;
    for (ValueId Operand : I.Operands)
      Operands.push_back(copy(Operand, Depth + 1));
    return Out.emit(I.Code, I.Ty, Operands, I.Imm, I.Flags);
  }

  /// For `small ? 128 : 256`: whichever of them an unknown number picks.
  std::optional<ValueId> chooseConstant(ValueId Phi) {
    llvm::SmallSetVector<uint64_t, MaxChoices> Numbers;
    Type Ty = Host[Phi].Ty;
    for (ValueId Source : sourcesOf(Host, Phi)) {
      if (Host[Source].Code != Op::Const || Host[Source].Ty != Ty)
        return std::nullopt;
      Numbers.insert(Host[Source].Imm);
    }
    if (Numbers.empty() || Numbers.size() > MaxChoices || Ty == Type::Bool)
      return std::nullopt;
    ValueId Result = Out.slot(sizeOf(Ty));
    Out.store(Result, Out.constant(Ty, Numbers.front()));
    for (uint64_t Number : llvm::drop_begin(Numbers)) {
      BlockId Picked = Out.newBlock(), Next = Out.newBlock();
      Out.branch(unknown(Type::Bool), Next, Picked);
      Out.enter(Picked);
      Out.store(Result, Out.constant(Ty, Number));
      Out.enter(Next);
    }
    return Out.load(Ty, Result);
  }

  ValueId unknown(Type Ty) {
    if (Ty == Type::Void)
      return Out.floating(Op::Undef, Ty);
    return Out.emit(Op::Opaque, Ty, {}, FirstOpaqueParameter + Unknowns++);
  }

  const Function &Host;
  llvm::DenseMap<ValueId, ValueId> Copies;
  unsigned Unknowns = 0;
};

} // namespace

Function bareLaunch(const Function &Host, ValueId Launch, FunctionId Kernel) {
  OperandCopier Copier(Host);
  Builder &Out = Copier.Out;
  Out.Loc = Host[Launch].Loc;
  llvm::SmallVector<ValueId> Operands;
  for (auto [Position, Operand] : llvm::enumerate(Host[Launch].Operands))
    Operands.push_back(Position == KernelOperand
                           ? Out.floating(Op::Function, Type::Ptr, Kernel)
                       : Position == SharedOperand
                           ? Out.constant(Host[Operand].Ty, 0)
                           : Copier.copy(Operand));
  Out.emit(Op::Launch, Type::Void, Operands);
  Out.leave(Op::Return);
  Function Bare = Out.finish();
  Bare.Frames = {{None, Host.Frames[Host[Launch].Frame].Callee, 0}};
  return Bare;
}

} // namespace warplint
