// Accesses that cannot race are no sites, and a computed block clears no reduction.
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --implicit-check-not=warning:

#include <cstdio>
#include <cub/cub.cuh>

__global__ void setSeed(long *state, long seed) {
  if (seed * seed % 7919 == 4001)
    *state += seed;
}

__global__ void await(volatile int *flags) {
  flags[1 + blockIdx.x] = 1;
  for (long start = clock64(); flags[0] != 1;)
    if (start * start % 7919 == 4001)
      printf("still %d\n", flags[0]);
}

// The unrolled loop needs a size that fills one whole step.
__global__ void unrolled(float *data, int n) {
  int step = 64 * gridDim.x * 1000, first = blockIdx.x * 64 + threadIdx.x;
  int end = first + (max(first, n) - first) / step * step;
  for (int at = first; at < end; at += step)
    data[at] = 0;
}

template <int Threads> __device__ void total(const float *in, float *out) {
  using Reduce = cub::BlockReduce<float, Threads>;
  __shared__ typename Reduce::TempStorage storage;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-inactive-source-lane]
  float sum = Reduce(storage).Sum(in[threadIdx.x]);
  if (threadIdx.x == 0)
    *out = sum;
}
__global__ void forLargest(const float *in, float *out) { total<1024>(in, out); }

void launch(long *state, int *flags, float *data, int n) {
  setSeed<<<1, 1>>>(state, n);
  await<<<2, 1>>>(flags);
  unrolled<<<4, 64>>>(data, n);
  forLargest<<<1, n < 1024 ? 256 : 1024>>>(data, data + n);
}
