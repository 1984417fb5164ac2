// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

__global__ void shuffles(int *out) {
  int t = threadIdx.x;
  // CHECK: :[[@LINE+2]]:12: warning: '__shfl' takes no mask, and does not compile for sm_70 or later [cuda-legacy-intrinsic]
  // CHECK: :[[@LINE+1]]:12: note: call '__shfl_sync' with a mask of the lanes that make the call: 0xffffffff for the whole warp, or else a '__ballot_sync' taken before they part
  out[t] = __shfl(t, 0);
  // CHECK: :[[@LINE+1]]:13: warning: '__shfl_up' takes no mask, and does not compile for sm_70 or later [cuda-legacy-intrinsic]
  out[t] += __shfl_up(t, 1);
  // CHECK: :[[@LINE+1]]:13: warning: '__shfl_down' takes no mask, and does not compile for sm_70 or later [cuda-legacy-intrinsic]
  out[t] += __shfl_down(t, 1);
  // CHECK: :[[@LINE+1]]:13: warning: '__shfl_xor' takes no mask, and does not compile for sm_70 or later [cuda-legacy-intrinsic]
  out[t] += __shfl_xor(t, 1, 16);
}

__global__ void votes(int *out) {
  int t = threadIdx.x;
  // CHECK: :[[@LINE+1]]:12: warning: '__ballot' takes no mask, and does not compile for sm_70 or later [cuda-legacy-intrinsic]
  out[t] = __ballot(t);
  // CHECK: :[[@LINE+1]]:13: warning: '__any' takes no mask, and does not compile for sm_70 or later [cuda-legacy-intrinsic]
  out[t] += __any(t);
  // CHECK: :[[@LINE+1]]:13: warning: '__all' takes no mask, and does not compile for sm_70 or later [cuda-legacy-intrinsic]
  out[t] += __all(t);
}

// With no mask, there is none to be wrong.
__global__ void underABranch(int *out) {
  if (threadIdx.x < 4)
    // CHECK: :[[@LINE+1]]:24: warning: '__any' takes no mask, and does not compile for sm_70 or later [cuda-legacy-intrinsic]
    out[threadIdx.x] = __any(1);
}

__global__ void keptForOlderDevices(int *out) {
#if __CUDA_ARCH__ < 700
  out[threadIdx.x] = __ballot(1);
#else
  out[threadIdx.x] = __ballot_sync(0xffffffff, 1);
#endif
}

namespace compat {
__device__ int __any(int v) { return __any_sync(0xffffffff, v); }
} // namespace compat
__global__ void ownFunction(int *out) { out[threadIdx.x] = compat::__any(1); }

#define __all(v) __all_sync(0xffffffff, v)
__global__ void ownMacro(int *out) { out[threadIdx.x] = __all(1); }
