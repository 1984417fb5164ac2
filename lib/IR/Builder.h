// Appends instructions and blocks to a function, in source order.

#ifndef WARPLINT_IR_BUILDER_H
#define WARPLINT_IR_BUILDER_H

#include "IR/IR.h"

namespace warplint::ir {

class Builder {
public:
  Builder() { enter(newBlock()); }

  Type typeOf(ValueId Id) const { return F[Id].Ty; }
  std::optional<uint64_t> constantOf(ValueId Id) const {
    return F.constant(Id);
  }

  ValueId floating(Op Code, Type Ty, uint64_t Imm = 0) {
    return F.floating(Code, Ty, Imm);
  }
  ValueId constant(Type Ty, int64_t Number);
  ValueId special(Special Which) {
    return floating(Op::Special, Type::U32, unsigned(Which));
  }
  /// As part of a rank or a size that holds for a launch of any shape.
  ValueId impliedSpecial(Special Which) {
    ValueId Id = special(Which);
    F[Id].Flags = axisOf(Which) ? Presumed : 0;
    return Id;
  }
  /// The address of a new local.
  ValueId slot(uint64_t Size, Slot::Role Use = Slot::Plain,
               uint32_t Fix = None);

  ValueId emit(Op Code, Type Ty, llvm::ArrayRef<ValueId> Operands,
               uint64_t Imm = 0, uint8_t Flags = 0);
  ValueId convert(ValueId Value, Type To);
  /// With C++'s usual arithmetic conversions.
  ValueId arithmetic(Op Code, ValueId A, ValueId B, uint8_t Flags = 0);
  ValueId offset(ValueId Pointer, int64_t Bytes);
  ValueId load(Type Ty, ValueId Address, uint8_t Flags = 0) {
    return emit(Op::Load, Ty, Address, 0, Flags);
  }
  void store(ValueId Address, ValueId Value, uint8_t Flags = 0) {
    emit(Op::Store, Type::Void, {Address, Value}, 0, Flags);
  }

  /// A block takes its place in the layout only when it is entered.
  BlockId newBlock();
  /// Falls through into Next.
  void enter(BlockId Next);
  void jump(BlockId Target);
  void branch(ValueId Condition, BlockId IfTrue, BlockId IfFalse,
              SourceRef End = 0, uint8_t Flags = 0);
  /// Ends the block with a Return, an Exit or a Trap.
  void leave(Op Terminator, llvm::ArrayRef<ValueId> Operands = {});

  /// Lays the function out and simplifies it.
  Function finish();

  /// Of the instructions that follow.
  SourceRef Loc = 0;

private:
  void link(BlockId Target);

  Function F;
  std::vector<BlockId> Order;
  /// None after a terminator.
  BlockId Current = None;
};

} // namespace warplint::ir

#endif
