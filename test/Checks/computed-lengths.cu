// A copy or a fill of a computed length touches what a loop would.
// RUN: not warplint --strict --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void clearLate(int *counts, int bins) {
  __shared__ int histogram[64];
  if (threadIdx.x == 0)
    memset(histogram, 0, min(bins, 64) * sizeof(int));
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  counts[threadIdx.x] = histogram[threadIdx.x];
}

__global__ void copyOwnRow(float *data, int width) {
  __shared__ float rows[64][4];
  int used = min(width, 4);
  memcpy(rows[threadIdx.x], data + 4 * threadIdx.x, sizeof(float) * used);
  data[4 * threadIdx.x] = rows[threadIdx.x][0];
}

__global__ void overlapLongRows(char *out, const char *in, int row) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-global-race]
  memcpy(out + threadIdx.x * row, in + threadIdx.x * 2 * row, row + 1);
}

void launchLong(char *out, const char *in) { overlapLongRows<<<1, 64>>>(out, in, 4096); }

void launch(int *counts, float *data, int size) {
  if (size < 1)
    return;
  clearLate<<<1, 64>>>(counts, size);
  copyOwnRow<<<1, 64>>>(data, size);
}
