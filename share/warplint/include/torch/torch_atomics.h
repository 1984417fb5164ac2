// PyTorch's atomics, in terms of CUDA's.
#pragma once
#include "torch_cuda.h"
#pragma clang force_cuda_host_device begin

#define __WARPLINT_TORCH_ATOMIC_ADD(type) template <int = 0> type atomicAdd(type *, type)
__WARPLINT_TORCH_ATOMIC_ADD(at::Half);
__WARPLINT_TORCH_ATOMIC_ADD(at::BFloat16);
__WARPLINT_TORCH_ATOMIC_ADD(bool);
__WARPLINT_TORCH_ATOMIC_ADD(uint8_t);
__WARPLINT_TORCH_ATOMIC_ADD(int8_t);
__WARPLINT_TORCH_ATOMIC_ADD(int16_t);
__WARPLINT_TORCH_ATOMIC_ADD(int64_t);
__WARPLINT_TORCH_ATOMIC_ADD(c10::complex<float>);
__WARPLINT_TORCH_ATOMIC_ADD(c10::complex<double>);

template <class _Tp, class _Up> _Tp gpuAtomicAdd(_Tp *__p, _Up __x) {
  return atomicAdd(__p, static_cast<_Tp>(__x));
}
template <class _Tp, class _Up> void gpuAtomicAddNoReturn(_Tp *__p, _Up __x) {
  gpuAtomicAdd(__p, __x);
}
template <class _Tp, class _Up> _Tp gpuAtomicMax(_Tp *, _Up);
template <class _Tp, class _Up> _Tp gpuAtomicMin(_Tp *, _Up);
template <class _Tp, class _Up> _Tp gpuAtomicMul(_Tp *, _Up);

namespace at::native {
template <class _Tp, class _Index, class _Up>
void fastAtomicAdd(_Tp *__p, _Index __i, int64_t, _Up __x, bool) {
  gpuAtomicAdd(__p + __i, __x);
}
} // namespace at::native

#pragma clang force_cuda_host_device end
