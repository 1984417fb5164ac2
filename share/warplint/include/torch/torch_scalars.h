// PyTorch's element types and the macros that dispatch on them.
#pragma once
#include "torch_macros.h"
#include <cmath>
#include <complex>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <limits>
#include <type_traits>
#pragma clang force_cuda_host_device begin

namespace c10 {
// Arithmetic with an integer stays narrow; with a float it goes through float.
#define __WARPLINT_NARROW_OPERATOR(name, op) \
  template <class _Tp, class _Up> \
  std::enable_if_t<__stays<name, _Tp, _Up>, name> operator op(_Tp, _Up); \
  template <class _Tp> name &operator op## = (name &, const _Tp &)
template <class _Narrow, class _Tp, class _Up>
constexpr bool __stays =
    (__is_same(_Tp, _Narrow) && (__is_same(_Up, _Narrow) || __is_integral(_Up))) ||
    (__is_integral(_Tp) && __is_same(_Up, _Narrow));

#define __WARPLINT_NARROW(name, bits, ...) \
  struct alignas(sizeof(bits)) name { \
    bits x; \
    struct from_bits_t {}; \
    static constexpr from_bits_t from_bits() { return {}; } \
    name() = default; \
    constexpr name(bits __x, from_bits_t) : x(__x) {} \
    name(float); \
    operator float() const; \
    __VA_ARGS__ \
  }; \
  name operator-(const name &); \
  __WARPLINT_NARROW_OPERATOR(name, +); \
  __WARPLINT_NARROW_OPERATOR(name, -); \
  __WARPLINT_NARROW_OPERATOR(name, *); \
  __WARPLINT_NARROW_OPERATOR(name, /)
__WARPLINT_NARROW(Half, uint16_t, Half(const __half &); operator __half() const;);
__WARPLINT_NARROW(BFloat16, uint16_t, BFloat16(const __nv_bfloat16 &);
                  explicit operator __nv_bfloat16() const;);
__WARPLINT_NARROW(Float8_e4m3fn, uint8_t);
__WARPLINT_NARROW(Float8_e4m3fnuz, uint8_t);
__WARPLINT_NARROW(Float8_e5m2, uint8_t);
__WARPLINT_NARROW(Float8_e5m2fnuz, uint8_t);

template <class _Tp> struct alignas(2 * sizeof(_Tp)) complex {
  using value_type = _Tp;
  _Tp real_, imag_;
  complex() = default;
  constexpr complex(_Tp __re, _Tp __im = _Tp()) : real_(__re), imag_(__im) {}
  template <class _Up>
  constexpr complex(const complex<_Up> &__z) : real_(__z.real_), imag_(__z.imag_) {}
  constexpr _Tp real() const { return real_; }
  constexpr _Tp imag() const { return imag_; }
  complex operator-() const, &operator+=(complex), &operator-=(complex), &operator*=(complex),
      &operator/=(complex);
  friend complex operator+(complex __a, complex __b) { return __a += __b; }
  friend complex operator-(complex __a, complex __b) { return __a -= __b; }
  friend complex operator*(complex __a, complex __b) { return __a *= __b; }
  friend complex operator/(complex __a, complex __b) { return __a /= __b; }
  bool operator==(complex) const, operator!=(complex) const;
};

// The commonest types come first, where a search for a tensor's type begins.
#define __WARPLINT_SCALAR_TYPES(apply) \
  apply(float, Float) apply(::c10::Half, Half) apply(::c10::BFloat16, BFloat16) apply(int, Int) \
      apply(int64_t, Long) apply(double, Double) apply(uint8_t, Byte) apply(int8_t, Char) \
          apply(int16_t, Short) apply(bool, Bool) apply(uint16_t, UInt16) apply(uint32_t, UInt32) \
              apply(uint64_t, UInt64) apply(::c10::complex<float>, ComplexFloat) \
                  apply(::c10::complex<double>, ComplexDouble) \
                      apply(::c10::Float8_e4m3fn, Float8_e4m3fn) \
                          apply(::c10::Float8_e4m3fnuz, Float8_e4m3fnuz) \
                              apply(::c10::Float8_e5m2, Float8_e5m2) \
                                  apply(::c10::Float8_e5m2fnuz, Float8_e5m2fnuz)
#define __WARPLINT_ENUMERATOR(type, name) name,
enum class ScalarType : int8_t {
  Undefined,
  __WARPLINT_SCALAR_TYPES(__WARPLINT_ENUMERATOR) ComplexHalf,
  QUInt4x2,
  QUInt2x4,
  QInt8,
  QUInt8,
  QInt32
};
constexpr ScalarType kQUInt4x2 = ScalarType::QUInt4x2, kQUInt2x4 = ScalarType::QUInt2x4,
                     kQInt8 = ScalarType::QInt8, kQUInt8 = ScalarType::QUInt8,
                     kQInt32 = ScalarType::QInt32;

template <class> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType _Type> using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<_Type>::type;
} // namespace impl
#define __WARPLINT_SCALAR_TYPE(cpp, name) \
  constexpr ScalarType k##name = ScalarType::name; \
  template <> struct CppTypeToScalarType<cpp> : std::integral_constant<ScalarType, k##name> {}; \
  template <> struct impl::ScalarTypeToCPPType<k##name> { \
    using type = cpp; \
  };
