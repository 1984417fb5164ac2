// at::Tensor and the types around it.
#pragma once
#include "../frameworks/warplint_shape.h"
#include "torch_scalars.h"
#include <algorithm>
#include <iostream>
#include <memory>
#include <mutex>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>
#pragma clang force_cuda_host_device begin

namespace c10 {
using std::optional, std::nullopt, std::nullopt_t, std::make_optional, std::string_view;

// A parameter that takes any argument, braced lists included.
struct __argument {
  template <class... _As> __argument(const _As &...) {}
};
#define __WARPLINT_ARGUMENTS \
  ::c10::__argument = {}, ::c10::__argument = {}, ::c10::__argument = {}, ::c10::__argument = {}, \
  ::c10::__argument = {}

template <class _Tp> struct ArrayRef {
  const _Tp *__items;
  size_t __size;
  constexpr ArrayRef() : __items(), __size() {}
  constexpr ArrayRef(const _Tp *__p, size_t __n) : __items(__p), __size(__n) {}
  constexpr ArrayRef(const _Tp &__x) : ArrayRef(&__x, 1) {}
  constexpr ArrayRef(const std::initializer_list<_Tp> &__all)
      : ArrayRef(__all.begin(), __all.size()) {}
  ArrayRef(const std::vector<_Tp> &__all) : ArrayRef(__all.data(), __all.size()) {}
  template <size_t _Size> constexpr ArrayRef(const _Tp (&__all)[_Size]) : ArrayRef(__all, _Size) {}
  constexpr const _Tp &operator[](size_t __i) const { return at(__i); }
  constexpr const _Tp &at(size_t __i) const {
    TORCH_CHECK(__i < __size);
    return __items[__i];
  }
  constexpr const _Tp &front() const { return __items[0]; }
  constexpr const _Tp &back() const { return __items[__size - 1]; }
  constexpr const _Tp *data() const { return __items; }
  constexpr const _Tp *begin() const { return __items; }
  constexpr const _Tp *end() const { return __items + __size; }
  constexpr size_t size() const { return __size; }
  constexpr bool empty() const { return __size == 0; }
  constexpr ArrayRef slice(size_t __first) const { return {__items + __first, __size - __first}; }
  constexpr ArrayRef slice(size_t __first, size_t __n) const { return {__items + __first, __n}; }
  std::vector<_Tp> vec() const {
    std::vector<_Tp> __all;
    for (const _Tp &__x : *this)
      __all.push_back(__x);
    return __all;
  }
  bool equals(ArrayRef __other) const {
    return __warplint::__equal(__items, __size, __other.__items, __other.__size);
  }
  friend bool operator==(ArrayRef __a, ArrayRef __b) { return __a.equals(__b); }
  friend bool operator!=(ArrayRef __a, ArrayRef __b) { return !__a.equals(__b); }
};
typedef ArrayRef<int64_t> IntArrayRef, IntList;
// As in PyTorch, it does not convert to a number by itself.
struct SymInt {
  int64_t __number;
  constexpr SymInt(int64_t __n = 0) : __number(__n) {}
  int64_t guard_int(const char *, int64_t) const { return __number; }
  int64_t expect_int() const { return __number; }
  int64_t as_int_unchecked() const { return __number; }
  std::optional<int64_t> maybe_as_int() const { return __number; }
  explicit operator int64_t() const { return __number; }
  SymInt operator-() const { return -__number; }
#define __WARPLINT_OPERATOR(result, sign) \
  friend result operator sign(SymInt __a, SymInt __b) { return __a.__number sign __b.__number; }
#define __WARPLINT_ARITHMETIC(sign) \
  __WARPLINT_OPERATOR(SymInt, sign) \
  void operator sign## = (SymInt __b) { __number sign## = __b.__number; }
  __WARPLINT_ARITHMETIC(+)
  __WARPLINT_ARITHMETIC(-)
  __WARPLINT_ARITHMETIC(*)
  __WARPLINT_ARITHMETIC(/)
  __WARPLINT_ARITHMETIC(%)
  __WARPLINT_OPERATOR(bool, ==)
  __WARPLINT_OPERATOR(bool, !=)
  __WARPLINT_OPERATOR(bool, <)
  __WARPLINT_OPERATOR(bool, <=)
  __WARPLINT_OPERATOR(bool, >)
  __WARPLINT_OPERATOR(bool, >=)
#undef __WARPLINT_ARITHMETIC
#undef __WARPLINT_OPERATOR
};
typedef ArrayRef<SymInt> SymIntArrayRef;
template <class _Tp, unsigned = 0> using SmallVector = std::vector<_Tp>;
template <class _Tp> struct List : std::vector<_Tp> {
  using std::vector<_Tp>::vector;
};
template <class _Tp> using intrusive_ptr = std::shared_ptr<_Tp>;
template <class _Tp, class... _As> intrusive_ptr<_Tp> make_intrusive(_As &&...);
struct intrusive_ptr_target {};
using DimVector = SmallVector<int64_t>;

template <class _Tp> struct __range {
  _Tp __at, __end;
  __range begin() const { return *this; }
  __range end() const { return *this; }
  _Tp operator*() const { return __at; }
  void operator++() { ++__at; }
  bool operator!=(const __range &) const { return __at < __end; }
};
template <class _Tp> __range<_Tp> irange(_Tp __end) { return {0, __end}; }
template <class _Tp, class _Up> __range<_Up> irange(_Tp __first, _Up __end) {
  return {_Up(__first), __end};
}
template <class _It> int64_t multiply_integers(_It __at, _It __end) {
  int64_t __product = 1;
  for (; __at != __end; ++__at)
    __product *= *__at;
  return __product;
}
template <class _Tp> int64_t multiply_integers(const _Tp &__all) {
  return multiply_integers(__all.begin(), __all.end());
}
inline int64_t maybe_wrap_dim(int64_t __d, int64_t __n) { return __d < 0 ? __d + __n : __d; }
template <class... _As> std::string str(const _As &...);

enum class DeviceType : int8_t { CPU, CUDA, HIP, Meta, COMPILE_TIME_MAX_DEVICE_TYPES };
std::string DeviceTypeName(DeviceType, bool = false);
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kMeta = DeviceType::Meta;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
enum class Layout : int8_t { Strided, Sparse };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse;
using DeviceIndex = int8_t;

// Every tensor is taken to be on the one GPU.
struct Device {
  Device(DeviceType, DeviceIndex = -1) {}
  Device(const std::string &) {}
  DeviceType type() const { return kCUDA; }
  bool is_cuda() const { return true; }
  bool operator==(const Device &) const { return true; }
  bool operator!=(const Device &) const { return false; }
  bool is_cpu() const, is_meta() const, has_index() const;
  DeviceIndex index() const;
  std::string str() const;
};
struct DeviceGuard {
  DeviceGuard(__argument = {}, __argument = {});
  void set_index(DeviceIndex), set_device(Device), reset_device(Device);
};
using OptionalDeviceGuard = DeviceGuard;

// Stands for both the result of dtype() and that of type().
struct TypeMeta {
  ScalarType __type;
  operator ScalarType() const { return __type; }
  ScalarType toScalarType() const { return __type; }
  ScalarType scalarType() const { return __type; }
  size_t itemsize() const { return elementSize(__type); }
  bool is_cuda() const { return true; }
  const char *name() const;
};
inline ScalarType typeMetaToScalarType(TypeMeta __type) { return __type; }

struct TensorOptions {
  TensorOptions(__argument = {});
  TensorOptions dtype(__argument) const, device(__argument, __argument = {}) const,
      layout(Layout) const, requires_grad(bool) const, pinned_memory(bool) const,
      memory_format(__argument) const;
  TypeMeta dtype() const;
  Device device() const;
};
TensorOptions dtype(__argument), device(__argument), requires_grad(bool = true);

struct Scalar {
  Scalar(double = 0);
  template <class _Tp> _Tp to() const;
  float toFloat() const;
  double toDouble() const;
  int toInt() const;
  int64_t toLong() const;
  bool toBool() const;
};
struct Error : std::exception {};
#define __WARPLINT_PRINTABLE(type) std::ostream &operator<<(std::ostream &, const type &)
__WARPLINT_PRINTABLE(IntArrayRef);
__WARPLINT_PRINTABLE(TensorOptions);
__WARPLINT_PRINTABLE(ScalarType);
__WARPLINT_PRINTABLE(TypeMeta);
__WARPLINT_PRINTABLE(Device);

} // namespace c10

