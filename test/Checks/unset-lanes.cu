// A variable that only some lanes set is known in those lanes.
// RUN: not warplint --strict --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void compact(const int *keep, int *out) {
  __shared__ int list[128], length;
  int lane = threadIdx.x % 32, start;
  if (threadIdx.x == 0)
    length = 0;
  __syncthreads();
  unsigned kept = __ballot_sync(~0u, keep[threadIdx.x]);
  if (lane == 0)
    start = atomicAdd(&length, __popc(kept));
  start = __shfl_sync(~0u, start, 0);
  if (kept >> lane & 1)
    list[start + __popc(kept & ((1u << lane) - 1))] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x < length)
    out[threadIdx.x] = list[threadIdx.x];
}

__global__ void walkRow(const int *starts, const float *values, float *out) {
  int lane = threadIdx.x % 32, row = threadIdx.x / 32, first, end;
  if (lane == 0) {
    first = starts[row];
    end = starts[row + 1];
  }
  first = __shfl_sync(~0u, first, 0);
  end = __shfl_sync(~0u, end, 0);
  float sum = 0;
  for (int at = first + lane; at < end; at += 32)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: mask 0xffffffff names {{.*}} [cuda-divergent-sync]
    sum += __shfl_xor_sync(~0u, values[at], 1);
  out[threadIdx.x] = sum;
}

__global__ void swapWarps(float *data) {
  __shared__ float row[128];
  int other;
  if (threadIdx.x < 64)
    other = threadIdx.x ^ 32;
  __syncthreads();
  if (threadIdx.x < 64)
    row[other] = data[threadIdx.x];
  if (threadIdx.x < 64)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    data[threadIdx.x] = row[threadIdx.x];
}

// In the other lanes it may be anything.
__global__ void testUnset(float *data) {
  int flag;
  if (threadIdx.x == 0)
    flag = 0;
  if (flag == 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm that this __syncwarp
    __syncwarp();
}

__global__ void indexByUnset(float *data) {
  __shared__ float row[128];
  int at;
  if (threadIdx.x == 0)
    at = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm that this shared-memory access
  row[at] = data[threadIdx.x];
}

void launch(int *numbers, int *list, float *data, float *out) {
  compact<<<1, 128>>>(numbers, list);
  walkRow<<<1, 128>>>(numbers, data, out);
  swapWarps<<<1, 128>>>(data);
  testUnset<<<1, 128>>>(data);
  indexByUnset<<<1, 128>>>(data);
}

__global__ void shiftRows(float *data) {
  int lane = threadIdx.x % 32;
  float *row;
  if (lane == 0)
    row = data + 2 * threadIdx.x;
  row = (float *)__shfl_sync(~0u, (unsigned long long)row, 0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  row[lane] = row[lane + 1];
}

void shift(float *data) { shiftRows<<<1, 128>>>(data); }
