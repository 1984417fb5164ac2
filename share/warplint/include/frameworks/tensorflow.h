// What a custom operator needs of TensorFlow: checks, tensors and launches.
#pragma once
#pragma clang system_header
#include "glog_logging.h"
#include "warplint_shape.h"
#include <cuda_runtime.h>
#include <string>
#pragma clang force_cuda_host_device begin

// Eigen defines it if the program includes that.
namespace Eigen {
struct GpuDevice;
}

namespace tensorflow {
using int8 = int8_t;
using int32 = int32_t;
using int64 = int64_t;
using uint8 = uint8_t;
using uint32 = uint32_t;
using uint64 = uint64_t;
using std::string;

struct Status {
  bool __failed = false;
  bool ok() const { return !__failed; }
  static Status OK() { return {}; }
};
inline Status OkStatus() { return {}; }
namespace errors {
#define __WARPLINT_TF_ERROR(name) \
  template <class... _As> Status name(const _As &...) { return {true}; }
__WARPLINT_TF_ERROR(InvalidArgument)
__WARPLINT_TF_ERROR(FailedPrecondition)
__WARPLINT_TF_ERROR(Internal)
__WARPLINT_TF_ERROR(OutOfRange)
__WARPLINT_TF_ERROR(Unimplemented)
} // namespace errors

struct TensorShape {
  const __warplint::__shape *__fields = nullptr;
  TensorShape(const __warplint::__shape *__p = nullptr) : __fields(__p) {}
  TensorShape(std::initializer_list<int64_t>);
  int dims() const { return __fields->__rank(); }
  int64_t dim_size(int __d) const { return __fields->__size(__d); }
  int64_t num_elements() const { return __fields->__count(); }
  bool IsSameSize(const TensorShape &__other) const {
    return __warplint::__equal(__fields->__sizes, dims(), __other.__fields->__sizes,
                               __other.dims());
  }
  bool operator==(const TensorShape &__other) const { return IsSameSize(__other); }
  void AddDim(int64_t), set_dim(int, int64_t);
  string DebugString() const;
};

struct Tensor {
  struct __fields : __warplint::__shape {
    void *__data;
  } *__impl = nullptr;
  template <class _Tp> struct __flat {
    const __fields *__impl;
    _Tp *data() const { return static_cast<_Tp *>(__impl->__data); }
    int64_t size() const { return __impl->__count(); }
    int64_t dimension(int __d) const { return __impl->__size(__d); }
  };

  TensorShape shape() const { return __impl; }
  int dims() const { return shape().dims(); }
  int64_t dim_size(int __d) const { return shape().dim_size(__d); }
  int64_t NumElements() const { return shape().num_elements(); }
  bool IsSameSize(const Tensor &__other) const { return shape() == __other.shape(); }
  template <class _Tp> __flat<_Tp> flat() const { return {__impl}; }
  template <class _Tp, size_t> __flat<_Tp> tensor() const { return {__impl}; }
};

struct OpKernelConstruction {
  template <class _Tp> Status GetAttr(const char *, _Tp *);
};
struct OpKernelContext {
  const Tensor *__inputs;
  const Tensor &input(int __at) const { return __inputs[__at]; }
  Status allocate_output(int, const TensorShape &, Tensor **);
  template <class _Device> const _Device &eigen_device() const;
  const Eigen::GpuDevice &eigen_gpu_device() const;
  void SetStatus(const Status &);
};
// A method overrides only one that is for the same side.
#pragma clang force_cuda_host_device end
struct OpKernel {
  explicit OpKernel(OpKernelConstruction *) {}
  virtual ~OpKernel();
  virtual void Compute(OpKernelContext *) = 0;
};
#pragma clang force_cuda_host_device begin

template <class... _Ps, class... _As>
Status GpuLaunchKernel(void (*__kernel)(_Ps...), dim3 __grid, dim3 __block, size_t, cudaStream_t,
                       _As... __arguments) {
  cudaLaunchConfig_t __config{__grid, __block};
  cudaLaunchKernelEx(&__config, __kernel, __arguments...);
  return {};
}
} // namespace tensorflow

// Messages are dropped, so that what they print need not be declared.
#define OP_REQUIRES(context, condition, ...) \
  do { \
    if (!(condition)) \
      return; \
  } while (0)
#define OP_REQUIRES_OK(context, ...) OP_REQUIRES(context, (__VA_ARGS__).ok())
#define TF_CHECK_OK(...) CHECK((__VA_ARGS__).ok())
#define TF_RETURN_IF_ERROR(...) \
  do { \
    if (auto __status = (__VA_ARGS__); !__status.ok()) \
      return __status; \
  } while (0)
#define REGISTER_KERNEL_BUILDER(...)
#define GPU_1D_KERNEL_LOOP(i, n) \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define CUDA_1D_KERNEL_LOOP GPU_1D_KERNEL_LOOP

#pragma clang force_cuda_host_device end
