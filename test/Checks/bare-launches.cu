// Where no run gets through the host code, the launch is tried by itself.
// RUN: warplint --stats %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#define RAGGED                                                                 \
  if (blockIdx.x * blockDim.x + threadIdx.x < n)                               \
  __syncwarp()
// No input that the search tries passes it.
#define HARD(key) ((key) * (key) % 1000003 == 777)

__global__ void anySize(int n) {
  if (blockIdx.x < n)
    // CHECK: line [[@LINE+1]]: __syncwarp exercised
    __syncwarp(threadIdx.x < 64 ? ~0u : 0);
}
void launchAnySize(unsigned key, int n) {
  if (HARD(key))
    anySize<<<n, 64>>>(n);
}

// The host code may rule the size out, so its fault is a doubt and no warning.
__global__ void someSize(int n) {
  // CHECK: line [[@LINE+1]]: __syncwarp unconfirmed
  RAGGED;
}
void launchSomeSize(unsigned key, int n) {
  if (HARD(key))
    someSize<<<(n + 63) / 64, 64>>>(n);
}

__global__ void roundedSize(int n) {
  // CHECK: line [[@LINE+1]]: __syncwarp exercised
  RAGGED;
}
void launchRoundedSize(unsigned key, int warps) {
  if (HARD(key))
    roundedSize<<<warps, 32>>>(warps * 32);
}

// Each constant that the host code may pick is tried.
__global__ void pickedBlock(int *out) {
  if (threadIdx.x < 144)
    // CHECK: line [[@LINE+1]]: __syncwarp unconfirmed
    __syncwarp();
}
void launchPickedBlock(unsigned key, int *out, bool isSmall) {
  if (HARD(key))
    pickedBlock<<<1, isSmall ? 128 : 256>>>(out);
}

struct Job {
  const int *rows;
  int count;
};
__global__ void throughStruct(Job job, int *out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  // CHECK: line [[@LINE+1]]: shared-memory access exercised
  out[threadIdx.x] = job.rows[threadIdx.x] > 0 ? tile[threadIdx.x] : 0;
}
void launchThroughStruct(unsigned key, Job job, int *out) {
  if (HARD(key))
    throughStruct<<<1, 64>>>(job, out);
}
