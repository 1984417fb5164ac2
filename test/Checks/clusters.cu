// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void __cluster_dims__(2, 1, 1) readsInTime(int *out) {
  __shared__ int own;
  auto cluster = cg::this_cluster();
  own = blockIdx.x;
  cluster.sync();
  out[blockIdx.x] = *cluster.map_shared_rank(&own, cluster.block_rank() ^ 1);
  cluster.sync();
}

__global__ void __cluster_dims__(2, 1, 1) readsTooEarly(int *out) {
  __shared__ int own;
  auto cluster = cg::this_cluster();
  own = blockIdx.x;
  __syncthreads();
  // CHECK: :[[@LINE+1]]:21: warning: thread 0 of block 0 reads 'own', which thread 0 of block 1 overwrites, with no cluster barrier between the two [cuda-shared-race]
  out[blockIdx.x] = *cluster.map_shared_rank(&own, cluster.block_rank() ^ 1);
  cluster.sync();
}

__global__ void __cluster_dims__(2, 1, 1) readsTooLate(int *out) {
  __shared__ int own;
  auto cluster = cg::this_cluster();
  own = blockIdx.x;
  cluster.sync();
  // CHECK: :[[@LINE+1]]:21: warning: thread 0 of block 0 uses the shared memory of rank 1 in its cluster, a block that may have exited [cuda-shared-race]
  out[blockIdx.x] = *cluster.map_shared_rank(&own, cluster.block_rank() ^ 1);
}

__global__ void __cluster_dims__(2, 1, 1) oneBlockOfTheCluster() {
  if (cg::this_cluster().block_rank() == 0)
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for every block of the cluster, and block 1 does not come to it as often as block 0 [cuda-divergent-barrier]
    cg::this_cluster().sync();
}

__global__ void __cluster_dims__(2, 1, 1) oneClusterOfTheGrid() {
  if (blockIdx.x < 2)
    cg::this_cluster().sync();
}

__global__ void oneBlockOfTheGrid() {
  if (blockIdx.x == 0)
    // CHECK: :[[@LINE+1]]:21: warning: this barrier waits for every block of the grid
    cg::this_grid().sync();
}

__global__ void writesAfterItsArrival(int *out) {
  __shared__ int early[64], late[64];
  early[threadIdx.x] = 1;
  __cluster_barrier_arrive();
  late[threadIdx.x] = 1;
  __cluster_barrier_wait();
  out[threadIdx.x] = early[63 - threadIdx.x];
  // CHECK: :[[@LINE+1]]:27: warning: thread 0 reads 'late[63]', which thread 63 writes
  out[64 + threadIdx.x] = late[63 - threadIdx.x];
}

void launch(int *out) {
  readsInTime<<<4, 1>>>(out);
  readsTooEarly<<<4, 1>>>(out);
  readsTooLate<<<4, 1>>>(out);
  oneBlockOfTheCluster<<<4, 32>>>();
  oneClusterOfTheGrid<<<4, 32>>>();
  oneBlockOfTheGrid<<<4, 32>>>();
  writesAfterItsArrival<<<1, 64>>>(out);
}

__global__ void __cluster_dims__(2, 1, 1) ownerLeavesEarly(int *out, int rows) {
  __shared__ int own;
  auto cluster = cg::this_cluster();
  if (blockIdx.x >= rows)
    return;
  own = blockIdx.x;
  cluster.sync();
  // CHECK: :[[@LINE+1]]:21: warning: thread 0 of block 0 uses the shared memory of rank 1 in its cluster, a block that may have exited [cuda-shared-race]
  out[blockIdx.x] = *cluster.map_shared_rank(&own, cluster.block_rank() ^ 1);
  cluster.sync();
}

__global__ void __cluster_dims__(2, 1, 1) wholeClustersLeave(int *out, int pairs) {
  __shared__ int own;
  auto cluster = cg::this_cluster();
  if (blockIdx.x / 2 >= pairs)
    return;
  own = blockIdx.x;
  cluster.sync();
  out[blockIdx.x] = *cluster.map_shared_rank(&own, cluster.block_rank() ^ 1);
  cluster.sync();
}

void launchWithSpareBlocks(int *out, int rows) {
  ownerLeavesEarly<<<(rows + 1) / 2 * 2, 1>>>(out, rows);
  wholeClustersLeave<<<8, 1>>>(out, rows);
}
