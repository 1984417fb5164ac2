// A dispatch that counts up two numbers by recursion reaches its last kernels in millions of ways.
// RUN: not warplint --no-toolkit %s 2>&1 | FileCheck %s --implicit-check-not=warning:

template <int Rows, int Columns> __global__ void pairUp(float *data) {
  if (threadIdx.x < 32 - (Rows == 12 && Columns == 12))
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
    data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 1);
}

template <int Rows, int Columns> void dispatch(int rows, int columns, float *data) {
  if (rows == Rows && columns == Columns)
    return pairUp<Rows, Columns><<<1, 32>>>(data);
  if constexpr (Rows < 12)
    if (rows > Rows)
      return dispatch<Rows + 1, Columns>(rows, columns, data);
  if constexpr (Columns < 12)
    dispatch<Rows, Columns + 1>(rows, columns, data);
}

void launch(int rows, int columns, float *data) { dispatch<0, 0>(rows, columns, data); }
// CHECK: warplint: 1 warning
