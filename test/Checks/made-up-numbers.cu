// Races that only numbers of the search's own making would show.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

// The grid comes from another file, and has no depth that the kernel ignores.
dim3 gridFor(int n);
__global__ void scale(float *data, int n) {
  int i = (blockIdx.x + blockIdx.y * gridDim.x) * blockDim.x + threadIdx.x;
  if (i < n)
    data[i] = data[i] * 2;
}
void launchScale(float *data, int n) { scale<<<gridFor(n), 64>>>(data, n); }

// The product and the shift divide by the width.
__global__ void scaleRows(float *data, int size, int magic, int shift) {
  for (int i = threadIdx.x; i < size; i += 64) {
    int row = ((long long)i * magic) >> shift;
    data[row * 200 + i % 50] += i;
  }
}
void launchScaleRows(float *data, int size, int magic, int shift) {
  scaleRows<<<1, 64>>>(data, size, magic, shift);
}

// No unknown count passes both the check and the dispatch's first test.
template <int Lanes> __global__ void sumLanes(float *data) {
  data[threadIdx.x] += __shfl_xor_sync(~0u, data[threadIdx.x], Lanes / 2);
}
int countFromFile();
void launchLanes(float *data) {
  int count = countFromFile() + 1;
  if (count > 32)
    throw count;
  if (count > 48)
    sumLanes<64><<<1, 64>>>(data);
  else
    sumLanes<32><<<1, 64>>>(data);
}

// After a butterfly, all lanes store one value.
__device__ unsigned fromPartner(unsigned own, int distance, int width) {
  unsigned other;
  asm("shfl.sync.bfly.b32 %0, %1, %2, %3, -1;"
      : "=r"(other)
      : "r"(own), "r"(distance), "r"((32 - width) << 8 | 31));
  return other;
}
__global__ void sumWarps(const unsigned *in, unsigned *out) {
  __shared__ unsigned sums[2];
  unsigned own = in[threadIdx.x];
  for (int distance = 16; distance; distance /= 2)
    own += fromPartner(own, distance, 32);
  sums[threadIdx.x / 32] = own;
  __syncthreads();
  out[threadIdx.x] = sums[0] + sums[1];
}
void launchSum(const unsigned *in, unsigned *out) {
  sumWarps<<<1, 64>>>(in, out);
}

// The launch is out of sight, and may have a block for each row.
__global__ void mirrorRows(float *data, int rows) {
  __shared__ float row[1024];
  for (int r = blockIdx.x; r < rows; r += gridDim.x) {
    row[threadIdx.x] = data[r * blockDim.x + threadIdx.x];
    __syncthreads();
    data[r * blockDim.x + threadIdx.x] = row[blockDim.x - 1 - threadIdx.x];
  }
}
void runElsewhere(void (*kernel)(float *, int));
void passOn() { runElsewhere(mirrorRows); }

// A flag that is mostly set still lets the value through.
__global__ void mirrorUnless(float *data, bool discards) {
  __shared__ float row[64];
  row[threadIdx.x] = data[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  float other = row[63 - threadIdx.x];
  data[threadIdx.x] = discards ? 0 : other;
}
void launchMirror(float *data, bool discards) {
  mirrorUnless<<<1, 64>>>(data, discards);
}

// The flag that lets the value through also brings the barrier.
__global__ void mirrorIf(float *data, bool mirrors) {
  __shared__ float row[64];
  float own = row[threadIdx.x] = data[threadIdx.x];
  if (mirrors)
    __syncthreads();
  float other = row[63 - threadIdx.x];
  data[threadIdx.x] = mirrors ? other : own;
}
void launchMirrorIf(float *data, bool mirrors) {
  mirrorIf<<<1, 64>>>(data, mirrors);
}

// A shift and a stride are no division.
__global__ void fillBins(int *bins, int shift, int stride) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  bins[(threadIdx.x >> shift) * stride] += 1;
}
void launchBins(int *bins, int shift, int stride) {
  fillBins<<<2, 64>>>(bins, shift, stride);
}

// The barrier belongs above a `do`, and not at its test.
__global__ void sumAll(float *data) {
  __shared__ float row[64];
  row[threadIdx.x] = data[threadIdx.x];
  float sum = 0;
  int i = 0;
  // CHECK: :[[@LINE+3]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  // CHECK: :[[@LINE+1]]:3: note: put '__syncthreads()' before this
  do {
    sum += row[i];
  } while (++i < 64);
  data[threadIdx.x] = sum;
}
void launchAll(float *data) { sumAll<<<1, 64>>>(data); }

// One step of a butterfly leaves the pairs of a warp with different sums.
__global__ void sumPairs(const unsigned *in, unsigned *out) {
  __shared__ unsigned sum;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lane 2 writes {{.*}} [cuda-implicit-lockstep]
  sum = in[threadIdx.x] + fromPartner(in[threadIdx.x], 1, 32);
  __syncwarp();
  out[threadIdx.x] = sum;
}
void launchPairs(const unsigned *in, unsigned *out) { sumPairs<<<1, 32>>>(in, out); }
