// What the arithmetic instructions compute, for the folder and the executor.

#ifndef WARPLINT_IR_ARITHMETIC_H
#define WARPLINT_IR_ARITHMETIC_H

#include "IR/IR.h"
#include "llvm/ADT/ArrayRef.h"

namespace warplint::ir {

inline bool isFloat(Type Ty) { return Ty == Type::F32 || Ty == Type::F64; }
inline bool isSigned(Type Ty) {
  return Ty == Type::I8 || Ty == Type::I16 || Ty == Type::I32 ||
         Ty == Type::I64;
}
inline bool isInteger(Type Ty) {
  return Ty != Type::Void && Ty != Type::Ptr && !isFloat(Ty);
}

/// The type of higher rank in C++'s arithmetic conversions, with void lowest.
inline Type widerOf(Type A, Type B) {
  static_assert(Type::Void < Type::Bool && Type::U16 < Type::I32 &&
                    Type::I32 < Type::U32 && Type::U64 < Type::F32 &&
                    Type::F64 < Type::Ptr,
                "the types are listed by rank");
  return std::max(A, B);
}

inline unsigned sizeOf(Type Ty) {
  static constexpr uint8_t Sizes[] = {0, 1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 8};
  return Sizes[unsigned(Ty)];
}

/// The bytes that an access touches, or 0 if the instruction does not say.
inline uint64_t lengthOf(const Function &F, const Instr &Access) {
  switch (Access.Code) {
  case Op::Load:
    return sizeOf(Access.Ty);
  case Op::Store:
  case Op::Atomic:
    return sizeOf(F[Access.Operands[1]].Ty);
  case Op::Copy:
  case Op::Zero:
  case Op::Clobber:
    return Access.Imm;
  default:
    return 0;
  }
}

/// Cuts Bits to the type's width and extends them again by its sign.
inline uint64_t normalise(Type Ty, uint64_t Bits) {
  unsigned Spare = (64 - 8 * sizeOf(Ty)) & 63;
  return isSigned(Ty) ? uint64_t(int64_t(Bits << Spare) >> Spare)
                      : Bits << Spare >> Spare;
}

uint64_t fromDouble(Type Ty, double Number);
uint64_t convert(Type To, Type From, uint64_t Bits);

struct Computed {
  uint64_t Bits;
  /// False after a signed overflow or a division by zero.
  bool Defined = true;
};

/// Evaluates an arithmetic instruction whose first operand has type Input.
Computed evaluate(Op Code, Type Result, Type Input, uint64_t Imm, uint64_t A,
                  uint64_t B);

/// One operand for many lanes: a value each, or one for all.
struct LaneOperands {
  const uint64_t *Bits;
  bool IsUniform;
};

/// Evaluates I for each of Lanes. Returns whether every result is defined.
bool evaluateLanes(const Instr &I, Type Input, LaneOperands A, LaneOperands B,
                   llvm::ArrayRef<uint16_t> Lanes, uint64_t *Results);

/// What an atomic leaves in memory.
uint64_t evaluateAtomic(AtomicFunction Function, Type Ty, uint64_t Old,
                        uint64_t Given, uint64_t Compared);

} // namespace warplint::ir

#endif
