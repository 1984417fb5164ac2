// What a variable's first writes or its atomics hand on needs a barrier, even where no run comes.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

// Only one key in 2^32 goes on.
__device__ bool isKnown(const unsigned *key) {
  unsigned hash = 0;
  for (int at = 0; at < 8; ++at)
    hash = hash * 31 + key[at];
  return (hash ^ key[8]) == 0x1234567;
}

__global__ void clearedLate(const unsigned *key, const int *bounds, const int *bins, int *out) {
  __shared__ int counts[256];
  for (int i = threadIdx.x; i < bounds[1] - bounds[0]; i += blockDim.x)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: some thread writes an element of 'counts', which another thread atomically changes, with no block barrier between the two [cuda-shared-race]
    counts[i] = 0;
  // CHECK: :[[@LINE+1]]:{{.*}}: note: put '__syncthreads()' before this
  if (isKnown(key + 9 * threadIdx.x))
    atomicAdd(&counts[bins[threadIdx.x]], 1);
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = counts[threadIdx.x];
}

__global__ void readEarly(const unsigned *key, const int *bins, int *out) {
  __shared__ int counts[256];
  counts[threadIdx.x] = 0;
  __syncthreads();
  if (isKnown(key + 9 * threadIdx.x))
    atomicAdd(&counts[bins[threadIdx.x]], 1);
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: some thread reads an element of 'counts', which another thread atomically changes
  out[threadIdx.x] = counts[threadIdx.x];
}

__global__ void totalReadEarly(const unsigned *key, int *out) {
  __shared__ int total;
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  if (isKnown(key + 9 * threadIdx.x))
    atomicAdd(&total, 1);
  if (threadIdx.x == 0)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: some thread reads 'total', which another thread atomically changes
    *out = total;
}

__global__ void resultForSome(const unsigned *key, int *out) {
  __shared__ int best;
  if (threadIdx.x == 0)
    best = key[0];
  if (isKnown(key + 9 * threadIdx.x))
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: some thread reads 'best', which another thread writes
    out[threadIdx.x] = best;
}

__global__ void tileForSome(const unsigned *key, const int *in, int *out) {
  __shared__ int tile[256];
  tile[threadIdx.x] = in[threadIdx.x];
  if (isKnown(key + 9 * threadIdx.x))
    for (int j = 0; j < blockDim.x; ++j)
      // CHECK: :[[@LINE+1]]:{{.*}}: warning: some thread reads an element of 'tile', which another thread writes
      out[threadIdx.x] += tile[j];
}

__global__ void ordered(const unsigned *key, const int *bins, int *out) {
  __shared__ int counts[256];
  counts[threadIdx.x] = 0;
  __syncthreads();
  if (isKnown(key + 9 * threadIdx.x))
    atomicAdd(&counts[bins[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = counts[threadIdx.x];
}

__global__ void ownColumn(const unsigned *key, const int *bins, int *out) {
  __shared__ int counts[4 * 256];
  for (int bin = 0; bin < 4; ++bin)
    counts[bin * 256 + threadIdx.x] = 0;
  if (isKnown(key + 9 * threadIdx.x))
    atomicAdd(&counts[(bins[threadIdx.x] & 3) * 256 + threadIdx.x], 1);
  out[threadIdx.x] = counts[threadIdx.x];
}

__global__ void otherHalf(const unsigned *key, const int *bins, int *out) {
  __shared__ int counts[512];
  counts[threadIdx.x] = 0;
  __syncthreads();
  counts[256 + threadIdx.x] = 0;
  if (isKnown(key + 9 * threadIdx.x))
    atomicAdd(&counts[bins[threadIdx.x] & 255], 1);
  out[threadIdx.x] = counts[256 + threadIdx.x];
}

__global__ void leaderByFlag(const unsigned *key, int *out) {
  __shared__ int best;
  bool leads = false;
  if (threadIdx.x == 0) {
    best = key[0];
    leads = isKnown(key);
  }
  if (leads)
    *out = best;
}

__global__ void otherMode(const unsigned *key, int *out) {
  __shared__ int best;
  unsigned mode = key[9];
  if (mode > 5 && threadIdx.x == 0)
    best = key[0];
  if (mode < 3 && isKnown(key + 9 * threadIdx.x))
    out[threadIdx.x] = best;
}

__global__ void writtenByAll(const unsigned *key, int *out) {
  __shared__ int count;
  count = 7;
  if (isKnown(key + 9 * threadIdx.x))
    out[threadIdx.x] = count;
}

__global__ void twoBuffers(const float *in, float *out, int rounds) {
  __shared__ float rows[2][256];
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    rows[round & 1][threadIdx.x] = in[round * 256 + threadIdx.x];
    for (int j = 0; j < (round ? blockDim.x : 0); ++j)
      sum += rows[(round - 1) & 1][j];
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}

__global__ void lastThread(const int *in, int *out) {
  __shared__ int last;
  if (threadIdx.x == blockDim.x - 1)
    last = in[0];
  if (threadIdx.x >= blockDim.x - 1)
    *out = last;
}

__global__ void countChannels(const unsigned *key, const unsigned char *pixels, int *out, int channels) {
  extern __shared__ int rows[];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  rows[threadIdx.x] = 0;
  if (isKnown(key + 9 * threadIdx.x))
    for (int channel = 0; channel < channels; ++channel)
      atomicAdd(&rows[pixels[threadIdx.x * channels + channel] + 256 * channel], 1);
  __syncthreads();
  out[threadIdx.x] = rows[threadIdx.x];
}
