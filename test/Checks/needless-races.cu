// Races that only a made-up launch, made-up numbers or an unused read would have.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__device__ void sumRow(float *out) {
  __shared__ float part[1024];
  part[threadIdx.x] = out[threadIdx.x];
  part[threadIdx.x] += 1;
  __syncthreads();
  if (threadIdx.x == 0)
    out[0] = part[0];
}

// A block has only the dimensions that its kernel knows of.
__global__ void passedOn(float *out) { sumRow(out); }
void launchPassedOn(dim3 block, float *out) { passedOn<<<1, block>>>(out); }

dim3 blockFor(float *);
__global__ void unknownBlock(float *out) { sumRow(out); }
void launchUnknown(float *out) { unknownBlock<<<1, blockFor(out)>>>(out); }

__global__ void split(int *size, int left, int right) {
  if (threadIdx.x == 0)
    size[left] = 1;
  else if (threadIdx.x == 1)
    size[right] = 2;
}
void launchSplit(int *size, int left, int right) { split<<<1, 2>>>(size, left, right); }

template <bool AllUseIt> __global__ void relink(int *parent, int *child, int leaf) {
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} reads {{.*}} of 'parent'
  int above = parent[leaf];
  if (AllUseIt && above >= 0)
    child[64 + blockIdx.x * blockDim.x + threadIdx.x] = 1;
  if (blockIdx.x + threadIdx.x == 0)
    parent[leaf] = 5;
}

__global__ void relinkAlone(int *parent, int *child, int leaf) {
  int above = parent[leaf];
  if (blockIdx.x + threadIdx.x == 0) {
    if (above >= 0)
      child[above] = leaf;
    parent[leaf] = 5;
  }
}

void launchRelink(int *parent, int *child, int leaf) {
  relink<true><<<3, 5>>>(parent, child, leaf);
  relinkAlone<<<3, 5>>>(parent, child, leaf);
}

// The threads all clear it, but they also compute with what they have read.
__global__ void skipOnce(const int *in, int *out) {
  __shared__ int skipped;
  if (threadIdx.x == 0)
    skipped = in[0];
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} reads 'skipped', {{.*}} [cuda-shared-race]
  int count = skipped;
  if (count)
    skipped = 0;
  out[threadIdx.x] = count;
}
void launchSkipOnce(const int *in, int *out) { skipOnce<<<1, 64>>>(in, out); }

// The warps take turns, for which one lane of each waits.
__global__ void inTurn(int *out, int n) {
  __shared__ volatile int next, tail;
  int lane = threadIdx.x % 32;
  if (threadIdx.x == 0)
    next = tail = 0;
  __syncthreads();
  for (int token = threadIdx.x / 32; token < n; token += 4) {
    while (lane == 0 && next != token)
      ;
    if (lane == 0) {
      out[tail++] = token;
      next += 1;
    }
  }
}
void launchInTurn(int *out, int n) { inTurn<<<1, 128>>>(out, n); }

// The first run does not use the index, but another mode does.
__global__ void gather(const int *in, int *out, int mode) {
  __shared__ int order[128];
  order[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} reads 'order
  int from = order[127 - threadIdx.x];
  if (mode == 3)
    out[threadIdx.x] = in[from];
}
void launchGather(const int *in, int *out, int mode) { gather<<<1, 128>>>(in, out, mode); }

// The launcher itself asks for several rows.
// CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-global-race]
__global__ void rows(int *out) { out[threadIdx.x] += 1; }
void launchRows(int *out, int height) {
  if (height >= 2)
    rows<<<1, dim3(32, height)>>>(out);
}

// Only an odd width leaves the last pair incomplete.
__global__ void pairs(float *out, int width) {
  __shared__ float row[64];
  if (threadIdx.x < width)
    row[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < width)
    out[threadIdx.x] = row[threadIdx.x ^ 1];
}
void launchPairs(float *out, int width) {
  if (width <= 64)
    pairs<<<1, 64>>>(out, width);
}

// The ranks are no sizes to vary with the width.
__global__ void rankedPairs(float *out, int width) {
  __shared__ float row[64];
  if (threadIdx.x < width)
    row[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < width)
    out[threadIdx.x] = row[threadIdx.x ^ 1];
}
void launchRankedPairs(float *out, int rank, int width) {
  if (rank > 2 && rank < 5 && width <= 64)
    rankedPairs<<<1, 64>>>(out, width);
}

// Only a length that exceeds the width takes a thread into the other row.
__global__ void wave(const int *lengths, float *out, int width) {
  extern __shared__ float memory[];
  float *const rows[2] = {memory, memory + width};
  int at = threadIdx.x, length = lengths[blockIdx.x];
  rows[0][at] = out[at];
  __syncthreads();
  for (int step = 1; step < 5; ++step) {
    if (at + 1 < length)
      rows[step % 2][at] = rows[(step - 1) % 2][at + 1];
    __syncthreads();
  }
  out[1024 * (blockIdx.x + 1) + at] = rows[0][at];
}
void launchWave(int *lengths, float *out, int batch, int labels) {
  if (int width = labels + 1; width <= 1024)
    wave<<<batch, width, 8 * width>>>(lengths, out, width);
}

// A length that fits is enough for this one.
__global__ void mirror(const int *lengths, float *out, int width) {
  extern __shared__ float memory[];
  int at = threadIdx.x;
  if (at < lengths[0]) {
    memory[at] = out[at];
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-shared-race]
    out[at] = memory[width - 1 - at];
  }
}
void launchMirror(int *lengths, float *out, int width) {
  if (width <= 1024)
    mirror<<<1, width, 4 * width>>>(lengths, out, width);
}

