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
struct Block1D {
  static __device__ int Tid() { return threadIdx.x; }
  static __device__ int Warps() { return blockDim.x / 32; }
};
struct Block2D {
  static __device__ int Tid() { return threadIdx.x + threadIdx.y * blockDim.x; }
  static __device__ int Warps() { return blockDim.x * blockDim.y / 32; }
};

template <class _Tp, class _Op> __device__ _Tp WarpReduce(_Tp __x, const _Op &__op) {
  for (int __step = 16; __step; __step /= 2)
    __x = __op.combine(__x, __op.warp_shfl_down(__x, __step));
  return __x;
}
template <class _Tp, class _Op, class _Block = Block1D>
__device__ _Tp BlockReduce(_Tp __x, const _Op &__op, const _Tp &__neutral, _Tp *__partial) {
  int __own = _Block::Tid();
  __x = WarpReduce(__x, __op);
  __syncthreads();
  if (__own % 32 == 0)
    __partial[__own / 32] = __x;
  __syncthreads();
  if (__own < 32)
    __x = WarpReduce(__own < _Block::Warps() ? __partial[__own] : __neutral, __op);
  return __x;
}

#define __WARPLINT_TORCH_REDUCTION(name, combined, neutral) \
  template <class _Tp> struct __##name { \
    __device__ _Tp combine(_Tp __a, _Tp __b) const { return combined; } \
    __device__ _Tp warp_shfl_down(_Tp __x, int __step) const { \
      return WARP_SHFL_DOWN(__x, __step); \
    } \
  }; \
  template <class _Tp> __device__ _Tp WarpReduce##name(_Tp __x) { \
    return WarpReduce(__x, __##name<_Tp>()); \
  } \
  template <class _Tp, class _Block = Block1D> \
  __device__ _Tp BlockReduce##name(_Tp __x, _Tp *__partial) { \
    return BlockReduce<_Tp, __##name<_Tp>, _Block>(__x, {}, neutral, __partial); \
  }
__WARPLINT_TORCH_REDUCTION(Sum, __a + __b, _Tp(0))
__WARPLINT_TORCH_REDUCTION(Max, __a < __b ? __b : __a, std::numeric_limits<_Tp>::lowest())
} // namespace at::native::cuda_utils
