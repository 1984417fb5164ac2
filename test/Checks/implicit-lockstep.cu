// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:
// RUN: not warplint --checks=-cuda-shared-race %s | FileCheck %s --check-prefix=ALONE

#include <cuda/barrier>

__global__ void readAfterWrite(int *out) {
  __shared__ int slots[1024];
  slots[threadIdx.x] = 1;
  // CHECK: :[[@LINE+4]]:22: warning: lane 0 reads shared memory that lane 1 writes, with nothing ordering the two [cuda-implicit-lockstep]
  // CHECK: :[[@LINE-2]]:3: note: lane 1 writes it here
  // CHECK: :[[@LINE-5]]:17: note: for example with <<<1, {{[0-9]+}}>>>, in warp 0
  // CHECK: :[[@LINE+1]]:22: note: lanes of a warp need not run in step: put '__syncwarp()' before this, or exchange the values with a shuffle
  out[threadIdx.x] = slots[threadIdx.x ^ 1];
}

__global__ void writeAfterRead(int *out) {
  __shared__ int slots[1024];
  slots[threadIdx.x] = 1;
  __syncwarp();
  // CHECK: :[[@LINE+1]]:22: warning: lane 1 reads shared memory that lane 0 writes, with nothing ordering the two [cuda-implicit-lockstep]
  out[threadIdx.x] = slots[threadIdx.x ^ 1];
  slots[threadIdx.x] = 2;
}

__global__ void ordered(int *out) {
  __shared__ int slots[1024];
  slots[threadIdx.x] = 1;
  __syncwarp();
  int other = slots[threadIdx.x ^ 1];
  __syncthreads();
  slots[threadIdx.x] = other;
  out[threadIdx.x] = slots[threadIdx.x];
}

__global__ void unrolledStepsAreOneFault(int *out) {
  extern __shared__ volatile int sums[];
  int t = threadIdx.x;
  sums[t] = 1;
  __syncthreads();
  if (t < 4) {
    sums[t] += sums[t + 4];
    // CHECK: :[[@LINE+2]]:16: warning: lane 0 reads shared memory that lane 2 writes, with nothing ordering the two [cuda-implicit-lockstep]
    // CHECK: :[[@LINE+2]]:16: note: the same cause breaks this one too
    sums[t] += sums[t + 2];
    sums[t] += sums[t + 1];
  }
  if (t == 0)
    *out = sums[0];
}

__global__ void __launch_bounds__(32) fenceIsNoSync(int *out) {
  __shared__ int value;
  if (threadIdx.x == 0)
    value = 1;
  __threadfence_block();
  // CHECK: :[[@LINE+1]]:22: warning: lane 1 reads shared memory that lane 0 writes, with nothing ordering the two [cuda-implicit-lockstep]
  out[threadIdx.x] = value;
}

__global__ void syncOfAnotherHalf(int *out) {
  __shared__ int slots[1024];
  slots[threadIdx.x] = 1;
  __syncwarp(0xffffu << (threadIdx.x & 16));
  out[threadIdx.x] = slots[threadIdx.x ^ 8];
  // CHECK: :[[@LINE+1]]:23: warning: lane 0 reads shared memory that lane 16 writes, with nothing ordering the two [cuda-implicit-lockstep]
  out[threadIdx.x] += slots[threadIdx.x ^ 16];
}

__global__ void faultySyncStillOrders(int *out) {
  __shared__ int slots[8];
  if (threadIdx.x < 8) {
    slots[threadIdx.x] = 1;
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
    out[threadIdx.x] = slots[threadIdx.x ^ 1];
  }
}

__global__ void __launch_bounds__(64) spansWarpsToo(int *out) {
  __shared__ int slots[64];
  slots[threadIdx.x] = 1;
  // CHECK: :[[@LINE+3]]:22: warning: {{.*}} [cuda-shared-race]
  // ALONE: :[[@LINE+2]]:22: warning: {{.*}} [cuda-implicit-lockstep]
  // ALONE: :[[@LINE+1]]:22: note: put '__syncthreads()' before this
  out[threadIdx.x] = slots[(threadIdx.x + 1) % 64];
}

__global__ void __launch_bounds__(32) atomicWrites(int *out) {
  __shared__ int count;
  if (threadIdx.x == 0)
    count = 0;
  __syncwarp();
  atomicAdd(&count, 1);
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-implicit-lockstep]
  out[threadIdx.x] = count;
}

__global__ void barrierObjectIsNoData(const int *in, int *out) {
  __shared__ int slots[1024];
  __shared__ cuda::barrier<cuda::thread_scope_block> copied;
  if (threadIdx.x == 0)
    init(&copied, blockDim.x);
  __syncthreads();
  cuda::memcpy_async(&slots[threadIdx.x], &in[threadIdx.x], sizeof(int), copied);
  copied.arrive_and_wait();
  out[threadIdx.x] = slots[threadIdx.x ^ 1];
}

__global__ void __launch_bounds__(32) twoWrites(int *out) {
  __shared__ int last;
  // CHECK: :[[@LINE+2]]:3: warning: lane 1 writes shared memory that lane 0 writes, with nothing ordering the two [cuda-implicit-lockstep]
  // CHECK: :[[@LINE+1]]:3: note: leave the write to one thread
  last = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = last;
}

__global__ void __launch_bounds__(32) loadedAddress(const int *from, int *out) {
  __shared__ int slots[1024];
  slots[threadIdx.x] = 1;
  // CHECK: :[[@LINE+1]]:22: warning: lane 0 reads shared memory that lane 1 writes, with nothing ordering the two [cuda-implicit-lockstep]
  out[threadIdx.x] = slots[from[threadIdx.x]];
}

__global__ void voteOrdersNoWrite(int *out) {
  __shared__ int slots[1024];
  slots[threadIdx.x] = 1;
  int any = __any_sync(0xffffffff, 1);
  // CHECK: :[[@LINE+1]]:28: warning: lane 0 reads shared memory that lane 1 writes, with nothing ordering the two [cuda-implicit-lockstep]
  out[threadIdx.x] = any + slots[threadIdx.x ^ 1];
}

__global__ void voteAfterTheRead(int *out) {
  __shared__ int slots[1024];
  slots[threadIdx.x] = 1;
  __syncwarp();
  // STRICT: :[[@LINE+2]]:45: warning: lane 1 reads shared memory that lane 0 writes, with nothing ordering the two [cuda-implicit-lockstep]
  // STRICT: :[[@LINE+1]]:45: note: shown only in pedantic or strict mode: a shuffle or a vote stands between the two, which orders no memory but makes the lanes meet
  out[threadIdx.x] = __any_sync(0xffffffff, slots[threadIdx.x ^ 1]);
  slots[threadIdx.x] = 2;
}
