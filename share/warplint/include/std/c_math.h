// <math.h> and <cmath>, with the functions that CUDA adds to them.
#pragma once
#include "c_library.h"
#include "std_type_traits.h"
#pragma clang force_cuda_host_device begin

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define MAXFLOAT __FLT_MAX__
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476

typedef float float_t;
typedef double double_t;

// Integers and mixed arguments are computed in double.
template <class _Tp, class _Up = _Tp, class _Result = double>
using __promoted = std::enable_if_t<
    (__is_arithmetic(_Tp) || __is_enum(_Tp)) && (__is_arithmetic(_Up) || __is_enum(_Up)), _Result>;

#define __WARPLINT_UNARY(name) \
  extern "C" double name(double); \
  extern "C" float name##f(float); \
  float name(float); \
  template <class _Tp> __promoted<_Tp> name(_Tp);
#define __WARPLINT_STD_UNARY(name) \
  __WARPLINT_UNARY(name) \
  namespace std { \
  using ::name, ::name##f; \
  }
#define __WARPLINT_STD_BINARY(name) \
  extern "C" double name(double, double); \
  extern "C" float name##f(float, float); \
  float name(float, float); \
  template <class _Tp, class _Up> __promoted<_Tp, _Up> name(_Tp, _Up); \
  namespace std { \
  using ::name, ::name##f; \
  }
__WARPLINT_STD_UNARY(acos)
__WARPLINT_STD_UNARY(acosh)
__WARPLINT_STD_UNARY(asin)
__WARPLINT_STD_UNARY(asinh)
__WARPLINT_STD_UNARY(atan)
__WARPLINT_STD_UNARY(atanh)
__WARPLINT_STD_UNARY(cbrt)
__WARPLINT_STD_UNARY(ceil)
__WARPLINT_STD_UNARY(cos)
__WARPLINT_STD_UNARY(cosh)
__WARPLINT_STD_UNARY(erf)
__WARPLINT_STD_UNARY(erfc)
__WARPLINT_STD_UNARY(exp)
__WARPLINT_STD_UNARY(exp2)
__WARPLINT_STD_UNARY(expm1)
__WARPLINT_STD_UNARY(fabs)
__WARPLINT_STD_UNARY(floor)
__WARPLINT_STD_UNARY(lgamma)
__WARPLINT_STD_UNARY(log)
__WARPLINT_STD_UNARY(log10)
__WARPLINT_STD_UNARY(log1p)
__WARPLINT_STD_UNARY(log2)
__WARPLINT_STD_UNARY(logb)
__WARPLINT_STD_UNARY(nearbyint)
__WARPLINT_STD_UNARY(rint)
__WARPLINT_STD_UNARY(round)
__WARPLINT_STD_UNARY(sin)
__WARPLINT_STD_UNARY(sinh)
__WARPLINT_STD_UNARY(sqrt)
__WARPLINT_STD_UNARY(tan)
__WARPLINT_STD_UNARY(tanh)
__WARPLINT_STD_UNARY(tgamma)
__WARPLINT_STD_UNARY(trunc)
__WARPLINT_STD_BINARY(atan2)
__WARPLINT_STD_BINARY(copysign)
__WARPLINT_STD_BINARY(fdim)
__WARPLINT_STD_BINARY(fmax)
__WARPLINT_STD_BINARY(fmin)
__WARPLINT_STD_BINARY(fmod)
__WARPLINT_STD_BINARY(hypot)
__WARPLINT_STD_BINARY(nextafter)
__WARPLINT_STD_BINARY(pow)
__WARPLINT_STD_BINARY(remainder)
__WARPLINT_UNARY(cospi)
__WARPLINT_UNARY(sinpi)
__WARPLINT_UNARY(erfcinv)
__WARPLINT_UNARY(erfcx)
__WARPLINT_UNARY(erfinv)
__WARPLINT_UNARY(exp10)
__WARPLINT_UNARY(normcdf)
__WARPLINT_UNARY(normcdfinv)
__WARPLINT_UNARY(rcbrt)
__WARPLINT_UNARY(rsqrt)

extern "C" {
double fma(double, double, double), frexp(double, int *), ldexp(double, int), scalbn(double, int),
    modf(double, double *), remquo(double, double, int *), nan(const char *), j0(double),
    j1(double), jn(int, double), cyl_bessel_i0(double), cyl_bessel_i1(double),
    rhypot(double, double), norm3d(double, double, double), rnorm3d(double, double, double),
    norm4d(double, double, double, double);
float fmaf(float, float, float), frexpf(float, int *), ldexpf(float, int), scalbnf(float, int),
    modff(float, float *), remquof(float, float, int *), nanf(const char *), j0f(float), j1f(float),
    jnf(int, float), y0f(float), y1f(float), ynf(int, float), cyl_bessel_i0f(float),
    cyl_bessel_i1f(float), rhypotf(float, float), norm3df(float, float, float),
    rnorm3df(float, float, float), norm4df(float, float, float, float),
    rnorm4df(float, float, float, float), normf(int, const float *), rnormf(int, const float *),
    fdividef(float, float);
long double fabsl(long double), sqrtl(long double), cbrtl(long double), expl(long double),
    logl(long double), sinl(long double), cosl(long double), floorl(long double),
    ceill(long double), powl(long double, long double);
long lrint(double), lrintf(float), lround(double), lroundf(float);
long long llrint(double), llrintf(float), llround(double), llroundf(float);
int ilogb(double), ilogbf(float);
void sincos(double, double *, double *), sincosf(float, float *, float *),
    sincospi(double, double *, double *), sincospif(float, float *, float *);
}
float pow(float, int), fma(float, float, float), frexp(float, int *), ldexp(float, int),
    scalbn(float, int), modf(float, float *);
template <class _Tp, class _Up, class _Vp> __promoted<_Tp, _Up> fma(_Tp, _Up, _Vp);
void sincos(float, float *, float *), sincospi(float, float *, float *);
long abs(long);
long long abs(long long);
float abs(float);
double abs(double);
long double abs(long double);

#define __WARPLINT_CLASSIFY(result, name) \
  result name(float), name(double); \
  template <class _Tp> __promoted<_Tp, _Tp, result> name(_Tp); \
  namespace std { \
  using ::name; \
  }
__WARPLINT_CLASSIFY(bool, isnan)
__WARPLINT_CLASSIFY(bool, isinf)
__WARPLINT_CLASSIFY(bool, isfinite)
__WARPLINT_CLASSIFY(bool, isnormal)
__WARPLINT_CLASSIFY(bool, signbit)
__WARPLINT_CLASSIFY(int, fpclassify)

namespace std {
using ::abs, ::fma, ::fmaf, ::frexp, ::frexpf, ::ldexp, ::ldexpf, ::scalbn, ::modf, ::modff,
    ::remquo, ::nan, ::nanf, ::lrint, ::lrintf, ::lround, ::lroundf, ::llrint, ::llround, ::ilogb,
    ::float_t, ::double_t;
}

#pragma clang force_cuda_host_device end
