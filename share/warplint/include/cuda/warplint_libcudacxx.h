// libcu++: cuda::std, which is the standard library here, and its extensions.
#pragma once
#include "../std/std_algorithm.h"
#pragma clang force_cuda_host_device begin

namespace cuda {
namespace std {
using namespace ::std;
}

template <class _Tp, class _Up>
constexpr ::std::common_type_t<_Tp, _Up> ceil_div(_Tp __a, _Up __b) {
  return (__a + __b - 1) / __b;
}
template <class _Tp, class _Up>
constexpr ::std::common_type_t<_Tp, _Up> round_up(_Tp __a, _Up __b) {
  return (__a + __b - 1) / __b * __b;
}
template <class _Tp, class _Up>
constexpr ::std::common_type_t<_Tp, _Up> round_down(_Tp __a, _Up __b) {
  return __a / __b * __b;
}
template <class _Tp, bool = false> struct fast_mod_div {
  _Tp __divisor;
  constexpr explicit fast_mod_div(_Tp __d) : __divisor(__d) {}
  constexpr operator _Tp() const { return __divisor; }
};
template <class _Up, class _Tp, bool _NeverOne>
constexpr ::std::pair<_Tp, _Tp> div(_Up __a, fast_mod_div<_Tp, _NeverOne> __b) {
  return {_Tp(__a / __b.__divisor), _Tp(__a % __b.__divisor)};
}
template <class = void> struct maximum {
  template <class _Tp, class _Up>
  constexpr ::std::common_type_t<_Tp, _Up> operator()(const _Tp &__a, const _Up &__b) const {
    return __a < __b ? __b : __a;
  }
};
template <class = void> struct minimum {
  template <class _Tp, class _Up>
  constexpr ::std::common_type_t<_Tp, _Up> operator()(const _Tp &__a, const _Up &__b) const {
    return __b < __a ? __b : __a;
  }
};
template <class, class _Fn> constexpr _Fn proclaim_return_type(_Fn __f) { return __f; }
} // namespace cuda

#pragma clang force_cuda_host_device end
