// Clusters whose extent is an attribute of the launch.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --no-toolkit --stats %s 2>&1 | FileCheck %s --check-prefix=STATS
// RUN: %if toolkit %{ not warplint --cuda-path=/usr/local/cuda --arch sm_90 %s | FileCheck %s --implicit-check-not=warning: %}

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

template <class Kernel> void launch(Kernel kernel, int blocks, int perCluster, int *out) {
  cudaLaunchAttribute attributes[2];
  attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attributes[0].val.programmaticStreamSerializationAllowed = 1;
  attributes[1].id = cudaLaunchAttributeClusterDimension;
  attributes[1].val.clusterDim.x = perCluster;
  attributes[1].val.clusterDim.y = attributes[1].val.clusterDim.z = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = blocks;
  config.blockDim = 1;
  config.attrs = attributes;
  config.numAttrs = 2;
  cudaLaunchKernelEx(&config, kernel, out);
}

#define READ_NEIGHBOUR(name, meet)                                                                 \
  __global__ void name(int *out) {                                                                 \
    __shared__ int own;                                                                            \
    auto cluster = cg::this_cluster();                                                             \
    own = blockIdx.x;                                                                              \
    meet;                                                                                          \
    int next = (cluster.block_rank() + 1) % cluster.num_blocks();                                  \
    out[blockIdx.x] = *cluster.map_shared_rank(&own, next);                                        \
    cluster.sync();                                                                                \
  }

// STATS: kernel inTime (exercised)
READ_NEIGHBOUR(inTime, cluster.sync())
void launchInTime(int *out) { launch(inTime, 8, 4, out); }

// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} with no cluster barrier between the two [cuda-shared-race]
// CHECK: note: for example with <<<8, 1>>> in clusters of 4
READ_NEIGHBOUR(tooEarly, __syncthreads())
void launchTooEarly(int *out) { launch(tooEarly, 8, 4, out); }

// The search finds an extent that the runtime accepts.
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-shared-race]
// CHECK: note: for example with <<<{{.*}}>>> in clusters of 2
READ_NEIGHBOUR(anyExtent, __syncthreads())
void launchAnyExtent(int *out, int blocks, int extent) { launch(anyExtent, blocks, extent, out); }

// A block by itself is its own neighbour.
// STATS: kernel alone (exercised)
READ_NEIGHBOUR(alone, __syncthreads())
void launchAlone(int *out) { launch(alone, 8, 1, out); }

// The runtime refuses a grid that is not made of whole clusters.
// STATS: kernel refused (unconfirmed)
READ_NEIGHBOUR(refused, __syncthreads())
void launchRefused(int *out) { launch(refused, 7, 4, out); }

__global__ void throughGlobal(int *out) {
  out[blockIdx.x] = 1;
  // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-global-race]
  // CHECK: note: the two blocks are in one cluster: put its 'sync()' between
  out[8 + blockIdx.x] = out[blockIdx.x ^ 1];
}
void launchThroughGlobal(int *out) { launch(throughGlobal, 8, 2, out); }

// STATS: kernel arrivesInArgument
// STATS: cluster_group::barrier_wait exercised
READ_NEIGHBOUR(arrivesInArgument, cluster.barrier_wait(cluster.barrier_arrive()))
void launchArrivesInArgument(int *out) { launch(arrivesInArgument, 8, 4, out); }
