// Updates that are lost for just the sizes which the kernel is written to handle.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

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

// The spare threads leave first, and the capacity is meant to be no less.
__global__ void clampedForSafety(float *data, int n, int capacity) {
  int at = blockIdx.x * 256 + threadIdx.x;
  if (at < n)
    data[min(at, capacity - 1)] += 1;
}

// The number of centres is no stride.
__global__ void nearest(const float *points, const float *centres, int *counts, int n) {
  int best = 0;
  for (int at = 1; at < n; ++at)
    if (fabsf(centres[at] - points[threadIdx.x]) < fabsf(centres[best] - points[threadIdx.x]))
      best = at;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  counts[best]++;
}

#define VISIT(name, test)                                                                          \
  __global__ void name(const int *starts, const int *edges, int *levels, int *count, int goal) {   \
    int vertex = edges[starts[blockIdx.x * blockDim.x + threadIdx.x]];                             \
    for (int at = starts[vertex]; at < starts[vertex + 1]; ++at)                                   \
      if (int next = edges[at]; atomicCAS(&levels[next], -1, 1) == -1 && test)                     \
        ++*count;                                                                                  \
  }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
VISIT(countsEach, goal > 0)
VISIT(countsGoal, next == goal)

// The rows overlap only if the stride is too small.
__global__ void strided(float *rows, int stride) { rows[blockIdx.x * stride + threadIdx.x] += 1; }

void launch(float *in, float *out, int n, int capacity) {
  tailInEveryBlock<<<(n + 1023) / 1024, 256>>>(in, out, n);
  tailInOneBlock<<<(n + 1023) / 1024, 256>>>(in, out, n);
  clamped<<<(n + 255) / 256, 256>>>(out, n);
  clampedForSafety<<<(n + 255) / 256, 256>>>(out, n, capacity);
  nearest<<<1, 256>>>(in, out, (int *)(out + n), n);
  strided<<<4, 64>>>(out, n);
}
