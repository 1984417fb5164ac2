#include "IR/Arithmetic.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cmath>

namespace warplint::ir {

static double toDouble(Type Ty, uint64_t Bits) {
  if (Ty == Type::F32)
    return llvm::bit_cast<float>(uint32_t(Bits));
  if (Ty == Type::F64)
    return llvm::bit_cast<double>(Bits);
  return isSigned(Ty) ? double(int64_t(Bits)) : double(Bits);
}

uint64_t fromDouble(Type Ty, double Number) {
  if (Ty == Type::F32)
    return llvm::bit_cast<uint32_t>(float(Number));
  if (Ty == Type::F64)
    return llvm::bit_cast<uint64_t>(Number);
  if (Ty == Type::Bool)
    return Number != 0;
  // The GPU saturates, and turns NaN into zero.
  double Span = std::ldexp(1.0, 8 * sizeOf(Ty) - isSigned(Ty));
  double Highest = std::min(std::nextafter(Span, 0.0), 0x1p63 - 1024);
  if (std::isnan(Number))
    return 0;
  return int64_t(std::clamp(Number, isSigned(Ty) ? -Span : 0.0, Highest));
}

uint64_t convert(Type To, Type From, uint64_t Bits) {
  if (isFloat(To) || isFloat(From))
    return fromDouble(To, toDouble(From, Bits));
  return To == Type::Bool ? Bits != 0 : normalise(To, Bits);
}

static double evaluateReal(MathFunction Function, double X, double Y) {
  switch (Function) {
  case MathFunction::Ceil:
    return std::ceil(X);
  case MathFunction::Floor:
    return std::floor(X);
  case MathFunction::Round:
    return std::round(X);
  case MathFunction::RoundToEven:
    return std::nearbyint(X);
  case MathFunction::Truncate:
    return std::trunc(X);
  case MathFunction::Saturate:
    return std::fmin(std::fmax(X, 0), 1);
  case MathFunction::Sqrt:
    return std::sqrt(X);
  case MathFunction::InverseSqrt:
    return 1 / std::sqrt(X);
  case MathFunction::Exp:
    return std::exp(X);
  case MathFunction::Exp2:
    return std::exp2(X);
  case MathFunction::Log:
    return std::log(X);
  case MathFunction::Log2:
    return std::log2(X);
  case MathFunction::Log10:
    return std::log10(X);
  case MathFunction::Sin:
    return std::sin(X);
  case MathFunction::Cos:
    return std::cos(X);
  case MathFunction::Tan:
    return std::tan(X);
  case MathFunction::Tanh:
    return std::tanh(X);
  case MathFunction::Asin:
    return std::asin(X);
  case MathFunction::Acos:
    return std::acos(X);
  case MathFunction::Atan:
    return std::atan(X);
  case MathFunction::Hypot:
    return std::hypot(X, Y);
  case MathFunction::Scale:
    return X * std::exp2(Y);
  case MathFunction::Atan2:
    return std::atan2(X, Y);
  case MathFunction::Remainder:
    return std::fmod(X, Y);
  case MathFunction::CopySign:
    return std::copysign(X, Y);
  case MathFunction::Pow:
    return std::pow(X, Y);
  default:
    llvm_unreachable("it gives no real number");
  }
}

static uint64_t nthSetBit(uint64_t Bits, uint64_t Below) {
  for (; Bits && Below; --Below)
    Bits &= Bits - 1;
  return Bits ? llvm::countr_zero(Bits) : UINT64_MAX;
}

static uint64_t packBits(uint64_t Bits, uint64_t Mask) {
  uint64_t Packed = 0;
  for (unsigned Next = 0; Mask; Mask &= Mask - 1, ++Next)
    Packed |= (Bits >> llvm::countr_zero(Mask) & 1) << Next;
  return Packed;
}

static uint64_t evaluateMath(MathFunction Function, Type Result, Type Input,
                             uint64_t A, uint64_t B) {
  unsigned Width = 8 * sizeOf(Input);
  uint64_t Raw = A & llvm::maskTrailingOnes<uint64_t>(Width);
  double X = toDouble(Input, A);
  switch (Function) {
  case MathFunction::PopCount:
    return llvm::popcount(Raw);
  case MathFunction::FindFirstSet:
    return Raw ? llvm::countr_zero(Raw) + 1 : 0;
  case MathFunction::LeadingZeros:
    return llvm::countl_zero(Raw) - (64 - Width);
  case MathFunction::TrailingZeros:
    return Raw ? llvm::countr_zero(Raw) : Width;
  case MathFunction::ReverseBits:
    return normalise(Result, llvm::reverseBits(Raw) >> ((64 - Width) & 63));
  case MathFunction::MulHigh:
    return normalise(Result, (A * B) >> 32);
  case MathFunction::NthSetBit:
    return normalise(Result, nthSetBit(Raw, B));
  case MathFunction::PackBits:
    return normalise(Result, packBits(Raw, B));
  case MathFunction::Exponent:
    return X == 0 || !std::isfinite(X) ? 0 : std::ilogb(X) + 1;
  case MathFunction::Abs:
    if (isFloat(Input))
      return fromDouble(Result, std::fabs(X));
    return convert(Result, Input, X < 0 ? -A : A);
  case MathFunction::Widen:
    return fromDouble(Result, Raw == NarrowInfinity ? -HUGE_VAL : X);
  case MathFunction::IsFinite:
    return std::isfinite(X);
  case MathFunction::IsInfinite:
    return std::isinf(X);
  case MathFunction::IsNaN:
    return std::isnan(X);
  default:
    assert(!isOnAddresses(Function) && "only a run's memory knows addresses");
    return fromDouble(Result, evaluateReal(Function, X, toDouble(Input, B)));
  }
}

static uint64_t evaluateFloat(Op Code, Type Ty, double A, double B) {
  switch (Code) {
  case Op::Add:
    return fromDouble(Ty, A + B);
  case Op::Sub:
    return fromDouble(Ty, A - B);
  case Op::Mul:
    return fromDouble(Ty, A * B);
  case Op::Div:
    return fromDouble(Ty, A / B);
  case Op::Min:
    return fromDouble(Ty, std::fmin(A, B));
  case Op::Max:
    return fromDouble(Ty, std::fmax(A, B));
  case Op::Eq:
    return A == B;
  case Op::Ne:
    return A != B;
  case Op::Lt:
    return A < B;
  case Op::Le:
    return A <= B;
  default:
    return 0;
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE static Computed
evaluateInteger(Op Code, Type Ty, uint64_t A, uint64_t B) {
  bool Signed = isSigned(Ty);
  auto Less = [&](uint64_t X, uint64_t Y) {
    return Signed ? int64_t(X) < int64_t(Y) : X < Y;
  };
  auto Checked = [&](uint64_t Exact, auto Overflows64) -> Computed {
    uint64_t Bits = normalise(Ty, Exact);
    int64_t Ignored = 0;
    return {Bits, !Signed || (Bits == Exact &&
                              !Overflows64(int64_t(A), int64_t(B), Ignored))};
  };
  // PTX clamps the amount, so a long shift empties the value.
  bool LongShift = B >= 8 * sizeOf(Ty);
  switch (Code) {
  case Op::Add:
    return Checked(A + B, llvm::AddOverflow<int64_t>);
  case Op::Sub:
    return Checked(A - B, llvm::SubOverflow<int64_t>);
  case Op::Mul:
    return Checked(A * B, llvm::MulOverflow<int64_t>);
  case Op::Div:
  case Op::Rem:
    if (B == 0 || (Signed && int64_t(A) == INT64_MIN && int64_t(B) == -1))
      return {0, false};
    if (Code == Op::Div)
      return {normalise(Ty, Signed ? int64_t(A) / int64_t(B) : A / B)};
    return {Signed ? int64_t(A) % int64_t(B) : A % B};
  case Op::And:
    return {A & B};
  case Op::Or:
    return {A | B};
  case Op::Xor:
    return {A ^ B};
  case Op::Shl:
    return {LongShift ? 0 : normalise(Ty, A << B)};
  case Op::Shr:
    if (Signed)
      return {uint64_t(int64_t(A) >> (LongShift ? 63 : B))};
    return {LongShift ? 0 : A >> B};
  case Op::Min:
    return {Less(B, A) ? B : A};
  case Op::Max:
    return {Less(A, B) ? B : A};
  case Op::Eq:
    return {A == B};
  case Op::Ne:
    return {A != B};
  case Op::Lt:
    return {Less(A, B)};
  case Op::Le:
    return {!Less(B, A)};
  default:
    return {0};
  }
}

Computed evaluate(Op Code, Type Result, Type Input, uint64_t Imm, uint64_t A,
                  uint64_t B) {
  switch (Code) {
  case Op::Offset:
    return {A + B};
  case Op::Convert:
    return {convert(Result, Input, A)};
  case Op::Bitcast:
    return {normalise(Result, A)};
  case Op::Math:
    return {evaluateMath(MathFunction(Imm), Result, Input, A, B)};
  default:
    if (isFloat(Input))
      return {
          evaluateFloat(Code, Input, toDouble(Input, A), toDouble(Input, B))};
    return evaluateInteger(Code, Input, A, B);
  }
}

template <auto Value>
using Fixed = std::integral_constant<decltype(Value), Value>;

bool evaluateLanes(const Instr &I, Type Input, LaneOperands A, LaneOperands B,
                   llvm::ArrayRef<uint16_t> Lanes, uint64_t *Results) {
  unsigned KeepA = A.IsUniform ? 0 : ~0u, KeepB = B.IsUniform ? 0 : ~0u;
  auto Each = [&](auto Operation) {
    bool Defined = true;
    auto Compute = [&](size_t Lane, uint64_t X, uint64_t Y) {
      Computed Own = Operation(X, Y);
      Results[Lane] = Own.Bits;
      Defined &= Own.Defined;
    };
    // Mostly all lanes run, and one operand is a constant.
    if (size_t Count = Lanes.size();
        B.IsUniform && Lanes.back() + 1u == Count) {
      uint64_t Y = *B.Bits;
      for (size_t Lane = 0; Lane < Count; ++Lane)
        Compute(Lane, A.Bits[Lane & KeepA], Y);
    } else {
      for (unsigned Lane : Lanes)
        Compute(Lane, A.Bits[Lane & KeepA], B.Bits[Lane & KeepB]);
    }
    return Defined;
  };
  // Index arithmetic is most of the work, so it gets loops of its own.
  auto Integers = [&](auto Code) {
    auto As = [&](auto Ty) {
      return Each([&](uint64_t X, uint64_t Y) {
        return evaluateInteger(Code, Ty, X, Y);
      });
    };
    return Input == Type::I32   ? As(Fixed<Type::I32>())
           : Input == Type::U32 ? As(Fixed<Type::U32>())
                                : As(Input);
  };
  if (I.Code == Op::Offset)
    return Each([](uint64_t X, uint64_t Y) { return Computed{X + Y}; });
  if (isInteger(Input)) {
    switch (I.Code) {
    case Op::Add:
      return Integers(Fixed<Op::Add>());
    case Op::Mul:
      return Integers(Fixed<Op::Mul>());
    case Op::Div:
      return Integers(Fixed<Op::Div>());
    case Op::Rem:
      return Integers(Fixed<Op::Rem>());
    case Op::Eq:
      return Integers(Fixed<Op::Eq>());
    case Op::Lt:
      return Integers(Fixed<Op::Lt>());
    case Op::Le:
      return Integers(Fixed<Op::Le>());
    default:
      break;
    }
    if (I.Code == Op::Convert && isInteger(I.Ty) && I.Ty != Type::Bool)
      return Each([Ty = I.Ty](uint64_t X, uint64_t) {
        return Computed{normalise(Ty, X)};
      });
  }
  return Each([&](uint64_t X, uint64_t Y) {
    return evaluate(I.Code, I.Ty, Input, I.Imm, X, Y);
  });
}

uint64_t evaluateAtomic(AtomicFunction Function, Type Ty, uint64_t Old,
                        uint64_t Given, uint64_t Compared) {
  auto Apply = [&](Op Code) {
    return evaluate(Code, Ty, Ty, 0, Old, Given).Bits;
  };
  switch (Function) {
  case AtomicFunction::Add:
    return Apply(Op::Add);
  case AtomicFunction::Sub:
    return Apply(Op::Sub);
  case AtomicFunction::Min:
    return Apply(Op::Min);
  case AtomicFunction::Max:
    return Apply(Op::Max);
  case AtomicFunction::And:
    return Apply(Op::And);
  case AtomicFunction::Or:
    return Apply(Op::Or);
  case AtomicFunction::Xor:
    return Apply(Op::Xor);
  case AtomicFunction::Increment:
    return Old >= Given ? 0 : Old + 1;
  case AtomicFunction::Decrement:
    return Old == 0 || Old > Given ? Given : Old - 1;
  case AtomicFunction::Exchange:
    return Given;
  case AtomicFunction::CompareAndSwap:
    return Old == Compared ? Given : Old;
  case AtomicFunction::Load:
    return Old;
  }
  llvm_unreachable("unknown atomic");
}

} // namespace warplint::ir
