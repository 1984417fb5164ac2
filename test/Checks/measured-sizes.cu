// A number that host code gets from the device, or by measuring a file or a range, is free.
// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

#include <cstdio>
#include <torch/extension.h>

// Right exactly when n is a multiple of 32, or covers the whole grid.
#define RAGGED(name)                                                           \
  __global__ void name(int n) {                                                \
    if (blockIdx.x * blockDim.x + threadIdx.x < n)                             \
      __syncwarp();                                                            \
  }
#define COVER(kernel, n) kernel<<<(n + 127) / 128, 128>>>(n)

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(frontier)
RAGGED(paddedFrontier)
void expand(const int *counter) {
  int count;
  cudaMemcpy(&count, counter, sizeof count, cudaMemcpyDeviceToHost);
  COVER(frontier, count);
  COVER(paddedFrontier, 32 * count);
}

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(bin)
void sortBins(const int *deviceStarts, cudaStream_t stream) {
  int *starts;
  cudaMallocHost(&starts, 4 * sizeof(int));
  cudaMemcpyAsync(starts, deviceStarts, 4 * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  int count = starts[2] - starts[1];
  if (count > 0)
    COVER(bin, count);
}

// Each round reads a new number, so the loop ends.
__device__ int changed;
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(afterRounds)
void iterate(int n) {
  int again;
  do
    cudaMemcpyFromSymbol(&again, changed, sizeof again);
  while (again);
  COVER(afterRounds, n);
}

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(item)
RAGGED(checkedItem)
void readItem(torch::Tensor total) { COVER(item, total.item<int>()); }
void checkItem(torch::Tensor total) {
  TORCH_CHECK(total.item<int>() % 32 == 0);
  COVER(checkedItem, total.item<int>());
}

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(file)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(range)
void measure(FILE *input, const float *first, const float *last) {
  int bytes = ftell(input);
  COVER(file, bytes);
  COVER(range, (last - first));
}

struct Settings {
  int size;
  explicit Settings(int size) : size(size) {}
};
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(onHeap)
void configure(int n) {
  auto *settings = new Settings(n);
  COVER(onHeap, settings->size);
}

// A factory's objects are not told apart, so they stay unknown.
Settings *make(int size) { return new Settings(size); }
// CHECK: :[[@LINE+1]]:1: warning: cannot confirm
RAGGED(fromFactory)
void configureAll() {
  Settings *all[2];
  for (int at = 0; at < 2; ++at)
    all[at] = make(at ? 5 : 32);
  COVER(fromFactory, all[0]->size);
}

RAGGED(pitched)
void allocate(int width) {
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, width * sizeof(float), 4);
  COVER(pitched, pitch / sizeof(float));
}
