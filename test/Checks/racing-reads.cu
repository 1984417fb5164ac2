// Which racing reads count, how many warnings a fault gets, and what the advice says.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#define READ_BACK(name, user)                                                                      \
  __global__ void name(const float *in, float *out) {                                              \
    __shared__ volatile float cell[32];                                                            \
    cell[threadIdx.x] = in[threadIdx.x];                                                           \
    float first = cell[0];                                                                         \
    if (threadIdx.x == user)                                                                       \
      *out = first;                                                                                \
  }
READ_BACK(usedByWriter, 0)
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
READ_BACK(usedByOther, 1)

// A '__syncwarp()' between the steps would leave the race within the second.
__global__ void tree(const float *in, float *out) {
  __shared__ volatile float sums[64];
  sums[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 32) {
    sums[threadIdx.x] += sums[threadIdx.x + 32];
    // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
    // CHECK: note: {{.*}} read into a local first
    sums[threadIdx.x] += sums[threadIdx.x + 16];
  }
  if (threadIdx.x == 0)
    *out = sums[0];
}

// The second part is meant to begin past the longest row.
__global__ void narrow(const float *in, const int *lengths, int longest, int cap, short *out) {
  extern __shared__ char pool[];
  float *wide = (float *)pool;
  short *slim = (short *)(pool + (min(longest, cap) + 4) / 4 * 16);
  int length = lengths[blockIdx.x];
  for (int at = threadIdx.x; at < length; at += 256)
    wide[at] = in[at];
  __syncthreads();
  for (int at = threadIdx.x; at < length; at += 256)
    slim[at] = wide[at];
  __syncthreads();
  if (threadIdx.x == 0)
    out[blockIdx.x] = slim[0];
}

__global__ void anyNegative(const float *in, bool *seen) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} of block {{.*}} [cuda-global-race]
  *seen = false;
  if (in[blockIdx.x * blockDim.x + threadIdx.x] < 0)
    *seen = true;
}

__global__ void pickBest(const int *in) {
  extern __shared__ int best[];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: several threads test 'best'
  if (best[0] < in[threadIdx.x])
    best[0] = in[threadIdx.x];
}

void launch(float *in, float *out, int *lengths, short *slim, bool *seen, int longest, int cap) {
  usedByWriter<<<1, 32>>>(in, out);
  usedByOther<<<1, 32>>>(in, out);
  tree<<<1, 64>>>(in, out);
  if (longest < 2048)
    narrow<<<64, 256, 16384>>>(in, lengths, longest, cap, slim);
  anyNegative<<<4, 64>>>(in, seen);
  pickBest<<<1, 64, 4>>>(lengths);
}