namespace caffe2 {
using c10::TypeMeta;
}

namespace at {
template <class _Tp> struct DefaultPtrTraits {
  using PtrType = _Tp *;
};
template <class _Tp> struct RestrictPtrTraits {
  using PtrType = _Tp *__restrict__;
};

template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits,
          class _Index = int64_t>
struct TensorAccessor {
  _Tp *__data;
  const _Index *__sizes, *__strides;
  _Tp *data() const { return __data; }
  _Index size(_Index __d) const { return __sizes[__d]; }
  _Index stride(_Index __d) const { return __strides[__d]; }
  decltype(auto) operator[](_Index __i) const {
    if constexpr (_Dims == 1)
      return __data[__i * __strides[0]];
    else
      return TensorAccessor<_Tp, _Dims - 1, _Traits, _Index>{__data + __i * __strides[0],
                                                             __sizes + 1, __strides + 1};
  }
};
// The bases of accessors that projects write themselves.
template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits,
          class _Index = int64_t>
struct TensorAccessorBase {
  _Tp *data_;
  const _Index *sizes_, *strides_;
  TensorAccessorBase(_Tp *__p, const _Index *__size, const _Index *__stride)
      : data_(__p), sizes_(__size), strides_(__stride) {}
  _Tp *data() const { return data_; }
  _Index size(_Index __d) const { return sizes_[__d]; }
  _Index stride(_Index __d) const { return strides_[__d]; }
};
template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits,
          class _Index = int64_t>
struct GenericPackedTensorAccessorBase {
  _Tp *data_;
  _Index sizes_[_Dims], strides_[_Dims];
  template <class _Up>
  GenericPackedTensorAccessorBase(_Tp *__p, const _Up *__size, const _Up *__stride) : data_(__p) {
    for (size_t __d = 0; __d < _Dims; ++__d)
      sizes_[__d] = __size[__d], strides_[__d] = __stride[__d];
  }
  _Tp *data() const { return data_; }
  _Index size(_Index __d) const { return sizes_[__d]; }
  _Index stride(_Index __d) const { return strides_[__d]; }
};
template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits,
          class _Index = int64_t>
struct GenericPackedTensorAccessor : GenericPackedTensorAccessorBase<_Tp, _Dims, _Traits, _Index> {
  template <class _Up>
  GenericPackedTensorAccessor(_Tp *__p, const _Up *__size, const _Up *__stride)
      : GenericPackedTensorAccessorBase<_Tp, _Dims, _Traits, _Index>(__p, __size, __stride) {}
  decltype(auto) operator[](_Index __i) const {
    return TensorAccessor<_Tp, _Dims, _Traits, _Index>{this->data_, this->sizes_,
                                                       this->strides_}[__i];
  }
};
template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<_Tp, _Dims, _Traits, int32_t>;
template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<_Tp, _Dims, _Traits, int64_t>;
template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits,
          class _Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<_Tp, _Dims, _Traits, _Index>;

struct Storage {
  size_t nbytes() const;
  void *data() const;
};

struct TensorImpl : __warplint::__shape {
  void *data;
  ScalarType type;
};

// clang-format off
#define __WARPLINT_SHAPE_KEEPING_OPERATIONS(apply) \
  apply(abs) apply(add_) apply(clamp) apply(clamp_) apply(clamp_min) apply(copy_) apply(cpu) \
  apply(cumsum) apply(div_) apply(exp) apply(fill_) apply(flip) apply(floor) apply(index_add_) \
  apply(index_put_) apply(log) apply(masked_fill_) apply(mul_) apply(reciprocal) apply(relu) \
  apply(round) apply(rsqrt) apply(scatter_) apply(scatter_add_) apply(sigmoid) apply(softmax) \
  apply(sqrt) apply(sub_) apply(tanh) apply(uniform_)
#define __WARPLINT_TENSOR_OPERATIONS(apply) \
  apply(add) apply(addmm) apply(addmm_) apply(all) apply(any) apply(argmax) apply(argmin) \
  apply(diff) apply(isinf) apply(isnan) \
  apply(argsort) apply(as_strided) apply(bmm) apply(div) apply(eq) apply(expand) \
  apply(expand_as) apply(gather) apply(ge) apply(grad) apply(gt) apply(index) \
  apply(index_select) apply(le) apply(lt) apply(masked_fill) apply(masked_select) apply(matmul) \
  apply(mean) apply(mm) apply(mul) apply(narrow) apply(ne) apply(nonzero) apply(norm) \
  apply(permute) apply(pow) apply(prod) apply(repeat) apply(repeat_interleave) apply(select) \
  apply(slice) apply(squeeze) apply(sub) apply(sum) apply(unsqueeze)
// clang-format on

struct Tensor {
  TensorImpl *__impl = nullptr;

