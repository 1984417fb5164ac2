// Launch bounds of one warp say nothing if they come from a guessed template argument.
// RUN: warplint --no-toolkit %s | count 0

template <int Warps> __global__ void __launch_bounds__(Warps * 32) addRows(float *data) {
  static_assert(Warps == 1 || Warps == 7);
  __shared__ float rows[2][32];
  if (threadIdx.x / 32 == 0)
    rows[0][threadIdx.x % 32] = data[threadIdx.x];
  if (threadIdx.x / 32 == 1)
    rows[1][threadIdx.x % 32] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = rows[0][threadIdx.x % 32] + rows[1][threadIdx.x % 32];
}
