// Memory that was written out of sight may hold anything. A site is exercised if it stands up to
// that, and keeps its doubt if it does not.
// RUN: not warplint --strict --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__constant__ int steps[8];

__global__ void stepAlone(float *out) {
  __shared__ float rows[64][8];
  int own = steps[blockIdx.x] & 7;
  rows[threadIdx.x][own] = threadIdx.x;
  out[blockIdx.x * 64 + threadIdx.x] = rows[threadIdx.x][own];
}

__global__ void stepAcross(float *out) {
  __shared__ float row[64];
  row[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm
  out[threadIdx.x] = row[(threadIdx.x + 32 * steps[0]) % 64];
}

__global__ void stepSometimes(float *out) {
  __shared__ float row[64];
  row[threadIdx.x] = threadIdx.x;
  if (steps[0] % 1000 != 999)
    __syncthreads();
  if (steps[0] > 1)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm that this shared-memory access
    out[threadIdx.x] = row[63 - threadIdx.x];
}

__global__ void stepOften(float *out) {
  __shared__ float row[64];
  float sum = 0;
  for (int at = steps[0]; at < steps[1]; ++at) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm that this shared-memory access
    row[threadIdx.x] = at;
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm that this shared-memory access
    sum += row[63 - threadIdx.x];
    if (steps[2])
      __syncthreads();
  }
  out[threadIdx.x] = sum;
}

void run(const int *given, float *out) {
  cudaMemcpyToSymbol(steps, given, sizeof(steps));
  stepAlone<<<8, 64>>>(out);
  stepAcross<<<1, 64>>>(out);
  stepOften<<<1, 64>>>(out);
  stepSometimes<<<1, 64>>>(out);
}

// A variable of the device names an array as an argument does.
__device__ float *series;
__global__ void shiftSeries() {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  series[threadIdx.x] = series[threadIdx.x + 1];
}

void shift(float *data) {
  cudaMemcpyToSymbol(series, &data, sizeof data);
  shiftSeries<<<1, 64>>>();
}

// One kernel counts, and the next goes over what it has counted.
__device__ int listed = 0;
__global__ void list(const int *wanted) {
  if (wanted[threadIdx.x])
    atomicAdd(&listed, 1);
}
__global__ void visitListed() {
  if (threadIdx.x < listed)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: mask {{.*}} [cuda-divergent-sync]
    __syncwarp();
}
void listAndVisit(const int *wanted) {
  list<<<1, 64>>>(wanted);
  visitListed<<<1, 64>>>();
}