  bool defined() const { return __impl; }
  int64_t numel() const { return __impl->__count(); }
  int64_t dim() const { return __impl->__rank(); }
  int64_t ndimension() const { return dim(); }
  int64_t size(int64_t __d) const { return __impl->__size(__d); }
  SymInt sym_size(int64_t __d) const { return size(__d); }
  SymInt sym_numel() const { return numel(); }
  int64_t stride(int64_t __d) const { return __impl->__stride(__d); }
  IntArrayRef sizes() const { return IntArrayRef(__impl->__sizes, dim()); }
  IntArrayRef strides() const { return IntArrayRef(__impl->__strides(), dim()); }
  bool is_same_size(const Tensor &__other) const { return sizes() == __other.sizes(); }
  ScalarType scalar_type() const { return __impl->type; }
  TypeMeta dtype() const { return {__impl->type}; }
  TypeMeta type() const { return {__impl->type}; }
  int64_t element_size() const { return elementSize(__impl->type); }
  int64_t itemsize() const { return element_size(); }
  size_t nbytes() const { return numel() * element_size(); }
  Device device() const { return kCUDA; }
  bool is_cuda() const { return true; }
  bool is_mtia() const { return false; }

  template <class _Tp = void> _Tp *data_ptr() const { return static_cast<_Tp *>(__impl->data); }
  template <class _Tp = void> _Tp *mutable_data_ptr() const { return data_ptr<_Tp>(); }
  template <class _Tp = void> const _Tp *const_data_ptr() const { return data_ptr<_Tp>(); }
  template <class _Tp> _Tp *data() const { return data_ptr<_Tp>(); }
  template <class _Tp, size_t _Dims> TensorAccessor<_Tp, _Dims> accessor() const {
    TORCH_CHECK(dim() == _Dims);
    return {data_ptr<_Tp>(), __impl->__sizes, __impl->__strides()};
  }
  template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits,
            class _Index = int64_t>
  GenericPackedTensorAccessor<_Tp, _Dims, _Traits, _Index> packed_accessor() const {
    TORCH_CHECK(dim() == _Dims);
    return {data_ptr<_Tp>(), __impl->__sizes, __impl->__strides()};
  }
  template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits,
            class _Index = int64_t>
  auto generic_packed_accessor() const {
    return packed_accessor<_Tp, _Dims, _Traits, _Index>();
  }
  template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits>
  auto packed_accessor32() const {
    return packed_accessor<_Tp, _Dims, _Traits, int32_t>();
  }
  template <class _Tp, size_t _Dims, template <class> class _Traits = DefaultPtrTraits>
  auto packed_accessor64() const {
    return packed_accessor<_Tp, _Dims, _Traits, int64_t>();
  }

