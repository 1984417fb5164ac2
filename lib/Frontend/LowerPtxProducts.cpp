// The memory that the asynchronous matrix products of Hopper and Blackwell
// touch. A product goes on after its instruction, as a copy does. Of each
// matrix, the first element stands for all.

#include "Frontend/Assembly.h"

using namespace clang;

namespace warplint {
using ir::CopyQueue;
using ir::MathFunction;
using ir::Op;

constexpr unsigned TensorCellBytes = 4;

ir::ValueId Lowering::Assembly::tensorCell(StringRef Operand) {
  auto [Base, Added] = Operand.trim("[] \t\r\n").split('+');
  ValueId Address = read(Base.trim(), ir::Type::U32);
  if (!Added.empty())
    Address = B.arithmetic(Op::Add, Address, read(Added.trim(), ir::Type::U32));
  return B.emit(Op::Math, ir::Type::Ptr, Address,
                unsigned(MathFunction::FromTensorAddress));
}

/// The matrix may also be in registers or in tensor memory.
void Lowering::Assembly::readThroughDescriptor(StringRef Operand,
                                               CopyQueue Queue) {
  if (Operand.empty() || Operand.starts_with("{") || Operand.starts_with("["))
    return;
  ValueId First = B.emit(Op::Math, ir::Type::Ptr, read(Operand, ir::Type::U64),
                         unsigned(MathFunction::FromDescriptor));
  B.emit(Op::Transfer, ir::Type::Void, {First, B.constant(ir::Type::U32, 1)},
         unsigned(Queue));
}

/// `tcgen05.alloc` (PTX ISA 9.7.16.7.1). The warp writes one word.
void Lowering::Assembly::allocateColumns(const PtxStatement &S) {
  ValueId Place = address(S.operand(0), !S.find("shared").empty());
  ValueId First = B.emit(Op::Math, ir::Type::U32, Place,
                         unsigned(MathFunction::AllocatedColumn));
  BlockId Writes = B.newBlock(), Next = B.newBlock();
  B.branch(B.arithmetic(Op::Eq, B.special(ir::Special::Lane),
                        B.constant(ir::Type::U32, 0)),
           Writes, Next);
  B.enter(Writes);
  B.store(Place, First);
  B.enter(Next);
}

bool Lowering::Assembly::accessForProduct(const PtxStatement &S) {
  bool IsOfWarpGroup = S.Opcode == "wgmma" && S.has("mma_async");
  if (IsTangled || (!IsOfWarpGroup && S.Opcode != "tcgen05"))
    return false;
  if (IsOfWarpGroup || S.has("mma") || S.has("cp")) {
    for (unsigned Position : {1, 2})
      readThroughDescriptor(S.operand(Position),
                            IsOfWarpGroup ? CopyQueue::WarpGroupOperands
                                          : CopyQueue::TensorOperands);
    if (S.has("mma"))
      B.emit(Op::Transfer, ir::Type::Void,
             {tensorCell(S.operand(0)),
              B.constant(ir::Type::U32, TensorCellBytes)},
             unsigned(CopyQueue::TensorResults));
  } else if (S.has("alloc")) {
    allocateColumns(S);
  } else if (S.has("ld") && !S.has("red")) {
    touch(tensorCell(S.operand(1)), TensorCellBytes, /*IsWrite=*/false);
  } else {
    return false;
  }
  return true;
}

} // namespace warplint