__WARPLINT_SCALAR_TYPES(__WARPLINT_SCALAR_TYPE)

constexpr size_t elementSize(ScalarType __type) {
#define __WARPLINT_SIZE_CASE(cpp, name) \
  case k##name: \
    return sizeof(cpp);
  switch (__type) {
    __WARPLINT_SCALAR_TYPES(__WARPLINT_SIZE_CASE)
  default:
    return 4;
  }
}
const char *toString(ScalarType);
bool isFloatingType(ScalarType), isIntegralType(ScalarType, bool = false),
    isComplexType(ScalarType);
ScalarType promoteTypes(ScalarType, ScalarType);
template <class _To, class _From> _To convert(_From __x) { return static_cast<_To>(__x); }
template <class _Tp> _Tp load(const _Tp *__p) { return *__p; }
} // namespace c10

namespace std {
#define __WARPLINT_NARROW_LIMITS(name, sign, most, least, step, infinite) \
  template <> struct numeric_limits<c10::name> { \
    static constexpr bool is_specialized = true, is_signed = true, is_integer = false, \
                          has_infinity = infinite != 0; \
    static constexpr c10::name max() { return {most, c10::name::from_bits()}; } \
    static constexpr c10::name lowest() { return {sign | most, c10::name::from_bits()}; } \
    static constexpr c10::name min() { return {least, c10::name::from_bits()}; } \
    static constexpr c10::name epsilon() { return {step, c10::name::from_bits()}; } \
    static constexpr c10::name infinity() { return {infinite, c10::name::from_bits()}; } \
    static c10::name quiet_NaN(); \
  }
__WARPLINT_NARROW_LIMITS(Half, 0x8000, 0x7bff, 0x0400, 0x1400, 0x7c00);
__WARPLINT_NARROW_LIMITS(BFloat16, 0x8000, 0x7f7f, 0x0080, 0x3c00, 0x7f80);
__WARPLINT_NARROW_LIMITS(Float8_e4m3fn, 0x80, 0x7e, 0x08, 0x20, 0);
__WARPLINT_NARROW_LIMITS(Float8_e4m3fnuz, 0x80, 0x7f, 0x08, 0x28, 0);
__WARPLINT_NARROW_LIMITS(Float8_e5m2, 0x80, 0x7b, 0x04, 0x34, 0x7c);
template <class _Tp> _Tp real(const c10::complex<_Tp> &);
template <class _Tp> _Tp imag(const c10::complex<_Tp> &);
template <class _Tp> _Tp abs(const c10::complex<_Tp> &);
template <class _Tp> _Tp norm(const c10::complex<_Tp> &);
template <class _Tp> c10::complex<_Tp> conj(const c10::complex<_Tp> &);
template <class _Tp> c10::complex<_Tp> exp(const c10::complex<_Tp> &);

} // namespace std

