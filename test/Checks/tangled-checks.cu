// Launches that take several changes at once, or a test far back, to reach.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <torch/extension.h>

#define BROADCAST(name)                                                                            \
  __global__ void name(float *data, int n) {                                                       \
    if (threadIdx.x < n)                                                                           \
      data[threadIdx.x] = __shfl_sync(0xffffffff, 1.0f, 0);                                        \
  }

// The dispatch asks for another factor of a product that is checked above it.
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
// CHECK: note: for example with <<<1, 64>>>
BROADCAST(forWideHeads)
void attend(torch::Tensor packed, int heads, int width, int n) {
  TORCH_CHECK(packed.size(0) == 3 * heads * width);
  if (width == 128)
    forWideHeads<<<1, 64>>>(packed.data_ptr<float>(), n);
}

// Another rank makes `size(-1)` another size.
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
// CHECK: note: for example with <<<1, 64>>>
BROADCAST(forRows)
void scan(torch::Tensor rows) {
  TORCH_CHECK(rows.stride(-1) == 1 || rows.size(-1) == 1);
  const auto sizes = rows.sizes();
  TORCH_CHECK(rows.sizes() == torch::IntArrayRef({sizes[0], sizes[1]}));
  forRows<<<1, 64>>>(rows.data_ptr<float>(), sizes[1]);
}

// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
// CHECK: note: for example with <<<1, 64>>>
BROADCAST(withoutCap)
__global__ void withCap(float *, int) {}
void pickEarly(float *data, float cap, int n, int a, int b, int c, int d, int e, int f, int g) {
  auto kernel = withCap;
  if (cap == 0)
    kernel = withoutCap;
  TORCH_CHECK(a > 0 && b > 0 && c > 0 && d > 0 && e > 0 && f > 0 && g > 0);
  kernel<<<1, 64>>>(data, n);
}
