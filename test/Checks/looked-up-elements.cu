// A read at an index that the whole block loads, in a row that the block writes.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#define LOSS(name, between)                                                                        \
  __global__ void name(float *scores, const int *labels, float *loss, int classes) {               \
    float *row = scores + blockIdx.x * classes;                                                    \
    int label = labels[blockIdx.x];                                                                \
    if (threadIdx.x == 0 && label != -1)                                                           \
      loss[blockIdx.x] = -row[label];                                                              \
    between;                                                                                       \
    for (int at = threadIdx.x; at < classes / 4; at += blockDim.x)                                 \
      ((float4 *)row)[at] = make_float4(at, 0, 0, 0);                                              \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: some thread reads an element of {{.*}} [cuda-global-race]
LOSS(inPlace, )
LOSS(ordered, __syncthreads())

__global__ void pastTheWritten(float *rows, const int *lengths, float *out, int width) {
  float *row = rows + blockIdx.x * width;
  int length = lengths[blockIdx.x];
  if (threadIdx.x == 0)
    out[blockIdx.x] = row[length];
  for (int at = threadIdx.x; at < length; at += blockDim.x)
    row[at] = 0;
}

__global__ void allButThatOne(float *rows, const int *pivots, int width) {
  float *row = rows + blockIdx.x * width;
  int pivot = pivots[blockIdx.x];
  float scale = row[pivot];
  for (int at = threadIdx.x; at < width; at += blockDim.x)
    if (at != pivot)
      row[at] /= scale;
}

struct Pair {
  float key, value;
};
__global__ void otherMember(Pair *rows, const int *picks, int width) {
  Pair *row = rows + blockIdx.x * width;
  float key = row[picks[blockIdx.x]].key;
  for (int at = threadIdx.x; at < width; at += blockDim.x)
    row[at].value = key;
}

// No run gets past the test of the signature.
#define SELECT(name, after)                                                                        \
  __global__ void __launch_bounds__(256) name(const unsigned *keys, int *out) {                    \
    __shared__ int counts[257], bin;                                                               \
    if (keys[0] * keys[1] % 7919 != 4001)                                                          \
      return;                                                                                      \
    if (threadIdx.x == 0)                                                                          \
      bin = keys[2];                                                                               \
    __syncthreads();                                                                               \
    if (bin == 5)                                                                                  \
      return;                                                                                      \
    int left = 64;                                                                                 \
    for (int round = 0; round < 4; ++round) {                                                      \
      counts[threadIdx.x] = 0;                                                                     \
      __syncthreads();                                                                             \
      atomicAdd(&counts[keys[threadIdx.x] >> 8 * round & 255], 1);                                 \
      if (threadIdx.x == 0)                                                                        \
        bin = keys[round] & 127;                                                                   \
      __syncthreads();                                                                             \
      left -= counts[bin + 1];                                                                     \
      after;                                                                                       \
    }                                                                                              \
    out[threadIdx.x] = left;                                                                       \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
SELECT(clearedEarly, )
SELECT(clearedInTime, __syncthreads())

__global__ void __launch_bounds__(64) keptFromWritten(float *rows, const int *picks, float *out) {
  float *row = rows + blockIdx.x * 1024;
  if (int pick = picks[blockIdx.x]; pick >= 64 && pick < 1024) {
    out[blockIdx.x * 64 + threadIdx.x] = row[pick];
    row[threadIdx.x] = 0;
  }
}

__global__ void oneRound(const int *picks, float *out, int n) {
  __shared__ float tile[128];
  for (int at = blockIdx.x; at < n; at += gridDim.x) {
    tile[threadIdx.x] = at + threadIdx.x;
    __syncthreads();
    out[at * 128 + threadIdx.x] = tile[picks[at]];
  }
}
void launch(const int *picks, float *out, int n) { oneRound<<<n, 128>>>(picks, out, n); }
