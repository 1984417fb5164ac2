// Where a few blocks pick their tasks by index, each of them is run.
// RUN: not warplint --strict --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void project(float *queries, float *keys, float *values) {
  __shared__ float row[64];
  if (blockIdx.y == 0) {
    queries[threadIdx.x] = 0;
  } else if (blockIdx.y == 1) {
    keys[threadIdx.x] = 1;
  } else {
    row[threadIdx.x] = values[threadIdx.x];
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} no block barrier {{.*}} [cuda-shared-race]
    values[threadIdx.x] = row[63 - threadIdx.x];
  }
}

void launch(float *queries, float *keys, float *values) {
  project<<<dim3(1, 3), 64>>>(queries, keys, values);
}
