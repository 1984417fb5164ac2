// <complex>.
#pragma once
#include "c_math.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <class _Tp> struct complex {
  using value_type = _Tp;
  _Tp __re, __im;
  complex() = default;
  constexpr complex(_Tp __x, _Tp __y = _Tp()) : __re(__x), __im(__y) {}
  template <class _Up>
  constexpr complex(const complex<_Up> &__z) : __re(__z.__re), __im(__z.__im) {}
  constexpr _Tp real() const { return __re; }
  constexpr _Tp imag() const { return __im; }
  void real(_Tp __x) { __re = __x; }
  void imag(_Tp __y) { __im = __y; }
  complex operator-() const, &operator+=(complex), &operator-=(complex), &operator*=(complex),
      &operator/=(complex);
  friend complex operator+(complex __a, complex __b) { return __a += __b; }
  friend complex operator-(complex __a, complex __b) { return __a -= __b; }
  friend complex operator*(complex __a, complex __b) { return __a *= __b; }
  friend complex operator/(complex __a, complex __b) { return __a /= __b; }
  bool operator==(complex) const, operator!=(complex) const;
};
template <class _Tp> _Tp real(const complex<_Tp> &);
template <class _Tp> _Tp imag(const complex<_Tp> &);
template <class _Tp> _Tp abs(const complex<_Tp> &);
template <class _Tp> _Tp arg(const complex<_Tp> &);
template <class _Tp> _Tp norm(const complex<_Tp> &);
template <class _Tp> complex<_Tp> conj(const complex<_Tp> &);
template <class _Tp> complex<_Tp> exp(const complex<_Tp> &);
template <class _Tp> complex<_Tp> log(const complex<_Tp> &);
template <class _Tp> complex<_Tp> sqrt(const complex<_Tp> &);
template <class _Tp> complex<_Tp> sin(const complex<_Tp> &);
template <class _Tp> complex<_Tp> cos(const complex<_Tp> &);
template <class _Tp> complex<_Tp> pow(const complex<_Tp> &, __anything);
template <class _Tp> complex<_Tp> polar(_Tp, _Tp = _Tp());
template <class _Stream, class _Tp> _Stream &operator<<(_Stream &, const complex<_Tp> &);
} // namespace std

#pragma clang force_cuda_host_device end
