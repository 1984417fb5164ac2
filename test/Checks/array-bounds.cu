// A run that leaves a row or a member is no witness, even if it stays in the variable.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

struct Ranges {
  int end[100];
  int begin[101];
};

__global__ void pastMember(int *out, const int *starts, int count) {
  __shared__ Ranges ranges;
  if (threadIdx.x <= 100)
    ranges.begin[threadIdx.x] = starts[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < count) {
    ranges.end[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = ranges.begin[threadIdx.x % 50];
  }
}

__global__ void withinMember(int *out, int count) {
  __shared__ Ranges ranges;
  int *last = &ranges.end[100] - 1;
  if (threadIdx.x < count)
    ranges.end[threadIdx.x] = threadIdx.x;
  if (threadIdx.x == 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread 0 reads {{.*}} [cuda-shared-race]
    *out = last[-60];
}

void launch(int *out, const int *starts, int count) {
  pastMember<<<1, 128>>>(out, starts, count);
  withinMember<<<1, 64>>>(out, count);
}

// An address before the member is no access.
__global__ void beforeMember(int *out, int rounds) {
  __shared__ Ranges ranges;
  const int *previous = &ranges.end[int(threadIdx.x) - 1];
  for (int round = 0; round < rounds; ++round) {
    ranges.end[threadIdx.x] = round;
    __syncthreads();
    if (threadIdx.x > 0)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
      out[threadIdx.x] += *previous;
  }
}
void launchBefore(int *out, int rounds) { beforeMember<<<1, 64>>>(out, rounds); }

// Each kernel of the table has a block of its own.
__global__ void narrow(float *out) {
  __shared__ float tile[72][4];
  tile[threadIdx.y + 4][threadIdx.x] = out[threadIdx.y * 4 + threadIdx.x];
  __syncthreads();
  if (threadIdx.y < 4) {
    tile[threadIdx.y][threadIdx.x] = tile[threadIdx.y + 63][threadIdx.x];
    tile[threadIdx.y + 68][threadIdx.x] = tile[threadIdx.y + 5][threadIdx.x];
  }
}
__global__ void wide(float *out) { out[threadIdx.y * 32 + threadIdx.x] = 0; }

void (*kernels[2])(float *);
void launchTable(float *out) {
  kernels[0] = narrow;
  kernels[1] = wide;
  dim3 blocks[] = {dim3(4, 64), dim3(32, 8)};
  for (int each = 0; each < 2; ++each) {
    for (int at = 0; at < 100000; ++at)
      kernels[at % 2] = at % 2 ? wide : narrow;
    kernels[each]<<<1, blocks[each]>>>(out);
  }
}

// A tile may be indexed whole through its first row.
__global__ void flattened(float *out) {
  __shared__ float tile[64][16];
  tile[0][threadIdx.x] = out[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = tile[0][blockDim.x - 1 - threadIdx.x];
}

// Whatever its size, dynamic shared memory has nothing before its start.
__global__ void beforeDynamicMemory(float *out) {
  extern __shared__ float row[];
  row[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = row[int(blockDim.x) - 1 - 4 * int(threadIdx.x)];
}

// A last member has its bounds too.
struct Feature {
  int count;
  float angles[4];
};
__global__ void pastLastMember(Feature *all, const int *counts) {
  Feature &own = all[threadIdx.x];
  own.count = counts[threadIdx.x];
  for (int i = 0; i < counts[threadIdx.x]; ++i)
    own.angles[i] = threadIdx.x;
}

// But one of a single element stands for any length.
struct Packet {
  int count;
  int items[1];
};
__global__ void openLastMember(Packet *packet) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  packet->items[1 + threadIdx.x / 2] = threadIdx.x;
}

// A row that is passed as a pointer keeps its length.
__device__ void gather(unsigned depth, const int *from, int *path) {
  for (unsigned step = 0; step <= depth; ++step)
    path[depth - step] = from[step] + threadIdx.x;
}
__global__ void pastRowPointer(unsigned depth, const int *from, int *out) {
  __shared__ int paths[129][5];
  gather(depth, from, paths[threadIdx.x]);
  out[threadIdx.x] = paths[threadIdx.x][0];
}
__global__ void withinRowPointer(unsigned depth, const int *from, int *out) {
  __shared__ int paths[128][5];
  gather(depth, from, paths[threadIdx.x]);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = paths[threadIdx.x ^ 32][0];
}

// No real index is longer than the row.
__global__ void loadedPastRow(const unsigned char *picks, int *out) {
  __shared__ int paths[128][5];
  for (int step = 0; step < 5; ++step)
    paths[threadIdx.x][step] = out[threadIdx.x * 5 + step];
  out[threadIdx.x * 5] = paths[threadIdx.x][picks[threadIdx.x]];
}

void launchRows(Feature *all, Packet *packet, const unsigned char *picks, int *data, int *out, unsigned depth) {
  pastLastMember<<<1, 32>>>(all, data);
  openLastMember<<<1, 32>>>(packet);
  pastRowPointer<<<1, 128>>>(depth, data, out);
  withinRowPointer<<<1, 128>>>(4, data, out);
  loadedPastRow<<<1, 128>>>(picks, out);
}

// A row that all threads pass alike may be the start of a walk over the tile.
__device__ int addUp(const int *from, int count) {
  int total = 0;
  for (int at = 0; at < count; ++at)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    total += from[at];
  return total;
}
__global__ void __launch_bounds__(64) acrossRows(int *out) {
  __shared__ int rows[4][32];
  if (threadIdx.x < 32)
    rows[1][threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x >= 32)
    rows[2][threadIdx.x - 32] = out[threadIdx.x];
  out[threadIdx.x] = addUp(rows[1], 64);
}
