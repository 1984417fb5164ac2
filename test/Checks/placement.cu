// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --checks=-cuda-divergent-sync %s | FileCheck %s --check-prefix=SOURCE

// One warning for each cause, in the function where the lanes part.

constexpr unsigned Full = 0xffffffff;

__device__ int exchange(int v) { return __shfl_xor_sync(Full, v, 1); }
__device__ int pairSum(int v) { return v + exchange(v); }

__global__ void partsInTheKernel(int *data, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+7]]:25: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-2]]:7: note: lanes part here: 'threadIdx.x < n' is false in lanes 1-31
    // CHECK: :[[@LINE-6]]:44: note: 'pairSum' calls 'exchange' here
    // CHECK: :[[@LINE-8]]:41: note: 'exchange' calls '__shfl_xor_sync' here
    // CHECK: :[[@LINE-6]]:17: note: for example with <<<1, {{[0-9]+}}>>> and n = 33, in warp 1: #...............................
    // CHECK: :[[@LINE-6]]:7: note: let every lane make the call and guard only the load and the store, or assert 'n % 32 == 0'
    // CHECK: :[[@LINE-7]]:7: note: the other lanes do nothing further, so nvcc may emit the same code as for an early 'return', but need not
    data[threadIdx.x] = pairSum(data[threadIdx.x]);
}

__global__ void sameHelperCalledRightly(int *data) { data[threadIdx.x] = pairSum(data[threadIdx.x]); }

__device__ int sumOfLowLanes(int v) {
  if (threadIdx.x % 32 < 6)
    // CHECK: :[[@LINE+2]]:9: warning: mask 0xffffffff names lanes 6-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE+4]]:60: note: reached from 'firstCaller' through this call
    v = pairSum(v);
  return v;
}
__global__ void firstCaller(int *out) { out[threadIdx.x] = sumOfLowLanes(1); }
__global__ void secondCaller(int *out) { out[threadIdx.x] = sumOfLowLanes(2); }

// With cuda-divergent-sync off, a skipped shuffle is reported for what it reads.
__global__ void skippedSource(int *out) {
  if (threadIdx.x < 8)
    // SOURCE: :[[@LINE+2]]:24: warning: lane 0 reads lane 8, which does not make this call, {{.*}} [cuda-inactive-source-lane]
    // CHECK: :[[@LINE+1]]:24: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    out[threadIdx.x] = __shfl_sync(Full, 1, 8);
}

__global__ void oneBranchTwoCalls(int *out) {
  if (threadIdx.x < 3) {
    // CHECK: :[[@LINE+2]]:15: warning: mask 0xffffffff names lanes 3-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE+2]]:24: note: the same cause breaks this one too
    int any = __any_sync(Full, 1);
    out[threadIdx.x] = __ballot_sync(Full, any);
  }
}

__global__ void twoBranches() {
  if (threadIdx.x < 3)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 3-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
  if (threadIdx.x < 5)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 5-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

template <class T> __global__ void instantiatedTwice(T *out) {
  if (threadIdx.x < 9)
    // CHECK: :[[@LINE+1]]:24: warning: mask 0xffffffff names lanes 9-31, which do not make this call [cuda-divergent-sync]
    out[threadIdx.x] = __shfl_sync(Full, T(1), 0);
}
template __global__ void instantiatedTwice(int *);
template __global__ void instantiatedTwice(float *);

__global__ void suppressed() {
  if (threadIdx.x < 1)
    __syncwarp(); // NOLINT
  if (threadIdx.x < 2)
    __syncwarp(); // NOLINT(cuda-divergent-sync)
  if (threadIdx.x < 3)
    // NOLINTNEXTLINE(cuda-*)
    __syncwarp();
  // NOLINTBEGIN(cuda-divergent-sync)
  if (threadIdx.x < 4)
    __syncwarp();
  // NOLINTEND(cuda-divergent-sync)
  if (threadIdx.x < 5)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 5-31, which do not make this call [cuda-divergent-sync]
    __syncwarp(); // NOLINT(cuda-activemask)
}
