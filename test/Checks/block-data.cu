// A length or a flag that the whole block loads picks none of its threads.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void shiftRow(const int *lengths, const float *in, float *out) {
  int t = threadIdx.x, length = lengths[blockIdx.x];
  float *row = out + blockIdx.x * 1024;
  if (t < length)
    row[t] = in[t];
  if (t + 32 < length && t < 224)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 0 reads element 32 of 'out', which thread 32 writes, {{.*}} [cuda-global-race]
    row[512 + t] = row[t + 32];
}

__global__ void secondStage(const int *states, const float *in, float *out) {
  __shared__ float partial[32];
  if (states[blockIdx.x] == 0)
    return;
  int t = threadIdx.x;
  if (t % 32 == 0)
    partial[t / 32] = in[t];
  __syncthreads();
  if (t < 32)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 8 reads 'partial[8]', which no thread has written
    out[blockIdx.x * 32 + t] = partial[t];
}

// Each thread's own flag may be set for one of them only.
__global__ void ownFlags(const int *flags, float *out) {
  int t = threadIdx.x;
  float *row = out + blockIdx.x * 1024;
  if (flags[t] == 1) {
    row[t] = t;
    row[512 + t] = row[t + 32];
  }
}

// The host may set only one of the two.
__global__ void twoModes(const int *modes, float *buffer, float *out) {
  if (modes[0])
    buffer[threadIdx.x] = threadIdx.x;
  if (modes[1])
    out[threadIdx.x] = buffer[blockDim.x - 1 - threadIdx.x];
}

void launch(const int *data, float *values) {
  shiftRow<<<4, 256>>>(data, values, values);
  secondStage<<<4, 256>>>(data, values, values);
  twoModes<<<1, 256>>>(data, values, values);
  ownFlags<<<4, 256>>>(data, values);
}
