// Reals that threads get from something unknown are ordered like any data.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void __launch_bounds__(256) largest(cudaTextureObject_t image, float *out) {
  __shared__ float best[256];
  int t = threadIdx.x;
  best[t] = tex1Dfetch<float>(image, t);
  __syncthreads();
  for (int half = blockDim.x / 2; half; half /= 2)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread {{[0-9]+}} reads 'best[{{[0-9]+}}]', {{.*}} [cuda-shared-race]
    if (t < half && best[t + half] > best[t])
      best[t] = best[t + half];
  if (t == 0)
    *out = best[0];
}

__global__ void __launch_bounds__(256) largestInSteps(cudaTextureObject_t image, float *out) {
  __shared__ float best[256];
  int t = threadIdx.x;
  best[t] = tex1Dfetch<float>(image, t);
  for (int half = blockDim.x / 2; half; half /= 2) {
    __syncthreads();
    if (t < half && best[t + half] > best[t])
      best[t] = best[t + half];
  }
  if (t == 0)
    *out = best[0];
}

// The count is made up too, and decides on no comparison.
__constant__ int count;
__global__ void __launch_bounds__(256) exchange(const float *in, float *out) {
  __shared__ float keys[256];
  int t = threadIdx.x;
  keys[t] = t < count ? in[t] : 0;
  __syncthreads();
  for (int apart = 128; apart >= 32; apart /= 2)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-shared-race]
    if (int other = t ^ apart; other > t && keys[t] < keys[other])
      keys[t] = keys[other];
  __syncthreads();
  out[t] = keys[t];
}

// The bounds rise, so one thread passes.
__global__ void __launch_bounds__(256) pick(cudaTextureObject_t bounds, float *out, float drawn) {
  __shared__ float upper[257], rest;
  int t = threadIdx.x;
  upper[t + 1] = tex1Dfetch<float>(bounds, t);
  if (t == 0)
    upper[0] = rest = 0;
  __syncthreads();
  if (upper[t] <= drawn)
    if (drawn < upper[t + 1])
      rest += upper[t];
  __syncthreads();
  out[t] = rest;
}

void launch(cudaTextureObject_t image, float *data, int n) {
  largest<<<1, 256>>>(image, data);
  largestInSteps<<<1, 256>>>(image, data);
  pick<<<1, 256>>>(image, data, data[0]);
  cudaMemcpyToSymbol(count, &n, sizeof n);
  exchange<<<1, 256>>>(data, data);
}
