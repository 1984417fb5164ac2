// <functional> and <memory>.
#pragma once
#include "std_tuple.h"
#pragma clang force_cuda_host_device begin

namespace std {
#define __WARPLINT_FUNCTOR(name, result, op) \
  template <class _Tp = void> struct name { \
    constexpr result operator()(const _Tp &__a, const _Tp &__b) const { return __a op __b; } \
  }; \
  template <> struct name<void> { \
    template <class _Tp, class _Up> \
    constexpr auto operator()(const _Tp &__a, const _Up &__b) const { \
      return __a op __b; \
    } \
  };
__WARPLINT_FUNCTOR(plus, _Tp, +)
__WARPLINT_FUNCTOR(minus, _Tp, -)
__WARPLINT_FUNCTOR(multiplies, _Tp, *)
__WARPLINT_FUNCTOR(divides, _Tp, /)
__WARPLINT_FUNCTOR(modulus, _Tp, %)
__WARPLINT_FUNCTOR(bit_and, _Tp, &)
__WARPLINT_FUNCTOR(bit_or, _Tp, |)
__WARPLINT_FUNCTOR(bit_xor, _Tp, ^)
__WARPLINT_FUNCTOR(logical_and, bool, &&)
__WARPLINT_FUNCTOR(logical_or, bool, ||)
__WARPLINT_FUNCTOR(equal_to, bool, ==)
__WARPLINT_FUNCTOR(not_equal_to, bool, !=)
__WARPLINT_FUNCTOR(less, bool, <)
__WARPLINT_FUNCTOR(less_equal, bool, <=)
__WARPLINT_FUNCTOR(greater, bool, >)
__WARPLINT_FUNCTOR(greater_equal, bool, >=)
template <class _Tp = void> struct negate {
  constexpr _Tp operator()(const _Tp &__a) const { return -__a; }
};
struct identity {
  template <class _Tp> constexpr _Tp operator()(_Tp __x) const { return __x; }
};
template <class, class> struct unary_function {};
template <class, class, class> struct binary_function {};
template <class _Tp> struct hash {
  size_t operator()(const _Tp &) const;
};
template <class _Fn, class... _As>
constexpr auto invoke(_Fn &&__f, _As &&...__a) -> decltype(__f(static_cast<_As &&>(__a)...)) {
  return __f(static_cast<_As &&>(__a)...);
}

template <class> class function;
template <class _Result, class... _As> class function<_Result(_As...)> {
  void *__target[3];

public:
  function();
  template <class _Fn> function(_Fn __f) { __hold(&__f); }
  _Result operator()(_As...) const;
  explicit operator bool() const;
  bool operator==(nullptr_t) const, operator!=(nullptr_t) const;
  void __hold(const void *);
};

// The result of a call that was erased: it converts to whatever is wanted.
struct __any_result {
  template <class _Tp> operator _Tp() const;
};
struct __bound_call {
  __any_result operator()(...) const;
};
__bound_call __bind();
template <class... _As> __bound_call bind(_As &&...) { return __bind(); }
namespace placeholders {
extern const __anything _1, _2, _3, _4;
}

template <class _Tp> struct reference_wrapper {
  _Tp *__target;
  constexpr reference_wrapper(_Tp &__x) : __target(&__x) {}
  constexpr operator _Tp &() const { return *__target; }
  constexpr _Tp &get() const { return *__target; }
};
template <class _Tp> constexpr reference_wrapper<_Tp> ref(_Tp &__x) { return __x; }
template <class _Tp> constexpr reference_wrapper<const _Tp> cref(const _Tp &__x) { return __x; }

template <class _Tp> struct allocator {
  using value_type = _Tp;
  _Tp *allocate(size_t);
  void deallocate(_Tp *, size_t);
};
template <class _Tp> struct default_delete {
  void operator()(remove_extent_t<_Tp> *) const;
};

template <class _Tp> struct __smart_pointer {
  using element_type = _Tp;
  using pointer = _Tp *;
  _Tp *__target;
  _Tp *get() const { return __target; }
  _Tp *operator->() const { return __target; }
  add_lvalue_reference_t<_Tp> operator*() const { return *__target; }
  add_lvalue_reference_t<_Tp> operator[](size_t __i) const { return __target[__i]; }
  explicit operator bool() const { return __target; }
  bool operator==(__anything) const, operator!=(__anything) const;
  void reset(_Tp *__p = nullptr, __anything = {}) { __target = __p; }
  void swap(__smart_pointer &__p) { std::swap(__target, __p.__target); }
  _Tp *release() { return std::exchange(__target, nullptr); }
  long use_count() const;
};
template <class _Tp, class = default_delete<_Tp>>
struct unique_ptr : __smart_pointer<remove_extent_t<_Tp>> {
  unique_ptr(nullptr_t = nullptr) { this->__target = nullptr; }
  explicit unique_ptr(remove_extent_t<_Tp> *__p, __anything = {}) { this->__target = __p; }
  template <class _Up, class _Fn> unique_ptr(unique_ptr<_Up, _Fn> &&__p) {
    this->__target = __p.__target;
  }
};
template <class _Tp> struct shared_ptr : __smart_pointer<remove_extent_t<_Tp>> {
  shared_ptr(nullptr_t = nullptr) { this->__target = nullptr; }
  explicit shared_ptr(remove_extent_t<_Tp> *__p, __anything = {}) { this->__target = __p; }
  template <class _Up, class = enable_if_t<__is_convertible(_Up *, remove_extent_t<_Tp> *)>>
  shared_ptr(const __smart_pointer<_Up> &__p) {
    this->__target = __p.__target;
  }
};
template <class _Tp> struct weak_ptr {
  weak_ptr(__anything = {});
  shared_ptr<_Tp> lock() const;
  bool expired() const;
};
template <class _Tp> struct enable_shared_from_this {
  shared_ptr<_Tp> shared_from_this() const;
};
void *__allocate();
// warplint calls the constructor itself, but Clang must have defined it.
template <class _Tp, class... _As> void __name_constructor(_As &&...__given) {
  if constexpr (__is_class(_Tp))
    if constexpr (__is_constructible(_Tp, _As...))
      (void)_Tp(static_cast<_As &&>(__given)...);
}
template <class _Tp, class... _As> unique_ptr<_Tp> make_unique(_As &&...__given) {
  std::__name_constructor<_Tp>(static_cast<_As &&>(__given)...);
  return unique_ptr<_Tp>(static_cast<remove_extent_t<_Tp> *>(__allocate()));
}
template <class _Tp, class... _As> shared_ptr<_Tp> make_shared(_As &&...__given) {
  std::__name_constructor<_Tp>(static_cast<_As &&>(__given)...);
  return shared_ptr<_Tp>(static_cast<remove_extent_t<_Tp> *>(__allocate()));
}
template <class _Tp> shared_ptr<_Tp> static_pointer_cast(__anything);
template <class _Tp> shared_ptr<_Tp> dynamic_pointer_cast(__anything);
void *align(size_t, size_t, void *&, size_t &);
} // namespace std

#pragma clang force_cuda_host_device end
