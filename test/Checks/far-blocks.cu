// Races between blocks that are no neighbours.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void reverse(float *a, float *b, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] = i;
  __syncthreads();
  // CHECK: :[[@LINE+1]]:10: warning: thread 127 of block 0 reads element 1920 of 'a', which thread 0 of block 15 {{.*}} [cuda-global-race]
  b[i] = a[n - 1 - i];
}

__global__ void rotate(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: :[[@LINE+1]]:11: warning: {{.*}} of block 8 {{.*}} [cuda-global-race]
  a[i] += a[(i + n / 2) % n];
}

// No block writes the upper half.
__global__ void fold(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] += a[2 * n - 1 - i] + a[i + n];
}

void launch(float *a, float *b) {
  reverse<<<16, 128>>>(a, b, 2048);
  rotate<<<16, 128>>>(a, 2048);
  fold<<<16, 128>>>(a, 2048);
}
