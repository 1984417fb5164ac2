// A product whose guarded loads leave a part of their tiles unwritten.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#define PRODUCT(name, otherwise)                                                                   \
  __global__ void name(const float *a, const float *b, float *c, int m, int n, int k) {            \
    __shared__ float left[16][16], right[16][16];                                                  \
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x; \
    float sum = 0;                                                                                 \
    for (int at = 0; at < k; at += 16) {                                                           \
      otherwise;                                                                                   \
      if (row < m && at + x < k)                                                                   \
        left[y][x] = a[row * k + at + x];                                                          \
      if (column < n && at + y < k)                                                                \
        right[y][x] = b[(at + y) * n + column];                                                    \
      __syncthreads();                                                                             \
      for (int i = 0; i < 16; ++i)                                                                 \
        sum += left[y][i] * right[i][x];                                                           \
      __syncthreads();                                                                             \
    }                                                                                              \
    if (row < m && column < n)                                                                     \
      c[row * n + column] = sum;                                                                   \
  }                                                                                                \
  void launch##name(float *a, float *b, float *c, int m, int n, int k) {                           \
    name<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(a, b, c, m, n, k);                  \
  }

// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-uninitialized-shared]
// CHECK: note: for example with {{.*}} k = 5
PRODUCT(unpadded, )
PRODUCT(padded, left[y][x] = right[y][x] = 0)

// The bits of the unwritten elements are dropped.
__global__ void packSigns(const float *in, unsigned *bits, int n) {
  __shared__ float tile[32];
  for (int at = 0; at < n; at += 32) {
    if (at + threadIdx.x < n)
      tile[threadIdx.x] = in[at + threadIdx.x];
    __syncthreads();
    unsigned mask = 0;
    for (int i = 0; i < 32; ++i)
      mask |= unsigned(tile[i] > 0) << i;
    bits[at + threadIdx.x] = n - at < 32 ? mask & ((1u << (n - at)) - 1) : mask;
    __syncthreads();
  }
}
void launchPackSigns(float *in, unsigned *bits, int n) { packSigns<<<1, 32>>>(in, bits, n); }
