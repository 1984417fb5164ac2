// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

// What code of unknown meaning gives or may write is neither taken for uniform
// nor for unchanged.

__device__ int elsewhere(int);
__global__ void withoutBody() {
  if (elsewhere(1))
    // CHECK: :[[@LINE+1]]:5: warning: cannot confirm
    __syncwarp();
}

__global__ void throughUnknownPointer(bool (*test)(int)) {
  if (test(1))
    // CHECK: :[[@LINE+1]]:5: warning: cannot confirm
    __syncwarp();
}

template <class Policy> __global__ void dependent(Policy policy) {
  if (Policy::wants(1))
    // CHECK: :[[@LINE+1]]:5: warning: cannot confirm
    __syncwarp();
}

__global__ void libraryFunction(float x) {
  if (erff(x) > 0.5f)
    __syncwarp();
}

struct View {
  int *written;
  const int *read;
};
__device__ void fill(View);
__global__ void throughMember() {
  int changed = 1, kept = 1;
  fill({&changed, &kept});
  if (kept)
    __syncwarp();
  if (changed)
    // CHECK: :[[@LINE+1]]:5: warning: cannot confirm
    __syncwarp();
}

__global__ void assembly() {
  int changed = 1;
  asm volatile("red.add.noftz.f16x2 [%0], %1;" ::"l"(&changed), "r"(threadIdx.x) : "memory");
  if (changed)
    // CHECK: :[[@LINE+1]]:5: warning: cannot confirm
    __syncwarp();
}

template <class Traits> __global__ void dependentObject() {
  typename Traits::Position position(1);
  if (position.isFirst)
    // CHECK: :[[@LINE+1]]:5: warning: cannot confirm
    __syncwarp();
}
