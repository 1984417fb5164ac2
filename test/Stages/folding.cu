// Constants are computed across calls, and what they rule out is removed.

__device__ unsigned lowBits(int count) { return (1u << count) - 1; }

// RUN: %dump arithmetic
// arithmetic-NOT: {{shl|sub}}
// arithmetic:     __syncwarp 255
__global__ void arithmetic() { __syncwarp(lowBits(warpSize / 4)); }

__device__ void meet(bool wholeBlock) {
  if (wholeBlock)
    __syncthreads();
  else
    __syncwarp();
}

// RUN: %dump deadArm
// deadArm-NOT: {{branch|__syncthreads}}
// deadArm:     __syncwarp
__global__ void deadArm() { meet(false); }

// RUN: %dump equalArms
// equalArms-NOT: phi
// equalArms:     __syncwarp 4294967295
__global__ void equalArms() { __syncwarp(threadIdx.x ? 0xffffffff : ~0u); }

// RUN: %dump unusedValue
// unusedValue-NOT: mul
// unusedValue:     __syncwarp
__global__ void unusedValue(int n) {
  int square = n * n;
  __syncwarp();
}

// RUN: %dump offsets
// offsets:      [[SUM:%[0-9]+]]:ptr = offset out 20
// offsets-NEXT: store [[SUM]] 1
__global__ void offsets(int *out) {
  (out + 2)[3] = 1;
  __syncwarp();
}
