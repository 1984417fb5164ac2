// The steps of a sort or a tree that lack their barrier are one fault, which no atomic cures.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void sortPairs(float *data) {
  __shared__ float keys[257];
  int t = threadIdx.x;
  keys[2 * t] = data[t];
  keys[2 * t + 1] = keys[2 * t + 2 - 2 * (t < 127)] = data[t + 128];
  __syncthreads();
  for (int step = 0; step < 4; ++step) {
    int at = 2 * t + step % 2;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    float low = keys[at], high = keys[at + 1];
    if (low >= high)
      keys[at] = high, keys[at + 1] = low;
  }
  __syncthreads();
  data[t] = keys[t];
}

__global__ void lastWarp(int *data) {
  volatile int *part = data + 64 * blockIdx.x;
  if (int t = threadIdx.x; t < 32) {
    part[t] += part[t + 32];
    // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-global-race]
    // CHECK: note: put '__syncwarp()'
    part[t] += part[t + 16];
    part[t] += part[t + 8];
    part[t] += part[t + 4];
  }
}

void launch(float *keys, int *data) {
  sortPairs<<<1, 128>>>(keys);
  lastWarp<<<4, 64>>>(data);
}

// One of the two places is common to all, so this is a test and a set.
__global__ void keepBest(float *own, float *best) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-check-then-set]
  if (own[threadIdx.x] > *best) {
    float old = *best;
    *best = own[threadIdx.x];
    own[threadIdx.x] = old;
  }
}
void launchKeepBest(float *own, float *best) { keepBest<<<1, 64>>>(own, best); }
