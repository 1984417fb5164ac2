// A scatter into a row that is being filled races for almost any index.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void hasty(float *rows, const int *picked, int width) {
  float *row = rows + blockIdx.x * width;
  for (int at = threadIdx.x; at < width; at += blockDim.x)
    row[at] = -1;
  if (threadIdx.x == 40)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 40 writes element 1 of {{.*}} [cuda-global-race]
    row[picked[blockIdx.x]] = 0;
}

__global__ void patient(float *rows, const int *picked, int width) {
  float *row = rows + blockIdx.x * width;
  for (int at = threadIdx.x; at < width; at += blockDim.x)
    row[at] = -1;
  __syncthreads();
  if (threadIdx.x == 40)
    row[picked[blockIdx.x]] = 0;
}

// The indices may well lead past what is computed here.
__global__ void computed(float *values, const int *parent) {
  values[threadIdx.x] = threadIdx.x;
  if (threadIdx.x == 40)
    values[parent[threadIdx.x]] = 0;
}

void launch(float *rows, const int *picked, int width) {
  hasty<<<4, 64>>>(rows, picked, width);
  patient<<<4, 64>>>(rows, picked, width);
  computed<<<1, 64>>>(rows, picked);
}

// The many strides only say where a block's row begins.
__global__ void strided(char *rows, const char *picked, int width, int a, int b, int c, int d, int e, int f, int g) {
  unsigned x = blockIdx.x, y = blockIdx.y, z = blockIdx.z;
  float *row = (float *)(rows + x * a + y * b + z * c + x * y * g);
  const int *own = (const int *)(picked + x * d + y * e + z * f);
  for (int at = threadIdx.x; at < width; at += blockDim.x)
    row[at] = -INFINITY;
  if (threadIdx.x == 40)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 40 writes {{.*}} [cuda-global-race]
    row[*own] = 0;
}
void launchStrided(char *rows, const char *picked, int width, int a, int b, int c, int d, int e, int f, int g) {
  strided<<<4, 64>>>(rows, picked, width, a, b, c, d, e, f, g);
}

// A count of one makes no pair, which says nothing for the histogram of pairs.
__device__ void copyOut(const float *from, const float *end, float *to) {
  for (const float *at = from + threadIdx.x; at < end; at += blockDim.x)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    to[at - from] = *at;
}
__global__ void countPairs(const int *counts, const int *angles, float *out) {
  __shared__ float bins[128];
  if (threadIdx.x < 128)
    bins[threadIdx.x] = 0;
  __syncthreads();
  int count = counts[0];
  for (int pair = threadIdx.x; pair < count * count; pair += blockDim.x)
    if (pair / count != pair % count)
      atomicAdd(&bins[min(127, max(0, angles[pair]))], 1.0f);
  copyOut(bins, bins + 128, out);
}
void launchPairs(const int *counts, const int *angles, float *out) {
  countPairs<<<1, 256>>>(counts, angles, out);
}
