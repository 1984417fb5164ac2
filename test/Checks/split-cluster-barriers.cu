// A cluster's barrier orders what precedes an arrival before what follows a wait, in that cluster.
// RUN: not warplint --no-toolkit %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

#define ARRIVE asm volatile("barrier.cluster.arrive.aligned;")
#define RELAXED asm volatile("barrier.cluster.arrive.relaxed.aligned;")
#define WAIT asm volatile("barrier.cluster.wait.aligned;")
#define WRITE own[threadIdx.x] = 1
#define READ out[blockIdx.x * 64 + threadIdx.x] = far[threadIdx.x]
#define STEPS(name, ...)                                                                           \
  __global__ void __cluster_dims__(2, 1, 1) name(int *out) {                                       \
    __shared__ int own[64];                                                                        \
    int *far = cg::this_cluster().map_shared_rank(own, blockIdx.x % 2 ^ 1);                        \
    __VA_ARGS__;                                                                                   \
  }                                                                                                \
  void name##Launch(int *out) { name<<<4, 64>>>(out); }

STEPS(ordered, WRITE; ARRIVE; WAIT; READ; ARRIVE; WAIT)
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} with no cluster barrier between the two
STEPS(writesAfterArrival, ARRIVE; WRITE; WAIT; READ; ARRIVE; WAIT)
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} with no cluster barrier between the two
STEPS(readsBeforeWait, WRITE; ARRIVE; READ; WAIT; ARRIVE; WAIT)
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} a block that may have exited
STEPS(leavesWithoutWait, WRITE; ARRIVE; WAIT; READ; ARRIVE)
// It only keeps the owner from leaving.
STEPS(leavesAfterRelaxed, WRITE; ARRIVE; WAIT; READ; RELAXED; WAIT)
// What a fence releases is not followed, so this one is unconfirmed.
STEPS(fences, WRITE; __threadfence(); RELAXED; WAIT; READ; ARRIVE; WAIT)

#define EXCHANGE(name, other)                                                                      \
  __global__ void __cluster_dims__(2, 1, 1) name(int *out) {                                       \
    out[blockIdx.x] = 1;                                                                           \
    cg::this_cluster().sync();                                                                     \
    out[4 + blockIdx.x] = out[other];                                                              \
  }                                                                                                \
  void name##Launch(int *out) { name<<<4, 1>>>(out); }
EXCHANGE(withinCluster, blockIdx.x ^ 1)
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
EXCHANGE(acrossClusters, 3 - blockIdx.x)
// CHECK: 1 unconfirmed
