// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

constexpr unsigned Full = 0xffffffff;

__global__ void constantWidths(int *out) {
  int t = threadIdx.x;
  // CHECK: :[[@LINE+2]]:12: warning: shuffle width 3 is not 1, 2, 4, 8, 16 or 32, so the result is undefined [cuda-shuffle-width]
  // CHECK: :[[@LINE+1]]:12: note: use the next power of two, and give the spare lanes the operation's identity
  out[t] = __shfl_sync(Full, t, 0, 3);
  // CHECK: :[[@LINE+1]]:13: warning: shuffle width 0 is not 1, 2, 4, 8, 16 or 32, so the result is undefined [cuda-shuffle-width]
  out[t] += __shfl_up_sync(Full, t, 1, 0);
  // CHECK: :[[@LINE+1]]:13: warning: shuffle width 24 is not 1, 2, 4, 8, 16 or 32, so the result is undefined [cuda-shuffle-width]
  out[t] += __shfl_down_sync(Full, t, 1, 24);
  // CHECK: :[[@LINE+2]]:13: warning: shuffle width 64 is not 1, 2, 4, 8, 16 or 32, so the result is undefined [cuda-shuffle-width]
  // CHECK: :[[@LINE+1]]:13: note: a shuffle cannot reach past its warp: combine the warps through shared memory
  out[t] += __shfl_xor_sync(Full, t, 1, 64);
}

__global__ void validWidths(int *out) {
  for (int width = 1; width <= warpSize; width *= 2)
    out[threadIdx.x] += __shfl_sync(Full, 1, 40, width);
}

template <int Width> __device__ int first(int v) {
  // CHECK: :[[@LINE+1]]:10: warning: shuffle width 6 is not 1, 2, 4, 8, 16 or 32, so the result is undefined [cuda-shuffle-width]
  return __shfl_sync(Full, v, 0, Width);
}
__global__ void fromTemplateArgument(int *out) { out[threadIdx.x] = first<8>(1) + first<6>(1); }

__global__ void fromTheLaunch(int *out, int width) {
  // CHECK: :[[@LINE+2]]:22: warning: shuffle width 12 is not 1, 2, 4, 8, 16 or 32, so the result is undefined [cuda-shuffle-width]
  // CHECK: :[[@LINE+3]]:25: note: for example with <<<1, 32>>> and width = 12
  out[threadIdx.x] = __shfl_sync(Full, 1, 0, width);
}
void launch(int *out) { fromTheLaunch<<<1, 32>>>(out, 12); }

__global__ void fromTheBlockSize(int *out) {
  // CHECK: :[[@LINE+1]]:22: warning: shuffle width 128 is not 1, 2, 4, 8, 16 or 32, so the result is undefined [cuda-shuffle-width]
  out[threadIdx.x] = __shfl_sync(Full, 1, 0, blockDim.x);
}
void launchWide(int *out) { fromTheBlockSize<<<1, 128>>>(out); }

__global__ void freeWidth(int *out, int width) { out[threadIdx.x] = __shfl_sync(Full, 1, 0, width); }
