// A pipeline's last round reads operands for a round that never comes. That read races with
// the epilogue, and its value is not used.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__device__ void loadMatrix(unsigned &into, const uint4 *row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
               : "=r"(into)
               : "r"(unsigned(__cvta_generic_to_shared(row))));
}
__device__ void loadWord(unsigned &into, const uint4 *row) { into = row->x; }

// With ahead = 0, each round uses what it has just read.
#define PIPELINE(name, fetch, ahead, last)                                                         \
  __global__ void name(const uint4 *in, unsigned *out, int rounds) {                               \
    __shared__ uint4 tile[2][64];                                                                  \
    unsigned t = threadIdx.x, held[2] = {}, sum = 0;                                               \
    for (int round = 0; round < rounds; ++round) {                                                 \
      tile[round % 2][t] = in[round * 64 + t];                                                     \
      __syncthreads();                                                                             \
      fetch(held[round % 2], &tile[round % 2][63 - t]);                                            \
      sum += held[(round + ahead) % 2];                                                            \
    }                                                                                              \
    tile[0][t].x = tile[1][t].x = sum;                                                             \
    __syncthreads();                                                                               \
    out[t] = tile[0][t ^ 1].x + last;                                                              \
  }                                                                                                \
  void launch##name(const uint4 *in, unsigned *out) { name<<<1, 64>>>(in, out, 4); }

PIPELINE(matrixAhead, loadMatrix, 1, 0)
PIPELINE(wordAhead, loadWord, 1, 0)

__device__ void loadNow(unsigned &into, const uint4 *row) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
               : "=r"(into)
               : "r"(unsigned(__cvta_generic_to_shared(row))));
}
PIPELINE(usedAtOnce, loadNow, 0, 0)

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
__device__ void loadForEpilogue(unsigned &into, const uint4 *row) { into = row->x; }
PIPELINE(usedAfterLoop, loadForEpilogue, 1, held[(rounds + 1) % 2])

// Only an odd size uses what the last round has read.
__global__ void oddTail(const float *in, float *out, int n) {
  __shared__ float tile[33][64];
  int t = threadIdx.x;
  for (int i = 0; i < n; ++i)
    tile[i][t] = in[i * 64 + t];
  __syncthreads();
  float next = tile[0][63 - t], sum = 0;
  for (int i = 0; i + 1 < n; i += 2) {
    sum += next * tile[i + 1][63 - t];
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    next = tile[i + 2][63 - t];
  }
  if (n & 1)
    sum += next;
  tile[n & ~1][t] = sum;
  __syncthreads();
  out[t] = tile[n & ~1][t ^ 1];
}
void launchOddTail(const float *in, float *out, int n) {
  if (n >= 2 && n <= 32)
    oddTail<<<1, 64>>>(in, out, n);
}
