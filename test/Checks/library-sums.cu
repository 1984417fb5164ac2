// CUB's scans and plain reductions are computed. Only the first thread gets a reduction.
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

using Scan = cub::BlockScan<int, 128>;
struct RunningTotal {
  int total;
  __device__ int operator()(int added) {
    int before = total;
    total += added;
    return before;
  }
};

__global__ void compactTiles(const int *keep, int *out) {
  __shared__ Scan::TempStorage scratch;
  __shared__ int list[256];
  RunningTotal running{0};
  for (int tile = 0; tile < 2; ++tile) {
    __syncthreads();
    int place, isKept = keep[128 * tile + threadIdx.x] > 0;
    Scan(scratch).ExclusiveSum(isKept, place, running);
    if (isKept)
      list[place] = threadIdx.x;
  }
  if (threadIdx.x == 0 && running.total)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    *out = list[running.total - 1];
}

__global__ void scanByFunctor(int *out) {
  __shared__ Scan::TempStorage scratch;
  __shared__ int list[256];
  int place;
  Scan(scratch).ExclusiveScan(1, place, 128, cub::Sum());
  list[place] = threadIdx.x;
  list[threadIdx.x] = 0;
  unsigned half = cub::WarpMask<16>(threadIdx.x % 32 / 16);
  out[threadIdx.x] = __shfl_xor_sync(half, list[place] + list[threadIdx.x], 1, 16);
}

void launchScans(int *keep, int *out) {
  compactTiles<<<1, 128>>>(keep, out);
  scanByFunctor<<<1, 128>>>(out);
}
