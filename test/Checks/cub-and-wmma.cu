// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// CUB's classes need their logical warp or their block; WMMA needs all 32 lanes.

#include <cub/cub.cuh>
#include <mma.h>

using namespace nvcuda;

__global__ void warpReduce(int *out) {
  using Reduce = cub::WarpReduce<int>;
  __shared__ Reduce::TempStorage storage[32];
  if (threadIdx.x < 32)
    out[threadIdx.x] = Reduce(storage[threadIdx.x / 32]).Sum(1);
  if (threadIdx.x < 24)
    // CHECK: :[[@LINE+1]]:58: warning: 'WarpReduce::Sum' needs lanes 24-31, which do not make this call [cuda-divergent-sync]
    out[threadIdx.x] = Reduce(storage[threadIdx.x / 32]).Sum(1);
}

__global__ void logicalWarps(int *out) {
  using Scan = cub::WarpScan<int, 8>;
  __shared__ Scan::TempStorage storage[128];
  if (threadIdx.x < 24)
    Scan(storage[threadIdx.x / 8]).InclusiveSum(1, out[threadIdx.x]);
  if (threadIdx.x < 20)
    // CHECK: :[[@LINE+1]]:36: warning: 'WarpScan::InclusiveSum' needs lanes 20-23, which do not make this call [cuda-divergent-sync]
    Scan(storage[threadIdx.x / 8]).InclusiveSum(1, out[threadIdx.x]);
}

__global__ void warpReduceAfterExits(int *out) {
  using Reduce = cub::WarpReduce<int>;
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x >= 20)
    return;
  int valid = Reduce(storage).Sum(1, 20);
  // CHECK: :[[@LINE+1]]:31: warning: 'WarpReduce::Sum' reads lane 20, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  int whole = Reduce(storage).Sum(1);
  if (threadIdx.x == 0)
    *out = valid + whole;
}

__global__ void blockReduce(int *out, int n) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+2]]:40: warning: this barrier waits for the whole block, and threads 64-127 do not come to it [cuda-divergent-barrier]
    // CHECK: :[[@LINE-5]]:17: note: for example with <<<1, 128>>> and n = 64, in warp 2: ................................
    out[threadIdx.x] = Reduce(storage).Sum(1);
}

__global__ void blockSizeComesFromTheClass(int *out) {
  using Scan = cub::BlockScan<int, 64>;
  __shared__ Scan::TempStorage storage;
  if (threadIdx.x < 64)
    Scan(storage).ExclusiveSum(1, out[threadIdx.x]);
}

__global__ void blockLoads(int *data) {
  using Direct = cub::BlockLoad<int, 64, 2, cub::BLOCK_LOAD_DIRECT>;
  using Transposing = cub::BlockLoad<int, 64, 2, cub::BLOCK_LOAD_TRANSPOSE>;
  __shared__ Direct::TempStorage direct;
  __shared__ Transposing::TempStorage transposing;
  int items[2];
  if (threadIdx.x < 32)
    Direct(direct).Load(data, items);
  if (threadIdx.x < 32)
    // CHECK: :[[@LINE+1]]:30: warning: this barrier waits for the whole block, and threads 32-63 do not come to it [cuda-divergent-barrier]
    Transposing(transposing).Load(data, items);
}

using Left = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using Right = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major>;
using Sum = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

__global__ void matrixCalls(const half *in, float *out) {
  Left a;
  Right b;
  Sum c;
  if (threadIdx.x < 16)
    wmma::fill_fragment(c, 0.0f);
  if (threadIdx.x < 32)
    wmma::load_matrix_sync(b, in, 16);
  if (threadIdx.x < 16)
    // CHECK: :[[@LINE+1]]:11: warning: 'load_matrix_sync' needs lanes 16-31, which do not make this call [cuda-divergent-sync]
    wmma::load_matrix_sync(a, in, 16);
  if (threadIdx.x < 16)
    // CHECK: :[[@LINE+1]]:11: warning: 'mma_sync' needs lanes 16-31, which do not make this call [cuda-divergent-sync]
    wmma::mma_sync(c, a, b, c);
  if (threadIdx.x < 16)
    // CHECK: :[[@LINE+1]]:11: warning: 'store_matrix_sync' needs lanes 16-31, which do not make this call [cuda-divergent-sync]
    wmma::store_matrix_sync(out, c, 16, wmma::mem_row_major);
}

__global__ void matrixAfterExits(const half *in) {
  if (threadIdx.x >= 16)
    return;
  Left a;
  // CHECK: :[[@LINE+1]]:9: warning: 'load_matrix_sync' needs lanes 16-31, which have exited [cuda-divergent-sync]
  wmma::load_matrix_sync(a, in, 16);
}

__global__ void matrixInPartialWarp(const half *in) {
  Left a;
  // CHECK: :[[@LINE+1]]:9: warning: 'load_matrix_sync' needs lanes 16-31, past the end of the block [cuda-divergent-sync]
  wmma::load_matrix_sync(a, in, 16);
}
void launch(const half *in) { matrixInPartialWarp<<<1, 16>>>(in); }

// Aligned instructions in sibling arms never meet.
__global__ void matrixInSiblingArms(const half *in) {
  Left a;
  if (threadIdx.x % 32 < 16)
    // CHECK: :[[@LINE+1]]:11: warning: 'load_matrix_sync' needs lanes 16-31, which do not make this call [cuda-divergent-sync]
    wmma::load_matrix_sync(a, in, 16);
  else
    wmma::load_matrix_sync(a, in + 256, 16);
}

// Each warp transposes in a part of its own, which lies elsewhere for items of another size.
__global__ void twoLoads(float *out, const float *first, const float *second, const short *third) {
  using LoadReals = cub::BlockLoad<float, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using LoadShorts = cub::BlockLoad<short, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  __shared__ union {
    LoadReals::TempStorage reals;
    LoadShorts::TempStorage shorts;
  } same, mixed;
  float a[4], b[4], c[4];
  short d[4];
  LoadReals(same.reals).Load(first, a);
  LoadReals(same.reals).Load(second, b);
  LoadReals(mixed.reals).Load(first, c);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} temporary storage at 'mixed'{{.*}} [cuda-shared-race]
  LoadShorts(mixed.shorts).Load(third, d);
  out[threadIdx.x] = a[0] + b[1] + c[2] + d[3];
}
