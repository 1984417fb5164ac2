// Faults that need sizes which no caller would give together, each beside one that needs none.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <torch/extension.h>

// The caller has `taps == side * side`.
__global__ void filter(float *out, const float *weights, int taps, int side) {
  __shared__ float staged[4096];
  for (int at = threadIdx.x; at < taps; at += blockDim.x)
    staged[at] = weights[at];
  __syncthreads();
  float sum = 0;
  for (int at = 0; at < side * side; ++at)
    sum += staged[at];
  out[threadIdx.x] = sum;
}
void launchFilter(float *out, const float *weights, int taps, int side) {
  TORCH_CHECK(side < 12);
  filter<<<1, 64>>>(out, weights, taps, side);
}

__global__ void tail(float *out, const float *in, int count, int rows) {
  __shared__ float staged[64];
  int at = blockIdx.x * 64 + threadIdx.x;
  if (at < count)
    staged[threadIdx.x] = in[at];
  __syncthreads();
  float sum = 0;
  for (int each = 0; each < 64; ++each)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-uninitialized-shared]
    sum += staged[each];
  for (int row = 0; row < rows; ++row)
    out[(row * gridDim.x + blockIdx.x) * 64 + threadIdx.x] = sum;
}
void launchTail(float *out, const float *in, int count, int rows) {
  tail<<<(count + 63) / 64, 64>>>(out, in, count, rows);
}

// With no launch, nothing says that the block has fewer than 20 rows.
__global__ void tallTile(float *out, const float *in) {
  __shared__ float rows[20 * 32];
  if (threadIdx.x < 32)
    rows[threadIdx.y * 32 + threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 32 && threadIdx.y < 8)
    out[threadIdx.y * 32 + threadIdx.x] = rows[(2 * threadIdx.y + 4) * 32 + threadIdx.x];
}

// A group holds whole words, and this kernel is for the shortest groups.
__global__ void pack(int *out, const int *in, int length) {
  out[threadIdx.x * length / 8] = in[threadIdx.x];
}
void launchPack(int *out, const int *in, int total, int groups) {
  if (total % groups == 0 && total / groups <= 8)
    pack<<<1, 64>>>(out, in, total / groups);
}

// The pitch counts bits.
__global__ void transposeBits(unsigned *out, const unsigned *in, int height, int width, int pitch) {
  int at = blockIdx.x * blockDim.x + threadIdx.x, row = at % height, column = at / height;
  if (column < width)
    out[column * pitch / 32 + row] = in[at];
}
void launchTranspose(unsigned *out, const unsigned *in, int height, int width, int pitch) {
  transposeBits<<<height * width / 512 + 1, 512>>>(out, in, height, width, pitch);
}

// Only with two dimensions are the two strides one.
__global__ void fillRows(float *out, int length, int64_t channelStride, int64_t stepStride) {
  for (int step = 0; step < length; ++step)
    out[threadIdx.x * channelStride + step * stepStride] = step;
}
void launchFill(at::Tensor out, int length) {
  fillRows<<<1, 64>>>(out.data_ptr<float>(), length, out.stride(1), out.stride(-1));
}

// Each half has its own start.
__global__ void partition(int *out, const int *leftStart, const int *rightStart,
                          const unsigned short *leftSoFar) {
  unsigned before = threadIdx.x ? leftSoFar[threadIdx.x - 1] : 0;
  if (leftSoFar[threadIdx.x] > before)
    out[leftStart[blockIdx.x] + before] = threadIdx.x;
  else
    out[rightStart[blockIdx.x] + threadIdx.x - before] = threadIdx.x;
}
void launchPartition(int *out, const int *left, const int *right, const unsigned short *soFar) {
  partition<<<1, 32>>>(out, left, right, soFar);
}

// A wide margin leaves the block nothing to do, which does not speak against the race.
__global__ void relax(int *out, int steps, int margin) {
  __shared__ int cells[256];
  int own = threadIdx.x, left = own - 1 < margin ? margin : own - 1;
  cells[own] = out[own];
  __syncthreads();
  for (int step = 0; step < steps; ++step) {
    int next = 0;
    if (own >= margin)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
      next = cells[left] + 1;
    __syncthreads();
    if (own >= margin)
      cells[own] = next;
  }
  out[own] = cells[own];
}
void launchRelax(int *out, int steps, int margin) { relax<<<1, 256>>>(out, steps, margin); }

