// A set of the lanes of one warp.

#ifndef WARPLINT_IR_LANEMASK_H
#define WARPLINT_IR_LANEMASK_H

#include "llvm/ADT/bit.h"
#include <cassert>
#include <cstdint>

namespace warplint::ir {

constexpr unsigned WarpSize = 32;
/// The threads that execute `wgmma` together.
constexpr unsigned WarpGroupSize = 4 * WarpSize;

class LaneMask {
public:
  constexpr LaneMask() = default;
  constexpr explicit LaneMask(uint32_t Bits) : Bits(Bits) {}

  static constexpr LaneMask all() { return LaneMask(UINT32_MAX); }
  static LaneMask only(unsigned Lane) {
    assert(Lane < WarpSize && "no such lane");
    return LaneMask(1u << Lane);
  }
  static LaneMask firstLanes(unsigned Count) {
    return Count < WarpSize ? LaneMask((1u << Count) - 1) : all();
  }

  uint32_t bits() const { return Bits; }
  bool any() const { return Bits; }
  bool empty() const { return !Bits; }
  bool isAll() const { return *this == all(); }
  bool isSingle() const { return llvm::has_single_bit(Bits); }
  bool has(unsigned Lane) const { return meets(only(Lane)); }
  bool meets(LaneMask Other) const { return Bits & Other.Bits; }
  unsigned first() const {
    assert(any() && "the mask is empty");
    return llvm::countr_zero(Bits);
  }

  /// The members for which Holds(Lane) is true.
  template <class Predicate> LaneMask filter(Predicate Holds) const {
    uint32_t Kept = 0;
    for (unsigned Lane : *this)
      Kept |= uint32_t(Holds(Lane)) << Lane;
    return LaneMask(Kept);
  }

  bool operator==(LaneMask Other) const { return Bits == Other.Bits; }
  bool operator!=(LaneMask Other) const { return Bits != Other.Bits; }
  LaneMask operator~() const { return LaneMask(~Bits); }
  LaneMask operator|(LaneMask Other) const {
    return LaneMask(Bits | Other.Bits);
  }
  LaneMask operator&(LaneMask Other) const {
    return LaneMask(Bits & Other.Bits);
  }
  LaneMask operator-(LaneMask Other) const { return *this & ~Other; }
  LaneMask &operator|=(LaneMask Other) { return *this = *this | Other; }
  LaneMask &operator-=(LaneMask Other) { return *this = *this - Other; }

  /// Gives the lanes' numbers in rising order.
  struct Iterator {
    uint32_t Rest;
    unsigned operator*() const { return llvm::countr_zero(Rest); }
    void operator++() { Rest &= Rest - 1; }
    bool operator!=(Iterator Other) const { return Rest != Other.Rest; }
  };
  Iterator begin() const { return {Bits}; }
  Iterator end() const { return {0}; }

private:
  uint32_t Bits = 0;
};

} // namespace warplint::ir

#endif
