// A fault that needs a shape which nothing in the program asks for is pedantic.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --no-toolkit --pedantic %s | FileCheck %s --check-prefix=PEDANTIC

#include <cuda_fp16.h>

// Launched from another language, with one warp.
extern "C" __global__ void unpack(float *out, const float *in) {
  int part = threadIdx.x / 8, row = threadIdx.x % 8;
  for (int i = 0; i < 8; ++i)
    // PEDANTIC: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
    out[256 * blockIdx.x + 32 * row + 8 * part + i] = in[threadIdx.x];
}

// This one expects several warps. It has one warning for both types.
template <class T> __device__ void forgetWarp(T *out, const float *in) {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [cuda-global-race]
  out[blockIdx.x * blockDim.x + threadIdx.x % 32] = in[threadIdx.x];
}
extern "C" __global__ void forgetsFloats(float *out, const float *in) { forgetWarp(out, in); }
extern "C" __global__ void forgetsHalves(half *out, const float *in) { forgetWarp(out, in); }

__global__ void loadRows(float *out, int lastRow) {
  __shared__ float tile[9 * 32];
  int row = min(int(threadIdx.y), lastRow);
  // PEDANTIC: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  tile[row * 32 + threadIdx.x] = out[row * 100 + threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0 && threadIdx.y == 0)
    out[0] = tile[5];
}
void launchForAnyWarp(float *out, int lastRow, int lanes) {
  if (lanes <= 64)
    loadRows<<<1, dim3(lanes, 256 / lanes)>>>(out, lastRow);
}

// This one numbers the warps of a row, and forgets the stride.
__global__ void warpsOfRows(float *out) {
  __shared__ float parts[32];
  if (threadIdx.x % 32 == 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    parts[threadIdx.y + threadIdx.x / 32] = out[threadIdx.y * 256 + threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0 && threadIdx.y == 0)
    out[0] = parts[1];
}
void launchWarpsOfRows(float *out, int columns) { warpsOfRows<<<1, dim3(columns, 4)>>>(out); }

__global__ void rowsTooLong(float *out) {
  __shared__ float tile[9 * 32];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  tile[threadIdx.y * 32 + threadIdx.x] = out[threadIdx.y * 100 + threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0 && threadIdx.y == 0)
    out[0] = tile[40];
}
void launchTooLong(float *out) { rowsTooLong<<<1, dim3(64, 4)>>>(out); }

// Written for 1,024 threads in one row, which the default height leaves no room for.
extern "C" __global__ void slotOfEachWarp(float *out) {
  __shared__ float sums[32];
  if (threadIdx.x % 32 == 0 && threadIdx.y == 0)
    sums[threadIdx.x / 32] = out[threadIdx.x];
  __syncthreads();
  // PEDANTIC: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-uninitialized-shared]
  out[1024 * threadIdx.y + threadIdx.x] = sums[threadIdx.x % 32];
}

// The rows overlap unless they are twice as long as the pairs are many.
__global__ void rotate(float *out, const float *in, int batch, int heads, int width, int pairs) {
  if (int row = blockIdx.x; row < batch * heads) {
    in += row / heads * pairs;
    float *own = out + int64_t(row) * width;
    for (int i = threadIdx.x; i < pairs; i += blockDim.x) {
      // PEDANTIC: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
      own[2 * i] = in[row + i];
      own[2 * i + 1] = in[row + i + 1];
    }
  }
}
void launchRotate(float *out, const float *in, int batch, int heads, int tokens, int width, int pairs) {
  int total = batch * heads * tokens, block = 32;
  if (total <= 0)
    return;
  while (block < width && block < 1024)
    block *= 2;
  rotate<<<total, block>>>(out, in, batch, heads, width, pairs);
}

// Written for rows of 16 threads.
extern "C" __global__ void sixteenWide(float *out) {
  __shared__ float sums[128];
  int own = threadIdx.y * 16 + threadIdx.x;
  if (own < 32)
    // PEDANTIC: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    sums[own] = sums[own] * out[own];
  __syncthreads();
  if (threadIdx.x == 0 && threadIdx.y == 0)
    atomicAdd(out + 64, 1);
}

// No real length is longer than its row.
__global__ void nearest(float *least, const float *in, const int *lengths, int width) {
  for (int at = threadIdx.x; at < lengths[blockIdx.x]; at += 4)
    // PEDANTIC: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-check-then-set]
    least[blockIdx.x * width + at] = fminf(in[at], least[blockIdx.x * width + at]);
}
void launchNearest(float *least, const float *in, const int *lengths, int rows, int width) {
  if (width >= 4 && width < 8)
    nearest<<<rows, 4>>>(least, in, lengths, width);
}

// Here the blocks share one row, whatever its length.
__global__ void nearestOfAll(float *least, const float *in, const int *lengths) {
  for (int at = threadIdx.x; at < lengths[blockIdx.x]; at += 4)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-check-then-set]
    least[at] = fminf(in[blockIdx.x], least[at]);
}
void launchOfAll(float *least, const float *in, const int *lengths) {
  nearestOfAll<<<8, 4>>>(least, in, lengths);
}

// A row is a warp, and its length is a member that holds the device's warp size.
__global__ void mirrorRows(float *out) {
  extern __shared__ float rows[];
  float *own = rows + threadIdx.y * blockDim.x;
  own[threadIdx.x] = __shfl_sync(0xffffffff, 1.0f, 0);
  __syncwarp();
  out[threadIdx.y * blockDim.x + threadIdx.x] = own[blockDim.x - 1 - threadIdx.x];
}
struct Mirror {
  int lanes;
  void run(float *out) { mirrorRows<<<1, dim3(lanes, 4)>>>(out); }
};
