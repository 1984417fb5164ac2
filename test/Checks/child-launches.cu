// RUN: not warplint --checks=-cuda-global-race --strict %s | FileCheck %s --implicit-check-not=warning:

// A kernel's launch of another is followed as the host's is.

#define PARTIAL(name)                                                          \
  __global__ void name(int *out) { *out = __shfl_sync(~0u, *out, 31); }

// CHECK: :[[@LINE+1]]:1: warning: lane {{.*}} [cuda-inactive-source-lane]
PARTIAL(childNarrow)
PARTIAL(childWide)
__global__ void parent(int *out) {
  if (threadIdx.x == 0) {
    childNarrow<<<1, 20>>>(out);
    childWide<<<1, 64>>>(out);
  }
}