// The loaded number is where the row begins, and small ones race.
__global__ void padded(const int *pads, float *out, int width) {
  __shared__ float row[1024];
  int at = threadIdx.x;
  if (at >= pads[0] && at < width) {
    row[at] = out[at];
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-shared-race]
    out[at] = row[width - 1];
  }
}
void launchPadded(int *pads, float *out, int width) {
  if (width <= 1024)
    padded<<<1, (width + 31) / 32 * 32>>>(pads, out, width);
}

// A short size avoids this fault, and every one past a warp has it.
__global__ void filter(const float *weights, float *out, int taps) {
  __shared__ float kept[128];
  if (threadIdx.x < taps)
    kept[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  for (int at = 0; at < taps; ++at)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-uninitialized-shared]
    out[threadIdx.x] += kept[at];
}
void launchFilter(float *weights, float *out, int taps) {
  if (taps <= 128)
    filter<<<1, 32>>>(weights, out, taps);
}

// Only the writer uses what it has read, however its test is spelt.
template <bool IsNegated> __global__ void advance(const int *links, int *out) {
  __shared__ int node;
  if (threadIdx.x == 0)
    node = links[0];
  __syncthreads();
  int current = node;
  if (IsNegated ? !threadIdx.x : threadIdx.x < 1)
    node = links[current];
  __syncthreads();
  out[threadIdx.x] = node;
}
void launchAdvance(int *links, int *out) {
  advance<true><<<1, 256>>>(links, out);
  advance<false><<<1, 256>>>(links, out);
}

// Each warp has a writer, which keeps its neighbour's value for a later use.
__global__ void rotate(const float *in, float *out, int mode) {
  __shared__ float own[8], taken[8];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (lane == 0)
    own[warp] = in[warp];
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-shared-race]
  float previous = own[(warp + 7) % 8];
  if (lane == 0) {
    own[warp] = in[8 + warp];
    taken[warp] = previous;
  }
  __syncthreads();
  if (mode == 2)
    out[threadIdx.x] = taken[warp] + own[warp];
}
void launchRotate(float *in, float *out, int mode) { rotate<<<1, 256>>>(in, out, mode); }

// Two launches that read alike differ in whether a pointer is null.
__global__ void biased(const float *bias, float *out) {
  __shared__ float row[256];
  row[threadIdx.x] = out[threadIdx.x];
  if (bias)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-shared-race]
    out[threadIdx.x] = bias[threadIdx.x] + row[255 - threadIdx.x];
}
void launchBiased(float *bias, float *out) {
  if (!bias)
    biased<<<1, 256>>>(bias, out);
  else
    biased<<<1, 256>>>(bias, out);
}

// Every block stores the same, and the faulty vote is the one fault.
__global__ void sameInAllBlocks(const int *in, int *out) {
  unsigned below = (1u << threadIdx.x % 32) - 1;
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: {{.*}} [cuda-divergent-sync]
  out[threadIdx.x] = __popc(__ballot_sync(below, in[threadIdx.x] > 0));
}
void launchSameInAllBlocks(const int *in, int *out) { sameInAllBlocks<<<8, 32>>>(in, out); }

// What one unknown function gives for two arguments is two arrays.
struct Column { float *cells; };
float *allocate(int count);
__global__ void fillBoth(Column first, Column second) {
  first.cells[threadIdx.x] = 1;
  second.cells[63 - threadIdx.x] = 2;
}
void launchBoth(int count) {
  Column first{allocate(count)}, second{allocate(count)};
  fillBoth<<<1, 64>>>(first, second);
}

// Each block of a pair fills in its own member, and copies the other's along.
struct Chunk { int size, results[2], lengths[80]; };
__global__ void describe(Chunk *chunks, int *out) {
  __shared__ Chunk own;
  if (threadIdx.x == 0)
    own = chunks[0];
  __syncthreads();
  if (threadIdx.x == 0)
    chunks[0].results[blockIdx.x] = own.size;
}
void launchDescribe(Chunk *chunks, int *out) { describe<<<2, 64>>>(chunks, out); }

// Each block copies in a description with a pointer of its own.
__global__ void copiedWords(const Column *columns) {
  __shared__ Column own;
  if (threadIdx.x < 2)
    ((int *)&own)[threadIdx.x] = ((const int *)(columns + blockIdx.x))[threadIdx.x];
  __syncthreads();
  own.cells[threadIdx.x] += 1;
}
void launchCopied(const Column *columns) { copiedWords<<<4, 64>>>(columns); }

// The unknown places are counted back from the member's end, and all differ.
__device__ int rankOf(int thread);
__global__ void fromTheEnd(int *out) {
  __shared__ struct { int slots[64], values[64]; } state;
  state.slots[threadIdx.x] = 0;
  __syncthreads();
  int *end = state.slots + 64;
  end[-1 - rankOf(threadIdx.x)] = threadIdx.x;
  __syncthreads();
  state.values[state.slots[threadIdx.x]] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = state.values[threadIdx.x];
}
void launchFromEnd(int *out) { fromTheEnd<<<1, 64>>>(out); }

// The caller's bound picks no more than fit into the list.
__global__ void pickAbove(const int *values, int bound, int room, int *out) {
  extern __shared__ int words[];
  int *picked = words, *table = picked + room, *count = table + 8;
  if (threadIdx.x == 0)
    *count = 0;
  __syncthreads();
  if (values[threadIdx.x] != bound)
    picked[atomicAdd(count, 1)] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = *count;
}
void launchPick(const int *values, int bound, int *out) { pickAbove<<<1, 256, 4096>>>(values, bound, 64, out); }
