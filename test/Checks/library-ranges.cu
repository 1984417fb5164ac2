// An algorithm writes no more than it is sure to.
// RUN: warplint --no-toolkit %s 2>&1 | FileCheck %s
// CHECK: 0 warnings

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/sort.h>

__global__ void sortsOne(float *data) {
  __shared__ float tile[1024];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0)
    thrust::sort(thrust::seq, tile, tile + 1);
  data[threadIdx.x] = tile[0];
}

__global__ void copiesOwnPart(int *in, int *out, int length) {
  __shared__ int parts[128 * 8];
  int *own = parts + threadIdx.x * 8;
  thrust::copy(thrust::seq, in + threadIdx.x * length, in + threadIdx.x * length + length, own);
  out[threadIdx.x] = own[length / 2];
}

__global__ void fillsCounted(float *out) {
  __shared__ float tile[1024];
  if (threadIdx.x == 0)
    thrust::fill_n(thrust::seq, tile, 1024, 0.5f);
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x];
}
