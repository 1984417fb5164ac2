// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// What is assumed of kernels, helpers and templates that nothing here calls.

#include <cassert>

constexpr unsigned Full = 0xffffffff;

__global__ void blocksHoldWholeWarps(int *out) { out[threadIdx.x] = __shfl_sync(Full, 1, 31); }

__global__ void rowsHoldWholeWarps() {
  if (threadIdx.y == 0)
    __syncwarp();
}

__global__ void largeBlocksAreTried() {
  if (threadIdx.x < 70)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 6-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

__global__ void __launch_bounds__(64) withinLaunchBounds() {
  if (threadIdx.x < 70)
    __syncwarp();
}

__global__ void assertedSmallBlock() {
  assert(blockDim.x == 16);
  if (threadIdx.x < 16)
    __syncwarp();
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 8-15, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-6]]:17: note: for example with <<<1, 16>>>, in warp 0: ########........----------------
    __syncwarp();
}

__global__ void assertedShape(int *out) {
  assert(blockDim.x == 16);
  // CHECK: :[[@LINE+1]]:22: warning: lane 0 reads lane 31, which is past the end of the block, and the undefined value is used [cuda-inactive-source-lane]
  out[threadIdx.x] = __shfl_sync(Full, 1, 31);
}

__global__ void freeArgument(int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-2]]:7: note: let every lane make the call and guard only the load and the store, or take the mask from a '__ballot_sync' of the condition before the branch, or assert 'n % 32 == 0'
    __syncwarp();
}

__global__ void assertedArgument(int n) {
  assert(n % 32 == 0);
  if (threadIdx.x < n)
    __syncwarp();
}

__global__ void assumedArgument(int n) {
  __builtin_assume(n % 32 == 0);
  if (threadIdx.x < n)
    __syncwarp();
}

// Executions that go wrong in another way first prove nothing.
__global__ void trapsFirst(int n) {
  if (n % 32)
    __trap();
  if (threadIdx.x < n)
    __syncwarp();
}

__global__ void dividesByZeroFirst(int n) {
  int parts = 64 / (n % 32 == 0);
  if (threadIdx.x < n + parts)
    __syncwarp();
}

__global__ void overflowsFirst(int n) {
  int top = 0x7fffffff + (n & 31);
  if (threadIdx.x < top - 0x7fffffff)
    __syncwarp();
}

__global__ void defaultShapeOverrunsTheRows(const int *in) {
  __shared__ int t[8][8];
  t[threadIdx.y][threadIdx.x] = *in;
  __syncthreads();
  if (t[threadIdx.y][threadIdx.x] == 0)
    t[threadIdx.y][threadIdx.x] = 2;
}

__device__ void uniformArguments(bool wanted) {
  if (wanted)
    __syncwarp();
}

__device__ int freeMaskAndWidth(unsigned mask, int v, int width) { return __shfl_sync(mask, v, 0, width); }

__device__ void partsByItself() {
  if (threadIdx.x % 32 == 0)
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-3]]:17: note: for example with a block of 64 threads calling it, in warp 0: #...............................
    __syncwarp();
}

__device__ void constantMaskOmitsCallers() {
  // CHECK: :[[@LINE+1]]:3: warning: mask 0x0000ffff leaves out lanes 16-31, which make this call [cuda-divergent-sync]
  __syncwarp(0xffff);
}

template <class T> __global__ void neverInstantiated(T *data, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+1]]:25: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
    data[threadIdx.x] = __shfl_xor_sync(Full, data[threadIdx.x], 1);
}

template <int Lanes = 16> __global__ void faultyDefault() {
  if (threadIdx.x < Lanes)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 16-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

template <int Lanes = 32> __global__ void soundDefault() {
  if (threadIdx.x < Lanes)
    __syncwarp();
}

template <int Lanes> __global__ void parameterDecidesTheLanes() {
  if (threadIdx.x < Lanes)
    __syncwarp();
}

template <bool Wanted> __global__ void parameterDecidesReaching() {
  if (Wanted && threadIdx.x < 4)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 4-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

__device__ bool unknown(int);

__global__ void opaqueAndUniform(float x) {
  if (erff(x) > 0)
    if (threadIdx.x < 4)
      // CHECK: :[[@LINE+1]]:7: warning: mask 0xffffffff names lanes 4-31, which do not make this call [cuda-divergent-sync]
      __syncwarp();
}

__global__ void opaqueIsConsistent() {
  bool chosen = unknown(0);
  if (chosen)
    if (!chosen && threadIdx.x < 4)
      __syncwarp();
}

__global__ void opaqueNeverPartsLanes() {
  if (unknown(threadIdx.x))
    __syncwarp();
}

// No block has more than 1024 threads, whatever the bounds allow.
__global__ void __launch_bounds__(4096) boundsPastTheLimit() {
  if (threadIdx.x < 1024)
    __syncthreads();
}
