// A loop that is left early has skipped barriers.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

// The last round of the tree is thread 0's alone, but the limit on work ends
// the tree before that.
__global__ void sumTiles(const int *in, int *out, int tiles) {
  __shared__ int sums[1025];
  int t = threadIdx.x;
  for (int tile = 0; tile < tiles; ++tile) {
    int own = 0;
    for (int i = 0; i < 8; ++i) {
      sums[t] = own += in[(tile * 8 + i) * 1024 + t];
      __syncthreads();
      own += sums[1023 - t];
      __syncthreads();
    }
    int step = 1;
    for (int active = 512; active > 0; active >>= 1, step <<= 1) {
      __syncthreads();
      if (t < active) {
        int left = step * (2 * t + 1) - 1;
        sums[left + step] += sums[left];
      }
    }
    if (t == 0) {
      out[tile] = sums[1023];
      sums[1023] = 0;
    }
    __syncthreads();
  }
}

// Every round of this loop ends alike, so the last one that ran stands for all.
__global__ void reuseTile(const int *in, int *out) {
  __shared__ int tile[1024];
  int t = threadIdx.x, sum = 0;
  for (int k = 0; k < 100000; ++k) {
    __syncthreads();
    tile[t] = in[k * 1024 + t];
    __syncthreads();
    if (k * 1024 + t < 102400000)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
      sum += tile[1023 - t];
  }
  tile[t] = sum;
  __syncthreads();
  out[t] = tile[t ^ 1];
}

void launch(const int *in, int *out, int tiles) {
  sumTiles<<<1, 1024>>>(in, out, tiles);
  reuseTile<<<1, 1024>>>(in, out);
}
