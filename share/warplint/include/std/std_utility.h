// <utility>, <initializer_list>, <limits>, <new>, and min, max and clamp.
#pragma once
#include "std_type_traits.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <class _Tp> class initializer_list {
  const _Tp *__first;
  size_t __size;

public:
  using value_type = _Tp;
  constexpr initializer_list() : __first(nullptr), __size(0) {}
  constexpr size_t size() const { return __size; }
  constexpr const _Tp *begin() const { return __first; }
  constexpr const _Tp *end() const { return __first + __size; }
};

template <class _Tp> constexpr remove_reference_t<_Tp> &&move(_Tp &&__x) noexcept {
  return static_cast<remove_reference_t<_Tp> &&>(__x);
}
template <class _Tp> constexpr _Tp &&forward(remove_reference_t<_Tp> &__x) noexcept {
  return static_cast<_Tp &&>(__x);
}
template <class _Tp> constexpr _Tp &&forward(remove_reference_t<_Tp> &&__x) noexcept {
  return static_cast<_Tp &&>(__x);
}
template <class _Tp> constexpr const _Tp &as_const(_Tp &__x) noexcept { return __x; }
template <class _Tp> constexpr _Tp *addressof(_Tp &__x) noexcept {
  return __builtin_addressof(__x);
}
template <class _Tp> constexpr _Tp *launder(_Tp *__p) noexcept { return __p; }
template <class _Tp> constexpr enable_if_t<!__is_array(_Tp)> swap(_Tp &__a, _Tp &__b) {
  _Tp __old = static_cast<_Tp &&>(__a);
  __a = static_cast<_Tp &&>(__b);
  __b = static_cast<_Tp &&>(__old);
}
template <class _Tp, size_t _Size> void swap(_Tp (&)[_Size], _Tp (&)[_Size]);
template <class _Tp, class _Up = _Tp> constexpr _Tp exchange(_Tp &__x, _Up &&__next) {
  _Tp __old = static_cast<_Tp &&>(__x);
  __x = static_cast<_Up &&>(__next);
  return __old;
}

template <class _Tp> constexpr const _Tp &min(const _Tp &__a, const _Tp &__b) {
  return __b < __a ? __b : __a;
}
template <class _Tp> constexpr const _Tp &max(const _Tp &__a, const _Tp &__b) {
  return __a < __b ? __b : __a;
}
template <class _Tp, class _Fn>
constexpr const _Tp &min(const _Tp &__a, const _Tp &__b, _Fn __less) {
  return __less(__b, __a) ? __b : __a;
}
template <class _Tp, class _Fn>
constexpr const _Tp &max(const _Tp &__a, const _Tp &__b, _Fn __less) {
  return __less(__a, __b) ? __b : __a;
}
template <class _Tp>
constexpr const _Tp &clamp(const _Tp &__x, const _Tp &__low, const _Tp &__high) {
  return __x < __low ? __low : __high < __x ? __high : __x;
}
template <class _Tp> constexpr _Tp min(initializer_list<_Tp> __all) {
  _Tp __least = *__all.begin();
  for (size_t __i = 1; __i < __all.size(); ++__i)
    if (__all.begin()[__i] < __least)
      __least = __all.begin()[__i];
  return __least;
}
template <class _Tp> constexpr _Tp max(initializer_list<_Tp> __all) {
  _Tp __most = *__all.begin();
  for (size_t __i = 1; __i < __all.size(); ++__i)
    if (__most < __all.begin()[__i])
      __most = __all.begin()[__i];
  return __most;
}

template <class _Tp, _Tp... _Is> struct integer_sequence {
  using value_type = _Tp;
  static constexpr size_t size() { return sizeof...(_Is); }
};
template <size_t... _Is> using index_sequence = integer_sequence<size_t, _Is...>;
template <class _Tp, _Tp _Size>
using make_integer_sequence = __make_integer_seq<integer_sequence, _Tp, _Size>;
template <size_t _Size> using make_index_sequence = make_integer_sequence<size_t, _Size>;
template <class... _As> using index_sequence_for = make_index_sequence<sizeof...(_As)>;

template <class _Tp, class _Up> struct pair {
  using first_type = _Tp;
  using second_type = _Up;
  _Tp first;
  _Up second;
  constexpr pair() : first(), second() {}
  constexpr pair(const _Tp &__a, const _Up &__b) : first(__a), second(__b) {}
  template <class _Ap, class _Bp,
            class = enable_if_t<__is_constructible(_Tp, _Ap) && __is_constructible(_Up, _Bp)>>
  constexpr pair(_Ap &&__a, _Bp &&__b)
      : first(static_cast<_Ap &&>(__a)), second(static_cast<_Bp &&>(__b)) {}
  template <class _Ap, class _Bp>
  constexpr pair(const pair<_Ap, _Bp> &__p) : first(__p.first), second(__p.second) {}
  constexpr bool operator==(const pair &__p) const {
    return first == __p.first && second == __p.second;
  }
  constexpr bool operator!=(const pair &__p) const { return !(*this == __p); }
  constexpr bool operator<(const pair &__p) const {
    return first < __p.first || (!(__p.first < first) && second < __p.second);
  }
  constexpr bool operator>(const pair &__p) const { return __p < *this; }
};
template <class _Tp, class _Up> pair(_Tp, _Up) -> pair<_Tp, _Up>;
template <class _Tp, class _Up>
constexpr pair<decay_t<_Tp>, decay_t<_Up>> make_pair(_Tp &&__a, _Up &&__b) {
  return {static_cast<_Tp &&>(__a), static_cast<_Up &&>(__b)};
}

