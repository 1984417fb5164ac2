// <type_traits> and <concepts>, on Clang's built-in traits.
#pragma once
#include "c_library.h"
#pragma clang force_cuda_host_device begin

// A parameter that takes any argument. Unlike a template parameter, it lets a
// function without a body be called with a lambda, whose type has no linkage.
struct __anything {
  __anything() = default;
  template <class _Tp> __anything(const _Tp &) {}
};

namespace std {
template <class _Tp, _Tp _Value> struct integral_constant {
  static constexpr _Tp value = _Value;
  using value_type = _Tp;
  using type = integral_constant;
  constexpr operator _Tp() const noexcept { return _Value; }
  constexpr _Tp operator()() const noexcept { return _Value; }
};
template <bool _Value> using bool_constant = integral_constant<bool, _Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class...> using void_t = void;
template <class _Tp> struct type_identity {
  using type = _Tp;
};
template <class _Tp> using type_identity_t = typename type_identity<_Tp>::type;
template <class _Tp> __add_rvalue_reference(_Tp) declval() noexcept;

template <bool, class = void> struct enable_if {};
template <class _Tp> struct enable_if<true, _Tp> {
  using type = _Tp;
};
template <bool _If, class _Tp = void> using enable_if_t = typename enable_if<_If, _Tp>::type;
template <bool, class _Tp, class> struct conditional {
  using type = _Tp;
};
template <class _Tp, class _Up> struct conditional<false, _Tp, _Up> {
  using type = _Up;
};
template <bool _If, class _Tp, class _Up>
using conditional_t = typename conditional<_If, _Tp, _Up>::type;

#define __WARPLINT_PREDICATE(name, ...) \
  template <class _Tp> struct name : bool_constant<__VA_ARGS__> {}; \
  template <class _Tp> inline constexpr bool name##_v = name<_Tp>::value;
__WARPLINT_PREDICATE(is_void, __is_void(_Tp))
__WARPLINT_PREDICATE(is_integral, __is_integral(_Tp))
__WARPLINT_PREDICATE(is_floating_point, __is_floating_point(_Tp))
__WARPLINT_PREDICATE(is_array, __is_array(_Tp))
__WARPLINT_PREDICATE(is_enum, __is_enum(_Tp))
__WARPLINT_PREDICATE(is_union, __is_union(_Tp))
__WARPLINT_PREDICATE(is_class, __is_class(_Tp))
__WARPLINT_PREDICATE(is_function, __is_function(_Tp))
__WARPLINT_PREDICATE(is_pointer, __is_pointer(_Tp))
__WARPLINT_PREDICATE(is_lvalue_reference, __is_lvalue_reference(_Tp))
__WARPLINT_PREDICATE(is_rvalue_reference, __is_rvalue_reference(_Tp))
__WARPLINT_PREDICATE(is_reference, __is_reference(_Tp))
__WARPLINT_PREDICATE(is_arithmetic, __is_arithmetic(_Tp))
__WARPLINT_PREDICATE(is_fundamental, __is_fundamental(_Tp))
__WARPLINT_PREDICATE(is_object, __is_object(_Tp))
__WARPLINT_PREDICATE(is_scalar, __is_scalar(_Tp))
__WARPLINT_PREDICATE(is_compound, __is_compound(_Tp))
__WARPLINT_PREDICATE(is_member_pointer, __is_member_pointer(_Tp))
__WARPLINT_PREDICATE(is_member_function_pointer, __is_member_function_pointer(_Tp))
__WARPLINT_PREDICATE(is_const, __is_const(_Tp))
__WARPLINT_PREDICATE(is_volatile, __is_volatile(_Tp))
__WARPLINT_PREDICATE(is_trivial, __is_trivial(_Tp))
__WARPLINT_PREDICATE(is_trivially_copyable, __is_trivially_copyable(_Tp))
__WARPLINT_PREDICATE(is_standard_layout, __is_standard_layout(_Tp))
__WARPLINT_PREDICATE(is_pod, __is_pod(_Tp))
__WARPLINT_PREDICATE(is_empty, __is_empty(_Tp))
__WARPLINT_PREDICATE(is_polymorphic, __is_polymorphic(_Tp))
__WARPLINT_PREDICATE(is_abstract, __is_abstract(_Tp))
__WARPLINT_PREDICATE(is_final, __is_final(_Tp))
__WARPLINT_PREDICATE(is_aggregate, __is_aggregate(_Tp))
__WARPLINT_PREDICATE(is_signed, __is_signed(_Tp))
__WARPLINT_PREDICATE(is_unsigned, __is_unsigned(_Tp))
__WARPLINT_PREDICATE(is_destructible, __is_destructible(_Tp))
__WARPLINT_PREDICATE(is_trivially_destructible, __is_trivially_destructible(_Tp))
__WARPLINT_PREDICATE(is_nothrow_destructible, __is_nothrow_destructible(_Tp))
__WARPLINT_PREDICATE(is_null_pointer, __is_same(__remove_cv(_Tp), nullptr_t))
__WARPLINT_PREDICATE(is_default_constructible, __is_constructible(_Tp))
__WARPLINT_PREDICATE(is_copy_constructible,
                     __is_constructible(_Tp, __add_lvalue_reference(const _Tp)))
__WARPLINT_PREDICATE(is_move_constructible, __is_constructible(_Tp, __add_rvalue_reference(_Tp)))
__WARPLINT_PREDICATE(is_move_assignable, __is_assignable(_Tp &, _Tp &&))
__WARPLINT_PREDICATE(is_copy_assignable, __is_assignable(_Tp &, const _Tp &))
__WARPLINT_PREDICATE(is_trivially_default_constructible, __is_trivially_constructible(_Tp))
__WARPLINT_PREDICATE(is_trivially_copy_constructible,
                     __is_trivially_constructible(_Tp, __add_lvalue_reference(const _Tp)))
__WARPLINT_PREDICATE(is_trivially_move_constructible,
                     __is_trivially_constructible(_Tp, __add_rvalue_reference(_Tp)))
__WARPLINT_PREDICATE(is_trivially_copy_assignable, __is_trivially_assignable(_Tp &, const _Tp &))
__WARPLINT_PREDICATE(is_nothrow_default_constructible, __is_nothrow_constructible(_Tp))
__WARPLINT_PREDICATE(is_nothrow_copy_constructible,
                     __is_nothrow_constructible(_Tp, __add_lvalue_reference(const _Tp)))
__WARPLINT_PREDICATE(is_nothrow_move_constructible,
                     __is_nothrow_constructible(_Tp, __add_rvalue_reference(_Tp)))
__WARPLINT_PREDICATE(is_nothrow_move_assignable, __is_nothrow_assignable(_Tp &, _Tp &&))

#define __WARPLINT_RELATION(name) \
  template <class _Tp, class _Up> struct name : bool_constant<__##name(_Tp, _Up)> {}; \
  template <class _Tp, class _Up> inline constexpr bool name##_v = __##name(_Tp, _Up);
__WARPLINT_RELATION(is_same)
__WARPLINT_RELATION(is_base_of)
__WARPLINT_RELATION(is_convertible)
__WARPLINT_RELATION(is_assignable)

#define __WARPLINT_TRANSFORM(name, ...) \
  template <class _Tp> struct name { \
    using type = __VA_ARGS__; \
  }; \
  template <class _Tp> using name##_t = typename name<_Tp>::type;
__WARPLINT_TRANSFORM(remove_const, __remove_const(_Tp))
__WARPLINT_TRANSFORM(remove_volatile, __remove_volatile(_Tp))
__WARPLINT_TRANSFORM(remove_cv, __remove_cv(_Tp))
__WARPLINT_TRANSFORM(remove_cvref, __remove_cvref(_Tp))
__WARPLINT_TRANSFORM(remove_pointer, __remove_pointer(_Tp))
__WARPLINT_TRANSFORM(remove_extent, __remove_extent(_Tp))
__WARPLINT_TRANSFORM(remove_all_extents, __remove_all_extents(_Tp))
__WARPLINT_TRANSFORM(add_pointer, __add_pointer(_Tp))
__WARPLINT_TRANSFORM(add_lvalue_reference, __add_lvalue_reference(_Tp))
__WARPLINT_TRANSFORM(add_rvalue_reference, __add_rvalue_reference(_Tp))
__WARPLINT_TRANSFORM(decay, __decay(_Tp))
__WARPLINT_TRANSFORM(make_signed, __make_signed(_Tp))
__WARPLINT_TRANSFORM(make_unsigned, __make_unsigned(_Tp))
__WARPLINT_TRANSFORM(underlying_type, __underlying_type(_Tp))
__WARPLINT_TRANSFORM(remove_reference, __remove_reference_t(_Tp))
__WARPLINT_TRANSFORM(add_const, const _Tp)
__WARPLINT_TRANSFORM(add_volatile, volatile _Tp)
__WARPLINT_TRANSFORM(add_cv, const volatile _Tp)

template <class _Tp, class... _As>
struct is_constructible : bool_constant<__is_constructible(_Tp, _As...)> {};
template <class _Tp, class... _As>
inline constexpr bool is_constructible_v = __is_constructible(_Tp, _As...);
template <class _Tp> struct alignment_of : integral_constant<size_t, alignof(_Tp)> {};
template <class _Tp> inline constexpr size_t alignment_of_v = alignof(_Tp);
template <class _Tp> struct rank : integral_constant<size_t, __array_rank(_Tp)> {};
template <class _Tp, unsigned _Dim = 0>
struct extent : integral_constant<size_t, __array_extent(_Tp, _Dim)> {};
template <class _Tp, unsigned _Dim = 0>
inline constexpr size_t extent_v = __array_extent(_Tp, _Dim);
template <size_t _Size, size_t _Align = 16> struct aligned_storage {
  struct type {
    alignas(_Align) unsigned char __bytes[_Size];
  };
};
template <size_t _Size, size_t _Align = 16>
using aligned_storage_t = typename aligned_storage<_Size, _Align>::type;

template <class...> struct conjunction : true_type {};
template <class _Tp, class... _As>
struct conjunction<_Tp, _As...> : conditional_t<bool(_Tp::value), conjunction<_As...>, false_type> {
};
template <class...> struct disjunction : false_type {};
template <class _Tp, class... _As>
struct disjunction<_Tp, _As...> : conditional_t<bool(_Tp::value), true_type, disjunction<_As...>> {
};
template <class... _As> inline constexpr bool conjunction_v = conjunction<_As...>::value;
template <class... _As> inline constexpr bool disjunction_v = disjunction<_As...>::value;
__WARPLINT_PREDICATE(negation, !bool(_Tp::value))

template <class...> struct common_type {};
template <class... _As> using common_type_t = typename common_type<_As...>::type;
template <class, class, class = void> struct __common_type {};
template <class _Tp, class _Up>
struct __common_type<_Tp, _Up, void_t<decltype(true ? declval<_Tp>() : declval<_Up>())>>
    : decay<decltype(true ? declval<_Tp>() : declval<_Up>())> {};
template <class _Tp> struct common_type<_Tp> : decay<_Tp> {};
template <class _Tp, class _Up>
struct common_type<_Tp, _Up> : __common_type<decay_t<_Tp>, decay_t<_Up>> {};
template <class _Tp, class _Up, class _Vp, class... _As>
struct common_type<_Tp, _Up, _Vp, _As...> : common_type<common_type_t<_Tp, _Up>, _Vp, _As...> {};

template <class, class, class...> struct __invoke_result {
  static constexpr bool __valid = false;
};
template <class _Fn, class... _As>
struct __invoke_result<void_t<decltype(declval<_Fn>()(declval<_As>()...))>, _Fn, _As...> {
  static constexpr bool __valid = true;
  using type = decltype(declval<_Fn>()(declval<_As>()...));
};
template <class _Fn, class... _As> struct invoke_result : __invoke_result<void, _Fn, _As...> {};
template <class _Fn, class... _As>
using invoke_result_t = typename invoke_result<_Fn, _As...>::type;
template <class _Fn, class... _As>
struct is_invocable : bool_constant<invoke_result<_Fn, _As...>::__valid> {};
template <class _Fn, class... _As>
inline constexpr bool is_invocable_v = is_invocable<_Fn, _As...>::value;
template <class> struct result_of;
template <class _Fn, class... _As> struct result_of<_Fn(_As...)> : invoke_result<_Fn, _As...> {};
template <class _Tp> using result_of_t = typename result_of<_Tp>::type;
constexpr bool is_constant_evaluated() noexcept { return __builtin_is_constant_evaluated(); }

#if __cplusplus >= 202002L
template <class _Tp, class _Up>
concept same_as = __is_same(_Tp, _Up);
template <class _Tp, class _Up>
concept derived_from = __is_base_of(_Up, _Tp);
template <class _Tp, class _Up>
concept convertible_to = __is_convertible(_Tp, _Up);
template <class _Tp, class... _As>
concept constructible_from = __is_constructible(_Tp, _As...);
template <class _Fn, class... _As>
concept invocable = is_invocable_v<_Fn, _As...>;
template <class _Tp>
concept integral = __is_integral(_Tp);
template <class _Tp>
concept signed_integral = integral<_Tp> && __is_signed(_Tp);
template <class _Tp>
concept unsigned_integral = integral<_Tp> && !__is_signed(_Tp);
template <class _Tp>
concept floating_point = __is_floating_point(_Tp);
#endif
} // namespace std

#pragma clang force_cuda_host_device end
