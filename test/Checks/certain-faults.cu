// Faults that hold for every value of what is unknown are reported, whether or not a run comes.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

// Only one key in 2^32 goes on.
__device__ bool isKnown(const unsigned *key) {
  unsigned hash = 0;
  for (int at = 0; at < 8; ++at)
    hash = hash * 31 + key[at];
  return (hash ^ key[8]) == 0x1234567;
}

__global__ void firstThread(const unsigned *key, int *out) {
  if (isKnown(key)) {
    if (threadIdx.x == 0)
      // CHECK: :[[@LINE+1]]:{{.*}}: warning: this barrier waits for the whole block
      __syncthreads();
    out[threadIdx.x] = 1;
  }
}

__global__ void oneThread(const unsigned *key, int *out) {
  if (isKnown(key)) {
    if (threadIdx.x == 0)
      __syncthreads();
    out[threadIdx.x] = 1;
  }
}
void launchOneThread(const unsigned *key, int *out) { oneThread<<<4, 1>>>(key, out); }

__global__ void othersHaveLeft(const unsigned *key, int *out) {
  if (threadIdx.x != 0)
    return;
  if (isKnown(key)) {
    if (threadIdx.x == 0)
      __syncthreads();
    *out = 1;
  }
}

__global__ void maskWithoutCaller(const unsigned *key, int *out) {
  if (isKnown(key))
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}}0xfffffffe{{.*}} [cuda-divergent-sync]
    out[threadIdx.x] = __shfl_sync(0xfffffffe, out[threadIdx.x], 1);
}

__global__ void maskOfCallers(const unsigned *key, int *out) {
  if (isKnown(key) && threadIdx.x % 32 != 0)
    out[threadIdx.x] = __shfl_sync(0xfffffffe, out[threadIdx.x], 1);
}

__global__ void armForOneThread(const unsigned *key, int *out) {
  if (isKnown(key) && blockDim.x == 1) {
    if (threadIdx.x == 0)
      __syncthreads();
    *out = 1;
  }
}
