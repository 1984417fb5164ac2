// Values that libraries give, and launches that rest on them.
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --implicit-check-not=warning:

#include <cuda/cmath>
#include <torch/extension.h>
#include <vector>

// The quotient and the rest give each thread a cell of its own.
__global__ void cellOfQuotient(int *out) {
  __shared__ int cells[8][8];
  auto [row, column] = cuda::div(threadIdx.x, cuda::fast_mod_div<unsigned>(8));
  cells[row][column] = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = cells[column][row];
}
void launchCells(int *out) { cellOfQuotient<<<1, 64>>>(out); }

// The outputs are written, though what they hold is not known.
__global__ void sinesInShared(float *out) {
  __shared__ float sines[64], cosines[64];
  sincosf(out[threadIdx.x], &sines[threadIdx.x], &cosines[threadIdx.x]);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = sines[63 - threadIdx.x];
}
void launchSines(float *out) { sinesInShared<<<1, 64>>>(out); }

// Lists of lists of tensors are short enough to get through.
__global__ void perTensor(float *out, int count) {
  if (threadIdx.x < count)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
    out[threadIdx.x] = __shfl_xor_sync(~0u, out[threadIdx.x], 1);
  out[64 + threadIdx.x] = 0;
}
void launchPerTensor(std::vector<std::vector<at::Tensor>> lists) {
  for (int list = 0; list < lists.size(); ++list) {
    TORCH_CHECK(lists[list].size() == lists[0].size());
    for (int each = 0; each < lists[list].size(); ++each)
      TORCH_CHECK(lists[list][each].numel() == lists[0][each].numel());
  }
  perTensor<<<1, 64>>>(lists[0][0].data_ptr<float>(), lists[0][0].numel());
}

// Rounding and real functions are computed, so the lanes are known to part.
__global__ void roundedLane(float *out) {
  if (__float2int_rd(__fdividef(threadIdx.x, 16.f)) == lrintf(rsqrtf(4.f)))
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} lanes 16-31, {{.*}} [cuda-divergent-sync]
    __syncwarp();
}
void launchRounded(float *out) { roundedLane<<<1, 32>>>(out); }

__global__ void wholeWarpsByReals(float *out) {
  if (truncf(threadIdx.x / exp2f(5.f)) == fmodf(3.f, 2.f) * cosf(0.f))
    __syncwarp();
}
void launchWholeWarps(float *out) { wholeWarpsByReals<<<1, 64>>>(out); }
