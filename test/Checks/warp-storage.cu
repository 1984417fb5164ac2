// The temporary storage of CUB's classes for a warp.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cub/cub.cuh>

template <class Exchange> __device__ void transpose(int *data, int slot) {
  __shared__ typename Exchange::TempStorage storage[4];
  int items[2] = {data[2 * threadIdx.x], data[2 * threadIdx.x + 1]};
  Exchange(storage[slot]).BlockedToStriped(items, items);
  data[2 * threadIdx.x] = items[0] + items[1];
}
__global__ void ownSlots(int *data) { transpose<cub::WarpExchange<int, 2>>(data, threadIdx.x / 32); }
__global__ void byShuffles(int *data) {
  transpose<cub::WarpExchange<int, 2, 32, cub::WARP_EXCHANGE_SHUFFLE>>(data, 0);
}

__global__ void oneSlot(const int *in, int *out) {
  using Load = cub::WarpLoad<int, 2, cub::WARP_LOAD_TRANSPOSE>;
  __shared__ Load::TempStorage storage;
  int items[2];
  // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  // CHECK: note: give each warp a 'TempStorage' of its own
  Load(storage).Load(in + threadIdx.x / 32 * 64, items);
  out[threadIdx.x] = items[0] + items[1];
}

void launch(int *in, int *out) {
  ownSlots<<<1, 128>>>(out);
  byShuffles<<<1, 128>>>(out);
  oneSlot<<<1, 128>>>(in, out);
}
