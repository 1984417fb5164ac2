// Races that the first sizes and data do not show.
// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>
#include <cuda_fp16.h>

// The loop's counter differs between threads, and its length is a quotient.
__global__ void tokensOfOneSequence(const float *in, float *out, int tokens, int sequences,
                                    int width, int heads) {
  __shared__ float keys[64];
  int each = tokens / sequences, first = heads * 64 + threadIdx.x;
  for (int at = first; at < each * width + first; at += width) {
    keys[threadIdx.x] = in[at];
    __syncthreads();
    // CHECK: :[[@LINE+1]]:15: warning: {{.*}} [cuda-shared-race]
    out[at] = keys[63 - threadIdx.x];
  }
}
void launchTokens(float *in, float *out, int tokens, int sequences, int width, int heads) {
  if (width % 64 == 0)
    tokensOfOneSequence<<<1, 64>>>(in, out, tokens, sequences, width, heads);
}

// Only a long row gives a block of several warps.
__global__ void partsOfWarps(const float *in, float *out) {
  __shared__ float parts[32];
  if (threadIdx.x % 32 == 0)
    parts[threadIdx.x / 32] = in[threadIdx.x];
  __syncwarp();
  if (threadIdx.x < blockDim.x / 32)
    // CHECK: :[[@LINE+1]]:24: warning: {{.*}} [cuda-shared-race]
    out[threadIdx.x] = parts[threadIdx.x];
}
int rowLength();
void launchParts(float *in, float *out) {
  partsOfWarps<<<1, rowLength() > 2000 ? 256 : 32>>>(in, out);
}

// The loop that reads the file is cut short, and the launch is still no guess.
__global__ void afterTheFile(int *out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE+2]]:22: warning: {{.*}} [cuda-shared-race]
  // CHECK: note: for example with <<<1, 64>>>
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
void launchAfterTheFile(FILE *file, int *out) {
  int lines = 0;
  for (int letter = getc(file); letter != EOF && letter != 0; letter = getc(file))
    if (letter == '#')
      exit(1);
    else
      ++lines;
  if (lines)
    afterTheFile<<<1, 64>>>(out);
}

// A table needs no two indices to collide.
__global__ void lookUp(const int *codes, const float *table, float *out) {
  __shared__ float cached[128];
  cached[threadIdx.x] = table[threadIdx.x];
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = cached[codes[threadIdx.x] & 127];
}
void launchLookUp(int *codes, float *table, float *out) { lookUp<<<1, 128>>>(codes, table, out); }

__global__ void writtenByTheLibrary(const float *in, float *out) {
  __shared__ float sines[64], cosines[64];
  sincosf(in[threadIdx.x], &sines[threadIdx.x], &cosines[threadIdx.x]);
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = sines[63 - threadIdx.x] * cosines[threadIdx.x];
}
void launchWritten(float *in, float *out) { writtenByTheLibrary<<<1, 64>>>(in, out); }

using Scan = cub::BlockScan<int, 128>;

template <bool Waits> __global__ void compact(const int *in, int *out) {
  __shared__ Scan::TempStorage storage;
  __shared__ int kept[256];
  int counts[2] = {1, threadIdx.x % 2 == 0}, places[2], total;
  Scan(storage).ExclusiveSum(counts, places, total);
  kept[places[0]] = in[threadIdx.x];
  if (counts[1])
    kept[places[1]] = 0;
  if (Waits)
    __syncthreads();
  // CHECK: :[[@LINE+1]]:22: warning: thread {{[0-9]+}} reads 'kept[{{[0-9]+}}]', {{.*}} [cuda-shared-race]
  out[threadIdx.x] = kept[total - 1 - threadIdx.x];
}
void launchCompact(int *in, int *out) { compact<false><<<1, 128>>>(in, out); }

// Each thread gets a place of its own, and all places are written.
__global__ void placesDiffer(int *out) {
  __shared__ Scan::TempStorage storage;
  __shared__ cub::WarpScan<int, 16>::TempStorage ofTile[8];
  __shared__ int slots[128], again[128];
  int inBlock, inTile;
  Scan(storage).InclusiveSum(1, inBlock);
  cub::WarpScan<int, 16>(ofTile[threadIdx.x / 16]).ExclusiveSum(1, inTile);
  slots[inBlock - 1] = again[threadIdx.x / 16 * 16 + inTile] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = slots[127 - threadIdx.x] + again[127 - threadIdx.x];
}
void launchPlaces(int *out) { placesDiffer<<<1, 128>>>(out); }

