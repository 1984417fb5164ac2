// A flag for each element, which data tells a thread to wait for.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#define SOLVE(name, fence)                                                                         \
  __global__ void name(const int *starts, const int *columns, float *x, volatile int *done) {      \
    int row = blockIdx.x;                                                                          \
    if (threadIdx.x)                                                                               \
      return;                                                                                      \
    float sum = 0;                                                                                 \
    for (int at = starts[row]; at < starts[row + 1] && columns[at] < row; ++at) {                  \
      int column = columns[at];                                                                    \
      while (!done[column]) {                                                                      \
      }                                                                                            \
      __threadfence();                                                                             \
      sum += x[column];                                                                            \
    }                                                                                              \
    x[row] = 1 - sum;                                                                              \
    fence;                                                                                         \
    done[row] = 1;                                                                                 \
  }
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} no fence {{.*}} [cuda-global-race]
// CHECK: note: there must be a '__threadfence()' before this signal
SOLVE(unfenced, )
SOLVE(fenced, __threadfence())

// Only the first column is meant for others.
__global__ void twoColumns(const int *columns, float *x, volatile int *done) {
  int row = blockIdx.x, column = columns[row];
  if (threadIdx.x)
    return;
  float value = 1;
  if (column >= 0 && column < row) {
    while (!done[column]) {
    }
    value = x[2 * column];
  }
  x[2 * row] = value;
  __threadfence();
  x[2 * row + 1] = value;
  done[row] = 1;
}
