// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:

__global__ void oneWarpOnly() {
  if (threadIdx.x < 32)
    // CHECK: :[[@LINE+4]]:5: warning: this barrier waits for the whole block, and threads 32-63 do not come to it [cuda-divergent-barrier]
    // CHECK: :[[@LINE-2]]:7: note: threads part here: 'threadIdx.x < 32' is false in threads 32-63
    // CHECK: :[[@LINE+4]]:25: note: for example with <<<1, 64>>>, in warp 1: ................................
    // CHECK: :[[@LINE-4]]:7: note: move the barrier out of the branch and guard only the work on either side of it
    __syncthreads();
}
void launchTwoWarps() { oneWarpOnly<<<1, 64>>>(); }

__global__ void guardCoversTheBlock() {
  if (threadIdx.x < 64)
    __syncthreads();
}
void launchCovered() { guardCoversTheBlock<<<4, 64>>>(); }

__global__ void votingBarriers(int *out) {
  int t = threadIdx.x;
  if (t != 0)
    // CHECK: :[[@LINE+1]]:14: warning: this barrier waits for the whole block, and thread 0 does not come to it [cuda-divergent-barrier]
    out[t] = __syncthreads_count(t);
  if (t != 1)
    // CHECK: :[[@LINE+1]]:14: warning: this barrier waits for the whole block, and thread 1 does not come to it [cuda-divergent-barrier]
    out[t] = __syncthreads_and(t);
  if (t != 2)
    // CHECK: :[[@LINE+1]]:14: warning: this barrier waits for the whole block, and thread 2 does not come to it [cuda-divergent-barrier]
    out[t] = __syncthreads_or(t);
}

__global__ void sameForTheBlock(const int *flags, int n) {
  if (blockIdx.x < n && flags[blockIdx.x])
    __syncthreads();
}

__global__ void decidedByTheBlock(int *left) {
  while (__syncthreads_or(left[threadIdx.x] > 0)) {
    --left[threadIdx.x];
    __syncthreads();
  }
}

__global__ void decidedByEachWarp(const int *flags) {
  if (__any_sync(0xffffffff, flags[threadIdx.x]))
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for the whole block, and threads 0-31 do not come to it [cuda-divergent-barrier]
    __syncthreads();
}

__global__ void unevenLoop(int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    // CHECK: :[[@LINE+2]]:5: warning: this barrier waits for the whole block, and threads 33-63 do not come to it [cuda-divergent-barrier]
    // CHECK: :[[@LINE-2]]:29: note: give every thread the same number of iterations and guard only the work inside
    __syncthreads();
}

__global__ void evenLoop(int n) {
  for (int base = 0; base < n; base += blockDim.x)
    __syncthreads();
}

__global__ void siblingArms() {
  if (threadIdx.x % 2)
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for the whole block, and threads 0, 2, 4, 6, ... do not come to it [cuda-divergent-barrier]
    __syncthreads();
  else
    __syncthreads();
}

__device__ void waitUnlessSpare(int n) {
  if (threadIdx.x >= n)
    return;
  // CHECK: :[[@LINE+1]]:3: warning: this barrier waits for the whole block, and threads 33-63 do not come to it [cuda-divergent-barrier]
  __syncthreads();
}
__global__ void helperReturns(int *out, int n) {
  waitUnlessSpare(n);
  out[threadIdx.x] = 1;
}

__global__ void kernelReturns() {
  if (threadIdx.x >= 5)
    return;
  // STRICT: :[[@LINE+2]]:3: warning: this barrier waits for the whole block, and threads 5-31 do not come to it [cuda-divergent-barrier]
  // STRICT: :[[@LINE+1]]:3: note: shown only in pedantic or strict mode: the other threads have exited, and a barrier does not wait for those
  __syncthreads();
}

__global__ void wholeBlocksReturn(int n) {
  if (blockIdx.x >= n)
    return;
  __syncthreads();
}
