// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// The analysis sees through the ways in which C++ can spell a guard or a call.

constexpr unsigned Full = 0xffffffff;

struct Worker {
  int rank;
  __device__ Worker() : rank(threadIdx.x % 32) {}
  __device__ bool below(int limit) const { return rank < limit; }
  __device__ void meet() const { __syncwarp(); }
  __device__ int operator()(int v) const { return __shfl_sync(Full, v, 0); }
};

__global__ void members(int *out) {
  Worker self;
  if (self.below(32))
    self.meet();
  if (self.below(3))
    // CHECK: :[[@LINE+1]]:10: warning: mask 0xffffffff names lanes 3-31, which do not make this call [cuda-divergent-sync]
    self.meet();
  if (self.rank)
    // CHECK: :[[@LINE+1]]:22: warning: mask 0xffffffff names lane 0, which does not make this call [cuda-divergent-sync]
    out[self.rank] = self(1);
}

struct Leader : Worker {
  __device__ bool leads() const { return rank == 0; }
};
__global__ void baseClass() {
  if (Leader self; self.leads())
    // CHECK: :[[@LINE+1]]:10: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
    self.meet();
}

__device__ void locate(int &lane, int *warp) {
  lane = threadIdx.x % 32;
  *warp = threadIdx.x / 32;
}
__global__ void references() {
  int lane = 0, warp = 0;
  const int &alias = lane;
  locate(lane, &warp);
  if (warp == 1)
    __syncwarp();
  if (alias < 5)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 5-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

template <class Body> __device__ void forLanesBelow(int limit, Body body) {
  if (threadIdx.x % 32 < limit)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 7-31, which do not make this call [cuda-divergent-sync]
    body();
}
__global__ void lambdas() {
  int limit = 32;
  auto byValue = [=] { return threadIdx.x % 32 < limit; };
  auto byReference = [&] { return threadIdx.x % 32 < limit; };
  limit = 6;
  if (byValue())
    __syncwarp();
  if (byReference())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 6-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
  forLanesBelow(7, [] { __syncwarp(); });
}

#define LANE (threadIdx.x & 31)
#define MEET() do { __syncwarp(); } while (0)
__global__ void macros() {
  MEET();
  if (LANE < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    MEET();
}

__global__ void switchOnLane(int *out) {
  switch (threadIdx.x % 32 / 8) {
  case 0:
    out[threadIdx.x] = 1;
    [[fallthrough]];
  case 1:
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 16-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-6]]:11: note: lanes part here: 'threadIdx.x % 32 / 8' picks another case in lanes 8-31
    __syncwarp();
    break;
  default:
    break;
  }
  __syncwarp();
}

__global__ void switchOnWarp() {
  switch (threadIdx.x / 32) {
  case 1:
    __syncwarp();
  }
}

__global__ void loopByGoto() {
  int round = 0;
again:
  // CHECK: :[[@LINE+1]]:3: warning: mask 0xffffffff names lanes 9-31, which do not make this call [cuda-divergent-sync]
  __syncwarp();
  if (++round < 2 && threadIdx.x < 9)
    goto again;
}

__global__ void rangeFor() {
  int whole[] = {32, 64}, ragged[] = {32, 10};
  for (int limit : whole)
    if (threadIdx.x < limit)
      __syncwarp();
  for (int limit : ragged)
    if (threadIdx.x < limit)
      // CHECK: :[[@LINE+1]]:7: warning: mask 0xffffffff names lanes 10-31, which do not make this call [cuda-divergent-sync]
      __syncwarp();
}

struct Place {
  unsigned warp, lane;
};
__device__ Place place() { return {threadIdx.x / 32, threadIdx.x % 32}; }
__global__ void structuredBindings() {
  auto [warp, lane] = place();
  if (warp == 0)
    __syncwarp();
  if (lane < 11)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 11-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

template <int Step> __device__ int fold(int v) {
  if constexpr (Step == 0)
    return v;
  else
    return fold<Step / 2>(v + __shfl_xor_sync(Full, v, Step));
}
__global__ void templateRecursion(int *out) {
  int v = fold<16>(1);
  if (threadIdx.x < 12)
    // CHECK: :[[@LINE+1]]:24: warning: mask 0xffffffff names lanes 12-31, which do not make this call [cuda-divergent-sync]
    out[threadIdx.x] = fold<4>(v);
}

struct Arguments {
  int *out;
  int count;
};
__global__ void structArgument(Arguments given) {
  if (threadIdx.x < given.count)
    // CHECK: :[[@LINE+1]]:30: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
    given.out[threadIdx.x] = __ballot_sync(Full, 1);
}
