// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// Values are followed through the less usual ways of making and holding them.

#include <cuda_fp16.h>
#include <initializer_list>
#include <new>

struct Packed {
  unsigned low : 3;
  int offset : 4;
  unsigned lane : 5;
  char tail;
};

__global__ void bitFields() {
  Packed p;
  p.lane = threadIdx.x;
  p.low = 9;
  p.offset = -2;
  p.tail = 1;
  if (p.low == 1 && p.offset < 0)
    __syncwarp();
  p.low += 1;
  if (p.lane < p.low)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 2-31,
    __syncwarp();
  Packed listed{3, 0, threadIdx.x};
  if (listed.lane < listed.low)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 3-31,
    __syncwarp();
}

struct Bound {
  unsigned limit;
  __device__ Bound(unsigned limit = 4) : limit(limit) {}
  __device__ bool holds() const { return threadIdx.x % 32 < limit; }
};
struct Heir : Bound {
  using Bound::Bound;
};

__global__ void constructors() {
  Bound pair[2];
  if (pair[1].holds())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 4-31,
    __syncwarp();
  if (Heir(32).holds())
    __syncwarp();
  if (Heir(5).holds())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 5-31,
    __syncwarp();
  Bound reused(1);
  new (&reused) Bound(32);
  if (reused.holds())
    __syncwarp();
  auto member = &Bound::limit;
  reused.*member = 6;
  if (reused.holds())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 6-31,
    __syncwarp();
}

__global__ void bracedLists() {
  for (unsigned limit : {32, 64})
    if (threadIdx.x % 32 < limit)
      __syncwarp();
  for (unsigned limit : {32, 7})
    if (threadIdx.x % 32 < limit)
      // CHECK: :[[@LINE+1]]:7: warning: mask 0xffffffff names lanes 7-31,
      __syncwarp();
}

// A half that comes back from memory is no flag that would discard the product.
__global__ void halves(float *data, __half *scale) {
  scale[threadIdx.x] = __float2half(data[threadIdx.x]);
  // CHECK: :[[@LINE+1]]:17: warning: {{.*}} [cuda-inactive-source-lane]
  float other = __shfl_xor_sync(~0u, data[threadIdx.x], 16);
  data[threadIdx.x] = other * __half2float(scale[threadIdx.x]);
}
void launch(float *data, __half *scale) { halves<<<1, 40>>>(data, scale); }
