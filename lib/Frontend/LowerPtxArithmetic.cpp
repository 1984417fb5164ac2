// The PTX that computes guards and addresses.

#include "Frontend/Assembly.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

ir::ValueId Lowering::Assembly::compare(const PtxStatement &S, ir::Type Ty) {
  ValueId Left = read(S.operand(1), Ty), Right = read(S.operand(2), Ty);
  if (S.has("gt") || S.has("ge") || S.has("hi") || S.has("hs"))
    std::swap(Left, Right);
  Op Code = S.has("eq")                                                ? Op::Eq
            : S.has("ne")                                              ? Op::Ne
            : S.has("le") || S.has("ge") || S.has("ls") || S.has("hs") ? Op::Le
                                                                       : Op::Lt;
  ValueId Result = B.arithmetic(Code, Left, Right);
  if (S.Operands.size() < 4)
    return Result;
  return B.arithmetic(S.has("and")  ? Op::And
                      : S.has("or") ? Op::Or
                                    : Op::Xor,
                      Result, read(S.operand(3), ir::Type::Bool));
}

ir::ValueId Lowering::Assembly::convertAddress(const PtxStatement &S) {
  ValueId Given = read(S.operand(1));
  if (S.has("global"))
    return Given;
  if (S.find("shared").empty())
    return None;
  if (!S.has("to"))
    return toPointer(Given, /*IsShared=*/true);
  return B.emit(Op::Math, ir::Type::U64, B.convert(Given, ir::Type::Ptr),
                unsigned(ir::MathFunction::ToShared));
}

/// The instructions on bits and fields of bits. None for any other, and for
/// those that extend a sign.
ir::ValueId Lowering::Assembly::computeBits(const PtxStatement &S,
                                            ir::Type Ty) {
  using M = ir::MathFunction;
  size_t Sources = S.Operands.size() - 1;
  if (ir::isSigned(Ty) || ir::sizeOf(Ty) < 4 || S.Modifiers.size() != 1)
    return None;
  auto Count = [&](M Does) {
    return B.emit(Op::Math, ir::Type::U32, read(S.operand(1), Ty),
                  unsigned(Does));
  };
  auto Byte = [&](size_t Position) {
    return B.arithmetic(Op::And, read(S.operand(Position), ir::Type::U32),
                        B.constant(ir::Type::U32, 0xff));
  };
  // A long shift gives zero, and so a mask of all bits.
  auto LowBits = [&](ValueId Length) {
    ValueId One = B.constant(Ty, 1);
    return B.arithmetic(Op::Sub, B.arithmetic(Op::Shl, One, Length), One);
  };
  if (S.Opcode == "popc" || S.Opcode == "clz")
    return Count(S.Opcode == "popc" ? M::PopCount : M::LeadingZeros);
  if (S.Opcode == "bfind")
    return B.arithmetic(
        Op::Sub, B.constant(ir::Type::U32, int64_t(8) * ir::sizeOf(Ty) - 1),
        Count(M::LeadingZeros));
  if (S.Opcode == "brev")
    return B.emit(Op::Math, Ty, read(S.operand(1), Ty),
                  unsigned(M::ReverseBits));
  if (S.Opcode == "bfe" && Sources == 3) {
    ValueId Shifted = B.arithmetic(Op::Shr, read(S.operand(1), Ty), Byte(2));
    return B.arithmetic(Op::And, Shifted, LowBits(Byte(3)));
  }
  if (S.Opcode != "bfi" || Sources != 4)
    return None;
  ValueId Base = read(S.operand(2), Ty), Start = Byte(3);
  ValueId Field = B.arithmetic(Op::Shl, LowBits(Byte(4)), Start);
  ValueId Inserted = B.arithmetic(Op::Shl, read(S.operand(1), Ty), Start);
  ValueId Changed = B.arithmetic(Op::Xor, Base, Inserted);
  return B.arithmetic(Op::Xor, Base, B.arithmetic(Op::And, Changed, Field));
}

