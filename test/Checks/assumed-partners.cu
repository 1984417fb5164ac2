// With no launch, a block that is too small for a barrier does not speak against one that fits.
// RUN: warplint --stats %s 2>&1 | FileCheck %s

__global__ void __launch_bounds__(128) sumWarps(const float *in, float *out) {
  __shared__ float sums[4];
  if (threadIdx.x % 32 == 0)
    sums[threadIdx.x / 32] = in[threadIdx.x];
  // CHECK: line [[@LINE+1]]: barrier.sync exercised
  asm volatile("barrier.sync 2, 128;" ::: "memory");
  if (threadIdx.x == 0)
    // CHECK: line [[@LINE+1]]: shared-memory access exercised
    *out = sums[0];
}

// No block fits both.
__global__ void neverMet() {
  for (int count = 32; count <= 2048; count *= 64)
    if (threadIdx.x < 32)
      // CHECK: line [[@LINE+1]]: barrier.sync unconfirmed
      asm volatile("barrier.sync 2, %0;" ::"r"(count == 32 ? 32 : 64));
}