  static Tensor __shaped(IntArrayRef __sizes, void *__data = __warplint::__allocate()) {
    auto *__made = static_cast<TensorImpl *>(__warplint::__allocate());
    __made->__assign(__sizes.data(), __sizes.size());
    __made->data = __data;
    return {__made};
  }
  Tensor __viewed(IntArrayRef __sizes) const {
    Tensor __view = __shaped(__sizes, __impl->data);
    __view.__impl->type = __impl->type;
    return __view;
  }
  Tensor view(IntArrayRef __sizes) const {
    int64_t __all[TensorImpl::__max_rank], __known = 1, __open = -1;
    for (size_t __d = 0; __d < __sizes.size(); ++__d)
      if ((__all[__d] = __sizes.__items[__d]) < 0)
        __open = __d;
      else
        __known *= __all[__d];
    if (__open >= 0) {
      TORCH_CHECK(numel() % __known == 0);
      __all[__open] = numel() / __known;
    }
    return __viewed({__all, __sizes.size()});
  }
  Tensor reshape(IntArrayRef __sizes) const { return view(__sizes); }
  Tensor view_as(const Tensor &__other) const { return __viewed(__other.sizes()); }
  Tensor reshape_as(const Tensor &__other) const { return view_as(__other); }
  const Tensor &resize_(IntArrayRef __sizes) const {
    __impl->__assign(__sizes.data(), __sizes.size());
    return *this;
  }
  const Tensor &resize_as_(const Tensor &__other) const { return resize_(__other.sizes()); }
  Tensor flatten() const { return __viewed(numel()); }
  Tensor transpose(int64_t __a, int64_t __b) const {
    Tensor __view = __viewed(sizes());
    __a = __impl->__axis(__a), __b = __impl->__axis(__b);
    __view.__impl->__sizes[__a] = size(__b), __view.__impl->__strides()[__a] = stride(__b);
    __view.__impl->__sizes[__b] = size(__a), __view.__impl->__strides()[__b] = stride(__a);
    return __view;
  }
  Tensor t() const { return transpose(0, 1); }
  Tensor clone(__WARPLINT_ARGUMENTS) const { return __shaped(sizes()); }
#define __WARPLINT_NEW_TENSOR(name) \
  Tensor name(IntArrayRef __sizes, __WARPLINT_ARGUMENTS) const { return __shaped(__sizes); }
  __WARPLINT_NEW_TENSOR(new_empty)
  __WARPLINT_NEW_TENSOR(new_zeros)
  __WARPLINT_NEW_TENSOR(new_ones)
  __WARPLINT_NEW_TENSOR(new_full)
  Tensor view(ScalarType) const;

