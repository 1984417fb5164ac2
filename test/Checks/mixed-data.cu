// Some paths open only when several arrays each hold something else.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

// The offsets must rise, and the keys fall.
__global__ void swapPairs(const int *starts, const int *keys, int *out) {
  __shared__ int tile[64];
  int first = starts[blockIdx.x], count = starts[blockIdx.x + 1] - first;
  tile[threadIdx.x] = threadIdx.x;
  if (count > 200 && keys[first] > keys[first + 1] && keys[first + 1] > keys[first + 2])
    // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    // CHECK: note: for example with {{.*}} in '{{keys|starts}}'
    out[blockIdx.x * 64 + threadIdx.x] = tile[63 - threadIdx.x];
}

struct Range {
  int first, last, waits;
};

// Every site is judged before any run goes around the barrier.
__global__ void sumTiles(int *data, Range range) {
  __shared__ int tile[256];
  int sum = 0;
  for (int at = range.first; at < range.last; ++at) {
    tile[threadIdx.x] = data[at * 256 + threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    sum += tile[255 - threadIdx.x];
    if (range.waits)
      __syncthreads();
  }
  data[threadIdx.x] = sum;
}

// Only negative distances would let a thread write to the row that all read.
__global__ void relax(unsigned *distances, unsigned nodes, unsigned via) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int direct = distances[y * nodes + x];
  int detour = distances[y * nodes + via] + distances[via * nodes + x];
  if (detour < direct)
    distances[y * nodes + x] = detour;
}

void run(const int *starts, const int *keys, int *out, unsigned *distances, Range range) {
  sumTiles<<<1, 256>>>(out, range);
  swapPairs<<<4, 64>>>(starts, keys, out);
  relax<<<dim3(4, 4), dim3(16, 16)>>>(distances, 64, 0);
}
