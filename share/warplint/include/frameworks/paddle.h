// What a custom operator needs of Paddle: checks, tensors and registration.
#pragma once
#pragma clang system_header
#include "warplint_shape.h"
#include <cuda_runtime.h>
#include <optional>
#include <string>
#include <vector>
#pragma clang force_cuda_host_device begin

namespace paddle {
template <class _Tp> using optional = std::optional<_Tp>;
enum class DataType { BOOL, INT8, UINT8, INT16, INT32, INT64, BFLOAT16, FLOAT16, FLOAT32, FLOAT64 };
struct Place {};
using GPUPlace = Place;

// The result of both shape() and dims().
struct __sizes {
  const __warplint::__shape *__fields;
  int64_t operator[](int64_t __d) const { return __fields->__size(__d); }
  int64_t back() const { return __fields->__size(-1); }
  int size() const { return __fields->__rank(); }
  operator std::vector<int64_t>() const {
    std::vector<int64_t> __all;
    for (int __d = 0; __d < size(); ++__d)
      __all.push_back(__fields->__sizes[__d]);
    return __all;
  }
  bool operator==(__sizes __other) const {
    return __warplint::__equal(__fields->__sizes, size(), __other.__fields->__sizes,
                               __other.size());
  }
};

struct Tensor {
  struct __fields : __warplint::__shape {
    void *__data;
  } *__impl = nullptr;

  __sizes shape() const { return {__impl}; }
  __sizes dims() const { return {__impl}; }
  int64_t numel() const { return __impl->__count(); }
  int64_t size() const { return numel(); }
  template <class _Tp = void> _Tp *data() const { return static_cast<_Tp *>(__impl->__data); }
  DataType dtype() const, type() const;
  Place place() const;
  cudaStream_t stream() const;
  bool is_gpu() const, is_cpu() const, initialized() const;
};
Tensor empty(const std::vector<int64_t> &, DataType = {}, Place = {}),
    full(const std::vector<int64_t> &, double, DataType = {}, Place = {}),
    empty_like(const Tensor &, DataType = {}, Place = {});

struct __operator {
  typedef __operator &__names(std::vector<std::string>);
  __names Inputs, Outputs, Attrs;
  __operator &SetKernelFn(bool), &SetInferShapeFn(bool), &SetInferDtypeFn(bool);
};
} // namespace paddle

// A function that stands in a global's initialiser is bound.
#define PD_BUILD_OP(name) static ::paddle::__operator __op_##name = ::paddle::__operator()
#define PD_BUILD_GRAD_OP(name) PD_BUILD_OP(name##_grad)
#define PD_KERNEL(...) (&__VA_ARGS__ != nullptr)
#define PD_INFER_SHAPE PD_KERNEL
#define PD_INFER_DTYPE PD_KERNEL
#define PD_DISPATCH_FLOATING_TYPES(type, name, ...) \
  [&] { \
    using data_t = float; \
    __VA_ARGS__(); \
  }()

// Messages are dropped, so that what they print need not be declared.
#define PD_THROW(...) ::__warplint::__fail()
#define PD_CHECK(condition, ...) \
  do { \
    if (!(condition)) \
      PD_THROW(); \
  } while (0)
#define PADDLE_THROW PD_THROW
#define PADDLE_ENFORCE PD_CHECK
#define PADDLE_ENFORCE_NOT_NULL PD_CHECK
#define PADDLE_ENFORCE_GPU_SUCCESS(...) PD_CHECK((__VA_ARGS__) == 0)
#define PADDLE_ENFORCE_EQ(a, b, ...) PD_CHECK((a) == (b))
#define PADDLE_ENFORCE_NE(a, b, ...) PD_CHECK((a) != (b))
#define PADDLE_ENFORCE_LT(a, b, ...) PD_CHECK((a) < (b))
#define PADDLE_ENFORCE_LE(a, b, ...) PD_CHECK((a) <= (b))
#define PADDLE_ENFORCE_GT(a, b, ...) PD_CHECK((a) > (b))
#define PADDLE_ENFORCE_GE(a, b, ...) PD_CHECK((a) >= (b))

#pragma clang force_cuda_host_device end