// The range lies within a component.
__global__ void addComponents(float *sums, int count, int begin, int end) {
  int at = blockIdx.x * blockDim.x + threadIdx.x + begin;
  if (at < end) {
    sums[at] += 1;
    sums[at + count] += 2;
    sums[at + 2 * count] += 3;
  }
}
void launchComponents(float *sums, int count, int begin, int end) {
  addComponents<<<(end - begin - 1) / 128 + 1, 128>>>(sums, count, begin, end);
}

// A short last block loads too few taps, however the caller chooses them.
__global__ void fewTaps(float *out, const float *in, const float *weights, int count, int taps) {
  __shared__ float staged[64];
  int own = threadIdx.x, at = blockIdx.x * 256 + own;
  if (at < count && own < taps)
    staged[own] = weights[own];
  __syncthreads();
  float sum = 0;
  for (int tap = 0; tap < taps && at < count; ++tap)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-uninitialized-shared]
    sum += staged[tap] * in[at + tap];
  out[at] = sum;
}
void launchTaps(float *out, const float *in, const float *weights, int count, int taps) {
  if (taps <= 64)
    fewTaps<<<(count + 255) / 256, 256>>>(out, in, weights, count, taps);
}

// No height makes up for the halo below.
__global__ void lowerHalo(float *out, const float *in) {
  __shared__ float rows[18][32];
  int x = threadIdx.x, y = threadIdx.y;
  rows[y + 1][x] = in[(y + 1) * 32 + x];
  if (y == 0)
    rows[0][x] = in[x];
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-uninitialized-shared]
  out[y * 32 + x] = rows[y][x] + rows[y + 2][x];
}

// The caller appends after the first 32.
__global__ void append(float *out, const float *in, int count) {
  __shared__ float items[128];
  if (threadIdx.x < 32)
    items[threadIdx.x] = in[threadIdx.x];
  if (threadIdx.x + count < 128)
    items[count + threadIdx.x] = in[32 + threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = items[threadIdx.x % 32];
}
void launchAppend(float *out, const float *in, int count) { append<<<1, 128>>>(out, in, count); }

// Rows are no longer than their stride.
__global__ void raise(float *out, const float *in, int rows, int columns, int stride) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y < rows)
    out[x + y * stride] = fmaxf(out[x + y * stride], in[x]);
}
void launchRaise(dim3 grid, dim3 block, float *out, float *in, int rows, int columns, int stride) {
  raise<<<grid, block>>>(out, in, rows, columns, stride);
}

// The caller gives the output the input's sizes, swapped.
struct Images { float *cells; int sizes[3]; };
__global__ void turn(Images out, Images in, int tilesAcross) {
  __shared__ float tile[32][33];
  int left = blockIdx.x % tilesAcross * 32, top = blockIdx.y * 32;
  for (int row = threadIdx.y; row < 32; row += 8)
    if (left + threadIdx.x < in.sizes[0] && top + row < in.sizes[1])
      tile[row][threadIdx.x] = in.cells[(top + row) * in.sizes[0] + left + threadIdx.x];
  __syncthreads();
  float sum = 0;
  for (int row = threadIdx.y; row < 32; row += 8)
    if (top + threadIdx.x < out.sizes[0] && left + row < out.sizes[1])
      sum += tile[threadIdx.x][row];
  atomicAdd(out.cells, sum);
}
void launchTurn(Images out, Images in) {
  int across = (in.sizes[0] + 31) / 32, down = (in.sizes[1] + 31) / 32;
  turn<<<dim3(across * in.sizes[2], down), dim3(32, 8)>>>(out, in, across);
}

// A stride grows only with those above it.
__global__ void byteStrides(char *out, int count, size_t row, size_t plane) {
  if (threadIdx.x < count)
    ((float *)(out + blockIdx.x * row + blockIdx.y * plane))[threadIdx.x] = threadIdx.x;
}
void launchByteStrides(char *out, int count, int rows, int planes, size_t row, size_t slice, size_t plane) {
  if (row <= slice && slice <= plane && plane <= row * 2)
    byteStrides<<<dim3(rows, planes), 8192 / 8>>>(out, count, row, plane);
}

// The stride is zero only for the empty tensor that the other mode is given.
__global__ void scaleRows(float *scales, int stride) { scales[threadIdx.x * stride] = threadIdx.x; }
void launchScales(at::Tensor scales, bool byRow) {
  int stride = scales.dim() >= 2 ? scales.stride(0) : 0;
  if (byRow)
    scaleRows<<<1, 64>>>(scales.data_ptr<float>(), stride);
}
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
__global__ void scaleOnePlace(float *scales, int stride) { scales[threadIdx.x * stride] = threadIdx.x; }
void launchOnePlace(float *scales) { scaleOnePlace<<<1, 64>>>(scales, 0); }
