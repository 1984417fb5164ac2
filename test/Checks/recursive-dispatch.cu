// A dispatch that counts up two numbers by recursion reaches its last kernels in millions of ways.
// RUN: not warplint --no-toolkit %s 2>&1 | FileCheck %s --implicit-check-not=warning:

template <int Rows, int Columns> __global__ void pairUp(float *data) {
  if (threadIdx.x < 32 - (Rows == 12 && Columns == 12))
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
    data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 1);
}

// Its plain caller is still followed.
__global__ void finish(float *data, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
    // CHECK: note: for example with {{.*}} n = 17
    data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 1);
}
void launchFinish(float *data, int n) { finish<<<1, 32>>>(data, n); }
void finishRagged(float *data) { launchFinish(data, 17); }

template <int Rows, int Columns> void dispatch(int rows, int columns, float *data) {
  if (rows == Rows && columns == Columns) {
    pairUp<Rows, Columns><<<1, 32>>>(data);
    return launchFinish(data, 32);
  }
  if constexpr (Rows < 12)
    if (rows > Rows)
      return dispatch<Rows + 1, Columns>(rows, columns, data);
  if constexpr (Columns < 12)
    dispatch<Rows, Columns + 1>(rows, columns, data);
}

void launch(int rows, int columns, float *data) { dispatch<0, 0>(rows, columns, data); }
// CHECK: warplint: 2 warnings
