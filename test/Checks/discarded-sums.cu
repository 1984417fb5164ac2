// Every warp sums the partial results in its registers, and only the first goes on with them.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

template <bool AllGoOn> __global__ void sum(const float *in, float *out) {
  __shared__ float parts[4 * 32 * 8];
  float total[8] = {};
  int lane = threadIdx.x, warp = threadIdx.y;
  for (int at = 0; at < 8; ++at)
    parts[(warp * 32 + lane) * 8 + at] = in[(warp * 32 + lane) * 8 + at];
  __syncthreads();
  for (int other = 0; other < 4; ++other)
    for (int at = 0; at < 8; ++at)
      if constexpr (AllGoOn)
        // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
        total[at] += parts[(other * 32 + lane) * 8 + at];
      else
        total[at] += parts[(other * 32 + lane) * 8 + at];
  if (warp == 0) {
    for (int at = 0; at < 8; ++at)
      parts[lane * 8 + at] = total[at];
    __syncwarp();
    for (int at = 0; at < 8; ++at)
      out[at * 32 + lane] = parts[at * 32 + lane];
  } else if (AllGoOn) {
    for (int at = 0; at < 8; ++at)
      out[(warp * 8 + at) * 32 + lane] = total[at];
  }
}

// The sum is for the next round, whose start writes it out.
__global__ void flush(const float *in, float *out, int rounds) {
  __shared__ float shared[64];
  shared[threadIdx.x] = 0;
  float kept[2] = {};
  for (int round = 0; round < rounds; ++round) {
    if (round % 4096 == 4095)
      out[threadIdx.x] = kept[round % 2];
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    kept[round % 2] += shared[threadIdx.x % 32];
    if (threadIdx.x / 32 == 0)
      shared[threadIdx.x] = kept[0] + in[round];
  }
}

// Each lane of a quad gets the same sum from the matrix unit.
__global__ void rowSums(const unsigned *in, float *out) {
  __shared__ float sums[8];
  float row[4] = {};
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %4}, {%5}, {%0, %1, %2, %3};"
               : "+f"(row[0]), "+f"(row[1]), "+f"(row[2]), "+f"(row[3])
               : "r"(in[threadIdx.x]), "r"(0x3c003c00));
  for (int at = 0; at < 1; ++at)
    sums[threadIdx.x / 4] = row[at];
  __syncwarp();
  out[threadIdx.x] = sums[threadIdx.x % 8];
}

void launch(const float *in, float *out) {
  flush<<<1, 64>>>(in, out, 10000);
  rowSums<<<1, 32>>>((const unsigned *)in, out);
  sum<false><<<1, dim3(32, 4)>>>(in, out);
  sum<true><<<1, dim3(32, 4)>>>(in, out);
}
