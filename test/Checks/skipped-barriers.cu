// A 'continue' on data that takes a round around the barrier after its reads.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

// No run's data passes it.
__device__ bool isHidden(float mask) { return mask * mask == 49.5f; }

#define MASKED(name, test, before)                                                                 \
  __global__ void name(const float *mask, float *out, int n) {                                     \
    __shared__ float tile[128];                                                                    \
    int thread = 32 * threadIdx.y + threadIdx.x;                                                   \
    float sum = 0;                                                                                 \
    for (int start = 0; start < n; start += 128) {                                                 \
      tile[thread] = mask[start + thread];                                                         \
      __syncthreads();                                                                             \
      bool isMasked = true;                                                                        \
      for (int at = 0; at < 128; at += 32)                                                         \
        isMasked = isMasked && isHidden(tile[at + threadIdx.x]);                                   \
      if (test) {                                                                                  \
        sum += isMasked;                                                                           \
        before;                                                                                    \
        continue;                                                                                  \
      }                                                                                            \
      sum += tile[127 - thread];                                                                   \
      __syncthreads();                                                                             \
    }                                                                                              \
    out[thread] = sum;                                                                             \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
MASKED(skips, __all_sync(0xffffffff, isMasked), )
MASKED(waitsFirst, __all_sync(0xffffffff, isMasked), __syncthreads())
MASKED(skipsInLastRound, start + 128 >= n, )

// The barrier is left out only when the list ends.
__global__ void __launch_bounds__(128) list(const int *next, float *data) {
  __shared__ float tile[128];
  for (int node = 0; node >= 0;) {
    tile[threadIdx.x] = data[node * 128 + threadIdx.x];
    __syncthreads();
    data[node * 128 + threadIdx.x] = tile[127 - threadIdx.x];
    node = next[node];
    if (node >= 0)
      __syncthreads();
  }
}

void launch(const float *mask, float *out, int n) {
  skips<<<1, dim3(32, 4)>>>(mask, out, n);
  waitsFirst<<<1, dim3(32, 4)>>>(mask, out, n);
  skipsInLastRound<<<1, dim3(32, 4)>>>(mask, out, n);
}
