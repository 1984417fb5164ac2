// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// No run gets to these launches. A guess still gives no second warp to one that has none.

template <int Tag> __global__ void oneWarp(float *p) {
  __shared__ float s[1024];
  s[threadIdx.x] = 1;
  __syncwarp();
  p[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

template <int Tag> __global__ void twoWarps(float *p) {
  __shared__ float s[1024];
  s[threadIdx.x] = 1;
  __syncwarp();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  p[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

void launch(float *p, unsigned a, unsigned b) {
  void (*narrow)(float *) = nullptr, (*wide)(float *) = nullptr;
  if (a * a * a % 1009 == 777 && b * b % 1013 == 4) {
    narrow = oneWarp<0>;
    wide = twoWarps<0>;
  }
  if (narrow)
    narrow<<<1, 32>>>(p);
  if (wide)
    wide<<<1, 64>>>(p);
}

// No input that is tried passes the test, and the pixels are behind an opaque view.
struct View { const unsigned char *pixels; int step; };
View viewOf(int image);
__global__ void countPixels(View view, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[view.pixels[threadIdx.x * view.step]], 1);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = bins[threadIdx.x];
}
void launchCount(int image, int *out, unsigned code) {
  if (code * code * 2654435761u != 0x9e3779b9u) return;
  countPixels<<<1, 256>>>(viewOf(image), out);
}

// Its launch is out of sight, and only offsets that rise give a row several rounds.
__global__ void sumRow(const int *offsets, const float *in, float *out, int limit) {
  __shared__ float part[256];
  int length = min(offsets[blockIdx.x + 1] - offsets[blockIdx.x], limit);
  float sum = 0;
  for (int first = 0; first < length; first += blockDim.x) {
    part[threadIdx.x] = in[offsets[blockIdx.x] + first + threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    sum += part[blockDim.x - 1 - threadIdx.x];
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
void launchElsewhere(void (*)(const int *, const float *, float *, int));
void launchRows() { launchElsewhere(sumRow); }

// An assertion that holds hides no race from a run that was steered past the launcher's test.
__global__ void checkedSums(float *out) {
  __shared__ float sums[8];
  unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  if (lane == 0)
    sums[warp] = out[threadIdx.x];
  if (lane >= 32)
    __trap();
  if (warp == 0 && lane < 8)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    out[256 + lane] = sums[lane];
}
void launchSums(float *out, unsigned code) {
  if (code * code * 2654435761u != 0x9e3779b9u) return;
  checkedSums<<<1, 256>>>(out);
}
