// A table that is cleared while atomics may already be at work on it.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void count(const int *bins, int *counts) {
  if (blockIdx.x == 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
    counts[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(counts + bins[blockIdx.x * blockDim.x + threadIdx.x], 1);
}

// Only a bin past the row would be another block's.
__global__ void countInOwnRow(const int *bins, int *counts) {
  int *row = counts + blockIdx.x * blockDim.x;
  row[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(row + bins[blockIdx.x * blockDim.x + threadIdx.x], 1);
}

// The indices of each graph in a batch lie in its own slice.
__global__ void countInOwnSlice(const int *ends, int *degrees) {
  degrees[blockIdx.x * 256 + threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(degrees + ends[blockIdx.x * 256 + threadIdx.x], 1);
}

#define SORT(name, between)                                                                        \
  __global__ void __launch_bounds__(128) name(int *sorted, int n) {                                \
    __shared__ int next;                                                                           \
    if (threadIdx.x == 0)                                                                          \
      next = 0;                                                                                    \
    __syncthreads();                                                                               \
    for (int at = threadIdx.x; at < 2 * n; at += blockDim.x)                                       \
      sorted[at] = n;                                                                              \
    between;                                                                                       \
    for (int at = threadIdx.x; at < n; at += blockDim.x)                                           \
      sorted[atomicAdd(&next, 1)] = at;                                                            \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
SORT(padsLate, )
SORT(padsFirst, __syncthreads())

// The counter starts past what is filled.
__global__ void __launch_bounds__(128) padsHeader(int *sorted, int n) {
  __shared__ int next;
  if (threadIdx.x == 0)
    next = n;
  __syncthreads();
  for (int at = threadIdx.x; at < n; at += blockDim.x)
    sorted[at] = -1;
  sorted[atomicAdd(&next, 1)] = threadIdx.x;
}

// Locks that are taken in turn are no table.
__global__ void addToAll(const int *owners, int *locks, int *sums) {
  int owner = owners[blockIdx.x] | 1;
  for (int at = 0; at < 4 && threadIdx.x == 0;)
    if (atomicCAS(locks + at, 0, owner) == 0) {
      __threadfence();
      sums[at] += 1;
      __threadfence();
      atomicExch(locks + at++, 0);
    }
}

// A loop that goes from slot to slot waits for nobody.
#define INSERT(name, between)                                                                      \
  __global__ void __launch_bounds__(64) name(const int *keys, int *slots) {                        \
    __shared__ int table[128];                                                                     \
    for (int at = threadIdx.x; at < 128; at += 64)                                                 \
      table[at] = -1;                                                                              \
    between;                                                                                       \
    int key = keys[threadIdx.x], slot = key & 127;                                                 \
    for (int old; (old = atomicCAS(&table[slot], -1, key)) != -1 && old != key;)                   \
      slot = (slot + 1) & 127;                                                                     \
    slots[threadIdx.x] = slot;                                                                     \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
INSERT(tooSoon, )
INSERT(inTime, __syncthreads())

void launch(const int *bins, int *counts, int blocks) {
  count<<<blocks, 256>>>(bins, counts);
  countInOwnSlice<<<blocks, 256>>>(bins, counts);
  countInOwnRow<<<blocks, 256>>>(bins, counts);
}
