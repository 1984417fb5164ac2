// Expressions become typed instructions, and statements become branches.

#include <cassert>

// RUN: %dump addresses
// addresses:      [[INDEX:%[0-9]+]]:i64 = convert blockIdx.x
// addresses-NEXT: [[BYTES:%[0-9]+]]:i64 = mul [[INDEX]] 8
// addresses-NEXT: [[ELEMENT:%[0-9]+]]:ptr = offset in [[BYTES]]
// addresses-NEXT: [[FIELD:%[0-9]+]]:ptr = offset [[ELEMENT]] 4
// addresses-NEXT: [[LOADED:%[0-9]+]]:i32 = load [[FIELD]]
// addresses-NEXT: [[FLOAT:%[0-9]+]]:f32 = convert [[LOADED]]
// addresses-NEXT: store out [[FLOAT]]
__global__ void addresses(float *out, const int2 *in) {
  *out = in[blockIdx.x].y;
  __syncwarp();
}

// Every collective has the operands mask, value, lane and width.
// RUN: %dump collectives
// collectives: __shfl_up_sync mask 7 2 8
// collectives: __ballot_sync mask 1 0 32
// collectives: __syncwarp 4294967295 0 0 32
// collectives: bar.warp.sync 15 0 0 32
__global__ void collectives(unsigned mask) {
  __shfl_up_sync(mask, 7, 2, 8);
  __ballot_sync(mask, 1);
  __syncwarp();
  asm volatile("bar.warp.sync 15;");
}

// RUN: %dump shortCircuit
// shortCircuit:      [[A:%[0-9]+]]:bool = lt 1 a
// shortCircuit-NEXT: branch [[A]] [[BODY:b[0-9]+]] [[SECOND:b[0-9]+]]
// shortCircuit:      [[SECOND]]:
// shortCircuit-NEXT: [[B:%[0-9]+]]:bool = lt 2 b
// shortCircuit-NEXT: branch [[B]] [[BODY]]
// shortCircuit:      [[BODY]]:
// shortCircuit-NEXT: __syncwarp
__global__ void shortCircuit(int a, int b) {
  if (a > 1 || b > 2)
    __syncwarp();
}

// RUN: %dump cases
// cases:      [[IS3:%[0-9]+]]:bool = eq a 3
// cases-NEXT: branch [[IS3]] [[THREE:b[0-9]+]]
// cases:      [[IS5:%[0-9]+]]:bool = eq a 5
// cases-NEXT: branch [[IS5]] [[FIVE:b[0-9]+]]
// cases:      [[THREE]]:
// cases-NEXT: __syncwarp
// cases-NEXT: jump [[FIVE]]
// cases-NEXT: [[FIVE]]:
// cases-NEXT: __syncthreads
__global__ void cases(int a) {
  switch (a) {
  case 3:
    __syncwarp();
  case 5:
    __syncthreads();
  }
}

// A failed assertion, an early return and the kernel's end are three things.
// RUN: %dump endings
// endings:      [[HOLDS:%[0-9]+]]:bool = lt 0 n
// endings-NEXT: branch [[HOLDS]] {{b[0-9]+}} [[FAILED:b[0-9]+]]
// endings:      [[FAILED]]:
// endings-NEXT: trap
// endings:      [[LEAVES:%[0-9]+]]:bool = eq n 4
// endings-NEXT: branch [[LEAVES]] [[EARLY:b[0-9]+]]
// endings:      [[EARLY]]:
// endings-NEXT: exit
// endings:      __syncwarp
// endings:      return
__global__ void endings(int n) {
  assert(n > 0);
  if (n == 4)
    return;
  __syncwarp();
}

// RUN: %dump launcher
// launcher: launch &collectives 2 3 1 64 1 1 0 0 0 0 lanes
void launcher(unsigned lanes) { collectives<<<dim3(2, 3), 64>>>(lanes); }
