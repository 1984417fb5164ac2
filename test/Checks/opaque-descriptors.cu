// A matrix product that may read anywhere leaves the kernel's copies unconfirmed.
// RUN: warplint --no-toolkit --stats %s 2>&1 | FileCheck %s

#define FILL \
  __shared__ char tile[1024]; \
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(unsigned(__cvta_generic_to_shared(tile + 4 * threadIdx.x))), "l"(in))

__device__ unsigned long describe();

__global__ void __launch_bounds__(32) unknownDescriptor(const int *in) {
  // CHECK: line [[@LINE+1]]: shared-memory access unconfirmed: a matrix instruction may read it through a descriptor
  FILL;
  asm volatile("tcgen05.mma.cta_group::1.kind::f16 [0], %0, %0, 0, 1;" ::"l"(describe()));
}

__global__ void __launch_bounds__(32) unknownBranch(const int *in) {
  // CHECK: line [[@LINE+1]]: shared-memory access unconfirmed: a matrix instruction may read it through a descriptor
  FILL;
  asm volatile("{ bra elsewhere; tcgen05.mma.cta_group::1.kind::f16 [0], %0, %0, 0, 1; }" ::"l"(0ul));
}

__global__ void __launch_bounds__(128) unknownBranchInWarpGroup(const int *in) {
  // CHECK: line [[@LINE+1]]: shared-memory access unconfirmed: a matrix instruction may read it through a descriptor
  FILL;
  asm volatile("{ bra elsewhere; wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {a, b, c, d}, %0, %0, 1, 1, 1, 0, 0; }" ::"l"(0ul));
}
