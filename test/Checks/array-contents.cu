// Sites that need particular numbers in particular arrays, or inputs that only
// a calculation finds.
// RUN: not warplint --stats --checks=-cuda-global-race %s 2>&1 | \
// RUN:   FileCheck %s --implicit-check-not=warning:

#define EXCHANGE(cells, out)                                                   \
  cells[threadIdx.x] = 1;                                                      \
  out[threadIdx.x] = cells[threadIdx.x ^ 1]

__global__ void longSegment(const int *begins, const int *ends, int *out) {
  __shared__ int cells[1024];
  int length = ends[blockIdx.x] - begins[blockIdx.x];
  if (length * 2 > 5000)
    // CHECK-DAG: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
    // CHECK-DAG: for example with {{.*}} memory holding {1, 1, 1, ...}, but {[[END:[0-9]+]], [[END]], [[END]], ...} in 'ends'
    { EXCHANGE(cells, out); }
}

__global__ void twoArrays(const int *kind, const int *count, int n) {
  if (kind[blockIdx.x] + 1 == 12 && count[blockIdx.x] + 1 == 500 &&
      threadIdx.x < 8)
    // CHECK-DAG: :[[@LINE+2]]:5: warning: mask
    // CHECK-DAG: but {11, 11, 11, ...} in 'kind' and {499, 499, 499, ...} in 'count'
    __syncwarp();
}

// The number goes with the array into a copy of its element.
struct Range {
  int first, last, rest[30];
};
__global__ void copiedElement(const Range *ranges) {
  Range own = ranges[blockIdx.x];
  if (own.rest[own.first & 7] + 1 == 601 && threadIdx.x < 8)
    // CHECK-DAG: :[[@LINE+2]]:5: warning: mask
    // CHECK-DAG: but {600, 600, 600, ...} at byte 12 of the structures in 'ranges'
    __syncwarp();
}

// Most contents overrun the tile, which makes a run invalid.
__global__ void needsLengthInRange(const int *begins, const int *ends, int *out) {
  __shared__ int tile[512];
  int top = ends[blockIdx.x] - begins[blockIdx.x] - 255;
  tile[top + threadIdx.x] = 1;
  __syncthreads();
  // CHECK-DAG: line [[@LINE+1]]: __syncwarp exercised
  __syncwarp(tile[top + threadIdx.x] ? ~0u : 0);
}
void launchInRange(const int *begins, const int *ends, int *out) {
  needsLengthInRange<<<1, 64>>>(begins, ends, out);
}

// The test that turns the threads away is not the last that they come to.
__global__ void tailOfVectors(const int *sizes, int *out, int rounds) {
  __shared__ int cells[1024];
  bool isWhole = sizes[0] % 4 != 3 || rounds < 0;
  for (int round = 0; round < 2; ++round) {
    if (!isWhole) {
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
      EXCHANGE(cells, out);
    }
    __syncthreads();
  }
}

__global__ void affineTest(int n) {
  if (7 * n + 100 == 21100 && threadIdx.x < 8)
    // CHECK-DAG: :[[@LINE+2]]:5: warning: mask
    // CHECK-DAG: for example with {{.*}} n = 3000
    __syncwarp();
}

// The other arrays are still varied behind such a test.
#define IS_LONG (ends[blockIdx.x] - begins[blockIdx.x] > 300)

__global__ void partsOnData(const int *begins, const int *ends, const int *valid) {
  if (IS_LONG && valid[threadIdx.x])
    // CHECK-DAG: :[[@LINE+1]]:5: warning: {{.*}} [cuda-divergent-barrier]
    __syncthreads();
}

__global__ void partsOnFilledArray(const int *scores) {
  if (scores[threadIdx.x] * 2 > 90000)
    // CHECK-DAG: :[[@LINE+1]]:5: warning: {{.*}} [cuda-divergent-sync]
    __syncwarp();
}

__global__ void allWrite(const int *begins, const int *ends, const int *in, int *out) {
  __shared__ int last;
  if (IS_LONG) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} writes differently{{.*}} [cuda-shared-race]
    last = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = last;
  }
}

__global__ void secondTile(const int *begins, const int *ends, int *out) {
  __shared__ int tile[256];
  int length = ends[blockIdx.x] - begins[blockIdx.x], sum = 0;
  if (length <= 64)
    return;
  for (int base = 0; base < length; base += 256) {
    tile[threadIdx.x] = base;
    __syncthreads();
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    sum += tile[255 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}
void launchSecondTile(const int *begins, const int *ends, int *out) {
  secondTile<<<1, 256>>>(begins, ends, out);
}

// One number in all places is no reason to take indices for equal.
__global__ void scatters(const int *places, int *out) {
  __shared__ int tile[8192];
  if (places[threadIdx.x] * 2 > 9000)
    tile[places[threadIdx.x]] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = threadIdx.x;
}
