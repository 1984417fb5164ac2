// A library call that works for its caller alone orders nothing, so it hides no race.
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
#include <math.h>
#include <mma.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

#define AROUND(call) \
  __shared__ float tile[64]; \
  tile[threadIdx.x] = data[threadIdx.x]; \
  float result = (call); \
  data[threadIdx.x] = tile[threadIdx.x ^ 32] + result

// CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
__global__ void algorithm(float *data, const float *in) { AROUND(thrust::reduce(thrust::seq, in, in + 4)); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
__global__ void pair(float *data) { AROUND((cub::KeyValuePair<int, float>(1, 2).value)); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
__global__ void functor(float *data) { AROUND(cooperative_groups::plus<float>()(1, 2)); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
__global__ void rounding(float *data) { AROUND(nvcuda::wmma::__float_to_tf32(1)); }

// It may be one half of a hand-over.
// CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm {{.*}} not understood may order it
__global__ void load(float *data, float *in) { AROUND(cub::ThreadLoad<cub::LOAD_CG>(in)); }

// These are constants, and the same in all lanes.
__global__ void limits(float *data, float bound) {
  if (bound > -INFINITY && bound < HUGE_VAL && bound != NAN)
    __syncthreads();
}

// An algorithm reads its range.
__global__ void total(float *data) {
  __shared__ float tile[64];
  tile[threadIdx.x] = data[threadIdx.x];
  if (threadIdx.x == 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
    data[0] = thrust::reduce(thrust::seq, tile, tile + 64);
}
void launchTotal(float *data) { total<<<1, 64>>>(data); }
