// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

__global__ void readThrough(const int *in, int *out, int n) {
  int zero = 0;
  // CHECK: :[[@LINE+3]]:21: warning: pointer is chosen at run time between a local and global memory; this is legal, but nvcc before 13.1 miscompiles some forms (NVBUG 5515847), and the others move the local out of registers [cuda-mixed-pointer-select]
  // CHECK: :[[@LINE+3]]:22: note: it is dereferenced here
  // CHECK: :[[@LINE+1]]:21: note: select the value instead of the pointer, or branch around the access
  const int *from = threadIdx.x < n ? in + threadIdx.x : &zero;
  out[threadIdx.x] = *from;
}

__global__ void writtenThrough(int *out, int n) {
  int spare;
  // CHECK: :[[@LINE+1]]:5: warning: pointer is chosen at run time between a local and global memory; this is legal, but nvcc before 13.1 miscompiles some forms (NVBUG 5515847), and the others move the local out of registers [cuda-mixed-pointer-select]
  *(threadIdx.x >= n ? &spare : &out[threadIdx.x]) = 1;
}

__global__ void chosenByBranch(const int *in, int *out, bool padded) {
  int padding[4] = {};
  const int *from = in;
  // CHECK: :[[@LINE+1]]:7: warning: pointer is chosen at run time between a local and global memory; this is legal, but nvcc before 13.1 miscompiles some forms (NVBUG 5515847), and the others move the local out of registers [cuda-mixed-pointer-select]
  if (padded)
    from = padding;
  out[threadIdx.x] = from[threadIdx.x % 4];
}

__device__ int table[32];
__device__ int read(const int *from) { return *from; }
__global__ void dereferencedInAHelper(int *out, bool listed) {
  int fallback = 1;
  // CHECK: :[[@LINE+1]]:27: warning: pointer is chosen at run time between a local and global memory; this is legal, but nvcc before 13.1 miscompiles some forms (NVBUG 5515847), and the others move the local out of registers [cuda-mixed-pointer-select]
  out[threadIdx.x] = read(listed ? table : &fallback);
}

__global__ void valueSelect(const int *in, int *out, int n) {
  int zero = 0;
  out[threadIdx.x] = threadIdx.x < n ? in[threadIdx.x] : zero;
}

__global__ void otherPairsOfSpaces(const int *left, const int *right, int *out, bool first) {
  __shared__ int cached;
  int a = 1, b = 2;
  out[threadIdx.x] = *(first ? left : right) + *(first ? &a : &b) + *(first ? &cached : left);
}

__global__ void neverDereferenced(const int *in, int *out, bool first) {
  int local = 0;
  out[threadIdx.x] = (first ? in : &local) == in;
}

template <bool Given> __global__ void settledAtCompileTime(const int *in, int *out) {
  int zero = 0;
  out[threadIdx.x] = *(Given ? in : &zero) + *(sizeof(int) == 4 ? in : &zero);
}
