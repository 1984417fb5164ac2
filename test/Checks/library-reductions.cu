// CUB's plain reductions are computed. Only the first thread gets the total.
// RUN: not warplint --strict --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cub/cub.cuh>

using Reduce = cub::BlockReduce<int, 128>;

__global__ void reverseKept(const int *keep, float *data) {
  __shared__ Reduce::TempStorage scratch;
  __shared__ int count;
  __shared__ float row[128];
  int total = Reduce(scratch).Sum(keep[threadIdx.x] > 0);
  if (threadIdx.x == 0)
    count = total;
  __syncthreads();
  if (threadIdx.x < count) {
    row[threadIdx.x] = data[threadIdx.x];
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    data[threadIdx.x] = row[count - 1 - threadIdx.x];
  }
}

__global__ void useInEveryThread(const int *flags, float *data) {
  __shared__ Reduce::TempStorage scratch;
  if (Reduce(scratch).Sum(flags[threadIdx.x]) > 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm
    __syncthreads();
}

__global__ void swapWarps(float *data) {
  __shared__ cub::WarpReduce<int>::TempStorage scratch[4];
  __shared__ float row[128];
  int step = __shfl_sync(~0u, cub::WarpReduce<int>(scratch[threadIdx.x / 32]).Reduce(32, cub::Max()), 0);
  row[threadIdx.x ^ step] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = row[threadIdx.x];
}

void launch(int *flags, float *data) {
  reverseKept<<<1, 128>>>(flags, data);
  useInEveryThread<<<1, 128>>>(flags, data);
  swapWarps<<<1, 128>>>(data);
}
