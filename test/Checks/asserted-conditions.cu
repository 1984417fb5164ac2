// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

// A condition that an assertion has tested is known, even if it is opaque.

#include <cassert>

__device__ int elsewhere();

__global__ void repeated() {
  int count = elsewhere();
  assert(count > 0);
  if (count > 0)
    __syncwarp();
  if (count > 0 && threadIdx.x % 32 < 3)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 3-31,
    __syncwarp();
}

__global__ void notOnEveryPath(bool careful) {
  int count = elsewhere();
  if (careful)
    assert(count > 0);
  if (count > 0)
    // CHECK: :[[@LINE+1]]:5: warning: cannot confirm
    __syncwarp();
}

__global__ void askedAgain() {
  assert(elsewhere() > 0);
  if (elsewhere() > 0)
    // CHECK: :[[@LINE+1]]:5: warning: cannot confirm
    __syncwarp();
}
