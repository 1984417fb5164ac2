// A value that equal elements discard is used with other data.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void normalise(const float *in, float *out) {
  __shared__ float mean, scale;
  if (threadIdx.x == 0)
    mean = scale = (in[0] + in[1]) / 2;
  __syncthreads();
  float centred = in[threadIdx.x] - mean;
  if (threadIdx.x == 0)
    scale = rsqrtf(centred * centred + 1);
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 32 reads 'scale', which thread 0 writes
  out[threadIdx.x] = centred * scale;
}

__global__ void discarded(const float *in, float *out) {
  __shared__ float scale;
  if (threadIdx.x == 0)
    scale = 1;
  __syncthreads();
  float weight = threadIdx.x > 2000;
  if (threadIdx.x == 0)
    scale = in[1];
  out[threadIdx.x] = weight * scale;
}
