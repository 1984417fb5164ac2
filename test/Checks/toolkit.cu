// In Clang's own CUDA headers, threadIdx.x is a property, not a field.
// REQUIRES: toolkit
// RUN: not warplint --cuda-path=/usr/local/cuda %s \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#define BELOW(a, b) ((a) < (b))

__global__ void inParentheses() {
  if (BELOW(threadIdx.x, 7))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 7-31
    __syncwarp();
}

__global__ void copiedWhole() {
  uint3 own = threadIdx;
  if (own.x < 9)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 9-31
    __syncwarp();
}

template <class T> __global__ void inATemplate(T *out) {
  if (threadIdx.x < 11)
    // CHECK: :[[@LINE+1]]:24: warning: mask 0xffffffff names lanes 11-31
    out[threadIdx.x] = __shfl_sync(0xffffffff, out[0], 0);
}

// nvcc lets a shared object have a constructor, as the toolkit's `cuda::barrier` has.
struct Counter {
  int count = 0;
};
__global__ void sharedObject() {
  __shared__ Counter counter;
  if (threadIdx.x < 3 && &counter.count)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 3-31
    __syncwarp();
}
