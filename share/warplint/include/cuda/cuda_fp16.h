// Half precision.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#include "warplint_float16.h"
#pragma clang force_cuda_host_device begin

__WARPLINT_FLOAT16(__half, __half2, half)
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

#pragma clang force_cuda_host_device end
