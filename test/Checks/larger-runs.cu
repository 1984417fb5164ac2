// Races that show only in a wider block or a longer loop, or that large sizes would hide.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cub/cub.cuh>
#include <torch/extension.h>

// The first sizes give rows of one warp, in a block of sixteen.
__global__ void sumRows(float *out, const float *in, int length, int rows, int images) {
  __shared__ float sums[512];
  int own = threadIdx.y * blockDim.x + threadIdx.x;
  sums[own] = 0;
  for (int at = threadIdx.x; at < length && threadIdx.y < rows; at += blockDim.x)
    for (int image = 0; image < images; image += 8)
      sums[own] += in[at];
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
      sums[own] += sums[own + half];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    out[threadIdx.y] = sums[own];
}
void launchRows(float *out, const float *in, int length, int rows, int images) {
  int width = 1;
  while (width < 512 && width < length / 2)
    width *= 2;
  sumRows<<<1, dim3(width, 512 / width)>>>(out, in, length, rows, images);
}

// Its launch is out of sight, and its loop needs more than two warps.
__global__ void treeAboveWarp(float *data) {
  extern __shared__ float partial[];
  partial[threadIdx.x] = data[threadIdx.x];
  for (unsigned half = blockDim.x / 2; half > 32; half /= 2) {
    if (threadIdx.x < half)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
      partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x < 32)
    data[threadIdx.x] = partial[threadIdx.x];
}
void launchSomehow(void (*)(float *));
void launchTree() { launchSomehow(treeAboveWarp); }

// The last round is peeled off, so the loop comes round only with three.
__global__ void peeled(float *out, const float *in, int rows) {
  __shared__ float tile[64];
  float sum = 0;
  for (int round = 0; round < (rows + 4095) / 4096 - 1; ++round) {
    tile[threadIdx.x] = in[round * 64 + threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    sum += tile[63 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}
void launchPeeled(float *out, const float *in, int rows) { peeled<<<1, 64>>>(out, in, rows); }

// A library's constant orders nothing.
__global__ void reduceAgain(float *out, const float *in) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage storage;
  for (int round = 0; round < 2; ++round) {
    float own = fmaxf(in[threadIdx.x], cub::FpLimits<float>::Lowest());
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    float sum = Reduce(storage).Sum(own);
    if (threadIdx.x == 0)
      out[round] = sum;
  }
}

// With the largest sizes, the first loop is too long to run.
__global__ void behindList(float *out, const int *keys, int rows, int columns) {
  extern __shared__ int list[];
  int end = 0;
  for (; end < rows * columns; end += 64)
    list[end + threadIdx.x] = keys[threadIdx.x];
  int *tile = list + end;
  tile[threadIdx.x] = keys[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
void launchList(float *out, const int *keys, int rows, int columns) {
  behindList<<<1, 64>>>(out, keys, rows, columns);
}

// With many rows a block takes several, and the two threads are then of one warp.
__global__ void sumGroups(float *out, int group) {
  __shared__ float sums[64];
  sums[threadIdx.x] = out[threadIdx.x];
  for (int half = group / 2; half > 0; half /= 2) {
    if (threadIdx.x % group < half)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
      sums[threadIdx.x] += sums[threadIdx.x + half];
    __syncthreads();
  }
  out[blockIdx.x * 64 + threadIdx.x] = sums[threadIdx.x];
}
void launchGroups(float *out, int rows) {
  int perBlock = rows >= 100 ? 8 : 1;
  sumGroups<<<1, 64>>>(out, 64 / perBlock);
}

// Up to 128 threads, the first warp is alone in the second round.
__global__ void foldFourfold(float *out) {
  __shared__ float part[256];
  float own = out[threadIdx.x];
  for (unsigned live = blockDim.x; live > 1; live /= 4) {
    if (threadIdx.x < live && threadIdx.x % 4 == 0)
      part[threadIdx.x / 4] = own;
    __syncthreads();
    if (threadIdx.x < live / 4)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
      own += part[threadIdx.x];
    __syncwarp();
  }
  if (threadIdx.x == 0)
    out[0] = own;
}
void launchFourfold(float *out, int threads) { foldFourfold<<<1, threads>>>(out); }

// Each block has one row until the grid comes to its cap.
__global__ void reverseRows(float *out, int rows) {
  __shared__ float row[64];
  for (int at = blockIdx.x; at < rows; at += gridDim.x) {
    row[threadIdx.x] = out[at * 64 + threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    // CHECK: note: for example with <<<65535, 64>>>
    out[at * 64 + threadIdx.x] = row[63 - threadIdx.x];
  }
}
void launchReverse(float *out, int rows) { reverseRows<<<min(rows, 65535), 64>>>(out, rows); }

// A test that picks the block says nothing of which of its threads use a value.
__global__ void scanCounts(const int *keys, int *starts) {
  __shared__ int counts[64];
  __shared__ cub::BlockScan<int, 64>::TempStorage storage;
  if (blockIdx.x % 2)
    return;
  counts[threadIdx.x] = keys[threadIdx.x];
  int start;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  cub::BlockScan<int, 64>(storage).ExclusiveSum(counts[63 - threadIdx.x], start);
  starts[blockIdx.x * 64 + threadIdx.x] = start;
}

// Only a long sequence enters the loop, and three tensors have to grow together for that.
__global__ void scanTiles(float *out, int length) {
  using Scan = cub::BlockScan<float, 64>;
  __shared__ Scan::TempStorage storage;
  for (int first = 0; first + 512 < length; first += 512)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    Scan(storage).InclusiveSum(out[first + threadIdx.x], out[first + threadIdx.x]);
}
void launchTiles(at::Tensor keys, at::Tensor values, at::Tensor scales) {
  TORCH_CHECK(keys.dim() == 3 && values.dim() == 3 && scales.dim() == 2);
  int batch = keys.size(0), length = keys.size(1);
  TORCH_CHECK(values.sizes() == at::IntArrayRef({batch, length, 64}));
  TORCH_CHECK(scales.sizes() == at::IntArrayRef({batch, (length + 63) / 64}));
  scanTiles<<<1, 64>>>(keys.data_ptr<float>(), length);
}

// A long row alone leaves no row at all.
__global__ void scanRows(float *out, int length) {
  using Scan = cub::BlockScan<float, 64>;
  __shared__ Scan::TempStorage storage;
  out += blockIdx.x * length;
  for (int first = 0; first + 512 < length; first += 512)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    Scan(storage).InclusiveSum(out[first + threadIdx.x], out[first + threadIdx.x]);
}
void launchRows(float *out, int elements, int length) {
  scanRows<<<elements / length, 64>>>(out, length);
}

// With equal sizes the block has one thread, which says nothing against the race.
__global__ void rankNeighbours(const int *counts, int *lists, int atoms) {
  extern __shared__ int copy[];
  int count = counts[blockIdx.x], own = 0, rank = 0;
  if (threadIdx.x < count)
    copy[threadIdx.x] = own = lists[atoms * threadIdx.x + blockIdx.x];
  for (int other = 0; other < count; ++other)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    rank += own > copy[other];
  lists[atoms * (1024 + threadIdx.x) + blockIdx.x] = rank;
}
void launchRanks(const int *counts, int *lists, int atoms, int entries) {
  int most = entries / atoms;
  rankNeighbours<<<atoms, most, most * sizeof(int)>>>(counts, lists, atoms);
}
