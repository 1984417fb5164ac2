// A macro that only the build defines is one number in the launch and in the kernel.
// RUN: warplint --no-toolkit --stats %s 2>&1 | FileCheck %s

// CHECK: kernel racing (unconfirmed)
__global__ void racing(float *data) {
  __shared__ float row[ROW_LENGTH];
  row[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = row[ROW_LENGTH - 1 - threadIdx.x];
}

// CHECK: kernel ownElements (exercised)
__global__ void ownElements(float *data) {
  __shared__ float row[ROW_LENGTH];
  row[ROW_LENGTH - 1 - threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = 2 * row[ROW_LENGTH - 1 - threadIdx.x];
}

void launch(float *data) {
  racing<<<1, ROW_LENGTH>>>(data);
  ownElements<<<1, ROW_LENGTH>>>(data);
}
