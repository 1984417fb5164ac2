// The vector types, dim3 and the built-in variables.
#pragma once
#pragma clang force_cuda_host_device begin

#define __WARPLINT_VECTORS(name, type) \
  struct name##1 { type x; }; \
  struct __align__(2 * sizeof(type)) name##2 { type x, y; }; \
  struct name##3 { type x, y, z; }; \
  struct __align__(sizeof(type) < 4 ? 4 * sizeof(type) : 16) name##4 { type x, y, z, w; }; \
  constexpr name##1 make_##name##1(type __x) { return {__x}; } \
  constexpr name##2 make_##name##2(type __x, type __y) { return {__x, __y}; } \
  constexpr name##3 make_##name##3(type __x, type __y, type __z) { return {__x, __y, __z}; } \
  constexpr name##4 make_##name##4(type __x, type __y, type __z, type __w) { \
    return {__x, __y, __z, __w}; \
  }
__WARPLINT_VECTORS(char, signed char)
__WARPLINT_VECTORS(uchar, unsigned char)
__WARPLINT_VECTORS(short, short)
__WARPLINT_VECTORS(ushort, unsigned short)
__WARPLINT_VECTORS(int, int)
__WARPLINT_VECTORS(uint, unsigned)
__WARPLINT_VECTORS(long, long)
__WARPLINT_VECTORS(ulong, unsigned long)
__WARPLINT_VECTORS(longlong, long long)
__WARPLINT_VECTORS(ulonglong, unsigned long long)
__WARPLINT_VECTORS(float, float)
__WARPLINT_VECTORS(double, double)

// CUDA 13 spells out the alignment of the 32-byte vectors.
#define __WARPLINT_ALIGNED_VECTOR(name, type, bytes) \
  struct __align__(bytes) name##_##bytes##a { \
    type x, y, z, w; \
  }; \
  constexpr name##_##bytes##a make_##name##_##bytes##a(type __x, type __y, type __z, type __w) { \
    return {__x, __y, __z, __w}; \
  }
__WARPLINT_ALIGNED_VECTOR(double4, double, 16)
__WARPLINT_ALIGNED_VECTOR(double4, double, 32)
__WARPLINT_ALIGNED_VECTOR(longlong4, long long, 16)
__WARPLINT_ALIGNED_VECTOR(longlong4, long long, 32)
__WARPLINT_ALIGNED_VECTOR(ulonglong4, unsigned long long, 16)
__WARPLINT_ALIGNED_VECTOR(ulonglong4, unsigned long long, 32)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1) : x(__x), y(__y), z(__z) {}
  constexpr dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};

#pragma clang force_cuda_host_device end

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
constexpr int warpSize = 32;
