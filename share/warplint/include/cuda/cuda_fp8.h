// Floating point in 8, 6 and 4 bits.
#pragma once
#include "cuda_bf16.h"
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#pragma clang force_cuda_host_device begin

typedef unsigned char __nv_fp8_storage_t, __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp8x2_storage_t, __nv_fp4x4_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };
enum __nv_fp4_interpretation_t { __NV_E2M1 };
enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

#define __WARPLINT_MINIFLOAT(name, storage) \
  struct name { \
    storage __x; \
    name() = default; \
    template <class _Tp> explicit name(const _Tp &); \
    template <class _Tp> name(const _Tp &, const _Tp &); \
    template <class _Tp> explicit operator _Tp() const; \
  }
#define __WARPLINT_MINIFLOATS(bits, format, one, two, four) \
  __WARPLINT_MINIFLOAT(__nv_fp##bits##_##format, one); \
  __WARPLINT_MINIFLOAT(__nv_fp##bits##x2_##format, two); \
  __WARPLINT_MINIFLOAT(__nv_fp##bits##x4_##format, four)
__WARPLINT_MINIFLOATS(8, e4m3, uint8_t, uint16_t, uint32_t);
__WARPLINT_MINIFLOATS(8, e5m2, uint8_t, uint16_t, uint32_t);
__WARPLINT_MINIFLOATS(8, e8m0, uint8_t, uint16_t, uint32_t);
__WARPLINT_MINIFLOATS(6, e2m3, uint8_t, uint16_t, uint32_t);
__WARPLINT_MINIFLOATS(6, e3m2, uint8_t, uint16_t, uint32_t);
__WARPLINT_MINIFLOATS(4, e2m1, uint8_t, uint8_t, uint16_t);

uint8_t __nv_cvt_float_to_fp8(float, int, int), __nv_cvt_double_to_fp8(double, int, int),
    __nv_cvt_halfraw_to_fp8(__half_raw, int, int),
    __nv_cvt_bfloat16raw_to_fp8(__nv_bfloat16_raw, int, int),
    __nv_cvt_float_to_e8m0(float, int, int),
    __nv_cvt_bfloat16raw_to_e8m0(__nv_bfloat16_raw, int, int),
    __nv_cvt_float_to_fp4(float, int, int), __nv_cvt_float2_to_fp4x2(float2, int, int);
uint16_t __nv_cvt_float2_to_fp8x2(float2, int, int),
    __nv_cvt_halfraw2_to_fp8x2(__half2_raw, int, int),
    __nv_cvt_bfloat16raw2_to_fp8x2(__nv_bfloat162_raw, int, int),
    __nv_cvt_float2_to_e8m0x2(float2, int, int);
__half_raw __nv_cvt_fp8_to_halfraw(uint8_t, int), __nv_cvt_fp4_to_halfraw(uint8_t, int);
__half2_raw __nv_cvt_fp8x2_to_halfraw2(uint16_t, int), __nv_cvt_fp4x2_to_halfraw2(uint8_t, int);
__nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(uint8_t);
__nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(uint16_t);

#pragma clang force_cuda_host_device end
