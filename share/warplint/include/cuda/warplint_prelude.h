// What nvcc gives every file unasked. Force-included.
#pragma once
#pragma clang system_header

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 8
#define __CUDACC_VER_BUILD__ 93
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#ifndef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ __CUDA_ARCH__
#endif

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
// Clang takes the managed attribute only in HIP.
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(count)
#define __cluster_dims__(...) __attribute__((annotate("warplint_cluster_dims", ##__VA_ARGS__)))
#define __WARPLINT_EXTENTS(...) __VA_ARGS__
#define __block_size__(block, ...) \
  __attribute__((annotate("warplint_block_size", __WARPLINT_EXTENTS block)))
#define __device_builtin__
#define CUDARTAPI
#define CUDART_CB

#include "../std/assert.h"
#include "../std/c_math.h"
#include "../std/std_utility.h"
#include "cuda_runtime.h"
#include "warplint_intrinsics.h"
#include "warplint_async.h"
#include "warplint_textures.h"
