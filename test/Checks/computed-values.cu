// What a library computes is followed where kernels index with it.
// RUN: not warplint --strict --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

// Each odd lane gets the number of the next odd one, and the last keeps its own.
__global__ void rotate(int *out) {
  __shared__ int slots[32];
  if (threadIdx.x % 2) {
    cg::coalesced_group odd = cg::coalesced_threads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: lane {{29|31}} writes {{.*}} lane {{29|31}} writes{{.*}} [cuda-implicit-lockstep]
    slots[odd.shfl_down(threadIdx.x, 1)] = threadIdx.x;
  }
  __syncthreads();
  out[threadIdx.x] = threadIdx.x > 1 && threadIdx.x % 2 ? slots[threadIdx.x] : 0;
}

// A group's ballot has no gaps, and its ranks name its own lanes.
__global__ void reverse(int *out) {
  if (threadIdx.x % 3 == 1) {
    cg::coalesced_group some = cg::coalesced_threads();
    unsigned last = 31 - __clz(some.ballot(true));
    out[some.shfl(threadIdx.x, last - some.thread_rank())] = threadIdx.x;
  }
}

__global__ void pastGroup(int *out) {
  if (threadIdx.x < 8) {
    cg::coalesced_group some = cg::coalesced_threads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-inactive-source-lane]
    out[threadIdx.x] = some.shfl(threadIdx.x, 8);
  }
}

// 20 is 0.625 times 2 to the 5th, so both tests let the whole warp through.
__global__ void powers(float *out, float twenty) {
  int power;
  float part = frexpf(twenty, &power);
  if (threadIdx.x < 1 << power && threadIdx.x < fmaf(ldexpf(part, power), 2, -8))
    out[threadIdx.x] = __shfl_sync(0xffffffff, part, 0);
  if (threadIdx.x < ldexpf(part, power))
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}lanes 20-31{{.*}} [cuda-divergent-sync]
    out[threadIdx.x] += __shfl_sync(0xffffffff, part, 0);
}

// Four clusters of two blocks: only the last has a warp that is not whole.
__global__ void __cluster_dims__(2, 1, 1) lastCluster(int *out) {
  cg::grid_group grid = cg::this_grid();
  if (threadIdx.x < 32 - (grid.cluster_rank() == 3 && grid.num_clusters() == 4))
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}lane 31{{.*}} [cuda-divergent-sync]
    out[grid.thread_rank()] = __shfl_sync(0xffffffff, threadIdx.x, 0);
}

void run(int *out, float *reals) {
  rotate<<<1, 32>>>(out);
  reverse<<<1, 32>>>(out);
  lastCluster<<<8, 32>>>(out);
  pastGroup<<<1, 32>>>(out);
  powers<<<1, 32>>>(reals, 20);
}
