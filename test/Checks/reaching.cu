// Faults that only a deeper search comes to, each beside code that must be silent.
// RUN: not warplint --checks=-cuda-global-race %s | FileCheck %s --implicit-check-not=warning:
#include <algorithm>
#include <cassert>

#define EXCHANGE(cells, out)                                                   \
  cells[threadIdx.x] = 1;                                                      \
  out[threadIdx.x] = cells[threadIdx.x ^ 1]

__global__ void gapBetweenOffsets(const int *first, int *out) {
  __shared__ int cells[1024];
  int gap = first[blockIdx.x + 1] - first[blockIdx.x];
  if (gap > 700 && gap < 710) {
    // CHECK: :[[@LINE+2]]:{{.*}} [cuda-implicit-lockstep]
    // CHECK: note: for example with {{.*}}memory holding {0, 70
    EXCHANGE(cells, out);
  }
}

// A fault that needed steering gets no made-up example.
__global__ void steeredToAccess(const int *in, int *out) {
  __shared__ int cells[1024];
  if (in[0] * 3 == 7777777 * 3) {
    // CHECK: :[[@LINE+2]]:{{.*}} [cuda-implicit-lockstep]
    // CHECK: note: if this access is reached, in warp 0
    EXCHANGE(cells, out);
  }
}

__global__ void barrierUnderSameTest(const int *in, int *out) {
  __shared__ int cells[1024];
  if (in[0] * 3 == 7777777 * 3) {
    cells[threadIdx.x] = 1;
    if (in[0] * 5 == 7777 * 5)
      __syncwarp();
    out[threadIdx.x] = cells[threadIdx.x ^ 1];
  }
}

template <bool Guarded> __global__ void longInnerLoop(int *out, int tiles) {
  __shared__ int tile[512];
  int sum = 0;
  for (int t = 0; t < tiles; ++t) {
    tile[threadIdx.x] = t;
    __syncthreads();
    for (int j = 0; j < 512; ++j)
      if (Guarded)
        sum -= tile[j];
      else
        // CHECK: :[[@LINE+1]]:{{.*}} [cuda-shared-race]
        sum += tile[j];
    if (Guarded)
      __syncthreads();
  }
  out[threadIdx.x] = sum;
}
void launchLongInnerLoop(int *out, int tiles) {
  longInnerLoop<true><<<1, 512>>>(out, tiles);
  longInnerLoop<false><<<1, 512>>>(out, tiles);
}

struct Histogram {
  int *cells;
  int bins[8];
};
__global__ void pointerBesideLongLoop(const int *in, int *out) {
  __shared__ int cells[64];
  Histogram own{cells, {}};
  for (int i = 0; i < 100000; ++i)
    own.bins[i % 8] += in[i];
  // CHECK: :[[@LINE+1]]:{{.*}} [cuda-implicit-lockstep]
  EXCHANGE(own.cells, out);
}
void launchPointerBeside(int *in) { pointerBesideLongLoop<<<1, 64>>>(in, in); }

__global__ void tiedInputs() {
  if (threadIdx.x < 3)
    // CHECK: :[[@LINE+2]]:{{.*}} [cuda-divergent-sync]
    // CHECK: note: for example with <<<1, 32>>>
    __syncwarp();
}
void launchTied(int left, int right) {
  assert(left == right);
  if (left == 5)
    tiedInputs<<<1, 32>>>();
}

int deviceLimit();
__global__ void clampedWidth(int *out) {
  // CHECK: :[[@LINE+1]]:{{.*}} [cuda-inactive-source-lane]
  out[threadIdx.x] = __shfl_xor_sync(0xffffffff, out[0], 16);
}
__global__ void roundedWidth(int *out) {
  out[threadIdx.x] = __shfl_xor_sync(0xffffffff, out[0], 16);
}
void launchClamped(int *out, int n) {
  clampedWidth<<<1, std::min(n, deviceLimit())>>>(out);
  roundedWidth<<<1, std::min((n + 31) / 32 * 32, deviceLimit())>>>(out);
}

// The test that picks an instantiation also fixes the block's width.
int pickWidth();
template <int Width> __global__ void ownWidth() {
  if (threadIdx.x < Width)
    __syncthreads();
}
void launchOwnWidth() {
  int width = pickWidth();
  if (width == 8)
    ownWidth<8><<<1, width>>>();
}

// An undefined value decides nothing where the test beside it fails.
template <int Limit> __device__ void keepLarger(float *data, int n) {
  int i = threadIdx.x;
  float own = data[i], other = __shfl_down_sync(0xffffffff, own, 1);
  if (other > own && i + Limit < n)
    data[i] = other;
}
__global__ void guardedAfterwards(float *data, int n) {
  if (threadIdx.x >= n)
    return;
  keepLarger<1>(data, n);
}
__global__ void guardedTooLittle(float *data, int n) {
  if (threadIdx.x >= n)
    return;
  // CHECK: :[[@LINE+1]]:{{.*}} [cuda-inactive-source-lane]
  keepLarger<0>(data, n);
}

__global__ void neverLaunched(int *out) {
  *out = __shfl_xor_sync(0xffffffff, *out, 16);
}
void launchInvalidGrid(int *out) { neverLaunched<<<dim3(1, 1, 99999), 8>>>(out); }

// What one unknown function gives for one key says nothing of another.
int setting(int key);
__global__ void sizedBySetting(int *out) {
  *out = __shfl_xor_sync(0xffffffff, *out, 16);
}
void launchBySetting(int *out) {
  if (setting(1) == 5)
    sizedBySetting<<<1, setting(2)>>>(out);
}

int nextOption();
__global__ void afterOptions() {
  if (threadIdx.x < 24)
    // CHECK: :[[@LINE+2]]:{{.*}} [cuda-divergent-barrier]
    // CHECK: note: for example with <<<1, 48>>>
    __syncthreads();
}
void launchAfterOptions() {
  int threads = 48, option;
  while ((option = nextOption()) != -1)
    if (option == 'w')
      threads = 96;
  afterOptions<<<1, threads>>>();
}
