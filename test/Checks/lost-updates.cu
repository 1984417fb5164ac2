// Updates that are lost for just the sizes which the kernel is written to handle.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cassert>

__global__ void tailInEveryBlock(const float *in, float *out, int n) {
  int at = n / 4 * 4 + threadIdx.x;
  if (at < n)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
    out[at] += in[at];
}

__global__ void tailInOneBlock(const float *in, float *out, int n) {
  int at = n / 4 * 4 + threadIdx.x;
  if (at < n && blockIdx.x == 0)
    out[at] += in[at];
}

__global__ void clamped(float *data, int n) {
  int at = blockIdx.x * 256 + threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  data[min(at, n - 1)] += 1;
}

__global__ void grouped(const float *in, float *sums, int heads, int groups) {
  int head = blockIdx.x;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  sums[head / (heads / groups) * 64 + threadIdx.x] += in[head * 64 + threadIdx.x];
}

__global__ void firstOfGroup(float *sums, int heads, int groups) {
  int head = blockIdx.x, size = heads / groups;
  if (head % size == 0)
    sums[head / size * 64 + threadIdx.x] += 1;
}

// The rows overlap only if the stride is too small.
__global__ void strided(float *rows, int stride) { rows[blockIdx.x * stride + threadIdx.x] += 1; }

void launch(float *in, float *out, int n, int heads, int groups) {
  assert(groups > 0 && heads % groups == 0);
  tailInEveryBlock<<<(n + 1023) / 1024, 256>>>(in, out, n);
  tailInOneBlock<<<(n + 1023) / 1024, 256>>>(in, out, n);
  clamped<<<(n + 255) / 256, 256>>>(out, n);
  grouped<<<heads, 64>>>(in, out, heads, groups);
  firstOfGroup<<<heads, 64>>>(out, heads, groups);
  strided<<<4, 64>>>(out, n);
}