  Tensor __copied() const {
    auto *__made = static_cast<TensorImpl *>(__warplint::__allocate());
    *__made = *__impl;
    return {__made};
  }
  // A view in which so many dimensions from the first give way to one, or to none if its size is
  // negative. A tensor that lacks them stays as it is: one of a higher rank would do the same.
  Tensor __spliced(int64_t __first, int64_t __count, int64_t __size = -1,
                   int64_t __step = 1) const {
    int64_t __n = dim(), __rank = __n - __count + (__size >= 0);
    TensorImpl *__made = __copied().__impl;
    if (__first < 0 || __first + __count > __n || __rank > TensorImpl::__max_rank)
      return {__made};
    __made->__dimensions = __rank;
    __made->__sizes[0] = 1;
    for (int64_t __to = 0; __to < __rank; ++__to) {
      bool __is_new = __to == __first && __size >= 0;
      int64_t __from = __to < __first ? __to : __to + __n - __rank;
      __made->__sizes[__to] = __is_new ? __size : __impl->__sizes[__from];
      __made->__strides()[__to] = __is_new ? __step : __impl->__strides()[__from];
    }
    return {__made};
  }
  Tensor unsqueeze(int64_t __d) const { return __spliced(maybe_wrap_dim(__d, dim() + 1), 0, 1); }
  Tensor squeeze(int64_t __d) const {
    return __spliced(maybe_wrap_dim(__d, dim()), size(__d) == 1);
  }
  Tensor select(int64_t __d, int64_t) const { return __spliced(maybe_wrap_dim(__d, dim()), 1); }
  Tensor narrow(int64_t __d, int64_t, int64_t __length) const {
    TORCH_CHECK(__length >= 0 && __length <= size(__d));
    return __spliced(maybe_wrap_dim(__d, dim()), 1, __length, stride(__d));
  }
  Tensor flatten(int64_t __first, int64_t __last = -1) const {
    __first = __impl->__axis(__first), __last = __impl->__axis(__last);
    int64_t __size = 1;
    for (int64_t __d = __first; __d <= __last; ++__d)
      __size *= __impl->__sizes[__d];
    return __viewed(__spliced(__first, __last - __first + 1, __size).sizes());
  }

