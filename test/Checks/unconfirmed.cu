// RUN: warplint %s | count 0
// RUN: not warplint --strict %s | FileCheck %s --check-prefix=STRICT --implicit-check-not=warning:

// A site that is neither cleared nor run is silent, and --strict says why.

__device__ unsigned unknown(unsigned);

__global__ void opaqueGuard() {
  if (unknown(threadIdx.x))
    // STRICT: :[[@LINE+1]]:5: warning: cannot confirm that this __syncwarp is safe: which threads come here depends on an opaque value [cuda-divergent-sync]
    __syncwarp();
}

__global__ void opaqueGuardOfABarrier() {
  if (unknown(threadIdx.x))
    // STRICT: :[[@LINE+1]]:5: warning: cannot confirm that this __syncthreads is safe: which threads come here depends on an opaque value [cuda-divergent-barrier]
    __syncthreads();
}

__global__ void opaqueMask() {
  // STRICT: :[[@LINE+1]]:3: warning: cannot confirm that this __syncwarp is safe: its mask, lane or address depends on an opaque value [cuda-divergent-sync]
  __syncwarp(unknown(0));
}

__global__ void neverReached(int n) {
  if (n < 0 && threadIdx.x < 4)
    // STRICT: :[[@LINE+1]]:5: warning: cannot confirm that this __syncwarp is safe: never reached by the executions tried [cuda-divergent-sync]
    __syncwarp();
}
void launch() { neverReached<<<1, 32>>>(1); }

__global__ void loopsThatDoNotNest(int n) {
  if (threadIdx.x % 2)
    goto second;
first:
  // STRICT: :[[@LINE+1]]:3: warning: cannot confirm that this __syncwarp is safe: 'goto' makes loops that do not nest [cuda-divergent-sync]
  __syncwarp();
second:
  if (--n > 0)
    goto first;
}

__global__ void cleared() { __syncwarp(); }

__global__ void exercised() {
  if (threadIdx.x < 8)
    __syncwarp(0xff);
}

__global__ void opaqueSourceLane(int *out) {
  if (threadIdx.x < 8)
    // STRICT: :[[@LINE+1]]:24: warning: cannot confirm that this __shfl_sync is safe: its mask, lane or address depends on an opaque value [cuda-divergent-sync]
    out[threadIdx.x] = __shfl_sync(0xff, 1, unknown(0));
}
