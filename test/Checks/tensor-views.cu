// The sizes of a view, or of an elementwise result, follow from its tensor's.
// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

#include <torch/extension.h>

// Right exactly when n is a multiple of 32, or covers the whole grid.
#define RAGGED(name)                                                           \
  __global__ void name(int n) {                                                \
    if (blockIdx.x * blockDim.x + threadIdx.x < n)                             \
      __syncwarp();                                                            \
  }
#define COVER(kernel, n) kernel<<<(n + 127) / 128, 128>>>(n)

RAGGED(columns)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(rows)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(part)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(results)

void launch(torch::Tensor matrix, int length) {
  TORCH_CHECK(matrix.dim() == 2 && matrix.size(1) % 32 == 0 && matrix.stride(0) % 32 == 0);
  torch::Tensor batch = matrix.unsqueeze(0);
  COVER(columns, batch.size(2));
  COVER(columns, batch.squeeze(0).size(1));
  COVER(columns, batch.flatten(0, 1).size(1));
  COVER(columns, matrix.select(0, 3).numel());
  COVER(columns, matrix.exp().size(1));
  COVER(rows, batch.size(1));
  COVER(results, torch::sigmoid(matrix).size(0));
  torch::Tensor left = matrix.narrow(1, 0, length);
  COVER(columns, left.stride(0));
  COVER(part, left.size(1));
}

RAGGED(untouched)
// CHECK: :[[@LINE+1]]:1: warning: cannot confirm
RAGGED(changedInPlace)
void reshape(torch::Tensor row) {
  TORCH_CHECK(row.dim() == 1 && row.size(0) == 256);
  row.relu().resize_({5});
  COVER(untouched, row.size(0));
  torch::Tensor column = row.unsqueeze(-1);
  column.squeeze_(-1);
  COVER(changedInPlace, column.size(-1));
}
