__global__ void skips(float *data, int n) {
  if (threadIdx.x < n)
    data[threadIdx.x] = __shfl_sync(0xffffffff, data[threadIdx.x], 0);
}

__global__ void races(int *out) {
  __shared__ int tile[32];
  tile[threadIdx.x % 32] = threadIdx.x;
  out[threadIdx.x] = tile[(threadIdx.x + 1) % 32];
}

__global__ void legacy(int *out) { out[threadIdx.x] = __shfl(out[threadIdx.x], 0); }

__device__ unsigned maskOf(int lane);
__global__ void doubtful() { __syncwarp(maskOf(threadIdx.x)); }
