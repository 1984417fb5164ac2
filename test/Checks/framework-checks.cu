// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

// The checks and tensors of PyTorch, glog and TVM. Under --strict, a kernel with
// no warning has been cleared or exercised.

#include <ATen/native/cuda/block_reduce.cuh>
#include <glog/logging.h>
#include <torch/extension.h>
#include <tvm/ffi/function.h>

// Right exactly when n is a multiple of 32, or covers the whole grid.
#define RAGGED(name)                                                           \
  __global__ void name(int n) {                                                \
    if (blockIdx.x * blockDim.x + threadIdx.x < n)                             \
      __syncwarp();                                                            \
  }
#define COVER(kernel, n) kernel<<<(n + 127) / 128, 128>>>(n)

RAGGED(afterCheck)
RAGGED(afterFatal)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(afterWarning)
void withLogging(int a, int b, int c) {
  CHECK_EQ(a % 64, 0) << "a is " << a << std::endl;
  if (b % 32)
    LOG(FATAL) << b;
  LOG_IF(WARNING, c % 32) << c;
  COVER(afterCheck, a);
  COVER(afterFatal, b);
  COVER(afterWarning, c);
}

RAGGED(checkedColumns)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(uncheckedRows)
void exported(tvm::ffi::TensorView x, tvm::ffi::TensorView y) {
  TVM_FFI_ICHECK_EQ(x.ndim(), 2) << "a matrix";
  TVM_FFI_ICHECK(x.dtype() == y.dtype());
  TVM_FFI_CHECK(x.size(-1) % 32 == 0, ValueError) << "whole warps";
  COVER(checkedColumns, x.size(1));
  COVER(uncheckedRows, x.size(0));
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(exported, exported);

RAGGED(afterStatus)
static cudaError_t statusOf(int n) { return n & 31 ? cudaErrorNotSupported : cudaSuccess; }
void withStatus(int n) {
  AT_CUDA_CHECK(statusOf(n));
  COVER(afterStatus, n);
}

RAGGED(sameShape)
RAGGED(allElements)
RAGGED(madeAlike)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(otherDimension)
void withShapes(torch::Tensor x, torch::Tensor y) {
  int count = y.numel();
  TORCH_CHECK(x.is_same_size(y) && y.size(1) == 96);
  COVER(sameShape, x.size(1));
  COVER(allElements, count);
  COVER(madeAlike, torch::empty_like(x).size(1));
  COVER(otherDimension, y.size(0));
}

RAGGED(viewedColumns)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(viewedRows)
void withViews(torch::Tensor x) {
  torch::Tensor rows = x.view({-1, 64});
  COVER(viewedColumns, rows.t().size(0));
  COVER(viewedRows, rows.size(0));
}

template <class T> __global__ void lanesByType(T *out) {
  if (threadIdx.x < 128 / sizeof(T))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 16-31, {{.*}} [cuda-divergent-sync]
    __syncwarp();
}
template <class T> __global__ void warpsByType(T *out) {
  if (threadIdx.x < 256 / sizeof(T))
    __syncwarp();
}
void withDispatch(torch::Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "both", [&] {
    lanesByType<<<1, 64>>>(x.data_ptr<scalar_t>());
    warpsByType<<<1, 64>>>(x.data_ptr<scalar_t>());
  });
}

__global__ void largestOfSome(float *data) {
  __shared__ float partial[32];
  if (threadIdx.x < 32)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: this barrier {{.*}} [cuda-divergent-barrier]
    data[threadIdx.x] = at::native::cuda_utils::BlockReduceMax(data[threadIdx.x], partial);
}
__global__ void largestOfAll(float *data) {
  __shared__ float partial[32];
  float largest = at::native::cuda_utils::BlockReduceMax(data[threadIdx.x], partial);
  if (threadIdx.x == 0)
    data[0] = largest;
}
void withReductions(float *data) {
  largestOfSome<<<1, 2 * at::cuda::warp_size()>>>(data);
  largestOfAll<<<1, 2 * at::cuda::warp_size()>>>(data);
}
