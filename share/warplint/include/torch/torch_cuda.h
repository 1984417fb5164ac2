// Everything in PyTorch that a launcher needs: streams, devices, generators, bindings.
#pragma once
#include "torch_tensor.h"
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <stdexcept>
#pragma clang force_cuda_host_device begin

namespace c10 {
struct DataPtr {
  void *get() const, *mutable_get();
};
struct Allocator {
  DataPtr allocate(size_t) const;
  void *raw_allocate(size_t), raw_deallocate(void *);
};

namespace cuda {
struct CUDAStream {
  operator cudaStream_t() const;
  cudaStream_t stream() const;
  Device device() const;
  DeviceIndex device_index() const;
  int64_t id() const;
  void synchronize() const;
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1), getDefaultCUDAStream(DeviceIndex = -1),
    getStreamFromPool(bool = false, DeviceIndex = -1),
    getStreamFromExternal(cudaStream_t, DeviceIndex);
void setCurrentCUDAStream(CUDAStream), set_device(DeviceIndex), device_synchronize();
DeviceIndex current_device(), device_count();
typedef DeviceGuard CUDAGuard, OptionalCUDAGuard, CUDAStreamGuard, OptionalCUDAStreamGuard;
struct CUDAKernelLaunchRegistry {
  static CUDAKernelLaunchRegistry &get_singleton_ref();
  void *get_uvm_assertions_ptr_for_current_device();
  uint32_t insert(const char *, const char *, uint32_t, const char *, int32_t);
  bool has_failed() const;
};
namespace CUDACachingAllocator {
Allocator *get();
void *raw_alloc(size_t), raw_delete(void *), emptyCache(), recordStream(__argument, CUDAStream);
} // namespace CUDACachingAllocator
namespace compat {
using ::abs, ::exp, ::log, ::log1p, ::sqrt, ::rsqrt, ::pow, ::floor, ::ceil, ::tanh, ::sincos,
    ::copysign, ::normcdf, ::min, ::max;
}
} // namespace cuda
} // namespace c10

namespace at {
struct PhiloxCudaState {
  union Payload {
    uint64_t val;
    int64_t *ptr;
  } seed_, offset_;
  uint32_t offset_intragraph_;
  bool captured_;
  PhiloxCudaState() = default;
  PhiloxCudaState(uint64_t, uint64_t);
};
struct Generator {
  std::mutex &mutex() const;
  uint64_t current_seed() const;
  template <class _Tp> _Tp *get() const;
};
struct CUDAGeneratorImpl {
  std::mutex mutex_;
  uint64_t current_seed() const;
  PhiloxCudaState philox_cuda_state(uint64_t);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t);
};
template <class _Tp> _Tp *get_generator_or_default(__argument, __argument);
template <class _Tp> _Tp *check_generator(__argument);

namespace cuda {
using namespace c10::cuda;
cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(DeviceIndex);
int warp_size();
int64_t getNumGPUs();
bool is_available();
cublasHandle_t getCurrentCUDABlasHandle();
Allocator *getCUDADeviceAllocator();
template <class _Tp> constexpr _Tp ATenCeilDiv(_Tp __a, _Tp __b) { return (__a + __b - 1) / __b; }
inline int getLaneId() { return __nvvm_read_ptx_sreg_laneid(); }
inline unsigned getLaneMaskLt() { return __nvvm_read_ptx_sreg_lanemask_lt(); }
inline unsigned getLaneMaskLe() { return __nvvm_read_ptx_sreg_lanemask_le(); }
inline unsigned getLaneMaskGt() { return __nvvm_read_ptx_sreg_lanemask_gt(); }
inline unsigned getLaneMaskGe() { return __nvvm_read_ptx_sreg_lanemask_ge(); }
struct CUDAEvent {
  CUDAEvent(unsigned = 0);
  void record(__argument = {}), block(CUDAStream), synchronize() const;
};
namespace philox {
std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState);
}
namespace blas {
template <class _Tp = void, class... _As> void gemm(_As...);
}

