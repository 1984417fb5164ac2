// Races at loaded indices that are reported by default, and those that stay pedantic.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cuda/atomic>

__global__ void halfAtomic(const int2 *edges, float *force) {
  int2 edge = edges[blockIdx.x * blockDim.x + threadIdx.x];
  atomicAdd(force + edge.x, 1.f);
  // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-global-race]
  // CHECK: note: make this update with an atomic too
  force[edge.y] -= 1.f;
}

__global__ void narrowScope(const int *keys, int *counts) {
  int key = keys[blockIdx.x * blockDim.x + threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  atomicAdd_block(counts + key, 1);
}

// The two arrays of indices may never meet.
__global__ void onlyReads(const int *from, const int *to, float *sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(sums + to[i], sums[from[i]]);
}

// The list may give each block a histogram of its own.
__global__ void ownParts(const int *parts, const int *keys, int *counts) {
  atomicAdd_block(counts + parts[blockIdx.x] * 256 + keys[threadIdx.x] % 256, 1);
}

__global__ void onlyOwner(const int *rows, const int *lengths, float *sums) {
  int row = rows[blockIdx.x * blockDim.x + threadIdx.x];
  if (lengths[row] == 1)
    sums[row] += 1.f;
  else
    atomicAdd(sums + row, 1.f);
}

// No test picks between the two.
__global__ void afterItsAtomic(const int *rows, float *sums, bool scales) {
  int row = rows[blockIdx.x * blockDim.x + threadIdx.x];
  atomicAdd(sums + row, 1.f);
  if (scales)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
    sums[row] *= 2.f;
}

__global__ void totalInFront(const int *order, float *sums) {
  atomicAdd(sums, 1.f);
  sums[1 + order[blockIdx.x * blockDim.x + threadIdx.x]] += 1.f;
}

#define SORT_BY_RANK(name, meet)                                                                   \
  __global__ void name(float *data) {                                                              \
    __shared__ float given[64], sorted[64];                                                        \
    float own = given[threadIdx.x] = data[threadIdx.x];                                            \
    __syncthreads();                                                                               \
    int rank = 0;                                                                                  \
    for (int i = 0; i < 64; ++i)                                                                   \
      rank += given[i] < own || (given[i] == own && i < threadIdx.x);                              \
    sorted[rank] = own;                                                                            \
    meet;                                                                                          \
    data[threadIdx.x] = sorted[threadIdx.x];                                                       \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
SORT_BY_RANK(readsAtOnce, )
SORT_BY_RANK(waitsForAll, __syncthreads())

void launch(int2 *edges, int *keys, int *counts, float *data) {
  halfAtomic<<<4, 64>>>(edges, data);
  narrowScope<<<4, 64>>>(keys, counts);
  onlyReads<<<4, 64>>>(keys, counts, data);
  ownParts<<<4, 64>>>(keys, keys + 4, counts);
  onlyOwner<<<4, 64>>>(keys, counts, data);
  afterItsAtomic<<<4, 64>>>(keys, data, true);
  totalInFront<<<4, 64>>>(keys, data);
  readsAtOnce<<<1, 64>>>(data);
  waitsForAll<<<1, 64>>>(data);
}
