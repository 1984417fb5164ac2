// The source text of the types and functions that fill holes.

#include "Parse/FillHoles.h"

using namespace llvm;

namespace warplint {

// As a library's, these functions are not checked, and only $M synchronises.
// Every number comes from $opaque, so none is free for the search to choose.
StringRef holeTypes() {
  return R"(#pragma clang system_header
#define $D __attribute__((host)) __attribute__((device))
#define $K __attribute__((global))
#define $V $K void
#define $X static_cast
#define $G >>> $WITH_SPARE
#define $WITH_SPARE(...) (__VA_ARGS__, $spare())
#define $S __attribute__((shared))
#define $C constexpr
#define $R(holds, ...) ((holds) ? void() : __builtin_trap())
$D int $opaque(int);
$D int $varying();
$D void *$opaqueAddress(int);
template <bool> struct $If {};
template <> struct $If<true> { using $Yes = int; };
template <int $Id, int $Depth = 0> struct $Unknown;
template <class $T, bool = __is_class($T) || __is_enum($T)> struct $IsOther {};
template <class $T> struct $IsOther<$T, true> { using $Yes = int; };
template <int $Id, int $Depth> struct $IsOther<$Unknown<$Id, $Depth>, true> {};
template <int $Id> struct $Unknown<$Id, 4> {
  int $bits;
  $D int $word() const { return $bits; }
};
template <int $Id, int $Depth> struct $Unknown {
  $Unknown<0, $Depth + 1> _;
  $Unknown() = default;
  template <class... $A> $D constexpr $Unknown(const $A &...);
  $D int $word() const { return _.$word(); }
  $D operator int() const { return $opaque($word()); }
  template <class $T> $D operator $T *() const {
    return ($T *)$opaqueAddress($word());
  }
  template <class $T, typename $IsOther<$T>::$Yes = 0> $D operator $T() const;
  template <class... $A> $D $Unknown<0> &operator()($A &&...) const;
  template <class... $A> $D $Unknown<0> &$M($A &&...) const;
  template <class $T> $D $Unknown<0> &operator[](const $T &) const;
  $D $Unknown<0> &operator*() const;
  $D $Unknown<0> *operator->() const;
  $D $Unknown<0> *begin() const;
  $D $Unknown<0> *end() const;
  // A plain parameter would also take a literal zero.
#define $TEST_NULL($op) template <class $T, \
    typename $If<__is_same($T, decltype(nullptr))>::$Yes = 0> \
  $D bool operator $op($T) const;
  $TEST_NULL(==) $TEST_NULL(!=)
  template <int = 0> $D void operator=(const $Unknown &) volatile;
  template <int = 0> $D void operator=(const volatile $Unknown &) volatile;
  $D $Unknown &operator++();
  $D $Unknown &operator--();
  $D $Unknown operator++(int);
  $D $Unknown operator--(int);
#define $COMBINE($op) template <int $I, int $N> \
  $D $Unknown<0> operator $op(const $Unknown<$I, $N> &) const;
  $COMBINE(+) $COMBINE(-) $COMBINE(*) $COMBINE(/)
#define $MIX($op) template <class $T, typename $IsOther<$T>::$Yes = 0, \
    class = int $T::*> $D $Unknown<0> operator $op(const $T &) const;
  $MIX(+) $MIX(-) $MIX(*) $MIX(/)
#define $COMPARE($op) template <int $I, int $N> \
  $D bool operator $op(const $Unknown<$I, $N> &$other) const { \
    return $opaque($word()) $op $opaque($other.$word()); \
  }
  $COMPARE(==) $COMPARE(!=) $COMPARE(<) $COMPARE(>) $COMPARE(<=) $COMPARE(>=)
#define $UPDATE($op) template <class $T> $D $Unknown &operator $op(const $T &);
  $UPDATE(+=) $UPDATE(-=) $UPDATE(*=) $UPDATE(/=) $UPDATE(%=)
  $UPDATE(&=) $UPDATE(|=) $UPDATE(^=) $UPDATE(<<=) $UPDATE(>>=)
  $D $Unknown &operator<<(const char *) const;
};

// What FunctionNames.h calls common helpers. They are unknown for objects.
#define $NUMBER($T) (__is_arithmetic($T) || __is_enum($T))
#define $FORMULA($name, $value) \
  template <class $T, class $U, \
            typename $If<$NUMBER($T) && $NUMBER($U)>::$Yes = 0> \
  $D constexpr decltype($T() + $U()) $name($T $a, $U $b) { return $value; } \
  template <class... $A> \
  __attribute__((pure)) $D $Unknown<0> $name(const $A &...);
$FORMULA($ceilDiv, ($a + $b - 1) / $b)
$FORMULA($roundUp, ($a + $b - 1) / $b * $b)
$FORMULA($roundDown, $a / $b * $b)
$FORMULA($max, $a < $b ? $b : $a)
$FORMULA($min, $b < $a ? $b : $a)
$D constexpr int $warpSize() { return 32; }
$D constexpr unsigned $fullMask() { return ~0u; }
__attribute__((device)) inline int $laneId() {
  int $lane;
  asm("mov.u32 %0, %%laneid;" : "=r"($lane));
  return $lane;
}
__attribute__((device)) inline bool $electOne() { return $laneId() == 0; }
#define $ATOMIC($name, $real) template <class $T, class $U> \
  __attribute__((device)) auto $name($T *$at, $U $value) \
      -> decltype($real($at, $T($value))) { return $real($at, $T($value)); } \
  template <class... $A> $D $Unknown<0> $name($A &&...);
$ATOMIC($atomicAdd, atomicAdd) $ATOMIC($atomicSub, atomicSub)
$ATOMIC($atomicMax, atomicMax) $ATOMIC($atomicMin, atomicMin)
$ATOMIC($atomicAnd, atomicAnd) $ATOMIC($atomicOr, atomicOr)

// A call that does not fit stays an error, and so a launch that is lost.
template <class... $P, class $Q, class... $A,
          typename $If<sizeof...($P) == sizeof...($A)>::$Yes = 0>
$Unknown<0> $launch(void (*$kernel)($P...), dim3 $grid, dim3 $block,
                    unsigned long $bytes, const $Q &, $A &&...$arguments) {
  $kernel<<<$grid, $block, $bytes>>>($arguments...);
  return {};
}
)";
}

} // namespace warplint
