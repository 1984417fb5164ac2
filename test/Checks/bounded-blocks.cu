// A kernel that never reads blockDim gets the block of its launch bounds, where the host's is unknown.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

struct Tuning { int lanes, warps; };
Tuning tuningOfDevice();

template <bool Waits> __global__ __launch_bounds__(256) void passOn(float *out) {
  __shared__ float rows[8][32];
  rows[threadIdx.y][threadIdx.x] = out[threadIdx.y * 32 + threadIdx.x];
  if (Waits)
    __syncthreads();
  if (threadIdx.y == 0)
    // CHECK: :[[@LINE+2]]:{{.*}} warning: thread 0 reads 'rows[7][0]', which thread 224 writes{{.*}} [cuda-shared-race]
    // CHECK: note: for example with <<<1, dim3(32, 8)>>>
    out[256 + threadIdx.x] = rows[7][threadIdx.x];
}

// With fewer rows, it would read what nobody wrote.
__global__ __launch_bounds__(256) void readsLastRow(float *out) {
  __shared__ float rows[8][32];
  rows[threadIdx.y][threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = rows[7][threadIdx.x];
}

void launch(float *out) {
  Tuning tuning = tuningOfDevice();
  passOn<false><<<1, dim3(tuning.lanes, tuning.warps)>>>(out);
  readsLastRow<<<1, dim3(tuning.lanes, tuning.warps)>>>(out);
}

__global__ __launch_bounds__(256) void neverLaunched(float *out) {
  __shared__ float rows[8][32];
  rows[threadIdx.y][threadIdx.x] = out[threadIdx.y * 32 + threadIdx.x];
  if (threadIdx.y == 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread 0 reads 'rows[7][0]', which thread 224 writes{{.*}} [cuda-shared-race]
    out[256 + threadIdx.x] = rows[7][threadIdx.x];
}

// Bounds that are wider than the block do not make two blocks share rows.
__global__ __launch_bounds__(256) void fourRows(float *data, int rows) {
  int row = blockIdx.x * 4 + threadIdx.y;
  if (row >= rows)
    return;
  float own = data[row * 32 + threadIdx.x];
  data[row * 32 + threadIdx.x] = own / __shfl_sync(0xffffffff, own, 0);
}
void launchFourRows(float *data, int rows) {
  fourRows<<<(rows + 3) / 4, dim3(32, tuningOfDevice().warps)>>>(data, rows);
}
