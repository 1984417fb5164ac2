// What is written to a surface is used.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void mirror(cudaSurfaceObject_t image, const float *in) {
  __shared__ float row[64];
  row[threadIdx.x] = in[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  surf2Dwrite(row[63 - threadIdx.x], image, threadIdx.x * 4, 0);
}

__global__ void shift(cudaSurfaceObject_t image, const float *in) {
  if (threadIdx.x >= 20)
    return;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-inactive-source-lane]
  surf2Dwrite(__shfl_down_sync(~0u, in[threadIdx.x], 16), image, threadIdx.x * 4, 0);
}

__global__ void shiftWithin(cudaSurfaceObject_t image, const float *in) {
  if (threadIdx.x >= 20)
    return;
  float next = __shfl_down_sync(~0u, in[threadIdx.x], 16);
  if (threadIdx.x < 4)
    surf2Dwrite(next, image, threadIdx.x * 4, 0);
}

void launch(cudaSurfaceObject_t image, const float *in) {
  mirror<<<1, 64>>>(image, in);
  shift<<<1, 32>>>(image, in);
  shiftWithin<<<1, 32>>>(image, in);
}
