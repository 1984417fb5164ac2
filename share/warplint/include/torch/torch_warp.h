// PyTorch's wrappers of warp intrinsics. They have bodies, so that their
// callers are checked. They stand apart because many programs define their own.
#pragma once
#include "torch_atomics.h"

// Sixteen-bit types travel as float.
#define __WARPLINT_TORCH_SHUFFLE(name, intrinsic) \
  template <class _Tp> \
  __device__ _Tp name(_Tp __x, int __lane, int __width = 32, unsigned __mask = 0xffffffff) { \
    return intrinsic(__mask, static_cast<at::opmath_type<_Tp>>(__x), __lane, __width); \
  }
__WARPLINT_TORCH_SHUFFLE(WARP_SHFL, __shfl_sync)
__WARPLINT_TORCH_SHUFFLE(WARP_SHFL_UP, __shfl_up_sync)
__WARPLINT_TORCH_SHUFFLE(WARP_SHFL_DOWN, __shfl_down_sync)
__WARPLINT_TORCH_SHUFFLE(WARP_SHFL_XOR, __shfl_xor_sync)
#define ACTIVE_MASK() __activemask()
template <int = 0> __device__ unsigned WARP_BALLOT(int __vote, unsigned __mask = 0xffffffff) {
  return __ballot_sync(__mask, __vote);
}
template <int = 0> __device__ void WARP_SYNC(unsigned __mask = 0xffffffff) { __syncwarp(__mask); }
template <class _Tp> __device__ _Tp doLdg(const _Tp *__p) { return *__p; }
template <class _Tp> __host__ __device__ constexpr _Tp THCCeilDiv(_Tp __a, _Tp __b) {
  return (__a + __b - 1) / __b;
}

namespace at::native::cuda_utils {
constexpr int kCUDABlockReduceNumThreads = 512;
template <class _Tp> __device__ _Tp WarpReduceSum(_Tp __x) {
  for (int __step = 16; __step; __step /= 2)
    __x += WARP_SHFL_DOWN(__x, __step);
  return __x;
}
template <class _Tp> __device__ _Tp BlockReduceSum(_Tp __x, _Tp *__partial) {
  __x = WarpReduceSum(__x);
  __syncthreads();
  if (threadIdx.x % 32 == 0)
    __partial[threadIdx.x / 32] = __x;
  __syncthreads();
  if (threadIdx.x < 32)
    __x = WarpReduceSum(threadIdx.x < blockDim.x / 32 ? __partial[threadIdx.x] : _Tp(0));
  return __x;
}
} // namespace at::native::cuda_utils
