// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// Each warp intrinsic is a site, and its mask is held against its callers.

constexpr unsigned Full = 0xffffffff;

__global__ void shuffles(int *out) {
  int t = threadIdx.x;
  if (t < 20)
    // CHECK: :[[@LINE+4]]:14: warning: mask 0xffffffff names lanes 20-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-2]]:7: note: lanes part here: 't < 20' is false in lanes 20-31
    // CHECK: :[[@LINE-5]]:17: note: for example with <<<1, {{[0-9]+}}>>>, in warp 0: ####################............
    // CHECK: :[[@LINE-4]]:7: note: let every lane make the call and guard only the load and the store
    out[t] = __shfl_sync(Full, t, 0);
  if (t < 21)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 21-31, which do not make this call [cuda-divergent-sync]
    out[t] = __shfl_up_sync(Full, t, 1);
  if (t < 22)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 22-31, which do not make this call [cuda-divergent-sync]
    out[t] = __shfl_down_sync(Full, t, 1);
  if (t < 31)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lane 31, which does not make this call [cuda-divergent-sync]
    out[t] = __shfl_xor_sync(Full, t, 1);
}

__global__ void votes(int *out) {
  int t = threadIdx.x, same;
  if (t < 1)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
    out[t] = __ballot_sync(Full, t);
  if (t < 2)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 2-31, which do not make this call [cuda-divergent-sync]
    out[t] = __any_sync(Full, t);
  if (t < 3)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 3-31, which do not make this call [cuda-divergent-sync]
    out[t] = __all_sync(Full, t);
  if (t < 4)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 4-31, which do not make this call [cuda-divergent-sync]
    out[t] = __uni_sync(Full, t);
  if (t < 5)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 5-31, which do not make this call [cuda-divergent-sync]
    out[t] = __match_any_sync(Full, t);
  if (t < 6)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 6-31, which do not make this call [cuda-divergent-sync]
    out[t] = __match_all_sync(Full, t, &same);
  if (t < 7)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 7-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

__global__ void reductions(unsigned *out) {
  unsigned t = threadIdx.x;
  if (t > 0)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lane 0, which does not make this call [cuda-divergent-sync]
    out[t] = __reduce_add_sync(Full, t);
  if (t > 1)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 0-1, which do not make this call [cuda-divergent-sync]
    out[t] = __reduce_min_sync(Full, t);
  if (t > 2)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 0-2, which do not make this call [cuda-divergent-sync]
    out[t] = __reduce_max_sync(Full, t);
  if (t > 3)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 0-3, which do not make this call [cuda-divergent-sync]
    out[t] = __reduce_and_sync(Full, t);
  if (t > 4)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 0-4, which do not make this call [cuda-divergent-sync]
    out[t] = __reduce_or_sync(Full, t);
  if (t > 5)
    // CHECK: :[[@LINE+1]]:14: warning: mask 0xffffffff names lanes 0-5, which do not make this call [cuda-divergent-sync]
    out[t] = __reduce_xor_sync(Full, t);
}

__global__ void wholeWarpCalls(unsigned *out) {
  unsigned t = threadIdx.x;
  if (t < 64) {
    __syncwarp();
    out[t] = __shfl_xor_sync(Full, t, 1) + __ballot_sync(Full, t) + __reduce_add_sync(Full, t);
  }
}

__global__ void constantMaskFits() {
  if (threadIdx.x < 8)
    __syncwarp(0xff);
}

__global__ void constantMaskTooWide() {
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0x00000fff names lanes 8-11, which do not make this call [cuda-divergent-sync]
    __syncwarp(0xfff);
}

__global__ void constantMaskTooNarrow() {
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+3]]:5: warning: mask 0x0000000f leaves out lanes 4-7, which make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-3]]:17: note: for example with <<<1, {{[0-9]+}}>>>, in warp 0: ########........................
    // CHECK: :[[@LINE+1]]:5: note: pass the same mask in every lane that calls, and name exactly those lanes
    __syncwarp(0xf);
}

__global__ void emptyMask() {
  // CHECK: :[[@LINE+1]]:3: warning: mask 0x00000000 leaves out lanes 0-31, which make this call [cuda-divergent-sync]
  __syncwarp(0);
}

__global__ void maskOfEachHalf() { __syncwarp(0xffffu << (threadIdx.x & 16)); }

__global__ void masksDisagree() {
  // CHECK: :[[@LINE+1]]:3: warning: mask 0xffffffff names lanes 16-31, which pass another mask [cuda-divergent-sync]
  __syncwarp(threadIdx.x % 32 < 16 ? Full : 0xffff0000);
}

__global__ void ballotBeforeBranch(int *out, int n) {
  unsigned inside = __ballot_sync(Full, threadIdx.x < n);
  if (threadIdx.x < n)
    out[threadIdx.x] = __any_sync(inside, out[threadIdx.x]);
}

__global__ void ballotOfAnotherCondition(int *out, int n) {
  unsigned inside = __ballot_sync(Full, threadIdx.x <= n);
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+1]]:24: warning: mask 0x00000003 names lane 1, which does not make this call [cuda-divergent-sync]
    out[threadIdx.x] = __any_sync(inside, out[threadIdx.x]);
}

__global__ void maskFromMatch(const int *keys, unsigned *out) {
  unsigned peers = __match_any_sync(Full, keys[threadIdx.x]);
  out[threadIdx.x] = __reduce_add_sync(peers, 1u);
}

__global__ void maskFromCount(int n) {
  if (n > 0 && n < 32 && threadIdx.x < n)
    __syncwarp((1u << n) - 1);
}

__global__ void maskFromCountOffByOne(int n) {
  if (n > 0 && n < 31 && threadIdx.x <= n)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0x00000001 leaves out lane 1, which makes this call [cuda-divergent-sync]
    __syncwarp((1u << n) - 1);
}
