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
/// The lanes of tensor memory, of which each warp of a warpgroup reads a
/// quarter. A result has rows in each quarter (PTX ISA 9.7.16.10.5).
constexpr unsigned TensorLanes = 128;

static bool readsMatrices(const PtxStatement &S) {
  return S.Opcode == "wgmma"
             ? S.has("mma_async")
             : S.Opcode == "tcgen05" && (S.has("mma") || S.has("cp"));
}

ir::ValueId Lowering::Assembly::tensorAddress(StringRef Operand) {
  auto [Base, Added] = partsOfAddress(Operand);
  return B.convert(Added == ir::None ? Base
                                     : B.arithmetic(Op::Add, Base, Added),
                   ir::Type::U32);
}

ir::ValueId Lowering::Assembly::tensorCell(ValueId Address, unsigned Lane) {
  Address =
      B.arithmetic(Op::Add, Address, B.constant(ir::Type::U32, Lane << 16));
  return B.emit(Op::Math, ir::Type::Ptr, Address,
                unsigned(MathFunction::FromTensorAddress));
}

void Lowering::Assembly::readThroughDescriptor(ValueId Descriptor,
                                               CopyQueue Queue, uint8_t Flags) {
  ValueId First = B.emit(Op::Math, ir::Type::Ptr, Descriptor,
                         unsigned(MathFunction::FromDescriptor));
  B.emit(Op::Transfer, ir::Type::Void, {First, B.constant(ir::Type::U32, 1)},
         unsigned(Queue), Flags);
}

/// The thread that starts a product often wrote the first element itself. So
/// every warp of a warpgroup reads B's, and the tensor core also reads where
/// the descriptor's stride leads in A, which has 32 rows or more.
void Lowering::Assembly::readMatrices(const PtxStatement &S) {
  constexpr unsigned StrideShift = 32;
  enum { OfA = 1, OfB };
  for (unsigned Position : {OfA, OfB}) {
    // It may also be in registers or in tensor memory.
    StringRef Operand = S.operand(Position);
    if (Operand.empty() || Operand.starts_with("{") || Operand.starts_with("["))
      continue;
    ValueId Descriptor = read(Operand, ir::Type::U64);
    if (S.Opcode == "wgmma") {
      readThroughDescriptor(Descriptor, CopyQueue::WarpGroupOperands,
                            Position == OfB ? ir::ByEveryWarp : 0);
      continue;
    }
    readThroughDescriptor(Descriptor, CopyQueue::TensorOperands, 0);
    if (Position == OfA && S.has("mma"))
      readThroughDescriptor(
          B.arithmetic(Op::Add, Descriptor,
                       B.arithmetic(Op::Shr, Descriptor,
                                    B.constant(ir::Type::U64, StrideShift))),
          CopyQueue::TensorOperands, 0);
  }
}

/// `tcgen05.alloc` (PTX ISA 9.7.16.7.1). The warp writes one word.
void Lowering::Assembly::allocateColumns(const PtxStatement &S) {
  ValueId Place = address(S.operand(0), !S.find("shared").empty());
  ValueId First = B.emit(Op::Math, ir::Type::U32, Place,
                         unsigned(MathFunction::AllocatedColumn));
  inFirstLanes(1, [&] { B.store(Place, First); });
}

/// A product that is not followed may read what any copy has brought.
void Lowering::Assembly::readUnknownMatrix(const PtxStatement &S) {
  if (readsMatrices(S))
    readThroughDescriptor(B.convert(unknown(), ir::Type::U64),
                          CopyQueue::TensorOperands, 0);
}

bool Lowering::Assembly::accessForProduct(const PtxStatement &S) {
  if (IsTangled || (S.Opcode != "tcgen05" && !readsMatrices(S)))
    return false;
  if (readsMatrices(S)) {
    readMatrices(S);
    if (!S.has("mma"))
      return true;
    ValueId Result = tensorAddress(S.operand(0));
    for (unsigned Lane = 0; Lane < TensorLanes; Lane += ir::WarpSize)
      B.emit(Op::Transfer, ir::Type::Void,
             {tensorCell(Result, Lane),
              B.constant(ir::Type::U32, TensorCellBytes)},
             unsigned(CopyQueue::TensorResults));
  } else if (!S.find("fence").empty()) {
    // It makes a relaxed arrival or wait order the tensor core's work.
    B.emit(Op::Fence, ir::Type::Void, {}, 0, ir::BlockScoped);
  } else if (S.has("alloc")) {
    allocateColumns(S);
  } else if (S.has("ld") && !S.has("red")) {
    touch(tensorCell(tensorAddress(S.operand(1)), 0), TensorCellBytes,
          /*IsWrite=*/false);
  } else {
    return false;
  }
  return true;
}

} // namespace warplint
