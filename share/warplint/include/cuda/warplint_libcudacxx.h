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