  // These keep the shape.
#define __WARPLINT_SAME_SHAPE(name) \
  Tensor name(__WARPLINT_ARGUMENTS) const { return *this; }
  __WARPLINT_SAME_SHAPE(contiguous)
  __WARPLINT_SAME_SHAPE(to)
  __WARPLINT_SAME_SHAPE(toType)
  __WARPLINT_SAME_SHAPE(type_as)
  __WARPLINT_SAME_SHAPE(cuda)
  __WARPLINT_SAME_SHAPE(detach)
  __WARPLINT_SAME_SHAPE(zero_)
  __WARPLINT_SAME_SHAPE(requires_grad_)
  __WARPLINT_SAME_SHAPE(set_requires_grad)
  __WARPLINT_SAME_SHAPE(pin_memory)
#define __WARPLINT_SHAPE_KEEPING_METHOD(name) \
  Tensor name(__WARPLINT_ARGUMENTS) const { return __copied(); }
  __WARPLINT_SHAPE_KEEPING_OPERATIONS(__WARPLINT_SHAPE_KEEPING_METHOD)
  const Tensor *expect_contiguous(__argument = {}) const { return this; }

  // After these, the shape is unknown.
  static void __reshape(TensorImpl *);
#define __WARPLINT_RESHAPING_METHOD(name) \
  Tensor name(__WARPLINT_ARGUMENTS) const { return __reshape(__impl), *this; }
  __WARPLINT_RESHAPING_METHOD(set_)
  __WARPLINT_RESHAPING_METHOD(squeeze_)
  __WARPLINT_RESHAPING_METHOD(transpose_)
  __WARPLINT_RESHAPING_METHOD(unsqueeze_)
  bool is_contiguous(__argument = {}) const, is_cpu() const, is_sparse() const, is_pinned() const,
      is_floating_point() const, is_complex() const, is_non_overlapping_and_dense() const,
      is_same(const Tensor &) const, equal(const Tensor &) const, requires_grad() const,
      has_storage() const;
  Storage storage() const;
  int64_t get_device() const, get_device_index() const, storage_offset() const;
  TensorOptions options() const;
  Layout layout() const;
  MemoryFormat suggest_memory_format() const;
  std::string toString() const;
  Scalar item() const;
  template <class _Tp> _Tp item() const;
  void reset(), record_stream(__argument) const;
  std::vector<Tensor> chunk(__WARPLINT_ARGUMENTS) const, split(__WARPLINT_ARGUMENTS) const,
      unbind(__WARPLINT_ARGUMENTS) const;
  std::tuple<Tensor, Tensor> sort(__WARPLINT_ARGUMENTS) const, topk(__WARPLINT_ARGUMENTS) const,
      max(int64_t, bool = false) const, min(int64_t, bool = false) const;
  Tensor max() const,
      min() const, operator-() const, operator~() const, operator[](__argument) const,
      &operator=(const Scalar &);
  typedef Tensor __binary(__argument) const;
  __binary operator+, operator-, operator*, operator/, operator%, operator&, operator|, operator==
      ,
      operator!=, operator<, operator<=, operator>, operator>=, operator+=, operator-=, operator*=,
                                                                                        operator/=;
#define __WARPLINT_TENSOR_METHOD(name) Tensor name(__WARPLINT_ARGUMENTS) const;
  __WARPLINT_TENSOR_OPERATIONS(__WARPLINT_TENSOR_METHOD)
};
Tensor operator+(double, const Tensor &), operator-(double, const Tensor &),
                                          operator*(double, const Tensor &),
                                          operator/(double, const Tensor &);
std::ostream &operator<<(std::ostream &, const Tensor &);
using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;
using Type = TypeMeta;

inline Tensor reshape(const Tensor &__t, IntArrayRef __sizes) { return __t.view(__sizes); }
inline Tensor view(const Tensor &__t, IntArrayRef __sizes) { return __t.view(__sizes); }
inline Tensor transpose(const Tensor &__t, int64_t __a, int64_t __b) {
  return __t.transpose(__a, __b);
}
inline Tensor clone(const Tensor &__t, __WARPLINT_ARGUMENTS) { return __t.clone(); }
inline Tensor t(const Tensor &__t) { return __t.t(); }
inline Tensor flatten(const Tensor &__t, int64_t __first = 0, int64_t __last = -1) {
  return __t.flatten(__first, __last);
}
#define __WARPLINT_NEW_TENSOR_FUNCTION(name) \
  inline Tensor name(const Tensor &, IntArrayRef __sizes, __WARPLINT_ARGUMENTS) { \
    return Tensor::__shaped(__sizes); \
  }
__WARPLINT_NEW_TENSOR_FUNCTION(new_empty)
__WARPLINT_NEW_TENSOR_FUNCTION(new_zeros)
#define __WARPLINT_TENSOR_FACTORY(name) \
  inline Tensor name(IntArrayRef __sizes, __WARPLINT_ARGUMENTS) { \
    return Tensor::__shaped(__sizes); \
  } \
  inline Tensor name##_like(const Tensor &__t, __WARPLINT_ARGUMENTS) { \
    return Tensor::__shaped(__t.sizes()); \
  }
