// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

// Groups whose members are known only from how they were made.

#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <cuda/semaphore>
namespace cg = cooperative_groups;

__device__ void meet(cg::thread_group group) { group.sync(); }

__global__ void ofAnySort() {
  auto block = cg::this_thread_block();
  if (threadIdx.x < 16)
    meet(cg::tiled_partition<16>(block));
  if (threadIdx.x < 32)
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for the whole block, and threads 32-63
    meet(block);
}

__global__ void coalesced(int *out) {
  auto all = cg::coalesced_threads();
  if (threadIdx.x % 32 < 20) {
    out[threadIdx.x] = cg::coalesced_threads().shfl(1, 0);
    // CHECK: :[[@LINE+1]]:9: warning: 'coalesced_group::sync' needs lanes 20-31
    all.sync();
  }
}

__global__ void partitions() {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto part = cg::binary_partition(warp, warp.thread_rank() % 2);
  if (warp.thread_rank() % 2 == 0)
    part.sync();
  auto half = cg::tiled_partition<16>(warp);
  __syncwarp(half.meta_group_rank() == 0 ? 0xffff : 0xffff0000);
}

__global__ void allOnceLanesHaveExited(int *out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (threadIdx.x >= 20)
    return;
  if (warp.all(true))
    out[threadIdx.x] = warp.shfl_xor(1, 16);
}

__global__ void cubWarps(int *out) {
  using Reduce = cub::WarpReduce<int, 24>;
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x < 24)
    out[threadIdx.x] = Reduce(storage).Sum(1);
  if (threadIdx.x < 24)
    // CHECK: :[[@LINE+1]]:29: warning: mask 0xffffffff names lanes 24-31
    out[threadIdx.x] = cub::ShuffleDown<32>(1, 1, 31, 0xffffffff);
}

__global__ void cubBlockLargerThanLaunch(int *out) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  // CHECK: :[[@LINE+2]]:29: warning: 'BlockReduce::Sum' reads thread 64, which is past the end of the block
  // CHECK: :[[@LINE+1]]:29: note: launch the 128 threads that the class is instantiated for
  int sum = Reduce(storage).Sum(1);
  if (threadIdx.x == 0)
    *out = sum;
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock(1);
__global__ void underASemaphore(int *best) {
  lock.acquire();
  if (*best < threadIdx.x)
    *best = threadIdx.x;
  lock.release();
}

__global__ void offsetForWiderWarps(int *out) {
  int sum = threadIdx.x;
  for (int offset = 32; offset > 0; offset /= 2)
    // CHECK: :[[@LINE+1]]:12: warning: shuffle offset 32 is meant for 64 lanes: each lane of a warp of 32 reads itself [cuda-shuffle-width]
    sum += __shfl_xor_sync(0xffffffff, sum, offset);
  out[threadIdx.x] = sum;
}

void launch(int *out) {
  ofAnySort<<<1, 64>>>();
  coalesced<<<1, 64>>>(out);
  partitions<<<1, 64>>>();
  allOnceLanesHaveExited<<<1, 32>>>(out);
  cubWarps<<<1, 64>>>(out);
  cubBlockLargerThanLaunch<<<1, 64>>>(out);
  underASemaphore<<<2, 64>>>(out);
  offsetForWiderWarps<<<1, 64>>>(out);
}

__global__ void __launch_bounds__(64) storedByTile(const float *in, float *out) {
  __shared__ float sums[2];
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  cg::reduce_store_async(tile, sums + threadIdx.x / 32, in[threadIdx.x], cg::plus<float>());
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = sums[0] + sums[1];
}