// One instantiation races only within a warp, and gets no warning of its own.
template <int Threads> __global__ void reversed(int *out) {
  __shared__ int tile[Threads];
  tile[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = tile[Threads - 1 - threadIdx.x];
}
void launchReversed(int *out) {
  reversed<32><<<1, 32>>>(out);
  reversed<64><<<1, 64>>>(out);
}

// A template that is only named, in another that nothing instantiates.
template <int Rows> __global__ void onlyNamed(int *out) {
  __shared__ int tile[Rows][1024];
  tile[Rows - 1][threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = tile[Rows - 1][blockDim.x - 1 - threadIdx.x];
}
template <int Rows> struct Picker {
  static auto pick() { return onlyNamed<Rows>; }
};

__global__ void keepPositive(const int *in, int *out) {
  __shared__ Scan::TempStorage storage;
  __shared__ int kept[128];
  int keeps = in[threadIdx.x] > 0, place, total;
  Scan(storage).ExclusiveSum(keeps, place, total);
  if (keeps)
    kept[place] = in[threadIdx.x];
  if (threadIdx.x < total)
    // CHECK: :[[@LINE+1]]:24: warning: {{.*}} [cuda-shared-race]
    out[threadIdx.x] = kept[threadIdx.x];
}
void launchKeep(int *in, int *out) { keepPositive<<<1, 128>>>(in, out); }

// No node is of its parent's level.
__global__ void levelByLevel(const int *level, const int *parent, int *out) {
  __shared__ int sums[128];
  sums[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  for (int each = 1; each < 8; ++each) {
    if (level[threadIdx.x] == each)
      sums[threadIdx.x] += sums[parent[threadIdx.x]];
    __syncthreads();
  }
  out[threadIdx.x] = sums[threadIdx.x];
}
void launchLevels(int *level, int *parent, int *out) {
  levelByLevel<<<1, 128>>>(level, parent, out);
}

// The last thread's read races, but its result is converted and then dropped.
__global__ void convertedAndDropped(__half *out) {
  __shared__ float cells[65];
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0)
    cells[64] = 1;
  __half narrow = __float2half(cells[threadIdx.x + 1]);
  if (threadIdx.x < 63)
    out[threadIdx.x] = narrow;
}
void launchConverted(__half *out) { convertedAndDropped<<<1, 64>>>(out); }

// Loaded lengths are no flags, and may never be zero.
__global__ void startsOfRuns(const int *lengths, int *owners) {
  __shared__ cub::BlockScan<int, 128>::TempStorage scratch;
  int start;
  cub::BlockScan<int, 128>(scratch).ExclusiveSum(lengths[threadIdx.x], start);
  owners[start] = threadIdx.x;
}
void launchRuns(int *lengths, int *owners) { startsOfRuns<<<1, 128>>>(lengths, owners); }

// Only a later block has a second round, and only if both sizes are large.
__global__ void causal(float *out, const float *in, int queries, int keys) {
  __shared__ float tile[64];
  float sum = 0;
  int rounds = min(keys, (int)(blockIdx.x + 1) * 64) / 64;
  for (int round = 0; round < rounds; ++round) {
    tile[threadIdx.x] = in[round * 64 + threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    sum += tile[63 - threadIdx.x];
  }
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}
void launchCausal(float *out, const float *in, int queries, int keys) {
  causal<<<(queries + 127) / 128, 64>>>(out, in, queries, keys);
}

// Its callers use what it returns.
__device__ int fromOtherWarp(int own) {
  __shared__ int passed[1024];
  passed[threadIdx.x] = own;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  return passed[blockDim.x - 1 - threadIdx.x];
}

// A sum is often returned for the first thread alone.
__device__ float sumOfWarps(float own) {
  __shared__ float sums[32];
  if (threadIdx.x % 32 == 0)
    sums[threadIdx.x / 32] = own;
  __syncthreads();
  if (threadIdx.x == 0)
    for (int warp = 1; warp < blockDim.x / 32; ++warp)
      sums[0] += sums[warp];
  return sums[0];
}