__WARPLINT_TENSOR_FACTORY(empty)
__WARPLINT_TENSOR_FACTORY(zeros)
__WARPLINT_TENSOR_FACTORY(ones)
__WARPLINT_TENSOR_FACTORY(full)
__WARPLINT_TENSOR_FACTORY(rand)
__WARPLINT_TENSOR_FACTORY(randn)

// Any other new tensor is opaque.
#define __WARPLINT_TENSOR_FUNCTION(name) Tensor name(__WARPLINT_ARGUMENTS);
__WARPLINT_TENSOR_FUNCTION(empty_symint)
__WARPLINT_TENSOR_FUNCTION(empty_strided)
__WARPLINT_TENSOR_FUNCTION(randint)
__WARPLINT_TENSOR_FUNCTION(randperm)
__WARPLINT_TENSOR_FUNCTION(arange)
__WARPLINT_TENSOR_FUNCTION(linspace)
__WARPLINT_TENSOR_FUNCTION(eye)
__WARPLINT_TENSOR_FUNCTION(tensor)
__WARPLINT_TENSOR_FUNCTION(scalar_tensor)
__WARPLINT_TENSOR_FUNCTION(from_blob)
__WARPLINT_TENSOR_FUNCTION(cat)
__WARPLINT_TENSOR_FUNCTION(stack)
__WARPLINT_TENSOR_FUNCTION(where)
__WARPLINT_TENSOR_FUNCTION(sum_out)
__WARPLINT_TENSOR_FUNCTION(cumsum_out)
__WARPLINT_TENSOR_FUNCTION(mm_out)
__WARPLINT_TENSOR_FUNCTION(bmm_out)
__WARPLINT_TENSOR_FUNCTION(addmm_out)
__WARPLINT_TENSOR_FUNCTION(matmul_out)
// A tensor comes first, so that `using namespace at` does not capture calls of exp or abs.
#define __WARPLINT_TENSOR_OPERATION(name) Tensor name(const Tensor &, __WARPLINT_ARGUMENTS);
__WARPLINT_TENSOR_OPERATIONS(__WARPLINT_TENSOR_OPERATION)
#define __WARPLINT_SHAPE_KEEPING_FUNCTION(name) \
  inline Tensor name(const Tensor &__t, __WARPLINT_ARGUMENTS) { return __t.__copied(); }
