// <optional>, <variant>, <any> and <span>.
#pragma once
#include "std_functional.h"
#pragma clang force_cuda_host_device begin

namespace std {
struct nullopt_t {
  constexpr explicit nullopt_t(int) {}
};
inline constexpr nullopt_t nullopt{0};

template <class _Tp> class optional {
  // A union, since the value may have no default constructor.
  union {
    char __nothing;
    remove_const_t<_Tp> __value;
  };
  bool __engaged;

public:
  using value_type = _Tp;
  constexpr optional() : __nothing(), __engaged(false) {}
  constexpr optional(nullopt_t) : optional() {}
  template <class _Up = _Tp,
            class = enable_if_t<!__is_same(decay_t<_Up>, optional) && __is_convertible(_Up, _Tp)>>
  constexpr optional(_Up &&__x) : __value(static_cast<_Up &&>(__x)), __engaged(true) {}
  template <class _Up, class = enable_if_t<__is_convertible(_Up, _Tp)>>
  optional(const optional<_Up> &);
  constexpr bool has_value() const { return __engaged; }
  constexpr explicit operator bool() const { return __engaged; }
  constexpr _Tp &value() const { return const_cast<optional *>(this)->__value; }
  constexpr _Tp &operator*() const { return value(); }
  constexpr _Tp *operator->() const { return &value(); }
  template <class _Up = _Tp> constexpr _Tp value_or(_Up &&__other) const {
    return __engaged ? __value : static_cast<_Tp>(__other);
  }
  constexpr bool operator==(nullopt_t) const { return !__engaged; }
  constexpr bool operator!=(nullopt_t) const { return __engaged; }
  bool operator==(__anything) const, operator!=(__anything) const;
  void reset() { __engaged = false; }
  template <class... _As> _Tp &emplace(_As &&...);
};
template <class _Tp> constexpr optional<decay_t<_Tp>> make_optional(_Tp &&__x) {
  return static_cast<_Tp &&>(__x);
}

struct monostate {};
template <class> struct in_place_type_t {};
template <class _Tp> inline constexpr in_place_type_t<_Tp> in_place_type;
// A variant takes the alternative that overload resolution picks, among those that do not narrow.
template <class _Tp> using __one = _Tp[1];
template <size_t _Index, class _Tp> struct __alternative {
  template <class _Up, class = decltype(__one<_Tp>{declval<_Up>()})>
  static integral_constant<size_t, _Index> __pick(_Tp, _Up &&);
};
template <class, class...> struct __alternatives;
template <size_t... _Is, class... _Ts>
struct __alternatives<index_sequence<_Is...>, _Ts...> : __alternative<_Is, _Ts>... {
  using __alternative<_Is, _Ts>::__pick...;
};
template <class _Tp, class... _Ts> constexpr size_t __index_among() {
  size_t __at = 0;
  (void)((__is_same(_Tp, _Ts) || (++__at, false)) || ...);
  return __at;
}
size_t __unknown_index();

template <class... _Ts> struct variant {
  size_t __index;
  constexpr variant() : __index() {}
  template <class _Tp> constexpr variant(const _Tp &) : __index(__index_of<const _Tp &>(0)) {}
  template <class _Tp, class... _As>
  constexpr variant(in_place_type_t<_Tp>, _As &&...) : __index(__index_among<_Tp, _Ts...>()) {}
  constexpr size_t index() const { return __index; }
  template <class _Tp, class... _As> constexpr _Tp &emplace(_As &&...) {
    __index = __index_among<_Tp, _Ts...>();
    return __held<_Tp>();
  }

  template <class _Tp> static _Tp &__held();
  template <class _Tp,
            class _Picked = decltype(__alternatives<index_sequence_for<_Ts...>, _Ts...>::__pick(
                declval<_Tp>(), declval<_Tp>()))>
  static constexpr size_t __index_of(int) {
    return _Picked::value;
  }
  template <class _Tp> static constexpr size_t __index_of(long) {
    constexpr size_t __exact = __index_among<remove_cvref_t<_Tp>, _Ts...>();
    return __exact < sizeof...(_Ts) ? __exact : __unknown_index();
  }
};
template <class _Tp, class... _Ts> _Tp &get(const variant<_Ts...> &);
template <size_t _Index, class... _Ts>
__type_pack_element<_Index, _Ts...> &get(const variant<_Ts...> &);
template <class _Tp, class... _Ts> constexpr bool holds_alternative(const variant<_Ts...> &__v) {
  return __v.index() == __index_among<_Tp, _Ts...>();
}
template <class _Tp, class... _Ts> constexpr _Tp *get_if(const variant<_Ts...> *__v) {
  return std::holds_alternative<_Tp>(*__v) ? &std::get<_Tp>(*__v) : nullptr;
}
// Calling the visitor for each alternative instantiates the kernels it launches. Of the standard
// library, only what is constexpr is run.
template <size_t _Index = 0, class _Fn, class... _Ts>
constexpr decltype(auto) visit(_Fn &&__f, const variant<_Ts...> &__v) {
  if constexpr (_Index + 1 < sizeof...(_Ts))
    if (__v.index() != _Index)
      return std::visit<_Index + 1>(__f, __v);
  return __f(std::get<_Index>(__v));
}
template <class _Fn, class _Tp, class _Up, class... _Ts>
constexpr decltype(auto) visit(_Fn &&__f, const _Tp &__first, const _Up &__second,
                               const _Ts &...__rest) {
  return std::visit(
      [&](auto &__a) {
        return std::visit([&](auto &...__b) { return __f(__a, __b...); }, __second, __rest...);
      },
      __first);
}

struct any {
  any(__anything = {});
  bool has_value() const;
};
template <class _Tp> _Tp any_cast(const any &);

inline constexpr size_t dynamic_extent = -1;
template <class _Tp, size_t = dynamic_extent> struct span {
  using element_type = _Tp;
  using value_type = remove_cv_t<_Tp>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = _Tp *;
  using const_pointer = const _Tp *;
  using reference = _Tp &;
  using const_reference = const _Tp &;
  using iterator = _Tp *;
  _Tp *__items;
  size_t __size;
  constexpr span() : __items(), __size() {}
  constexpr span(_Tp *__p, size_t __n) : __items(__p), __size(__n) {}
  template <size_t _Size> constexpr span(_Tp (&__a)[_Size]) : span(__a, _Size) {}
  template <class _Up, class = decltype(declval<_Up>().data())>
  constexpr span(_Up &&__c) : span(__c.data(), __c.size()) {}
  constexpr _Tp &operator[](size_t __i) const { return __items[__i]; }
  constexpr _Tp *data() const { return __items; }
  constexpr _Tp *begin() const { return __items; }
  constexpr _Tp *end() const { return __items + __size; }
  constexpr _Tp &front() const { return __items[0]; }
  constexpr _Tp &back() const { return __items[__size - 1]; }
  constexpr span<_Tp> first(size_t __n) const { return {__items, __n}; }
  constexpr span<_Tp> last(size_t __n) const { return {__items + (__size - __n), __n}; }
  constexpr size_t size() const { return __size; }
  constexpr size_t size_bytes() const { return __size * sizeof(_Tp); }
  constexpr bool empty() const { return __size == 0; }
  constexpr span<_Tp> subspan(size_t __from, size_t __n = dynamic_extent) const {
    return {__items + __from, __n == dynamic_extent ? __size - __from : __n};
  }
};
} // namespace std

#pragma clang force_cuda_host_device end
