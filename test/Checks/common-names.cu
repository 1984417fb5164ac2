// Names that mean the same in every library are understood when its headers are missing.
// RUN: not warplint --no-toolkit -DORDER= %s | FileCheck %s --implicit-check-not=warning:
// RUN: warplint --no-toolkit '-DORDER=__syncthreads()' %s

#include <orbit/all.h>

__global__ void roundedUp(float *out, int n) {
  __shared__ float tile[128];
  for (int round = 0; round < orbit::ceildiv<int>(n, blockDim.x); ++round) {
    tile[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 31 reads 'tile[32]'
    out[threadIdx.x] = tile[orbit::min(threadIdx.x + 1, 127)];
    ORDER;
  }
}
void launchRoundedUp(float *out, int n) { roundedUp<<<1, 128>>>(out, n); }

template <int Threads> __global__ void perWarp(float *out) {
  constexpr int Warps = orbit::ceil_div(Threads, WARP_SIZE);
  __shared__ float sums[Warps];
  if (orbit::laneId() == 0)
    sums[threadIdx.x / orbit::kWarpSize] = out[threadIdx.x];
  ORDER;
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread {{[0-9]+}} reads 'sums[3]'
  out[threadIdx.x] = sums[Warps - 1];
}
void launchPerWarp(float *out) { perWarp<128><<<1, 128>>>(out); }

__global__ void elected(float *out) {
  __shared__ float sums[4];
  if (orbit::elect_one_sync())
    sums[threadIdx.x / 32] = out[threadIdx.x];
  ORDER;
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread {{[0-9]+}} reads 'sums[3]'
  out[threadIdx.x] = sums[3];
}
void launchElected(float *out) { elected<<<1, 128>>>(out); }

__global__ void counted(float *out) {
  __shared__ float bins[8];
  if (threadIdx.x < 8)
    bins[threadIdx.x] = 0;
  __syncthreads();
  orbit::gpuAtomicAdd(bins + threadIdx.x % 8, out[threadIdx.x]);
  ORDER;
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread {{[0-9]+}} reads 'bins[{{.*}} atomically
    out[threadIdx.x] = bins[threadIdx.x];
}
void launchCounted(float *out) { counted<<<1, 128>>>(out); }

// A warp's function may order the warp, and no more.
__global__ void betweenWarps(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  float sum = orbit::warpReduceSum(out[threadIdx.x]);
  ORDER;
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread {{[0-9]+}} reads 'tile[
  out[threadIdx.x] = tile[threadIdx.x ^ 32] + sum;
}
__global__ void withinWarps(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  float sum = orbit::warpReduceSum(out[threadIdx.x]);
  out[threadIdx.x] = tile[threadIdx.x ^ 1] + sum;
}
__global__ void acrossWarps(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  float sum = orbit::crossWarpReduce(out[threadIdx.x]);
  out[threadIdx.x] = tile[threadIdx.x ^ 32] + sum;
}
__global__ void withScratch(float *out) {
  __shared__ float tile[64], scratch[2];
  tile[threadIdx.x] = out[threadIdx.x];
  float sum = orbit::warpReduceSum(out[threadIdx.x], scratch);
  out[threadIdx.x] = tile[threadIdx.x ^ 32] + sum;
}
// The lanes of another group are not those of the warp.
__global__ void widerGroup(float *out) {
  __shared__ float first;
  if (orbit::Group<64>::laneId() == 0)
    first = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = first;
}
void launchWarps(float *out) {
  withScratch<<<1, 64>>>(out);
  widerGroup<<<1, 64>>>(out);
  betweenWarps<<<1, 64>>>(out);
  withinWarps<<<1, 64>>>(out);
  acrossWarps<<<1, 64>>>(out);
}

// The macro stands for `__global__ void`, and the other brings its semicolon.
ORBIT_KERNEL withMacros(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  SYNC_WARPS
  out[threadIdx.x] = tile[63 - threadIdx.x];
  __syncthreads();
  tile[threadIdx.x] = out[threadIdx.x];
  ORDER;
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread {{[0-9]+}} reads 'tile[
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
void launchWithMacros(float *out) { withMacros<<<1, 64>>>(out); }
