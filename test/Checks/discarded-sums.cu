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

void launch(const float *in, float *out) {
  sum<false><<<1, dim3(32, 4)>>>(in, out);
  sum<true><<<1, dim3(32, 4)>>>(in, out);
}
