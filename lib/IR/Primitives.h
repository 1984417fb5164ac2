// The names at which lowering stops, and what each of them does.

#ifndef WARPLINT_IR_PRIMITIVES_H
#define WARPLINT_IR_PRIMITIVES_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace warplint::ir {

enum class SiteKind : uint8_t {
  // Among the lanes of a mask.
  ShuffleIndex,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  Ballot,
  Any,
  All,
  Unanimous,
  MatchAny,
  MatchAll,
  ReduceAdd,
  ReduceMin,
  ReduceMax,
  ReduceAnd,
  ReduceOr,
  ReduceXor,
  SyncWarp,
  /// An unknown result of the callers' values, the same for all of them.
  WarpFold,
  /// An unknown result that reads every lane of the mask, present or not.
  WarpFoldAll,
  /// An unknown result for each lane.
  WarpOpaque,
  /// Needs all 32 lanes, on the same instruction.
  Matrix,

  // Among the threads of a block.
  Barrier,
  BarrierCount,
  BarrierAnd,
  BarrierOr,
  /// A barrier and an unknown result that reads every thread of the block.
  BlockFoldAll,
  /// A barrier and an unknown result for each thread.
  BlockOpaque,

  // No rule says who must take part in these.
  ActiveMask,
  /// Orders the callers' memory: a named barrier, an mbarrier, a grid sync.
  Fence,
};

inline bool isShuffle(SiteKind Kind) { return Kind <= SiteKind::ShuffleXor; }
inline bool isWarpSite(SiteKind Kind) { return Kind <= SiteKind::Matrix; }
inline bool isBlockSite(SiteKind Kind) {
  return Kind >= SiteKind::Barrier && Kind <= SiteKind::BlockOpaque;
}
/// Whether a lane that is not there leaves the result undefined.
inline bool readsOtherLanes(SiteKind Kind) {
  return isShuffle(Kind) || Kind == SiteKind::WarpFoldAll ||
         Kind == SiteKind::BlockFoldAll;
}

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
  /// Spelled as the opcode's leading parts.
  Ptx,
};

struct Primitive {
  Family From;
  llvm::StringLiteral Spelling;
  SiteKind Kind;
  /// The role of each argument: m mask, v value, l lane, w width, c PTX's
  /// packed width and clamp, d destination, p pointer to a predicate, n number
  /// of valid items, - none.
  llvm::StringLiteral Roles;
};

const Primitive *findPrimitive(Family From, llvm::StringRef Spelling);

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
  Lane,
};

inline Special alongAxis(Special X, unsigned Axis) {
  return Special(unsigned(X) + Axis);
}

enum class MathFunction : uint8_t {
  PopCount,
  FindFirstSet,
  LeadingZeros,
  TrailingZeros,
  ReverseBits,
  MulHigh,
  Abs,
  Ceil,
  Floor,
  Round,
  Sqrt,
  Exp,
  Log,
  Log2,
  Pow,
};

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
};

/// A library function that is no site, but whose meaning is known.
struct Builtin {
  enum Meaning : uint8_t {
    Min,
    Max,
    Mul,
    Math,
    Atomic,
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
    /// Turns a 16-bit float into a float.
    Widen,
    /// Takes a kernel, a grid, a block and an array of argument addresses.
    LaunchWithArray,
    /// Takes a configuration, a kernel and its arguments.
    LaunchWithConfig,
    /// Has no bearing on any rule.
    Ignored,
  };
  Meaning Does;
  /// The MathFunction or AtomicFunction.
  uint8_t Detail = 0;
};

const Builtin *findBuiltin(llvm::StringRef Name);

/// By the name of its field in cudaDeviceProp, or of its cudaDeviceAttr.
std::optional<int64_t> findDeviceProperty(llvm::StringRef Name);

} // namespace warplint::ir

#endif
