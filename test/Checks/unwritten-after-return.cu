// A note points at the return that kept threads from their writes.
// RUN: not warplint --no-toolkit %s | FileCheck %s

__global__ void mirror(const float *in, float *out) {
  __shared__ float tile[128];
  if (threadIdx.x >= 96)
    return;
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  // CHECK: :[[@LINE+2]]:{{.*}}: warning: {{.*}} [cuda-uninitialized-shared]
  // CHECK: :[[@LINE-5]]:{{.*}}: note:
  out[threadIdx.x] = tile[127 - threadIdx.x];
}

void launch(const float *in, float *out) { mirror<<<1, 128>>>(in, out); }
