// Unwritten memory may hold a NaN, which a weight of zero does not hide.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#define WEIGH(name, Number)                                                                        \
  __global__ void name(const Number *in, Number *out) {                                            \
    __shared__ Number tile[64];                                                                    \
    if (threadIdx.x < 40)                                                                          \
      tile[threadIdx.x] = in[threadIdx.x];                                                         \
    __syncthreads();                                                                               \
    float sum = 0;                                                                                 \
    for (int at = 0; at < 64; ++at)                                                                \
      sum += (at < 40 ? in[64 + at] : 0.f) * tile[at];                                             \
    out[threadIdx.x] = sum;                                                                        \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-uninitialized-shared]
WEIGH(reals, float)
WEIGH(integers, int)

void launch(float *real, int *whole) {
  reals<<<1, 64>>>(real, real + 128);
  integers<<<1, 64>>>(whole, whole + 128);
}
