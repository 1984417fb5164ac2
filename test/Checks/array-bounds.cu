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
