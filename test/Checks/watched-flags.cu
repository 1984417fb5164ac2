// A loop that runs until others have set their flags may read volatile words at will.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

template <class Head> __device__ void trackHeads(Head *heads, volatile bool *done, int *out) {
  for (;;) {
    bool all = true;
    for (int warp = 1; warp < 4; ++warp)
      all = all && done[warp];
    if (all)
      break;
    for (int warp = 1; warp < 4; ++warp)
      if (!done[warp])
        // CHECK: :[[@LINE+1]]:{{.*}} warning: thread 0 reads 'plainHeads[1]'{{.*}} [cuda-shared-race]
        out[warp] = heads[warp];
  }
}

template <class Head> __device__ void run(Head *heads, volatile bool *done, int *out) {
  if (threadIdx.x < 4) {
    heads[threadIdx.x] = 0;
    done[threadIdx.x] = false;
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    trackHeads(heads, done, out);
  } else if (threadIdx.x % 32 == 0) {
    heads[threadIdx.x / 32] = out[threadIdx.x];
    done[threadIdx.x / 32] = true;
  }
}

__global__ void allVolatile(int *out) {
  __shared__ volatile int heads[4];
  __shared__ volatile bool done[4];
  run(heads, done, out);
}

__global__ void plainData(int *out) {
  __shared__ int plainHeads[4];
  __shared__ volatile bool done[4];
  run(plainHeads, done, out);
}

// This loop waits for nobody.
__global__ void countedLoop(int *out) {
  __shared__ volatile int sums[4], warps;
  if (threadIdx.x == 0)
    warps = 4;
  __syncthreads();
  if (threadIdx.x % 32 == 0)
    sums[3 - threadIdx.x / 32] = out[threadIdx.x];
  for (int warp = 0; threadIdx.x == 0 && warp < warps; ++warp)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    out[0] += sums[warp];
}

void launch(int *out) {
  allVolatile<<<1, 128>>>(out);
  plainData<<<1, 128>>>(out);
  countedLoop<<<1, 128>>>(out);
}
