// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// Calls are followed wherever folding shows their target.

using Test = bool (*)();
__device__ bool all() { return threadIdx.x % 32 < 32; }
template <int Count> __device__ bool first() { return threadIdx.x % 32 < Count; }
__device__ bool ask(Test test) { return test(); }
template <Test Fixed> __device__ bool askFixed() { return Fixed(); }

constexpr Test Chosen = first<4>;
__device__ const Test Table[] = {all, first<5>};

__global__ void pointers(int which) {
  if (ask(all) && askFixed<all>() && Table[0]())
    __syncwarp();
  if (ask(first<2>))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 2-31,
    __syncwarp();
  if (askFixed<first<3>>())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 3-31,
    __syncwarp();
  if (Chosen())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 4-31,
    __syncwarp();
  if (Table[which & 1]())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 5-31,
    __syncwarp();
  if (ask(which > 100 ? first<6> : all))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 6-31,
    __syncwarp();
  if (ask([] { return threadIdx.x % 32 < 7; }))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 7-31,
    __syncwarp();
}

struct Filter {
  __device__ virtual bool keeps() const { return true; }
  __device__ bool below(unsigned limit) const { return threadIdx.x % 32 < limit; }
};
struct Narrow : Filter {
  __device__ bool keeps() const override { return below(8); }
  __device__ bool baseKeeps() const { return Filter::keeps(); }
};
__device__ bool apply(const Filter &filter) { return filter.keeps(); }

__global__ void methods() {
  Filter wide;
  Narrow narrow;
  if (apply(wide) && narrow.baseKeeps())
    __syncwarp();
  if (apply(narrow))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31,
    __syncwarp();
  auto method = &Filter::below;
  if ((wide.*method)(9))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 9-31,
    __syncwarp();
}

__device__ int butterfly(int v, int gap) {
  return gap ? butterfly(v + __shfl_xor_sync(~0u, v, gap), gap / 2) : v;
}
__device__ unsigned triangle(unsigned n) { return n ? n + triangle(n - 1) : 0; }
__device__ int endless(const int *next, int at, int tag) {
  return at ? endless(next, next[at], tag) + endless(next, next[at + 1], tag) : tag;
}

__global__ void recursion(int *data) {
  data[threadIdx.x] = butterfly(endless(data, threadIdx.x, 1), 16);
  if (threadIdx.x % 32 < triangle(4))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 10-31,
    __syncwarp();
}

__device__ Test Replaceable = first<11>;
__global__ void changingTargets() {
  if (Replaceable())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 11-31,
    __syncwarp();
  Test each[] = {all, first<12>};
  for (Test test : each)
    if (test())
      // CHECK: :[[@LINE+1]]:7: warning: mask 0xffffffff names lanes 12-31,
      __syncwarp();
}

struct Half : Filter {
  __device__ bool keeps() const override { return below(16); }
};
__global__ void onTheHeap() {
  Filter *filter = new Half;
  if (filter->keeps())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 16-31,
    __syncwarp();
}

// Only a run shows where this ends.
__device__ void halve(unsigned active) {
  if (threadIdx.x < active)
    // CHECK: :[[@LINE+1]]:5: warning: {{.*}} [cuda-divergent-barrier]
    __syncthreads();
  if (active > 1)
    halve(active / 2);
}
__global__ void openEnded() { halve(blockDim.x); }
