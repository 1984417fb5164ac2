#include "IR/Builder.h"
#include "IR/Arithmetic.h"
#include "IR/Transforms.h"
#include "IR/Verifier.h"

namespace warplint::ir {

ValueId Builder::constant(Type Ty, int64_t Number) {
  return floating(Op::Const, Ty, ir::convert(Ty, Type::I64, Number));
}

ValueId Builder::slot(uint64_t Size, Slot::Role Use, uint32_t Fix) {
  F.Slots.push_back({Size, Use, 0, Loc, Fix});
  return floating(Op::Slot, Type::Ptr, F.Slots.size() - 1);
}

ValueId Builder::emit(Op Code, Type Ty, llvm::ArrayRef<ValueId> Operands,
                      uint64_t Imm, uint8_t Flags) {
  // Code after a jump gets a block that nothing leads to.
  if (Current == None)
    enter(newBlock());
  ValueId Id =
      F.add({Code, Ty, Flags, 0, Loc, Imm, {Operands.begin(), Operands.end()}});
  F.Blocks[Current].Body.push_back(Id);
  return Id;
}

ValueId Builder::convert(ValueId Value, Type To) {
  if (typeOf(Value) == To || To == Type::Void)
    return Value;
  if (std::optional<uint64_t> Bits = constantOf(Value))
    return floating(Op::Const, To, ir::convert(To, typeOf(Value), *Bits));
  return emit(Op::Convert, To, Value);
}

ValueId Builder::arithmetic(Op Code, ValueId A, ValueId B, uint8_t Flags) {
  bool IsShift = Code == Op::Shl || Code == Op::Shr;
  Type Common =
      widerOf(widerOf(Type::I32, typeOf(A)), IsShift ? Type::I32 : typeOf(B));
  A = convert(A, Common);
  B = IsShift ? B : convert(B, Common);
  return emit(Code, isComparison(Code) ? Type::Bool : Common, {A, B}, 0, Flags);
}

ValueId Builder::offset(ValueId Pointer, int64_t Bytes) {
  return Bytes ? emit(Op::Offset, Type::Ptr,
                      {Pointer, constant(Type::I64, Bytes)})
               : Pointer;
}

BlockId Builder::newBlock() {
  F.Blocks.emplace_back();
  return F.Blocks.size() - 1;
}

void Builder::enter(BlockId Next) {
  jump(Next);
  Order.push_back(Current = Next);
}

void Builder::link(BlockId Target) {
  F.Blocks[Current].Succs.push_back(Target);
  F.Blocks[Target].Preds.push_back(Current);
}

void Builder::jump(BlockId Target) {
  if (Current == None)
    return;
  emit(Op::Jump, Type::Void, {});
  link(Target);
  Current = None;
}

void Builder::branch(ValueId Condition, BlockId IfTrue, BlockId IfFalse,
                     SourceRef End, uint8_t Flags) {
  emit(Op::Branch, Type::Void, convert(Condition, Type::Bool), End, Flags);
  link(IfTrue);
  link(IfFalse);
  Current = None;
}

void Builder::leave(Op Terminator, llvm::ArrayRef<ValueId> Operands) {
  emit(Terminator, Type::Void, Operands);
  Current = None;
}

Function Builder::finish() {
  // A label that error recovery dropped leads nowhere.
  for (BlockId Id = 0; Id < F.Blocks.size(); ++Id)
    if (F.Blocks[Id].Body.empty()) {
      F.Blocks[Id].Body.push_back(F.add({Op::Trap}));
      Order.insert(Order.end() - 1, Id);
    }
  layOutBlocks(F, Order);
  assertValid(F, Stage::Lowered);
  simplify(F);
  assertValid(F, Stage::Lowered);
  return std::move(F);
}

} // namespace warplint::ir
