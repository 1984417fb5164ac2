// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:

// The ways in which a lane can miss a call, and when missing it is allowed.

#include <cuda_fp16.h>

constexpr unsigned Full = 0xffffffff;

__global__ void elseArm(int *out) {
  if (threadIdx.x % 32 < 24)
    out[threadIdx.x] = 0;
  else
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 0-23, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-4]]:7: note: lanes part here: 'threadIdx.x % 32 < 24' is true in lanes 0-23
    __syncwarp();
}

__global__ void afterTheArmsJoin(int *out) {
  if (threadIdx.x % 2)
    out[threadIdx.x] = 0;
  __syncwarp();
}

__global__ void loopBound(int *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    // CHECK: :[[@LINE+2]]:15: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-2]]:29: note: give every lane the same number of iterations and guard only the load and the store, or take the mask from a '__ballot_sync' of the condition before the branch, or assert 'n % 32 == 0'
    data[i] = __ballot_sync(Full, data[i]);
}

__global__ void loopBoundOfTheBlock(int *data, int n) {
  for (int base = 0; base < n; base += blockDim.x)
    if (__any_sync(Full, base + threadIdx.x < n) && base + threadIdx.x < n)
      data[base + threadIdx.x] = 1;
}

__global__ void whileLoop() {
  int left = threadIdx.x % 2 + 1;
  while (left--)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 0, 2, 4, 6, ..., which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

__global__ void doLoop() {
  int round = 0;
  do
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 0-15, which do not make this call [cuda-divergent-sync]
    __syncwarp();
  while (round++ < threadIdx.x % 32 / 16);
}

__global__ void loopUntilAllAgree(int *work) {
  int left = work[threadIdx.x] & 7;
  while (__any_sync(Full, left > 0))
    --left;
}

__global__ void byContinue() {
  for (int round = 0; round < 4; ++round) {
    if (threadIdx.x == round)
      continue;
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lane 0, which does not make this call [cuda-divergent-sync]
    __syncwarp();
  }
}

__global__ void byBreak() {
  for (int round = 0; round < 4; ++round) {
    if (threadIdx.x == 3)
      break;
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lane 3, which does not make this call [cuda-divergent-sync]
    __syncwarp();
  }
  __syncwarp();
}

__global__ void byGoto(int *out) {
  if (threadIdx.x > 9)
    goto done;
  // CHECK: :[[@LINE+1]]:3: warning: mask 0xffffffff names lanes 10-31, which do not make this call [cuda-divergent-sync]
  __syncwarp();
done:
  out[threadIdx.x] = 1;
}

__global__ void byConditionalOperator(int *out) {
  // CHECK: :[[@LINE+1]]:40: warning: mask 0xffffffff names lanes 4-31, which do not make this call [cuda-divergent-sync]
  out[threadIdx.x] = threadIdx.x < 4 ? __ballot_sync(Full, 1) : 0;
}

__global__ void conditionalOperand(int *out) {
  out[threadIdx.x] = __ballot_sync(Full, threadIdx.x < 4 ? out[threadIdx.x] : 0);
}

__global__ void byAnd(int *out) {
  // CHECK: :[[@LINE+1]]:41: warning: mask 0xffffffff names lanes 5-31, which do not make this call [cuda-divergent-sync]
  out[threadIdx.x] = threadIdx.x < 5 && __any_sync(Full, 1);
}

__global__ void byOr(int *out) {
  // CHECK: :[[@LINE+1]]:41: warning: mask 0xffffffff names lanes 0-5, which do not make this call [cuda-divergent-sync]
  out[threadIdx.x] = threadIdx.x < 6 || __any_sync(Full, 1);
}

__global__ void callBeforeAnd(int *out) { out[threadIdx.x] = __any_sync(Full, 1) && threadIdx.x < 5; }

__device__ void leaveEarly() {
  if (threadIdx.x >= 7)
    return;
  // CHECK: :[[@LINE+1]]:3: warning: mask 0xffffffff names lanes 7-31, which do not make this call [cuda-divergent-sync]
  __syncwarp();
}
__global__ void byHelperReturn(int *out) {
  leaveEarly();
  out[threadIdx.x] = 1;
}

__global__ void byLoadedData(const int *flags) {
  if (flags[threadIdx.x])
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 1, 8, 15, 22, 29, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-3]]:17: note: for example with <<<1, {{[0-9]+}}>>> and memory holding {1, 0, 1, ...}, in warp 0: #.######.######.######.######.##
    __syncwarp();
}

__global__ void oneAddressGivesOneValue(const int *flags) {
  if (flags[threadIdx.x / 32])
    __syncwarp();
}

// A mask may name lanes that have left the kernel.
__global__ void exited(int *out) {
  if (threadIdx.x >= 12)
    return;
  out[threadIdx.x] = __ballot_sync(Full, 1);
}

// Skipping to the end of the kernel is no exit.
__global__ void runsOffTheEnd(int *out) {
  if (threadIdx.x < 12)
    // CHECK: :[[@LINE+2]]:24: warning: mask 0xffffffff names lanes 12-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-2]]:7: note: the other lanes do nothing further, so nvcc may emit the same code as for an early 'return', but need not; writing that 'return' is a full fix
    out[threadIdx.x] = __ballot_sync(Full, 1);
}

__global__ void siblingArms(int *out) {
  if (threadIdx.x % 2)
    // STRICT: :[[@LINE+2]]:24: warning: mask 0xffffffff names lanes 0, 2, 4, 6, ..., which do not make this call [cuda-divergent-sync]
    // STRICT: :[[@LINE+1]]:24: note: shown only in pedantic or strict mode: the other lanes make the same call in another arm, where sm_70 and later let them meet
    out[threadIdx.x] = __shfl_xor_sync(Full, 1, 1);
  else
    out[threadIdx.x] = __shfl_xor_sync(Full, 2, 1);
}

__global__ void siblingArmsWithDifferentCalls(int *out) {
  if (threadIdx.x % 2)
    // CHECK: :[[@LINE+1]]:24: warning: mask 0xffffffff names lanes 0, 2, 4, 6, ..., which do not make this call [cuda-divergent-sync]
    out[threadIdx.x] = __any_sync(Full, 1);
  else
    out[threadIdx.x] = __all_sync(Full, 1);
}

__global__ void siblingArmsWithTheirOwnMasks() {
  if (threadIdx.x % 2)
    __syncwarp(0xaaaaaaaa);
  else
    __syncwarp(0x55555555);
}

__global__ void byLoadedHalves(const half *weights) {
  if (__half2float(weights[threadIdx.x]) != 0.0f)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 1, 8, 15, 22, 29, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}