template <class> struct tuple_size;
template <size_t, class> struct tuple_element;
template <class _Tp> inline constexpr size_t tuple_size_v = tuple_size<_Tp>::value;
template <size_t _Index, class _Tp>
using tuple_element_t = typename tuple_element<_Index, _Tp>::type;
template <class, class = void> struct __const_tuple_size {};
template <class _Tp>
struct __const_tuple_size<_Tp, void_t<decltype(tuple_size<_Tp>::value)>>
    : integral_constant<size_t, tuple_size<_Tp>::value> {};
template <class _Tp> struct tuple_size<const _Tp> : __const_tuple_size<_Tp> {};
template <size_t _Index, class _Tp> struct tuple_element<_Index, const _Tp> {
  using type = const tuple_element_t<_Index, _Tp>;
};

enum float_round_style {
  round_indeterminate = -1,
  round_toward_zero,
  round_to_nearest,
  round_toward_infinity,
  round_toward_neg_infinity
};
enum float_denorm_style { denorm_indeterminate = -1, denorm_absent, denorm_present };

template <class _Tp, bool = __is_integral(_Tp), bool = __is_floating_point(_Tp)> struct __limits {
  static constexpr bool is_specialized = false, is_signed = false, is_integer = false,
                        is_exact = false, is_iec559 = false, has_infinity = false,
                        has_quiet_NaN = false;
  static constexpr int digits = 0, digits10 = 0, max_digits10 = 0, radix = 0;
  static constexpr _Tp min() { return _Tp(); }
  static constexpr _Tp max() { return _Tp(); }
  static constexpr _Tp lowest() { return _Tp(); }
  static constexpr _Tp epsilon() { return _Tp(); }
  static constexpr _Tp infinity() { return _Tp(); }
  static constexpr _Tp quiet_NaN() { return _Tp(); }
  static constexpr _Tp denorm_min() { return _Tp(); }
};
template <class _Tp> struct __limits<_Tp, true, false> : __limits<_Tp, false, false> {
  static constexpr bool is_specialized = true, is_signed = __is_signed(_Tp), is_integer = true,
                        is_exact = true;
  static constexpr int digits = __is_same(_Tp, bool) ? 1 : 8 * sizeof(_Tp) - is_signed,
                       digits10 = digits * 3 / 10, radix = 2;
  static constexpr _Tp __most = ((_Tp(1) << (digits - 1)) - 1) * 2 + 1,
                       __least = is_signed ? -__most - 1 : 0;
  static constexpr _Tp max() { return __most; }
  static constexpr _Tp min() { return __least; }
  static constexpr _Tp lowest() { return __least; }
};
template <class _Tp> struct __limits<_Tp, false, true> {
  static constexpr bool __single = sizeof(_Tp) == 4;
  static constexpr bool is_specialized = true, is_signed = true, is_integer = false,
                        is_exact = false, is_iec559 = true, has_infinity = true,
                        has_quiet_NaN = true, has_signaling_NaN = true;
  static constexpr int digits = __single ? 24 : 53, digits10 = __single ? 6 : 15,
                       max_digits10 = __single ? 9 : 17, radix = 2,
                       min_exponent = __single ? -125 : -1021, max_exponent = __single ? 128 : 1024,
                       min_exponent10 = __single ? -37 : -307, max_exponent10 = __single ? 38 : 308;
  static constexpr _Tp min() { return __single ? __FLT_MIN__ : __DBL_MIN__; }
  static constexpr _Tp max() { return __single ? __FLT_MAX__ : __DBL_MAX__; }
  static constexpr _Tp lowest() { return -max(); }
  static constexpr _Tp epsilon() { return __single ? __FLT_EPSILON__ : __DBL_EPSILON__; }
  static constexpr _Tp denorm_min() { return __single ? __FLT_DENORM_MIN__ : __DBL_DENORM_MIN__; }
  static constexpr _Tp round_error() { return 0.5; }
  static constexpr _Tp infinity() { return __builtin_inff(); }
  static constexpr _Tp quiet_NaN() { return __builtin_nanf(""); }
  static constexpr _Tp signaling_NaN() { return __builtin_nansf(""); }
};
template <class _Tp> struct numeric_limits : __limits<__remove_cv(_Tp)> {};

struct nothrow_t {};
inline constexpr nothrow_t nothrow;
enum class align_val_t : size_t {};
enum class byte : unsigned char {};
template <class _Tp> constexpr _Tp to_integer(byte __b) { return _Tp(__b); }

class type_info {
public:
  const char *name() const noexcept;
  size_t hash_code() const noexcept;
  bool operator==(const type_info &) const noexcept;
  bool operator!=(const type_info &) const noexcept;
};
} // namespace std

void *operator new(size_t, const std::nothrow_t &) noexcept;
void *operator new[](size_t, const std::nothrow_t &) noexcept;

#pragma clang force_cuda_host_device end

// The compiler declares the host's own.
__attribute__((device)) void *operator new(size_t), *operator new[](size_t);
__attribute__((device)) void operator delete(void *) noexcept, operator delete[](void *) noexcept;

namespace std {
// Host only, since an override must be on the same side as what it overrides.
struct exception {
  virtual ~exception() noexcept;
  virtual const char *what() const noexcept;
};
struct bad_alloc : exception {};
} // namespace std
