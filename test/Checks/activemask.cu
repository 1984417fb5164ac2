// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

__global__ void fixedSourceLane(int *data, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+3]]:37: warning: the active mask holds the lanes that happen to run together, which may be fewer than those that come this way [cuda-activemask]
    // CHECK: :[[@LINE+2]]:25: note: this shuffle reads a fixed lane or offset, which need not be in the mask
    // CHECK: :[[@LINE+1]]:37: note: take the mask from a '__ballot_sync' of the condition before the lanes part, or use 0xffffffff if they never do
    data[threadIdx.x] = __shfl_sync(__activemask(), data[threadIdx.x], 0);
}

__device__ int sumWithin(unsigned mask, int v) {
  for (int step = 16; step; step /= 2)
    v += __shfl_xor_sync(mask, v, step);
  return v;
}
__global__ void fixedOffsetInAHelper(int *data) {
  // CHECK: :[[@LINE+2]]:19: warning: the active mask holds the lanes that happen to run together, which may be fewer than those that come this way [cuda-activemask]
  // CHECK: :[[@LINE-5]]:10: note: this shuffle reads a fixed lane or offset, which need not be in the mask
  unsigned mask = __activemask();
  data[threadIdx.x] = sumWithin(mask, data[threadIdx.x]);
}

__global__ void fixedLaneKeepsTheResult(const unsigned *in, unsigned *sum) {
  // CHECK: :[[@LINE+2]]:38: warning: the active mask holds the lanes that happen to run together, which may be fewer than those that come this way [cuda-activemask]
  // CHECK: :[[@LINE+3]]:5: note: one fixed lane keeps a result here that covers only the lanes which ran with it
  unsigned total = __reduce_add_sync(__activemask(), in[threadIdx.x]);
  if (threadIdx.x % 32 == 0)
    atomicAdd(sum, total);
}

__global__ void bitsDecide(const int *in, int *out) {
  // CHECK: :[[@LINE+2]]:19: warning: the active mask holds the lanes that happen to run together, which may be fewer than those that come this way [cuda-activemask]
  // CHECK: :[[@LINE+4]]:22: note: its bits decide here which lanes count
  unsigned mask = __activemask();
  int sum = 0;
  for (int lane = 0; lane < 32; ++lane)
    if (mask >> lane & 1)
      sum += in[lane];
  out[threadIdx.x] = sum;
}

__global__ void maskStored(unsigned *out) {
  // CHECK: :[[@LINE+2]]:22: warning: the active mask holds the lanes that happen to run together, which may be fewer than those that come this way [cuda-activemask]
  // CHECK: :[[@LINE+1]]:3: note: it, or a ballot within it, is stored here
  out[threadIdx.x] = __activemask();
}

__global__ void ballotStored(const int *in, unsigned *out) {
  // CHECK: :[[@LINE+2]]:36: warning: the active mask holds the lanes that happen to run together, which may be fewer than those that come this way [cuda-activemask]
  // CHECK: :[[@LINE+1]]:3: note: it, or a ballot within it, is stored here
  out[threadIdx.x] = __ballot_sync(__activemask(), in[threadIdx.x]);
}

__global__ void aggregatedAtomic(const int *in, int *count, int *out) {
  if (in[threadIdx.x] > 0) {
    unsigned group = __activemask(), lane = threadIdx.x % 32;
    int leader = __ffs(group) - 1, base = 0;
    if (lane == leader)
      base = atomicAdd(count, __popc(group));
    base = __shfl_sync(group, base, leader);
    out[base + __popc(group & ((1u << lane) - 1))] = in[threadIdx.x];
  }
}

__global__ void aggregatedByKey(const int *keys, int *counts) {
  int key = keys[threadIdx.x];
  unsigned peers = __match_any_sync(__activemask(), key);
  if (threadIdx.x % 32 == __ffs(peers) - 1)
    atomicAdd(&counts[key], __popc(peers));
}

__global__ void onlyWhenTheWarpIsWhole(int *data) {
  unsigned mask = __activemask();
  if (mask == 0xffffffff)
    data[threadIdx.x] = __shfl_xor_sync(mask, data[threadIdx.x], 1);
}
