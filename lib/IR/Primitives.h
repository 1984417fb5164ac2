// The names at which lowering stops, and what each of them does.

#ifndef WARPLINT_IR_PRIMITIVES_H
#define WARPLINT_IR_PRIMITIVES_H

#include "IR/SiteKind.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace warplint::ir {

enum class Family : uint8_t {
  Intrinsic,
  /// A mask-less intrinsic from before sm_70.
  Legacy,
  /// A member of a cooperative group, or a function that takes one first.
  Group,
  /// Spelled "Class::Member", or "Class" for the other members.
  CubWarp,
  CubBlock,
  Wmma,
  /// Spelled as the opcode and the modifiers that it must have.
  Ptx,
};

struct Primitive {
  Family From;
  llvm::StringLiteral Spelling;
  SiteKind Kind;
  /// The role of each argument: m mask, v value, l lane, w width, c PTX's
  /// packed width and clamp, d destination, p pointer to a predicate, n number
  /// of valid items, - none. For a step of a protocol: o object, k number, a
  /// amount.
  llvm::StringLiteral Roles;
  /// The section of the PTX ISA that defines it, or the toolkit's header.
  llvm::StringLiteral Source;

  bool takesMask() const { return Roles.contains('m'); }
  /// Whether it may give results back through any of its arguments.
  bool writesArguments() const {
    return From == Family::CubWarp || From == Family::CubBlock ||
           From == Family::Wmma;
  }
};

const Primitive *findPrimitive(Family From, llvm::StringRef Spelling);
/// The row that asks for most of the modifiers and for no other, or null.
const Primitive *findPtxPrimitive(llvm::StringRef Opcode,
                                  llvm::ArrayRef<llvm::StringRef> Modifiers);

/// The built-in variables: x, y and z of each SpecialVector in turn.
enum class Special : uint8_t {
  ThreadX,
  ThreadY,
  ThreadZ,
  BlockX,
  BlockY,
  BlockZ,
  BlockDimX,
  BlockDimY,
  BlockDimZ,
  GridDimX,
  GridDimY,
  GridDimZ,
  ClusterDimX,
  ClusterDimY,
  ClusterDimZ,
  Lane,
};

constexpr unsigned NumSpecials = unsigned(Special::Lane) + 1;

enum class SpecialVector {
  ThreadIdx,
  BlockIdx,
  BlockDim,
  GridDim,
  ClusterDim,
  Lane
};

constexpr SpecialVector vectorOf(Special Which) {
  return SpecialVector(unsigned(Which) / 3);
}
constexpr unsigned axisOf(Special Which) { return unsigned(Which) % 3; }
static_assert(vectorOf(Special::GridDimZ) == SpecialVector::GridDim &&
              vectorOf(Special::Lane) == SpecialVector::Lane);

inline Special alongAxis(Special X, unsigned Axis) {
  assert(axisOf(X) == 0 && Axis < 3 && "no such component");
  return Special(unsigned(X) + Axis);
}

/// The bits that stand for minus infinity in either type of 16-bit real.
constexpr uint16_t NarrowInfinity = 0xfc00;

enum class MathFunction : uint8_t {
  PopCount,
  FindFirstSet,
  LeadingZeros,
  TrailingZeros,
  ReverseBits,
  MulHigh,
  /// The position of the set bit that has so many others below it, or all ones.
  NthSetBit,
  /// The bits that a mask selects, with the gaps between them closed.
  PackBits,
  /// The power of two that `frexp` gives.
  Exponent,
  Abs,
  /// The number that a 16-bit real stands for: its bits as a whole number, but
  /// see NarrowInfinity.
  Widen,
  /// From here to Pow, each gives a real number.
  Ceil,
  Floor,
  Round,
  RoundToEven,
  Truncate,
  Saturate,
  Sqrt,
  InverseSqrt,
  Exp,
  Exp2,
  Log,
  Log2,
  Log10,
  Sin,
  Cos,
  Tan,
  Tanh,
  Asin,
  Acos,
  Atan,
  Hypot,
  /// Multiplies by a power of two.
  Scale,
  Atan2,
  Remainder,
  CopySign,
  Pow,
  IsFinite,
  IsInfinite,
  IsNaN,
  // Only the executor can compute the rest.
  /// Between a pointer to shared memory and its address of 32 bits.
  ToShared,
  FromShared,
  /// A pointer to the start of the matrix in shared memory.
  FromDescriptor,
  /// A pointer to a cell of tensor memory, which passes for shared memory.
  FromTensorAddress,
  /// The tensor address that `tcgen05.alloc` writes to the given place.
  AllocatedColumn,
};

inline bool isOnAddresses(MathFunction Function) {
  return Function >= MathFunction::ToShared;
}

/// Whether it gives a real number, whatever its arguments are.
inline bool isRealValued(MathFunction Function) {
  return Function >= MathFunction::Ceil && Function <= MathFunction::Pow;
}

enum class AtomicFunction : uint8_t {
  Add,
  Sub,
  Min,
  Max,
  And,
  Or,
  Xor,
  Increment,
  Decrement,
  Exchange,
  CompareAndSwap,
  /// Only reads.
  Load,
};

/// A library function that is no site, but whose meaning is known.
struct Builtin {
  enum Meaning : uint8_t {
    /// An arithmetic instruction with two operands.
    Binary,
    Math,
    Atomic,
    Fence,
    Bitcast,
    FirstArgument,
    Load,
    Store,
    Copy,
    Fill,
    Assume,
    Trap,
    Print,
    CommandLineNumber,
    /// Reads numbers into what its pointer arguments point to.
    Scan,
    /// Writes one number through each of its pointer arguments.
    GivesParts,
    SplitExponent,
    MultiplyAdd,
    /// Turns a 16-bit float into a float. Detail: which of a pair.
    Widen,
    /// Turns a pair of them into a `float2`.
    WidenPair,
    /// Takes a kernel, a grid, a block and an array of argument addresses.
    LaunchWithArray,
    /// Takes a configuration, a kernel and its arguments.
    LaunchWithConfig,
    /// Has no bearing on any rule.
    Ignored,
  };
  Meaning Does;
  /// The Op, MathFunction or AtomicFunction.
  uint8_t Detail = 0;
};

const Builtin *findBuiltin(llvm::StringRef Name);

/// By the name of its field in cudaDeviceProp, or of its cudaDeviceAttr.
std::optional<int64_t> findDeviceProperty(llvm::StringRef Name);

} // namespace warplint::ir

#endif
