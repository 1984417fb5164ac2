// Code that is meant for one warp, or for a lane that it is told of.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cuda_pipeline.h>

struct Context {
  int lane;
};
__device__ float upperHalf(const Context &own, float v) {
  if (own.lane >= 16)
    v += __shfl_xor_sync(0xffff0000, v, 1);
  return v;
}

// Its launch is out of sight, and nothing in it speaks of a second warp.
__global__ void announce(int *out) {
  __shared__ int value;
  if (threadIdx.x == 0)
    value = *out;
  __syncwarp();
  out[1 + threadIdx.x] = value;
}
void runElsewhere(void (*kernel)(int *));
void passOn() { runElsewhere(announce); }

// The bounds leave only one size.
__global__ void __launch_bounds__(16) mirror(int *out) {
  __shared__ int row[16];
  row[threadIdx.x] = out[threadIdx.x];
  // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
  // CHECK: note: for example with <<<1, 16>>>
  out[threadIdx.x] = row[15 - threadIdx.x];
}
void launchMirror(int *out, int threads) { mirror<<<1, threads>>>(out); }

// A block barrier would hang where the warps have different numbers of rows.
__global__ void sumRows(const int *in, int *out, int rows) {
  __shared__ int stage[4][32];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  for (int row = warp; row < rows; row += 4) {
    __pipeline_memcpy_async(&stage[warp][lane], in + row * 32 + lane, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncwarp();
    // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-async-copy]
    // CHECK: note: put '__syncwarp()' ('__syncthreads()' if other warps use the data) before this
    out[row * 32 + lane] = stage[warp][31 - lane];
  }
}
void launchRows(const int *in, int *out, int rows) {
  sumRows<<<1, 128>>>(in, out, rows);
}
