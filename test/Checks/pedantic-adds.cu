// A pedantic warning at a site does not end the search for a graver fault there.
// RUN: not warplint --no-toolkit %s | FileCheck %s
// RUN: not warplint --no-toolkit --pedantic %s | FileCheck %s

// In a block of one warp, only a shuffle stands between the read and the last write.
__global__ void rowSum(const float *in, float *out, unsigned shift) {
  __shared__ float sums[32];
  int lane = threadIdx.x, warp = threadIdx.y;
  if (lane == 0)
    sums[warp] = in[warp];
  __syncwarp();
  if (warp == 0) {
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-shared-race]
    float sum = sums[(lane + shift) % blockDim.y];
    sum += __shfl_xor_sync(~0u, sum, 1);
    if (lane == 0)
      sums[0] = sum;
  }
  __syncthreads();
  out[warp * 32 + lane] = sums[0];
}

unsigned unknown();
void launchOne(const float *in, float *out) { rowSum<<<1, 32>>>(in, out, 0); }
void launchTwo(const float *in, float *out) { rowSum<<<1, dim3(32, 2)>>>(in, out, unknown()); }
