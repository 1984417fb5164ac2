// A library call that works for its caller alone orders nothing, so it hides no race.
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --implicit-check-not=warning:

#include <algorithm>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
#include <curand_kernel.h>
#include <math.h>
#include <mma.h>
#include <thrust/execution_policy.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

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

__global__ void __launch_bounds__(64) searches(float *data) {
  __shared__ float tile[64];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncwarp();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} 'tile[32]'{{.*}} [cuda-shared-race]
  data[threadIdx.x] = thrust::upper_bound(thrust::seq, tile, tile + 64, 0.5f) - tile;
}

// And some write theirs.
#define BY_FIRST_THREAD(call, barrier) \
  __shared__ float tile[64]; \
  tile[threadIdx.x] = data[threadIdx.x]; \
  __syncthreads(); \
  if (threadIdx.x == 0) \
    call; \
  barrier; \
  data[threadIdx.x] = tile[threadIdx.x]
#define KERNEL __global__ void __launch_bounds__(64)

// CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
KERNEL sorts(float *data) { BY_FIRST_THREAD(thrust::sort(thrust::seq, tile, tile + 64), ); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
KERNEL fills(float *data) { BY_FIRST_THREAD(std::fill(tile, tile + 64, 0.5f), ); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
KERNEL copies(float *data, float *in) { BY_FIRST_THREAD(thrust::copy(thrust::seq, in, in + 64, tile), ); }
KERNEL sortsAndWaits(float *data) { BY_FIRST_THREAD(thrust::sort(thrust::seq, tile, tile + 64), __syncthreads()); }
KERNEL sortsOwnRow(float *data) { thrust::sort(thrust::seq, data + 8 * threadIdx.x, data + 8 * threadIdx.x + 8); }

// Each draw changes the generator's state.
KERNEL drawsFromOne(curandState *states, float *out) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'states'{{.*}} [cuda-global-race]
  out[blockIdx.x * blockDim.x + threadIdx.x] = curand_uniform(&states[blockIdx.x]);
}
KERNEL drawsFromOwn(curandState *states, float *out) { out[threadIdx.x] = curand_uniform(states + threadIdx.x); }
KERNEL drawsFromCopy(curandState *states, float *out) {
  curandState own = *states;
  out[threadIdx.x] = curand_uniform(&own);
}

// A warp's reductions and scans are made of shuffles.
#define AROUND_IN_WARP(call) \
  __shared__ float row[32]; \
  float own = row[threadIdx.x] = data[threadIdx.x]; \
  call; \
  data[threadIdx.x] = row[threadIdx.x ^ 1] + own
namespace cg = cooperative_groups;
__global__ void __launch_bounds__(32) reducesTile(float *data) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lane {{.*}} [cuda-implicit-lockstep]
  AROUND_IN_WARP(own = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), own, cg::plus<float>()));
}
__global__ void __launch_bounds__(32) scansWarp(float *data) {
  __shared__ cub::WarpScan<float>::TempStorage storage;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lane {{.*}} [cuda-implicit-lockstep]
  AROUND_IN_WARP(cub::WarpScan<float>(storage).InclusiveSum(own, own));
}