/// `mul` and `mad` of 32 bits, with `.wide` or `.hi`.
ir::ValueId Lowering::Assembly::multiplyWide(const PtxStatement &S,
                                             ir::Type Ty) {
  bool Adds = S.Opcode == "mad";
  if (ir::sizeOf(Ty) != 4 || S.Modifiers.size() != 2 ||
      S.Operands.size() != 3u + Adds)
    return None;
  ir::Type Wide = ir::isSigned(Ty) ? ir::Type::I64 : ir::Type::U64;
  ValueId Left = B.convert(read(S.operand(1), Ty), Wide);
  ValueId Product =
      B.arithmetic(Op::Mul, Left, B.convert(read(S.operand(2), Ty), Wide));
  if (S.has("hi"))
    Product =
        B.convert(B.arithmetic(Op::Shr, Product, B.constant(Wide, 32)), Ty);
  if (!Adds)
    return Product;
  return B.arithmetic(Op::Add, Product, read(S.operand(3), B.typeOf(Product)),
                      ir::Wraps);
}

ir::ValueId Lowering::Assembly::compute(const PtxStatement &S) {
  ir::Type Ty = typeOf(S);
  size_t Sources = S.Operands.size() - 1, Modifiers = S.Modifiers.size();
  if (llvm::SmallVector<StringRef> Halves = membersOf(S.operand(1));
      S.Opcode == "mov" && Ty == ir::Type::U64 && Halves.size() == 2) {
    auto Widen = [&](StringRef Half) {
      return B.convert(read(Half, ir::Type::U32), Ty);
    };
    ValueId Low = Widen(Halves[0]), High = Widen(Halves[1]);
    return B.arithmetic(Op::Or, Low,
                        B.arithmetic(Op::Shl, High, B.constant(Ty, 32)));
  }
  if (Ty == ir::Type::Void || S.Operands.size() < 2 ||
      S.Operands[0].starts_with("{") || S.Operands[1].starts_with("{"))
    return None;
  if (S.Opcode == "mov")
    return read(S.operand(1));
  if (S.Opcode == "cvta")
    return convertAddress(S);
  if (ir::isFloat(Ty))
    return None;
  auto Source = [&](size_t Position) { return read(S.operand(Position), Ty); };
  if (S.Opcode == "setp" && Sources >= 2)
    return compare(S, Ty);
  if (ir::Type To = typeNamed(S.Modifiers[0]);
      S.Opcode == "cvt" && Modifiers == 2 && ir::isInteger(To))
    return B.convert(Source(1), To);
  if (ValueId Bits = computeBits(S, Ty); Bits != None)
    return Bits;
  if ((S.Opcode == "mul" || S.Opcode == "mad") &&
      (S.has("wide") || S.has("hi")))
    return multiplyWide(S, Ty);
  // What is left wraps around, unless a further modifier says otherwise.
  if (Modifiers != 1u + S.has("lo"))
    return None;
  auto Combine = [&](Op Code, ValueId Left, ValueId Right) {
    return B.convert(B.arithmetic(Code, Left, Right, ir::Wraps), Ty);
  };
  if (S.Opcode == "not")
    return Ty == ir::Type::Bool
               ? B.arithmetic(Op::Eq, Source(1), B.constant(Ty, 0))
               : Combine(Op::Xor, Source(1), B.constant(Ty, -1));
  if (S.Opcode == "mad" && Sources == 3)
    return Combine(Op::Add, Combine(Op::Mul, Source(1), Source(2)), Source(3));
  if (S.Opcode == "selp" && Sources == 3) {
    ValueId Chosen = B.slot(ir::sizeOf(Ty));
    B.store(Chosen, Source(2));
    BlockId IfTrue = B.newBlock(), Next = B.newBlock();
    B.branch(read(S.operand(3)), IfTrue, Next);
    B.enter(IfTrue);
    B.store(Chosen, Source(1));
    B.enter(Next);
    return B.load(Ty, Chosen);
  }
  auto Code = llvm::StringSwitch<std::optional<Op>>(S.Opcode)
                  .Case("add", Op::Add)
                  .Case("sub", Op::Sub)
                  .Case("mul", Op::Mul)
                  .Case("and", Op::And)
                  .Case("or", Op::Or)
                  .Case("xor", Op::Xor)
                  .Case("min", Op::Min)
                  .Case("max", Op::Max)
                  .Case("shl", Op::Shl)
                  .Case("shr", Op::Shr)
                  .Default(std::nullopt);
  if (!Code || Sources != 2)
    return None;
  bool IsShift = Code == Op::Shl || Code == Op::Shr;
  ValueId Right = IsShift ? read(S.operand(2), ir::Type::U32) : Source(2);
  return Combine(*Code, Source(1), Right);
}

} // namespace warplint
