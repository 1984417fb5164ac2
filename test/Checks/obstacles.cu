// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// Code that cannot be run to its end, or parsed, hides no fault beside it.

__global__ void endlessLoop() {
  for (;;)
    if (threadIdx.x < 4)
      // CHECK: :[[@LINE+1]]:7: warning: mask 0xffffffff names lanes 4-31, which do not make this call [cuda-divergent-sync]
      __syncwarp();
}

__global__ void soundEndlessLoop() {
  for (;;)
    if (threadIdx.x < 4)
      __syncwarp(0xf);
}

__device__ int descend(int depth) {
  if (threadIdx.x < 5)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 5-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
  return descend(depth + 1);
}
__global__ void endlessRecursion(int *out) { out[threadIdx.x] = descend(0); }

__device__ void pong();
__device__ void ping() {
  __syncwarp();
  pong();
}
__device__ void pong() { ping(); }
__global__ void mutualRecursion() { ping(); }

void halfTyped() {
  Undeclared thing = ;
}

__global__ void afterAnError() {
  if (threadIdx.x < 6)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 6-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}