__WARPLINT_SHAPE_KEEPING_OPERATIONS(__WARPLINT_SHAPE_KEEPING_FUNCTION)
std::tuple<Tensor, Tensor> sort(const Tensor &, __WARPLINT_ARGUMENTS),
    topk(const Tensor &, __WARPLINT_ARGUMENTS), max(const Tensor &, int64_t, bool = false),
    min(const Tensor &, int64_t, bool = false);
std::tuple<Tensor, Tensor> _unique(__WARPLINT_ARGUMENTS);
std::tuple<Tensor, Tensor, Tensor> unique_dim(__WARPLINT_ARGUMENTS),
    unique_consecutive(__WARPLINT_ARGUMENTS);
Tensor max(const Tensor &), min(const Tensor &);
inline int64_t numel(const Tensor &__t) { return __t.numel(); }
Device device_of(const Tensor &);

struct TensorArg {
  const Tensor &tensor;
  TensorArg(const Tensor &__t, const char *, int) : tensor(__t) {}
  const Tensor *operator->() const { return &tensor; }
  const Tensor &operator*() const { return tensor; }
};
using CheckedFrom = const char *;
void checkAllSameGPU(CheckedFrom, __argument), checkAllSameType(CheckedFrom, __argument),
    checkAllContiguous(CheckedFrom, __argument), checkContiguous(CheckedFrom, __argument),
    checkSameGPU(CheckedFrom, __argument, __argument),
    checkSameType(CheckedFrom, __argument, __argument),
    checkScalarType(CheckedFrom, __argument, ScalarType);
inline void checkDim(CheckedFrom, const TensorArg &__t, int64_t __n) {
  TORCH_CHECK(__t->dim() == __n);
}
inline void checkSize(CheckedFrom, const TensorArg &__t, int64_t __d, int64_t __n) {
  TORCH_CHECK(__t->size(__d) == __n);
}
inline void checkSize(CheckedFrom, const TensorArg &__t, IntArrayRef __sizes) {
  TORCH_CHECK(__t->sizes() == __sizes);
}
inline void checkSameSize(CheckedFrom, const TensorArg &__a, const TensorArg &__b) {
  TORCH_CHECK(__a->is_same_size(*__b));
}

struct Context {
  void alertNotDeterministic(const char *), lazyInitCUDA();
  bool deterministicAlgorithms() const, allowTF32CuBLAS() const;
};
Context &globalContext();
struct NoGradGuard {};
struct GradMode {
  static bool is_enabled();
};

namespace indexing {
struct Slice {
  Slice(__WARPLINT_ARGUMENTS);
};
extern const __argument None, Ellipsis;
} // namespace indexing
} // namespace at

namespace torch {
using namespace at;
using Dtype = ScalarType;
using CustomClassHolder = c10::intrusive_ptr_target;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
                kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte, kI8 = kChar,
                kI16 = kShort, kI32 = kInt, kI64 = kLong, kF16 = kHalf, kF32 = kFloat,
                kF64 = kDouble;
} // namespace torch

#pragma clang force_cuda_host_device end
