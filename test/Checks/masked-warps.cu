// A mask of infinities that takes one whole warp around a barrier.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cuda_fp16.h>

__device__ bool isMasked(float mask) { return mask == -INFINITY; }
__device__ bool isMasked(half2 mask) {
  float2 both = __half22float2(mask);
  return isinf(both.x) && isinf(both.y);
}

#define SKIP(name, Mask, vote)                                                                     \
  __global__ void __launch_bounds__(128) name(const Mask *mask, int *out) {                        \
    bool skips = isMasked(mask[threadIdx.x]);                                                      \
    if (!vote)                                                                                     \
      __syncthreads();                                                                             \
    out[threadIdx.x] = 1;                                                                          \
  }
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-barrier]
// CHECK: memory holding {32 times -inf
SKIP(floats, float, __all_sync(0xffffffff, skips))
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-divergent-barrier]
SKIP(halves, half2, __all_sync(0xffffffff, skips))
SKIP(wholeBlock, half2, __syncthreads_and(skips))
