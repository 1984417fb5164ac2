// A 'continue' on data that takes a round around the barrier after its reads.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#define MASKED(name, test, before)                                                                 \
  __global__ void __launch_bounds__(128) name(const float *mask, float *out, int n) {              \
    __shared__ float tile[128];                                                                    \
    float sum = 0;                                                                                 \
    for (int start = 0; start < n; start += 128) {                                                 \
      tile[threadIdx.x] = mask[start + threadIdx.x];                                               \
      __syncthreads();                                                                             \
      bool isMasked = true;                                                                        \
      for (int at = 0; at < 128; at += 32)                                                         \
        isMasked = isMasked && isinf(tile[at + threadIdx.x % 32]);                                 \
      if (test) {                                                                                  \
        sum += isMasked;                                                                           \
        before;                                                                                    \
        continue;                                                                                  \
      }                                                                                            \
      sum += tile[127 - threadIdx.x];                                                              \
      __syncthreads();                                                                             \
    }                                                                                              \
    out[threadIdx.x] = sum;                                                                        \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
MASKED(skips, __all_sync(0xffffffff, isMasked), )
MASKED(waitsFirst, __all_sync(0xffffffff, isMasked), __syncthreads())
MASKED(skipsInLastRound, start + 128 >= n, )
