// A tile that other threads read is filled again with no barrier, in code that no run can judge.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

template <class Policy> struct Storage {
  float tile[Policy::Size];
};

template <class Policy> __global__ void inLoop(float *out, const float *in, int n) {
  __shared__ Storage<Policy> storage;
  float sum = 0;
  for (int round = 0; round < n; ++round) {
    storage.tile[threadIdx.x] = in[round * Policy::Size + threadIdx.x];
    __syncthreads();
    for (int at = 0; at < Policy::Columns; ++at)
      // CHECK: :[[@LINE+1]]:{{.*}}: warning: some thread reads an element of 'storage', which another thread overwrites
      sum += storage.tile[at * Policy::Rows + threadIdx.x % Policy::Rows];
  }
  out[threadIdx.x] = sum;
}

template <class Policy> __global__ void ordered(float *out, const float *in, int n) {
  __shared__ Storage<Policy> storage;
  float sum = 0;
  for (int round = 0; round < n; ++round) {
    storage.tile[threadIdx.x] = in[round * Policy::Size + threadIdx.x];
    __syncthreads();
    for (int at = 0; at < Policy::Columns; ++at)
      sum += storage.tile[at * Policy::Rows + threadIdx.x % Policy::Rows];
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}

template <class Policy> __global__ void twoBuffers(float *out, const float *in, int n) {
  __shared__ float tiles[2][Policy::Size];
  float sum = 0;
  for (int round = 0; round < n; ++round) {
    tiles[round % 2][threadIdx.x] = in[round * Policy::Size + threadIdx.x];
    __syncthreads();
    for (int at = 0; at < Policy::Columns; ++at)
      sum += tiles[round % 2][at * Policy::Rows + threadIdx.x % Policy::Rows];
  }
  out[threadIdx.x] = sum;
}

template <class Policy> __global__ void ownElement(float *out, const float *in, int n) {
  __shared__ float tile[Policy::Size];
  float sum = 0;
  for (int round = 0; round < n; ++round) {
    tile[threadIdx.x * Policy::Stride] = in[round * Policy::Size + threadIdx.x];
    __syncthreads();
    sum += tile[threadIdx.x * Policy::Stride];
  }
  out[threadIdx.x] = sum;
}

template <class Policy> __device__ float blockSum(float value) {
  __shared__ float sums[32];
  if (threadIdx.x % Policy::Lanes == 0)
    sums[threadIdx.x / Policy::Lanes] = value;
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: some thread reads an element of 'sums', which another thread overwrites
  return sums[threadIdx.x % Policy::Lanes];
}
template <class Policy> __global__ void inTwoCalls(float *out) {
  float mean = blockSum<Policy>(out[threadIdx.x]);
  // CHECK: :[[@LINE+1]]:{{.*}}: note: put '__syncthreads()' before this
  out[threadIdx.x] = blockSum<Policy>(out[threadIdx.x] - mean);
}

// The weights lie after the tile, and are written once.
template <class Policy> __global__ void twoParts(float *out, const float *in, int n) {
  extern __shared__ float tile[];
  float *weights = tile + Policy::Size, sum = 0;
  weights[threadIdx.x] = in[threadIdx.x];
  for (int round = 0; round < n; ++round) {
    tile[threadIdx.x] = in[round * Policy::Size + threadIdx.x];
    __syncthreads();
    for (int at = 0; at < 16; ++at)
      sum += weights[at] * tile[threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

template <class Policy> __global__ void oneRound(float *out, const float *in) {
  __shared__ float tile[Policy::Size];
  for (int first = 0; first < 128; first += 128) {
    tile[threadIdx.x] = in[first + threadIdx.x];
    __syncthreads();
    for (int at = 0; at < Policy::Columns; ++at)
      out[threadIdx.x] += tile[at * Policy::Rows];
  }
}

template <class Policy> __global__ void ownRow(float *out, const float *in, int n) {
  __shared__ float tile[Policy::Size];
  for (int round = 0; round < n; ++round) {
    tile[threadIdx.x * Policy::Items] = in[round * Policy::Size + threadIdx.x];
    __syncthreads();
    for (int at = 0; at < Policy::Items; ++at)
      out[threadIdx.x] += tile[threadIdx.x * Policy::Items + at];
  }
}

// Data tells where the walk over the tile starts, and which threads fill it.
__global__ void blendBackwards(const int *ranges, const int *last, const float *in, float *out) {
  extern __shared__ float parts[];
  float *tile = parts + blockDim.x, sum = 0;
  int first = ranges[blockIdx.x], end = ranges[blockIdx.x + 1], own = last[threadIdx.x];
  for (int top = end - 1; top >= first; top -= blockDim.x) {
    if (top - int(threadIdx.x) >= first) {
      parts[threadIdx.x] = top;
      tile[threadIdx.x] = in[top - threadIdx.x];
    }
    __syncthreads();
    for (int at = max(0, top - own); at < min(int(blockDim.x), top + 1 - first); ++at)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
      sum += tile[at];
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
void launchBlend(const int *ranges, const int *last, const float *in, float *out) {
  blendBackwards<<<4, 256, 2048>>>(ranges, last, in, out);
}

// Only an index past one half, or before a table, would meet the next round's store.
__global__ void gatherFromHalves(const float *in, const int *picks, float *out, int rounds, int half) {
  extern __shared__ float halves[];
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    int first = (round & 1) * half;
    if (threadIdx.x < half)
      halves[first + threadIdx.x] = in[round * half + threadIdx.x];
    __syncthreads();
    for (int at = 0; at < 4; ++at)
      sum += halves[first + picks[at]];
  }
  out[threadIdx.x] = sum;
}
__global__ void filterFromBank(const float *in, const int *banks, float *out, int rounds) {
  __shared__ float parts[128 + 256];
  for (int at = threadIdx.x; at < 256; at += 128)
    parts[128 + at] = in[at];
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    parts[threadIdx.x] = in[round * 128 + threadIdx.x];
    __syncthreads();
    float sample = parts[127 - threadIdx.x];
    __syncthreads();
    for (int first = 128 + 8 * banks[round], at = first; at < first + 8; ++at)
      sum = sum * sample + parts[at];
  }
  out[threadIdx.x] = sum;
}
void launchParts(const float *in, const int *picks, float *out, int rounds, int half) {
  gatherFromHalves<<<1, 64, 8 * half>>>(in, picks, out, rounds, half);
  filterFromBank<<<1, 128>>>(in, picks, out, rounds);
}
