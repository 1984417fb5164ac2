// PyTorch's checks and portability macros.
#pragma once
#include "../frameworks/warplint_checks.h"
#include <cassert>
#include <cstdint>
#pragma clang force_cuda_host_device begin

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 6
#define TORCH_VERSION_PATCH 0
#define TORCH_API
#define C10_API
#define C10_EXPORT
#define C10_HOST __host__
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define C10_ALWAYS_INLINE inline
#define C10_UNUSED __attribute__((unused))
#define C10_RESTRICT __restrict__
#define C10_LIKELY(condition) (condition)
#define C10_UNLIKELY(condition) (condition)
#define C10_WARP_SIZE 32
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#define C10_MAX_THREADS_PER_BLOCK(threads) (threads)
#define __WARPLINT_JOIN(first, second) first##second
#define C10_CONCATENATE(first, second) __WARPLINT_JOIN(first, second)
#define C10_STRINGIZE(text) #text

namespace c10 {
[[noreturn]] void __check_failed();
}

// Messages are dropped, so that what they print need not be declared.
#define TORCH_CHECK(condition, ...) \
  if (!(condition)) { \
    ::c10::__check_failed(); \
  }
#define TORCH_CHECK_WITH(error, ...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_ARG TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define CUDA_KERNEL_ASSERT TORCH_CHECK
#define CUDA_KERNEL_ASSERT_MSG TORCH_CHECK
#define CUDA_KERNEL_ASSERT_PRINTF TORCH_CHECK
#define THArgCheck TORCH_CHECK
#define TORCH_CHECK_EQ(a, b) __WARPLINT_CHECK((a) == (b))
#define TORCH_CHECK_NE(a, b) __WARPLINT_CHECK((a) != (b))
#define TORCH_CHECK_LT(a, b) __WARPLINT_CHECK((a) < (b))
#define TORCH_CHECK_LE(a, b) __WARPLINT_CHECK((a) <= (b))
#define TORCH_CHECK_GT(a, b) __WARPLINT_CHECK((a) > (b))
#define TORCH_CHECK_GE(a, b) __WARPLINT_CHECK((a) >= (b))
#define CAFFE_ENFORCE TORCH_CHECK
#define CAFFE_ENFORCE_EQ(a, b, ...) TORCH_CHECK_EQ(a, b)
#define CAFFE_ENFORCE_NE(a, b, ...) TORCH_CHECK_NE(a, b)
#define CAFFE_ENFORCE_LT(a, b, ...) TORCH_CHECK_LT(a, b)
#define CAFFE_ENFORCE_LE(a, b, ...) TORCH_CHECK_LE(a, b)
#define CAFFE_ENFORCE_GT(a, b, ...) TORCH_CHECK_GT(a, b)
#define CAFFE_ENFORCE_GE(a, b, ...) TORCH_CHECK_GE(a, b)
#define TORCH_DCHECK_EQ TORCH_CHECK_EQ
#define TORCH_DCHECK_NE TORCH_CHECK_NE
#define TORCH_DCHECK_LT TORCH_CHECK_LT
#define TORCH_DCHECK_LE TORCH_CHECK_LE
#define TORCH_DCHECK_GT TORCH_CHECK_GT
#define TORCH_DCHECK_GE TORCH_CHECK_GE
#define AT_ERROR(...) ::c10::__check_failed()
#define C10_THROW_ERROR(...) ::c10::__check_failed()

#define TORCH_WARN(...) ((void)0)
#define TORCH_WARN_ONCE(...) ((void)0)

// Zero is success for the runtime and all its libraries.
#define C10_CUDA_CHECK(...) \
  do { \
    TORCH_CHECK(static_cast<int>(__VA_ARGS__) == 0) \
  } while (0)
#define C10_CUDA_CHECK_WARN(...) ((void)(__VA_ARGS__))
#define C10_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define AT_CUDNN_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_CUDASPARSE_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK() ((void)0)

// Device-side assertions give a kernel two more parameters.
#define CUDA_KERNEL_ASSERT2 TORCH_CHECK
#define TORCH_DSA_KERNEL_ARGS void *assertions_data, unsigned assertion_caller_id
#define TORCH_DSA_KERNEL_ARGS_PASS assertions_data, assertion_caller_id
#define TORCH_DSA_KERNEL_LAUNCH(kernel, grid, block, bytes, stream, ...) \
  kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__, nullptr, 0)

#pragma clang force_cuda_host_device end
