// What the executor computes with: concrete bits, and where they came from.

#ifndef WARPLINT_EXEC_VALUE_H
#define WARPLINT_EXEC_VALUE_H

#include "llvm/ADT/ArrayRef.h"
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace warplint {

namespace mark {
enum : uint8_t {
  /// The bits are a guess.
  Opaque = 1,
  /// With Opaque: in truth they may differ between lanes where the guess does
  /// not.
  Varying = 2,
  /// Computed from memory that the kernel did not write.
  Loaded = 4,
  /// Computed from the result of an atomic.
  Atomic = 8,
  /// Computed from the block's shape.
  Shape = 16,
  /// A free input or free memory, exactly as it was given.
  Unchanged = 32,
  /// With Opaque: it may differ between warps, though not within one.
  ByWarp = 64,
  /// With Opaque: it is also computed from something known that differs within
  /// a warp, as `threadIdx.x < limit` is.
  SplitsWarp = 128,
  /// All that tells how an opaque value is spread over the threads.
  AnySpread = Varying | ByWarp | SplitsWarp,
  /// Nothing is known of it in any lane.
  Unknown = Opaque | Varying,
};
} // namespace mark

/// One bit for each input of a run. Where there are many, some share a bit.
using InputSet = uint64_t;

/// Names the shuffle and the lane where an undefined value arose; 0 for none.
using UndefinedTag = uint32_t;
/// In a lane that has not set a variable which others have.
constexpr UndefinedTag UnsetTag = 1;
/// From here on, a tag stands for a read that an observer follows.
constexpr UndefinedTag FirstFollowedTag = 1 << 30;

/// One lane's value.
struct Cell {
  uint64_t Bits = 0;
  uint8_t Marks = 0;
  InputSet Inputs = 0;
  UndefinedTag Undefined = 0;
};

/// All lanes' values. Marks and inputs are kept for the lanes together.
struct Value {
  bool IsUniform = true;
  /// It is a variable that no lane has set.
  bool IsUnset = false;
  uint8_t Marks = 0;
  InputSet Inputs = 0;
  uint64_t Scalar = 0;
  std::vector<uint64_t> PerLane;
  /// By lane, or empty if no lane's value is undefined.
  std::vector<UndefinedTag> Undefined;

  static Value uniform(Cell Same) {
    Value Result;
    Result.assign(Same);
    return Result;
  }

  bool is(unsigned Mark) const { return Marks & Mark; }
  uint64_t bits(unsigned Lane) const {
    assert((IsUniform || Lane < PerLane.size()) && "no such lane");
    return IsUniform ? Scalar : PerLane[Lane];
  }
  UndefinedTag undefined(unsigned Lane) const {
    return Undefined.empty() ? 0 : Undefined[Lane];
  }
  bool isUnsetInAny(llvm::ArrayRef<uint16_t> Lanes) const {
    return !Undefined.empty() && llvm::any_of(Lanes, [&](unsigned Lane) {
      return Undefined[Lane] == UnsetTag;
    });
  }
  Cell cell(unsigned Lane) const {
    return {bits(Lane), Marks, Inputs, undefined(Lane)};
  }

  /// Gives every lane the same defined value.
  void assign(Cell Same) {
    IsUniform = true;
    IsUnset = false;
    Scalar = Same.Bits;
    Marks = Same.Marks;
    Inputs = Same.Inputs;
    Undefined.clear();
  }
  /// Leaves Other with some buffers to use again, and no certain value.
  void takeFrom(Value &Other) {
    IsUniform = Other.IsUniform;
    IsUnset = Other.IsUnset;
    Marks = Other.Marks;
    Inputs = Other.Inputs;
    Scalar = Other.Scalar;
    if (!IsUniform)
      PerLane.swap(Other.PerLane);
    Undefined.swap(Other.Undefined);
  }
  /// Prepares for lanes to be set one by one. Their old bits are lost.
  void vary(unsigned Lanes) {
    IsUniform = false;
    PerLane.resize(Lanes);
  }
  void setUndefined(unsigned Lane, unsigned Lanes, UndefinedTag Tag) {
    if (Tag || !Undefined.empty()) {
      Undefined.resize(Lanes);
      Undefined[Lane] = Tag;
    }
  }
  void setLane(unsigned Lane, Cell Own) {
    PerLane[Lane] = Own.Bits;
    Marks |= Own.Marks;
    Inputs |= Own.Inputs;
    setUndefined(Lane, PerLane.size(), Own.Undefined);
  }
};

} // namespace warplint

#endif
