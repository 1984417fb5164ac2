// Launchers that no change of a single size gets through, and launches that must not be made up.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cassert>
#include <torch/extension.h>

// The loop must come round, and only an example tells that the launch was followed.
#define TILED(name) \
  __global__ void name(float *out, int length) { \
    __shared__ float tile[64]; \
    for (int at = 0; at < length; at += 4096) { \
      tile[threadIdx.x] = at; \
      __syncthreads(); \
      out[blockIdx.x * 64 + threadIdx.x] += tile[63 - threadIdx.x]; \
    } \
  }

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
TILED(wholeTiles)
void launchWholeTiles(float *out, int m, int n, int k) {
  // CHECK: :[[@LINE+1]]:{{.*}} note: for example with <<<4, 64>>>
  wholeTiles<<<(m / 128) * (n / 128), 64>>>(out, k);
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
TILED(padded)
void launchPadded(torch::Tensor keys, torch::Tensor values, torch::Tensor scales) {
  int length = keys.size(0);
  TORCH_CHECK(values.size(0) >= (length + 127) / 128 * 128);
  TORCH_CHECK(scales.size(0) == (length + 63) / 64);
  // CHECK: :[[@LINE+1]]:{{.*}} note: for example with
  padded<<<1, 64>>>(values.data_ptr<float>(), length);
}

// No block fits these rows, so an index past one shows nothing.
template <int Wide, int PerThread> __global__ void narrowRows(float *out, int n) {
  __shared__ float sums[Wide][PerThread];
  for (int row = 0; row < Wide; ++row)
    sums[row][threadIdx.x] = 0;
  for (int at = 0; at < n; ++at)
    sums[at % Wide][threadIdx.x] += at;
  out[threadIdx.x] = sums[0][threadIdx.x];
}

// Only a guess at the width that the block cannot have picks the narrow kernel for so long a row.
struct Device {
  int model, width;
};
const Device &device();
__global__ void __launch_bounds__(32) narrow(float *data, int length) {
  for (int at = threadIdx.x; at < length; at += 32)
    data[at] = __shfl_xor_sync(0xffffffff, data[at], 1);
}
void launchNarrow(float *data, long length) {
  assert(length > 1000);
  int width = device().width, widest = device().model > 100 ? 512 : 256;
  long warps = 1, least = (length + width - 1) / width;
  for (long more = 2; more <= widest / width; ++more)
    if (long rounds = (length + more * width - 1) / (more * width); rounds < least)
      least = rounds, warps = more;
  dim3 block(width, warps);
  switch (warps) {
  case 1:
    narrow<<<1, block>>>(data, length);
  }
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
TILED(wholeShape)
void launchWholeShape(torch::Tensor rows, int64_t count, int length) {
  TORCH_CHECK(rows.sizes() == torch::IntArrayRef({count, 24, 40}));
  // CHECK: :[[@LINE+1]]:{{.*}} note: for example with
  wholeShape<<<1, 64>>>(rows.data_ptr<float>(), length);
}

// A loop that is left by `break` must come round too.
__global__ void leftByBreak(float *out, int length) {
  __shared__ float tile[64];
  for (int left = length / 5000;; --left) {
    tile[threadIdx.x] = left;
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    out[threadIdx.x] += tile[63 - threadIdx.x];
    if (left * 2 < 1)
      break;
  }
}
// CHECK: :[[@LINE+1]]:{{.*}} note: for example with
void launchLeftByBreak(float *out, int length) { leftByBreak<<<1, 64>>>(out, length); }
