// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

// The checks of TensorFlow and Paddle count with their headers and without.
// RUN: not warplint -DNO_HEADERS %s | FileCheck %s --check-prefix=BARE \
// RUN:   --implicit-check-not=warning:

// Right exactly when n is a multiple of 32, or covers the whole grid.
#define RAGGED(name)                                                           \
  __global__ void name(int n) {                                                \
    if (blockIdx.x * blockDim.x + threadIdx.x < n)                             \
      __syncwarp();                                                            \
  }
#define COVER(kernel, n) kernel<<<(n + 127) / 128, 128>>>(n)

#ifdef NO_HEADERS
RAGGED(enforced)
RAGGED(required)
// BARE: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(onlyBounded)
void launch(void *context, int a, int b, int c) {
  PADDLE_ENFORCE_EQ(a % 32, 0, "a");
  OP_REQUIRES(context, b % 64 == 0, "b");
  CHECK_GT(c, 0) << "c";
  COVER(enforced, a);
  COVER(required, b);
  COVER(onlyBounded, c);
}
#else
#include <paddle/extension.h>
#include <tensorflow/core/framework/op_kernel.h>

RAGGED(requiredColumns)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(anyRows)
struct Scan : tensorflow::OpKernel {
  using OpKernel::OpKernel;
  void Compute(tensorflow::OpKernelContext *context) override {
    const tensorflow::Tensor &x = context->input(0);
    OP_REQUIRES(context, x.dim_size(1) % 32 == 0, errors::InvalidArgument("columns"));
    COVER(requiredColumns, x.dim_size(1));
    int rows = x.dim_size(0);
    TF_CHECK_OK(tensorflow::GpuLaunchKernel(anyRows, (rows + 63) / 64, 64, 0, nullptr, rows));
  }
};

RAGGED(enforcedCount)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(anyCount)
void forward(const paddle::Tensor &x, const paddle::Tensor &y) {
  PADDLE_ENFORCE_EQ(x.shape()[0], 256, phi::errors::InvalidArgument("rows"));
  COVER(enforcedCount, x.numel());
  COVER(anyCount, y.numel());
}
PD_BUILD_OP(scan).Inputs({"x", "y"}).SetKernelFn(PD_KERNEL(forward));
#endif