namespace detail {
const Generator &getDefaultCUDAGenerator(DeviceIndex = -1);
bool canUse32BitIndexMath(const Tensor &, int64_t = 0);
constexpr int CUDA_NUM_THREADS = 1024;
inline int GET_BLOCKS(int64_t __n, int64_t __threads = CUDA_NUM_THREADS) {
  return (__n + __threads - 1) / __threads;
}

template <class _Tp, class _Index> struct TensorInfo {
  _Tp *data;
  _Index sizes[25], strides[25];
  int dims;
  int collapseDims(int = -1);
  void reduceDim(int);
  bool isContiguous() const;
};
template <class _Tp, class _Index> TensorInfo<_Tp, _Index> getTensorInfo(const Tensor &);
template <class _Tp, class _Index, int> struct IndexToOffset {
  static _Index get(_Index, const TensorInfo<_Tp, _Index> &);
};
} // namespace detail
} // namespace cuda

namespace native {
using cuda::detail::canUse32BitIndexMath;
inline namespace memory {
template <class _Tp, int _Size> struct alignas(sizeof(_Tp) * _Size) aligned_vector {
  _Tp val[_Size];
};
} // namespace memory
} // namespace native
} // namespace at

#define CUDA_KERNEL_LOOP_TYPE(i, n, type) \
  for (type i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

namespace pybind11 {
struct arg {
  arg(const char *);
  template <class _Tp> arg &operator=(const _Tp &) { return *this; }
};
struct gil_scoped_release {};
typedef std::runtime_error value_error, type_error, index_error, key_error, cast_error;
template <class...> struct call_guard {};
template <class...> c10::__argument init();
struct module_ {
  template <class... _As> module_ &def(const _As &...) { return *this; }
  template <class... _As> module_ &impl(const _As &...) { return *this; }
  template <class... _As> module_ &def_static(const _As &...) { return *this; }
  template <class... _As> module_ &def_readonly(const _As &...) { return *this; }
  template <class... _As> module_ &def_readwrite(const _As &...) { return *this; }
  const char *&doc();
};
using module = module_;
struct buffer_info {
  void *ptr;
  ssize_t size, ndim;
  std::vector<ssize_t> shape, strides;
};
template <class _Tp, int = 0> struct array_t {
  array_t(__WARPLINT_ARGUMENTS);
  buffer_info request(bool = false) const;
  _Tp *data() const, *mutable_data();
  ssize_t size() const, ndim() const, shape(ssize_t) const;
};
template <class...> struct class_ : module_ {
  class_(module_ &, const char *);
};
} // namespace pybind11
namespace py = pybind11;
namespace nanobind = pybind11;
namespace torch {
using Library = pybind11::module_;
}

#define __WARPLINT_BINDINGS(number, variable) \
  static void __WARPLINT_JOIN(__bindings, number)(::pybind11::module_ & variable)
#define PYBIND11_MODULE(name, variable) __WARPLINT_BINDINGS(__COUNTER__, variable)
#define NB_MODULE PYBIND11_MODULE
#define TORCH_LIBRARY PYBIND11_MODULE
#define TORCH_LIBRARY_FRAGMENT PYBIND11_MODULE
#define TORCH_LIBRARY_IMPL(name, key, variable) PYBIND11_MODULE(name, variable)
#define TORCH_FN(function) function
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
// The stable ABI is the same interface under other names.
namespace torch {
namespace headeronly {
using namespace c10;
using IntHeaderOnlyArrayRef = IntArrayRef;
template <class _Tp> using HeaderOnlyArrayRef = ArrayRef<_Tp>;
} // namespace headeronly
namespace stable {
using namespace at;
inline Tensor contiguous(const Tensor &__t) { return __t; }
inline Tensor zero_(const Tensor &__t) { return __t; }
namespace accelerator {
using c10::DeviceGuard;
using DeviceIndex = int32_t;
DeviceIndex getCurrentDeviceIndex();
} // namespace accelerator
} // namespace stable
} // namespace torch
int aoti_torch_get_current_cuda_stream(int32_t, void **);
#define TORCH_ERROR_CODE_CHECK C10_CUDA_CHECK
#define STD_CUDA_CHECK C10_CUDA_CHECK
#define STD_CUDA_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK
#define STABLE_TORCH_LIBRARY TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL TORCH_LIBRARY_IMPL
#define TORCH_BOX TORCH_FN
#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE
#define THO_PRIVATE_CASE_TYPE_USING_HINT AT_PRIVATE_CASE_TYPE_USING_HINT

#pragma clang force_cuda_host_device end
