// Races in kernels whose launch, or whose numbers, are not known.
// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

#include <cuda/barrier>

void enrol(void *kernel);
int unknown();
int unknownToo();
__device__ bool isChosen(float);

#define PASS_ON(name) void passOn_##name() { enrol((void *)name); }

// A block of one warp, or a size of one, says nothing against the race.
__global__ void firstWarpReadsAll(const float *in, float *out) {
  __shared__ float parts[32];
  if (threadIdx.x % 32 == 0)
    parts[threadIdx.x / 32] = in[threadIdx.x];
  if (threadIdx.x < blockDim.x / 32)
    // CHECK: :[[@LINE+2]]:24: warning: {{.*}} [cuda-shared-race]
    // CHECK: note: if this access is reached
    out[threadIdx.x] = parts[threadIdx.x];
}
PASS_ON(firstWarpReadsAll)

// Nor does a loop of one round.
__global__ void tileRefilled(const float *in, float *out, int n) {
  __shared__ float tile[1024];
  float sum = 0;
  for (int first = 0; first < n; first += blockDim.x) {
    tile[threadIdx.x] = in[first + threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE+2]]:12: warning: {{.*}} [cuda-shared-race]
    // CHECK: note: if this access is reached, thread {{[0-9]+}} in round 1 of the loop
    sum += tile[blockDim.x - 1 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}
PASS_ON(tileRefilled)

__global__ void oneRoundIsAsserted(const float *in, float *out, int n) {
  assert(n <= blockDim.x);
  __shared__ float tile[1024];
  for (int first = 0; first < n; first += blockDim.x) {
    tile[threadIdx.x] = in[first + threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
  }
}
PASS_ON(oneRoundIsAsserted)

__global__ void oneRoundIsChecked(const float *in, float *out, int n) {
  __shared__ float tile[128];
  for (int first = 0; first < n; first += 128) {
    tile[threadIdx.x] = in[first + threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = tile[127 - threadIdx.x];
  }
}
void launchOneRound(float *in, float *out, int n, int key) {
  if (n <= 128 && key * key * 31 + key * 7 == 123456789)
    oneRoundIsChecked<<<1, 128>>>(in, out, n);
}

// With 64 threads it stays within a warp, where the cure would be another.
__global__ void treeWithoutBarrier(const float *in, float *out) {
  __shared__ float sums[1024];
  sums[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  for (int half = blockDim.x / 2; half; half /= 2)
    if (threadIdx.x < half)
      // CHECK: :[[@LINE+1]]:28: warning: {{.*}} [cuda-shared-race]
      sums[threadIdx.x] += sums[threadIdx.x + half];
  if (threadIdx.x == 0)
    *out = sums[0];
}
PASS_ON(treeWithoutBarrier)

// The barriers of the inner loop are not between the read and the next write.
__global__ void tableRefilled(const int *in, int *out, int tiles, int steps) {
  __shared__ int table[32], staged[1024];
  for (int tile = 0; tile < tiles; ++tile) {
    if (threadIdx.x < 32)
      table[threadIdx.x] = in[tile * 32 + threadIdx.x];
    __syncthreads();
    int sum = 0;
    for (int step = 0; step < steps; ++step) {
      staged[threadIdx.x] = in[step];
      __syncthreads();
      sum += staged[threadIdx.x ^ 1];
      __syncthreads();
    }
    // CHECK: :[[@LINE+1]]:44: warning: {{.*}} [cuda-shared-race]
    out[tile * 1024 + threadIdx.x] = sum * table[threadIdx.x % 32];
  }
}
PASS_ON(tableRefilled)

__global__ void barrierUnlessLast(const int *in, int *out, int tiles) {
  __shared__ int tile[1024];
  for (int k = 0; k < tiles; ++k) {
    tile[threadIdx.x] = in[k];
    __syncthreads();
    out[k * 1024 + threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
    if (k + 1 < tiles)
      __syncthreads();
  }
}
PASS_ON(barrierUnlessLast)

__global__ void binsNotClearedYet(const int *keys, int *out) {
  __shared__ int bins[32];
  if (threadIdx.x < 32)
    // CHECK: :[[@LINE+1]]:5: warning: {{.*}} [cuda-shared-race]
    bins[threadIdx.x] = 0;
  atomicAdd(&bins[keys[threadIdx.x] & 31], 1);
  __syncthreads();
  if (threadIdx.x < 32)
    out[threadIdx.x] = bins[threadIdx.x];
}
PASS_ON(binsNotClearedYet)

// Made-up data would lead out of the warp's own row.
__global__ void rowOfEachWarp(const int *from, int *out) {
  __shared__ int rows[32][32];
  int *own = rows[threadIdx.x / 32];
  own[threadIdx.x % 32] = threadIdx.x;
  __syncwarp();
  out[threadIdx.x] = own[from[threadIdx.x]];
}
PASS_ON(rowOfEachWarp)

// The addresses are opaque, and collide whatever the number is.
__global__ void carvedByUnknown(const float *in, float *out, int n) {
  extern __shared__ float memory[];
  float *second = memory + n;
  second[threadIdx.x] = in[threadIdx.x];
  // CHECK: :[[@LINE+2]]:22: warning: {{.*}} [cuda-shared-race]
  // CHECK: note: if this access is reached
  out[threadIdx.x] = second[127 - threadIdx.x];
}
void launchCarved(float *in, float *out) { carvedByUnknown<<<1, 128>>>(in, out, unknown()); }

// These collide only if the number is too small.
__global__ void partsOfUnknownLength(const float *in, float *out, int n) {
  extern __shared__ float memory[];
  memory[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  memory[n + threadIdx.x] = 1;
  out[threadIdx.x] = memory[127 - threadIdx.x];
}
void launchParts(float *in, float *out) { partsOfUnknownLength<<<1, 128>>>(in, out, unknown()); }

// Rows of eight collide only in a wider block.
__global__ void rowsOfUnknownLength(const float *in, float *out, int offset) {
  extern __shared__ float memory[];
  float *own = memory + offset + threadIdx.y * 8 + threadIdx.x;
  *own = in[threadIdx.y * 8 + threadIdx.x];
  out[threadIdx.y * 8 + threadIdx.x] = *own + 1;
}
void launchRows(float *in, float *out) {
  rowsOfUnknownLength<<<1, dim3(unknown(), unknownToo())>>>(in, out, unknown());
}

// Whichever thread writes, some other warp reads.
__global__ void unknownThreadPublishes(const float *in, int *out) {
  __shared__ int chosen;
  bool isIt = isChosen(in[threadIdx.x]);
  if (isIt)
    chosen = threadIdx.x;
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = chosen;
}
void launchPublishes(float *in, int *out) { unknownThreadPublishes<<<1, 128>>>(in, out); }

// The writer may be the very thread that reads.
__global__ void unknownThreadKeeps(const float *in, int *out) {
  __shared__ int kept;
  if (isChosen(in[threadIdx.x]))
    kept = threadIdx.x;
  if (threadIdx.x == 127)
    *out = kept;
}
void launchKeeps(float *in, int *out) { unknownThreadKeeps<<<1, 128>>>(in, out); }

__global__ void stopsEarly(const float *in, int n) {
  __shared__ int found;
  if (threadIdx.x == 0)
    found = 0;
  __syncthreads();
  for (int at = threadIdx.x; at < n && !found; at += 128)
    if (isChosen(in[at]))
      found = 1;
}
void launchStops(float *in, int n) { stopsEarly<<<1, 128>>>(in, n); }

// The unknown function may well give a thread for each element.
__global__ void blockMayCoverAll(const float *in, float *out, int n) {
  extern __shared__ float memory[];
  for (int first = 0; first < n; first += blockDim.x) {
    memory[threadIdx.x] = in[first + threadIdx.x];
    __syncthreads();
    out[first + threadIdx.x] = memory[blockDim.x - 1 - threadIdx.x];
  }
}
int threadsFor(int n);
void launchCovering(float *in, float *out, int n) {
  blockMayCoverAll<<<1, threadsFor(n)>>>(in, out, n);
}

// The launch that is out of sight may give no more buffers than the kernel knows of.
__global__ void oneOrTwoBuffers(const float *in, float *out, int buffers) {
  __shared__ float tiles[2][1024];
  float *spare = buffers == 2 ? tiles[1] : tiles[0];
  tiles[0][threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (buffers > 1)
    spare[threadIdx.x] = in[threadIdx.x + 1024];
  out[threadIdx.x] = tiles[0][blockDim.x - 1 - threadIdx.x];
}
PASS_ON(oneOrTwoBuffers)

__global__ void twoBuffersMixedUp(const float *in, float *out, int buffers) {
  __shared__ float tiles[2][1024];
  float *spare = buffers == 2 ? tiles[1] : tiles[0];
  tiles[0][threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (buffers > 1)
    spare[threadIdx.x] = in[threadIdx.x + 1024];
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = spare[blockDim.x - 1 - threadIdx.x];
}
PASS_ON(twoBuffersMixedUp)

// One special count does not speak for the smaller ones.
__global__ void threeChannelsApart(const float *in, float *out, int channels) {
  __shared__ float row[1024];
  row[threadIdx.x] = in[threadIdx.x];
  int from = blockDim.x - 1 - threadIdx.x;
  if (channels == 3)
    from = threadIdx.x;
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = row[from];
}
PASS_ON(threeChannelsApart)

// The reset and the sum meet whatever the numbers are.
__global__ void resetAndSum(float *out, const unsigned char *flags, int length) {
  __shared__ float total;
  float own = 0;
  if (threadIdx.x == 0)
    total = 1;
  __syncthreads();
  for (int at = threadIdx.x; at < length; at += blockDim.x)
    if (flags[blockIdx.x * length + at] & 2)
      own += out[at];
  if (threadIdx.x == 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread 0 writes 'total', {{.*}} [cuda-shared-race]
    total = 0;
  if (own != 0)
    atomicAdd(&total, own);
  __syncthreads();
  out[threadIdx.x] = total;
}
void launchResetAndSum(float *out, const unsigned char *flags) {
  int length = unknown();
  resetAndSum<<<1, min(length, 1024)>>>(out, flags, length);
}

// The launch is out of sight. It has one warp past the consumers, and a larger block would have two producers.
__global__ void lastRole(const float *in, float *out) {
  __shared__ float stage[32];
  __shared__ cuda::barrier<cuda::thread_scope_block> full;
  if (threadIdx.x == 0)
    init(&full, 129);
  __syncthreads();
  if (threadIdx.x < 128) {
    full.arrive_and_wait();
    out[threadIdx.x] = stage[threadIdx.x % 32];
  } else if (threadIdx.x % 32 == 0) {
    for (int at = 0; at < 32; ++at)
      stage[at] += in[at];
    (void)full.arrive();
  }
}
void enqueue(const void *kernel, int threads);
void launchLastRole() { enqueue((const void *)lastRole, 160); }

// With one row and one column, only thread 0 reads, and it reads what it wrote.
int extentOf(int axis);
__global__ void flipTile(float *out, int rows, int columns) {
  __shared__ float tile[32][33];
  tile[threadIdx.y][threadIdx.x] = out[threadIdx.y * 32 + threadIdx.x];
  if (threadIdx.x < rows && threadIdx.y < columns)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    out[1024 + threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
void launchFlip(float *out) { flipTile<<<1, dim3(32, 32)>>>(out, extentOf(0), extentOf(1)); }

// What is called after the read cannot come between the two.
__device__ float finishElsewhere(float);
__global__ void flipAndFinish(float *out, int rows) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  if (rows > 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    out[64 + threadIdx.x] = finishElsewhere(tile[63 - threadIdx.x]);
}
void launchFinish(float *out) { flipAndFinish<<<1, 64>>>(out, extentOf(0)); }
