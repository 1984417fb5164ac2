// What nvcc gives unasked and Clang's wrapper of a real toolkit does not.
// Force-included after that wrapper.
#pragma once
#pragma clang system_header

#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif
#ifndef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ __CUDA_ARCH__
#endif
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
// Without this, only nvcc gets the cluster of cooperative groups.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE 1

// Clang lacks these attributes, or takes them only in HIP.
#undef __managed__
#define __managed__ __attribute__((device))
#undef __grid_constant__
#define __grid_constant__
#undef __maxnreg__
#define __maxnreg__(count)
#undef __cluster_dims__
#define __cluster_dims__(...) __attribute__((annotate("warplint_cluster_dims", ##__VA_ARGS__)))
#undef __block_size__
#define __WARPLINT_EXTENTS(...) __VA_ARGS__
#define __block_size__(block, ...) \
  __attribute__((annotate("warplint_block_size", __WARPLINT_EXTENTS block)))

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <limits>
#include <math.h>
#include <new>
#include <stdint.h>
#include <stdio.h>
#include <time.h>
#include <type_traits>
#include <utility>

// Everything below is a template, and so gives way to a function that this
// Clang, this toolkit or the program declares.
#define __WARPLINT_MIN_MAX(result, first, second) \
  template <int = 0> __host__ __device__ result min(first, second); \
  template <int = 0> __host__ __device__ result max(first, second)
#define __WARPLINT_MIN_MAX_PAIR(narrow, wide) \
  __WARPLINT_MIN_MAX(narrow, narrow, narrow); \
  __WARPLINT_MIN_MAX(wide, wide, wide); \
  __WARPLINT_MIN_MAX(wide, narrow, wide); \
  __WARPLINT_MIN_MAX(wide, wide, narrow)
__WARPLINT_MIN_MAX_PAIR(int, unsigned);
__WARPLINT_MIN_MAX_PAIR(long, unsigned long);
__WARPLINT_MIN_MAX_PAIR(long long, unsigned long long);
__WARPLINT_MIN_MAX_PAIR(float, double);

template <int = 0> __host__ float rsqrtf(float);
template <int = 0> __host__ double rsqrt(double);
using std::isfinite, std::isinf, std::isnan, std::signbit;

#define __WARPLINT_LOAD(name) \
  template <class _Tp> __device__ _Tp name(const _Tp *__p) { return *__p; }
#define __WARPLINT_STORE(name) \
  template <class _Tp, class _Up> __device__ void name(_Tp *__p, _Up __x) { *__p = __x; }
__WARPLINT_LOAD(__ldca)
__WARPLINT_LOAD(__ldcg)
__WARPLINT_LOAD(__ldcs)
__WARPLINT_LOAD(__ldcv)
__WARPLINT_LOAD(__ldlu)
__WARPLINT_STORE(__stcg)
__WARPLINT_STORE(__stcs)
__WARPLINT_STORE(__stwb)
__WARPLINT_STORE(__stwt)

template <int = 0> __device__ int __reduce_add_sync(unsigned, int);
template <int = 0> __device__ int __reduce_min_sync(unsigned, int);
template <int = 0> __device__ int __reduce_max_sync(unsigned, int);
template <int = 0>
__device__ unsigned short atomicCAS(unsigned short *, unsigned short, unsigned short);
template <int = 0> __device__ float2 atomicAdd(float2 *, float2);
template <int = 0> __device__ float4 atomicAdd(float4 *, float4);
template <int = 0> __device__ void __nanosleep(unsigned);
template <int = 0> __device__ float __tanhf(float);
template <int = 0> __device__ void cudaGridDependencySynchronize();
template <int = 0> __device__ void cudaTriggerProgrammaticLaunchCompletion();

// Clang launches through this when it does not know the toolkit's version.
extern "C" __host__ __device__ cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0,
                                                             cudaStream_t = 0);
