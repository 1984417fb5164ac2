// GLM, which rendering kernels use and which is often a submodule left empty.
#pragma once
#pragma clang force_cuda_host_device begin

namespace glm {
enum qualifier { defaultp, highp = defaultp };
typedef int length_t;

template <length_t, class> struct __components;
template <class _Tp> struct __components<2, _Tp> {
  _Tp x, y;
};
template <class _Tp> struct __components<3, _Tp> {
  _Tp x, y, z;
};
template <class _Tp> struct __components<4, _Tp> {
  _Tp x, y, z, w;
};

#define __WARPLINT_GLM_ARITHMETIC(name) \
  name() = default; \
  template <class _Up, class... _As> name(const _Up &, const _As &...); \
  name operator-() const, operator+(__anything) const, operator-(__anything) const, \
                                                       operator/(__anything) const, \
      &operator+=(__anything), &operator-=(__anything), &operator*=(__anything), \
      &operator/=(__anything); \
  bool operator==(name) const, operator!=(name) const; \
  template <class _Up> \
  friend std::enable_if_t<__is_arithmetic(_Up), name> operator*(name __a, _Up __b) { \
    return __a *= __b; \
  } \
  template <class _Up> \
  friend std::enable_if_t<__is_arithmetic(_Up), name> operator*(_Up __a, name __b) { \
    return __b *= __a; \
  }

template <length_t _Size, class _Tp, qualifier = defaultp> struct vec : __components<_Size, _Tp> {
  using value_type = _Tp;
  __WARPLINT_GLM_ARITHMETIC(vec)
  _Tp &operator[](length_t __i) const { return const_cast<_Tp *>(&this->x)[__i]; }
  static constexpr length_t length() { return _Size; }
};
template <length_t _Columns, length_t _Rows, class _Tp, qualifier = defaultp> struct mat {
  using value_type = _Tp;
  vec<_Rows, _Tp> __columns[_Columns];
  __WARPLINT_GLM_ARITHMETIC(mat)
  vec<_Rows, _Tp> &operator[](length_t __i) const {
    return const_cast<mat *>(this)->__columns[__i];
  }
};
template <class _Tp, qualifier = defaultp> struct qua : __components<4, _Tp> {
  using value_type = _Tp;
  __WARPLINT_GLM_ARITHMETIC(qua)
};

#define __WARPLINT_GLM_TYPES(prefix, type) \
  typedef vec<2, type> prefix##vec2; \
  typedef vec<3, type> prefix##vec3; \
  typedef vec<4, type> prefix##vec4; \
  typedef mat<2, 2, type> prefix##mat2, prefix##mat2x2; \
  typedef mat<3, 3, type> prefix##mat3, prefix##mat3x3; \
  typedef mat<4, 4, type> prefix##mat4, prefix##mat4x4; \
  typedef mat<2, 3, type> prefix##mat2x3; \
  typedef mat<3, 2, type> prefix##mat3x2; \
  typedef mat<3, 4, type> prefix##mat3x4; \
  typedef mat<4, 3, type> prefix##mat4x3; \
  typedef qua<type> prefix##quat
__WARPLINT_GLM_TYPES(, float);
__WARPLINT_GLM_TYPES(f, float);
__WARPLINT_GLM_TYPES(d, double);
__WARPLINT_GLM_TYPES(i, int);
__WARPLINT_GLM_TYPES(u, unsigned);

template <length_t _Size, class _Tp> vec<_Size, _Tp> operator*(vec<_Size, _Tp>, vec<_Size, _Tp>);
template <length_t _Size, class _Tp>
vec<_Size, _Tp> operator+(std::type_identity_t<_Tp>, vec<_Size, _Tp>);
template <length_t _Size, class _Tp>
vec<_Size, _Tp> operator-(std::type_identity_t<_Tp>, vec<_Size, _Tp>);
template <length_t _Size, class _Tp>
vec<_Size, _Tp> operator/(std::type_identity_t<_Tp>, vec<_Size, _Tp>);
template <length_t _Columns, length_t _Rows, class _Tp>
vec<_Rows, _Tp> operator*(mat<_Columns, _Rows, _Tp>, vec<_Columns, _Tp>);
template <length_t _Columns, length_t _Rows, class _Tp>
vec<_Columns, _Tp> operator*(vec<_Rows, _Tp>, mat<_Columns, _Rows, _Tp>);
template <length_t _Inner, length_t _Rows, length_t _Columns, class _Tp>
mat<_Columns, _Rows, _Tp> operator*(mat<_Inner, _Rows, _Tp>, mat<_Columns, _Inner, _Tp>);
template <class _Tp> qua<_Tp> operator*(qua<_Tp>, qua<_Tp>);
template <class _Tp> vec<3, _Tp> operator*(qua<_Tp>, vec<3, _Tp>);
template <length_t _Columns, length_t _Rows, class _Tp>
mat<_Rows, _Columns, _Tp> transpose(mat<_Columns, _Rows, _Tp>);
template <length_t _Columns, length_t _Rows, class _Tp>
mat<_Columns, _Rows, _Tp> outerProduct(vec<_Rows, _Tp>, vec<_Columns, _Tp>);
template <class _Tp> mat<3, 3, _Tp> mat3_cast(qua<_Tp>);
template <class _Tp> qua<_Tp> quat_cast(mat<3, 3, _Tp>);
template <class _Tp> vec<3, _Tp> rotate(qua<_Tp>, vec<3, _Tp>);
template <class _Tp> auto value_ptr(_Tp &__x) { return (typename _Tp::value_type *)&__x; }
template <class _Tp> constexpr _Tp pi() { return M_PI; }
template <class _Tp> constexpr _Tp epsilon() { return std::numeric_limits<_Tp>::epsilon(); }

#define __WARPLINT_GLM_FUNCTION(name, ...) \
  template <class _Tp> __VA_ARGS__ name(_Tp, __anything = {}, __anything = {})
__WARPLINT_GLM_FUNCTION(abs, _Tp);
__WARPLINT_GLM_FUNCTION(acos, _Tp);
__WARPLINT_GLM_FUNCTION(atan, _Tp);
__WARPLINT_GLM_FUNCTION(ceil, _Tp);
__WARPLINT_GLM_FUNCTION(clamp, _Tp);
__WARPLINT_GLM_FUNCTION(conjugate, _Tp);
__WARPLINT_GLM_FUNCTION(cos, _Tp);
__WARPLINT_GLM_FUNCTION(cross, _Tp);
__WARPLINT_GLM_FUNCTION(exp, _Tp);
__WARPLINT_GLM_FUNCTION(floor, _Tp);
__WARPLINT_GLM_FUNCTION(fract, _Tp);
__WARPLINT_GLM_FUNCTION(inverse, _Tp);
__WARPLINT_GLM_FUNCTION(lerp, _Tp);
__WARPLINT_GLM_FUNCTION(log, _Tp);
__WARPLINT_GLM_FUNCTION(max, _Tp);
__WARPLINT_GLM_FUNCTION(min, _Tp);
__WARPLINT_GLM_FUNCTION(mix, _Tp);
__WARPLINT_GLM_FUNCTION(normalize, _Tp);
__WARPLINT_GLM_FUNCTION(pow, _Tp);
__WARPLINT_GLM_FUNCTION(reflect, _Tp);
__WARPLINT_GLM_FUNCTION(sign, _Tp);
__WARPLINT_GLM_FUNCTION(sin, _Tp);
__WARPLINT_GLM_FUNCTION(slerp, _Tp);
__WARPLINT_GLM_FUNCTION(sqrt, _Tp);
__WARPLINT_GLM_FUNCTION(determinant, typename _Tp::value_type);
__WARPLINT_GLM_FUNCTION(distance, typename _Tp::value_type);
__WARPLINT_GLM_FUNCTION(dot, typename _Tp::value_type);
__WARPLINT_GLM_FUNCTION(length, typename _Tp::value_type);
__WARPLINT_GLM_FUNCTION(length2, typename _Tp::value_type);
#define __WARPLINT_GLM_MAKE(name, ...) template <class _Tp> __VA_ARGS__ make_##name(const _Tp *)
__WARPLINT_GLM_MAKE(vec2, vec<2, _Tp>);
__WARPLINT_GLM_MAKE(mat2, mat<2, 2, _Tp>);
__WARPLINT_GLM_MAKE(vec3, vec<3, _Tp>);
__WARPLINT_GLM_MAKE(mat3, mat<3, 3, _Tp>);
__WARPLINT_GLM_MAKE(vec4, vec<4, _Tp>);
__WARPLINT_GLM_MAKE(mat4, mat<4, 4, _Tp>);
} // namespace glm

#pragma clang force_cuda_host_device end
