// The arithmetic on vectors that CUDA's samples bring, and that many programs borrow.
#pragma once
#pragma clang system_header
#include <cuda_runtime.h>
#pragma clang force_cuda_host_device begin

typedef unsigned uint;
typedef unsigned short ushort;

// Each is a template, and so gives way to an overload of the program's own.
#define __WARPLINT_EACH2(form, name) form(name, x), form(name, y)
#define __WARPLINT_EACH3(form, name) __WARPLINT_EACH2(form, name), form(name, z)
#define __WARPLINT_EACH4(form, name) __WARPLINT_EACH3(form, name), form(name, w)
#define __WARPLINT_OF_BOTH(op, part) __a.part op __b.part
#define __WARPLINT_OF_LEFT(op, part) __a.part op __b
#define __WARPLINT_OF_RIGHT(op, part) __a op __b.part
#define __WARPLINT_OF_ONE(name, part) name(__a.part)
#define __WARPLINT_OF_TWO(name, part) name(__a.part, __b.part)
#define __WARPLINT_OF_THREE(name, part) name(__a.part, __b.part, __c.part)
#define __WARPLINT_SAME(name, part) name

#define __WARPLINT_OPERATOR(type, scalar, each, op) \
  template <int = 0> type operator op(type __a, type __b) { \
    return {each(__WARPLINT_OF_BOTH, op)}; \
  } \
  template <int = 0> type operator op(type __a, scalar __b) { \
    return {each(__WARPLINT_OF_LEFT, op)}; \
  } \
  template <int = 0> type operator op(scalar __a, type __b) { \
    return {each(__WARPLINT_OF_RIGHT, op)}; \
  } \
  template <int = 0> void operator op## = (type & __a, type __b) { __a = __a op __b; } \
  template <int = 0> void operator op## = (type & __a, scalar __b) { __a = __a op __b; }

#define __WARPLINT_ARITHMETIC(type, scalar, each) \
  __WARPLINT_OPERATOR(type, scalar, each, +) \
  __WARPLINT_OPERATOR(type, scalar, each, -) \
  __WARPLINT_OPERATOR(type, scalar, each, *) \
  __WARPLINT_OPERATOR(type, scalar, each, /) \
  template <int = 0> type make_##type(scalar __a) { return {each(__WARPLINT_SAME, __a)}; } \
  template <class _Tp, class = decltype(_Tp::x)> type make_##type(_Tp __a) { \
    return {each(__WARPLINT_PART_OR_ZERO, scalar)}; \
  } \
  template <int = 0> type operator-(type __a) { return {each(__WARPLINT_OF_ONE, -)}; } \
  template <int = 0> type clamp(type __a, type __b, type __c) { \
    return {each(__WARPLINT_OF_THREE, clamp)}; \
  } \
  template <int = 0> type clamp(type __a, scalar __b, scalar __c) { \
    return clamp(__a, make_##type(__b), make_##type(__c)); \
  } \
  template <int = 0> scalar dot(type __a, type __b) { \
    return __warplint::__sum(each(__WARPLINT_OF_BOTH, *)); \
  }

#define __WARPLINT_WHOLE(type, scalar, each) \
  __WARPLINT_ARITHMETIC(type, scalar, each) \
  template <int = 0> type min(type __a, type __b) { return {each(__WARPLINT_OF_TWO, min)}; } \
  template <int = 0> type max(type __a, type __b) { return {each(__WARPLINT_OF_TWO, max)}; } \
  template <int = 0> type abs(type);

#define __WARPLINT_REAL(type, each) \
  __WARPLINT_ARITHMETIC(type, float, each) \
  template <int = 0> type fminf(type __a, type __b) { return {each(__WARPLINT_OF_TWO, fminf)}; } \
  template <int = 0> type fmaxf(type __a, type __b) { return {each(__WARPLINT_OF_TWO, fmaxf)}; } \
  template <int = 0> type fabs(type __a) { return {each(__WARPLINT_OF_ONE, fabsf)}; } \
  template <int = 0> type floorf(type __a) { return {each(__WARPLINT_OF_ONE, floorf)}; } \
  template <int = 0> type fracf(type __a) { return __a - floorf(__a); } \
  template <int = 0> type fmodf(type, type); \
  template <int = 0> type smoothstep(type, type, type); \
  template <int = 0> type lerp(type __a, type __b, float __t) { return __a + (__b - __a) * __t; } \
  template <int = 0> float length(type __a) { return sqrtf(dot(__a, __a)); } \
  template <int = 0> type normalize(type __a) { return __a / length(__a); }

namespace __warplint {
template <class _Tp> _Tp __sum(_Tp __a, _Tp __b, _Tp __c = 0, _Tp __d = 0) {
  return __a + __b + __c + __d;
}
// A conversion to a longer vector fills it up with zeros.
#define __WARPLINT_PART(part) \
  template <class _Tp> auto __part_##part(_Tp __a, int) -> decltype(+__a.part) { \
    return __a.part; \
  } \
  template <class _Tp> int __part_##part(_Tp, long) { return 0; }
__WARPLINT_PART(x)
__WARPLINT_PART(y)
__WARPLINT_PART(z)
__WARPLINT_PART(w)
} // namespace __warplint
#define __WARPLINT_PART_OR_ZERO(scalar, part) static_cast<scalar>(__warplint::__part_##part(__a, 0))

#define __WARPLINT_SCALAR(name, scalar) \
  template <int = 0> name##3 make_##name##3(name##2 __a, scalar __z) { \
    return {__a.x, __a.y, __z}; \
  } \
  template <int = 0> name##4 make_##name##4(name##3 __a, scalar __w) { \
    return {__a.x, __a.y, __a.z, __w}; \
  } \
  template <int = 0> scalar clamp(scalar __a, scalar __least, scalar __most) { \
    return __a > __most ? __most : __a < __least ? __least : __a; \
  }
__WARPLINT_SCALAR(int, int)
__WARPLINT_SCALAR(uint, uint)
__WARPLINT_SCALAR(float, float)

#define __WARPLINT_LENGTH(count) \
  __WARPLINT_WHOLE(int##count, int, __WARPLINT_EACH##count) \
  __WARPLINT_WHOLE(uint##count, uint, __WARPLINT_EACH##count) \
  __WARPLINT_REAL(float##count, __WARPLINT_EACH##count)
__WARPLINT_LENGTH(2)
__WARPLINT_LENGTH(3)
__WARPLINT_LENGTH(4)

template <int = 0> float lerp(float __a, float __b, float __t) { return __a + (__b - __a) * __t; }
template <int = 0> float fracf(float __a) { return __a - floorf(__a); }
template <int = 0> float smoothstep(float, float, float);
template <int = 0> float3 cross(float3 __a, float3 __b) {
  return {__a.y * __b.z - __a.z * __b.y, __a.z * __b.x - __a.x * __b.z,
          __a.x * __b.y - __a.y * __b.x};
}
template <int = 0> float3 reflect(float3 __a, float3 __n) {
  return __a - __n * (2 * dot(__n, __a));
}

#pragma clang force_cuda_host_device end