namespace at {
using namespace c10;
template <class _Tp>
using opmath_type = std::conditional_t<__is_class(_Tp) && sizeof(_Tp) <= 2, float, _Tp>;
template <class _Tp> struct OpMathType {
  using type = opmath_type<_Tp>;
};
template <class _Tp, bool _OnDevice> struct AccumulateType {
  using type = std::conditional_t<
      __is_integral(_Tp), int64_t,
      std::conditional_t<__is_same(_Tp, float) && !_OnDevice, double, opmath_type<_Tp>>>;
};
template <class _Tp, bool _OnDevice> using acc_type = typename AccumulateType<_Tp, _OnDevice>::type;
template <class _Tp> struct numeric_limits : std::numeric_limits<_Tp> {
  static _Tp lower_bound(), upper_bound();
};
template <class _Tp> bool _isnan(_Tp);
template <class _Tp> bool _isinf(_Tp);
template <class _Tp> constexpr _Tp ceil_div(_Tp __a, _Tp __b) { return (__a + __b - 1) / __b; }
template <class _Tp> constexpr _Tp round_up(_Tp __a, _Tp __b) {
  return (__a + __b - 1) / __b * __b;
}
} // namespace at

namespace c10 {
// warplint skips a kernel that is launched only below this, unless it or its
// launcher asks for the size of a type.
template <class _Fn> decltype(auto) __if_size_matters(_Fn __body) { return __body(); }
} // namespace c10
#define __WARPLINT_SIZED_CASE(type, ...) \
  case type: { \
    using scalar_t = ::c10::impl::ScalarTypeToCPPTypeT<type>; \
    return ::c10::__if_size_matters(__VA_ARGS__); \
  }

// Each family is cut to one member of each size: more would only repeat the analysis.
#define AT_DISPATCH_SWITCH(type, name, ...) \
  [&] { \
    switch (static_cast<::c10::ScalarType>(type)) { \
      __VA_ARGS__ \
    default: \
      ::c10::__check_failed(); \
    } \
  }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, alias, ...) \
  case type: { \
    using alias = ::c10::impl::ScalarTypeToCPPTypeT<type>; \
    return __VA_ARGS__(); \
  }
#define AT_DISPATCH_CASE(type, ...) AT_PRIVATE_CASE_TYPE_USING_HINT(type, scalar_t, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES(...) \
  AT_DISPATCH_CASE(::c10::kFloat, __VA_ARGS__) __WARPLINT_SIZED_CASE(::c10::kDouble, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, ...) \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, ...) \
  AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, ...) \
  AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, __VA_ARGS__))
#define __WARPLINT_NARROW_CASES(...) \
  __WARPLINT_SIZED_CASE(::c10::kByte, __VA_ARGS__) __WARPLINT_SIZED_CASE(::c10::kShort, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...) \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) __WARPLINT_NARROW_CASES(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND(a, ...) \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, ...) AT_DISPATCH_CASE_ALL_TYPES_AND(a, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, ...) AT_DISPATCH_CASE_ALL_TYPES_AND(a, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(a, b, c, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...) \
  AT_DISPATCH_CASE(::c10::kInt, __VA_ARGS__) \
  __WARPLINT_SIZED_CASE(::c10::kLong, __VA_ARGS__) __WARPLINT_NARROW_CASES(__VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, ...) \
  AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...) \
  AT_DISPATCH_CASE_FLOATING_TYPES_AND(::c10::kHalf, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(__VA_ARGS__))
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...) AT_DISPATCH_CASE(::c10::kHalf, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...) AT_DISPATCH_CASE(::c10::kComplexFloat, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1 AT_DISPATCH_FLOATING_TYPES_AND
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2 AT_DISPATCH_FLOATING_TYPES_AND2
#define AT_DISPATCH_ALL_TYPES_AND_HALF AT_DISPATCH_FLOATING_TYPES_AND_HALF
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX AT_DISPATCH_ALL_TYPES
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND AT_DISPATCH_ALL_TYPES_AND
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2 AT_DISPATCH_ALL_TYPES_AND2
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3 AT_DISPATCH_ALL_TYPES_AND3
#define AT_DISPATCH_INDEX_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, \
                     AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kInt, index_t, __VA_ARGS__) \
                         AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kLong, index_t, __VA_ARGS__))
#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__
#define AT_ALL_TYPES ::c10::kFloat
#define AT_FLOATING_TYPES ::c10::kFloat
#define AT_INTEGRAL_TYPES ::c10::kInt
#define AT_DISPATCH_V2(type, name, body, first, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE(first, body))
#define THO_DISPATCH_V2 AT_DISPATCH_V2

#pragma clang force_cuda_host_device end
