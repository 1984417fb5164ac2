// A site is exercised only if a real run judged it.
// RUN: warplint --stats %s 2>&1 | FileCheck %s --implicit-check-not=warning:

__device__ unsigned unknown(unsigned);
__device__ void mayHoldBarrier();

__global__ void judged(int *out) {
  __shared__ int cells[1024];
  cells[threadIdx.x] = 1;
  // CHECK: line [[@LINE+1]]: shared-memory access exercised
  out[threadIdx.x] = cells[threadIdx.x];
}

__global__ void afterUnknownExit(int *out) {
  __shared__ int cells[1024];
  if (unknown(threadIdx.x) == 3)
    return;
  cells[threadIdx.x] = 1;
  // CHECK: line [[@LINE+1]]: shared-memory access unconfirmed
  out[threadIdx.x] = cells[threadIdx.x ^ 1];
}

__global__ void besideUnknownWrite(int *out) {
  __shared__ int cells[1024];
  cells[unknown(threadIdx.x)] = 1;
  // CHECK: line [[@LINE+1]]: shared-memory access unconfirmed: its mask, lane or address
  out[threadIdx.x] = cells[threadIdx.x];
}

__global__ void orderedByUnknownCall(int *out) {
  __shared__ int cells[1024];
  cells[threadIdx.x] = 1;
  mayHoldBarrier();
  // CHECK: line [[@LINE+1]]: shared-memory access unconfirmed: only an instruction that is not understood
  out[threadIdx.x] = cells[threadIdx.x ^ 1];
}

__global__ void onlySteeredTo(const int *in) {
  if (in[0] * 3 == 7777777 * 3 && threadIdx.x < 8)
    // CHECK: line [[@LINE+1]]: __syncwarp unconfirmed: it was reached only on a guessed path
    __syncwarp(0xff);
}

// No value passes both tests, so the fault behind them is no fault.
__global__ void unreachable(int n) {
  if (n > 40)
    if (n / 8 < 3)
      // CHECK: line [[@LINE+1]]: __syncwarp unconfirmed
      __syncwarp(0xff);
}

// A vote is the same in all lanes of a warp, whatever they vote on.
__global__ void behindVote() {
  if (threadIdx.x < 64 && __any_sync(0xffffffff, unknown(threadIdx.x))) {
    // CHECK: line [[@LINE+1]]: __syncwarp exercised
    __syncwarp();
    // CHECK: line [[@LINE+1]]: __syncthreads unconfirmed
    __syncthreads();
  }
}
void launchBehindVote() { behindVote<<<1, 64>>>(); }

__global__ void behindSharedFlag() {
  __shared__ unsigned stop;
  if (threadIdx.x == 0)
    stop = unknown(threadIdx.x);
  __syncthreads();
  if (stop)
    // CHECK: line [[@LINE+1]]: __syncthreads exercised
    __syncthreads();
}

// The guess at an unknown value goes around the barrier, and may be wrong.
__global__ void aroundBarrier(int *out) {
  __shared__ int cells[64];
  cells[threadIdx.x] = 1;
  if (unknown(0) > 100)
    __syncthreads();
  // CHECK: line [[@LINE+1]]: shared-memory access unconfirmed
  out[threadIdx.x] = cells[63 - threadIdx.x];
}
void launchAroundBarrier(int *out) { aroundBarrier<<<1, 64>>>(out); }
