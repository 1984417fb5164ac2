// <bit> and <bitset>.
#pragma once
#include "std_string.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <class _To, class _From> constexpr _To bit_cast(const _From &__x) {
  return __builtin_bit_cast(_To, __x);
}
template <class _Tp> constexpr int popcount(_Tp __x) { return __builtin_popcountll(__x); }
template <class _Tp> constexpr int bit_width(_Tp __x) {
  return __x ? 64 - __builtin_clzll(__x) : 0;
}
template <class _Tp> constexpr int countl_zero(_Tp __x) {
  return 8 * sizeof(_Tp) - std::bit_width(__x);
}
template <class _Tp> constexpr int countr_zero(_Tp __x) {
  return __x ? __builtin_ctzll(__x) : 8 * sizeof(_Tp);
}
template <class _Tp> constexpr bool has_single_bit(_Tp __x) { return __x && !(__x & (__x - 1)); }
template <class _Tp> constexpr _Tp bit_floor(_Tp __x) {
  return __x ? _Tp(1) << (std::bit_width(__x) - 1) : 0;
}
template <class _Tp> constexpr _Tp bit_ceil(_Tp __x) {
  return __x <= 1 ? 1 : _Tp(1) << std::bit_width(__x - 1);
}

template <size_t _Size> struct bitset {
  bitset(unsigned long long = 0);
  bool &operator[](size_t) const, test(size_t) const, any() const, all() const, none() const;
  bitset &set(size_t = 0, bool = true), &reset(size_t = 0),
      &flip(size_t = 0), operator~() const, operator&(bitset) const, operator|(bitset) const,
                                                                     operator^(bitset) const;
  size_t count() const, size() const, to_ulong() const, to_ullong() const;
  string to_string() const;
};
template <class _Stream, size_t _Size> _Stream &operator<<(_Stream &, const bitset<_Size> &);
} // namespace std

#pragma clang force_cuda_host_device end
