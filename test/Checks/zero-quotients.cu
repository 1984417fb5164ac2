// A quotient of zero tells the search which size to change.
// RUN: not warplint --no-toolkit %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cassert>

__global__ void grouped(float *data, int heads, int groups, int stride) {
  __shared__ float row[64];
  int group = blockIdx.x / (heads / groups);
  assert(group < stride / 1000);
  row[threadIdx.x] = data[group * stride + threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  data[group * stride + threadIdx.x] = row[63 - threadIdx.x];
}
// CHECK: note: for example with

void launch(float *data, int groups, int stride) { grouped<<<1, 64>>>(data, 3, groups, stride); }
