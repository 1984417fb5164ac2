// <tuple> and <array>.
#pragma once
#include "std_utility.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <class _It> struct reverse_iterator {
  _It __base;
  constexpr explicit reverse_iterator(_It __i = _It()) : __base(__i) {}
  template <class _Up>
  constexpr reverse_iterator(const reverse_iterator<_Up> &__r) : __base(__r.__base) {}
  constexpr _It base() const { return __base; }
  constexpr _It operator->() const {
    _It __before = __base;
    return --__before;
  }
  constexpr decltype(auto) operator*() const { return *operator->(); }
  constexpr reverse_iterator &operator++() { return --__base, *this; }
  constexpr reverse_iterator &operator--() { return ++__base, *this; }
  constexpr reverse_iterator operator++(int) { return reverse_iterator(__base--); }
  constexpr reverse_iterator operator+(ptrdiff_t __n) const {
    return reverse_iterator(__base - __n);
  }
  constexpr bool operator==(const reverse_iterator &__r) const { return __base == __r.__base; }
  constexpr bool operator!=(const reverse_iterator &__r) const { return !(*this == __r); }
};

template <class _Tp, size_t _Size> struct array {
  using value_type = _Tp;
  using size_type = size_t;
  using reference = _Tp &;
  using const_reference = const _Tp &;
  using iterator = _Tp *;
  using const_iterator = const _Tp *;
  _Tp __items[_Size ? _Size : 1];
  constexpr _Tp &operator[](size_t __i) { return __items[__i]; }
  constexpr const _Tp &operator[](size_t __i) const { return __items[__i]; }
  constexpr _Tp &at(size_t __i) { return __items[__i]; }
  constexpr const _Tp &at(size_t __i) const { return __items[__i]; }
  constexpr _Tp &front() { return __items[0]; }
  constexpr const _Tp &front() const { return __items[0]; }
  constexpr _Tp &back() { return __items[_Size - 1]; }
  constexpr const _Tp &back() const { return __items[_Size - 1]; }
  constexpr _Tp *data() { return __items; }
  constexpr const _Tp *data() const { return __items; }
  constexpr _Tp *begin() { return __items; }
  constexpr const _Tp *begin() const { return __items; }
  constexpr const _Tp *cbegin() const { return __items; }
  constexpr _Tp *end() { return __items + _Size; }
  constexpr const _Tp *end() const { return __items + _Size; }
  constexpr const _Tp *cend() const { return __items + _Size; }
  constexpr auto rbegin() { return reverse_iterator<_Tp *>(end()); }
  constexpr auto rbegin() const { return reverse_iterator<const _Tp *>(end()); }
  constexpr auto crbegin() const { return rbegin(); }
  constexpr auto rend() { return reverse_iterator<_Tp *>(begin()); }
  constexpr auto rend() const { return reverse_iterator<const _Tp *>(begin()); }
  constexpr auto crend() const { return rend(); }
  constexpr size_t size() const { return _Size; }
  constexpr bool empty() const { return _Size == 0; }
  constexpr void fill(const _Tp &__x) {
    for (size_t __i = 0; __i < _Size; ++__i)
      __items[__i] = __x;
  }
  bool operator==(const array &) const, operator!=(const array &) const,
                                        operator<(const array &) const;
};
template <class _Tp, class... _As> array(_Tp, _As...) -> array<_Tp, 1 + sizeof...(_As)>;

template <class _Tp, class _Up> constexpr int __three_way(const _Tp &__a, const _Up &__b) {
  return __a < __b ? -1 : __b < __a;
}

template <class...> class tuple;
template <size_t, class _Tp> struct __tuple_item {
  _Tp __value;
};
template <class, class...> struct __tuple_items;
template <size_t... _Is, class... _Ts>
struct __tuple_items<index_sequence<_Is...>, _Ts...> : __tuple_item<_Is, _Ts>... {
  constexpr __tuple_items() : __tuple_item<_Is, _Ts>()... {}
  template <class... _As>
  constexpr __tuple_items(int, _As &&...__a)
      : __tuple_item<_Is, _Ts>{static_cast<_Ts>(static_cast<_As &&>(__a))}... {}
  template <class... _As>
  constexpr __tuple_items(const __tuple_items<index_sequence<_Is...>, _As...> &__t)
      : __tuple_items(0, static_cast<const __tuple_item<_Is, _As> &>(__t).__value...) {}
  template <class... _As>
  constexpr int __compare(const __tuple_items<index_sequence<_Is...>, _As...> &__t) const {
    int __order = 0;
    ((__order = __order ? __order
                        : __three_way(static_cast<const __tuple_item<_Is, _Ts> &>(*this).__value,
                                      static_cast<const __tuple_item<_Is, _As> &>(__t).__value)),
     ...);
    return __order;
  }
  template <class... _As>
  constexpr void __assign(const __tuple_items<index_sequence<_Is...>, _As...> &__t) {
    ((static_cast<__tuple_item<_Is, _Ts> &>(*this).__value =
          static_cast<const __tuple_item<_Is, _As> &>(__t).__value),
     ...);
  }
};
template <class... _Ts> class tuple : public __tuple_items<index_sequence_for<_Ts...>, _Ts...> {
  using __items = __tuple_items<index_sequence_for<_Ts...>, _Ts...>;

public:
  constexpr tuple() {}
  template <size_t _Size = sizeof...(_Ts), class = enable_if_t<_Size != 0>>
  constexpr tuple(const _Ts &...__a) : __items(0, __a...) {}
  template <class... _As,
            class = enable_if_t<(sizeof...(_As) > 0) && (__is_constructible(_Ts, _As) && ...)>>
  constexpr tuple(_As &&...__a) : __items(0, static_cast<_As &&>(__a)...) {}
  template <class... _As, class = enable_if_t<(__is_constructible(_Ts, const _As &) && ...)>>
  constexpr tuple(const tuple<_As...> &__t) : __items(__t) {}
  template <class _Ap, class _Bp>
  constexpr tuple(const pair<_Ap, _Bp> &__p) : __items(0, __p.first, __p.second) {}
  template <class... _As> constexpr tuple &operator=(const tuple<_As...> &__t) {
    this->__assign(__t);
    return *this;
  }
  template <class _Ap, class _Bp> constexpr tuple &operator=(const pair<_Ap, _Bp> &__p) {
    return *this = tuple<_Ap, _Bp>(__p);
  }
  template <class... _As> constexpr bool operator==(const tuple<_As...> &__t) const {
    return this->__compare(__t) == 0;
  }
  template <class... _As> constexpr bool operator!=(const tuple<_As...> &__t) const {
    return this->__compare(__t) != 0;
  }
  template <class... _As> constexpr bool operator<(const tuple<_As...> &__t) const {
    return this->__compare(__t) < 0;
  }
  template <class... _As> constexpr bool operator>(const tuple<_As...> &__t) const {
    return this->__compare(__t) > 0;
  }
  template <class... _As> constexpr bool operator<=(const tuple<_As...> &__t) const {
    return this->__compare(__t) <= 0;
  }
  template <class... _As> constexpr bool operator>=(const tuple<_As...> &__t) const {
    return this->__compare(__t) >= 0;
  }
};
template <class... _Ts> tuple(_Ts...) -> tuple<_Ts...>;

template <class... _Ts>
struct tuple_size<tuple<_Ts...>> : integral_constant<size_t, sizeof...(_Ts)> {};
template <class _Tp, class _Up> struct tuple_size<pair<_Tp, _Up>> : integral_constant<size_t, 2> {};
template <class _Tp, size_t _Size>
struct tuple_size<array<_Tp, _Size>> : integral_constant<size_t, _Size> {};
template <size_t _Index, class... _Ts> struct tuple_element<_Index, tuple<_Ts...>> {
  using type = __type_pack_element<_Index, _Ts...>;
};
template <size_t _Index, class _Tp, class _Up>
struct tuple_element<_Index, pair<_Tp, _Up>> : conditional<_Index == 0, _Tp, _Up> {};
template <size_t _Index, class _Tp, size_t _Size> struct tuple_element<_Index, array<_Tp, _Size>> {
  using type = _Tp;
};

template <size_t _Index, class _Tp> constexpr _Tp &get(__tuple_item<_Index, _Tp> &__t) {
  return __t.__value;
}
template <size_t _Index, class _Tp> constexpr const _Tp &get(const __tuple_item<_Index, _Tp> &__t) {
  return __t.__value;
}
template <size_t _Index, class _Tp> constexpr _Tp &&get(__tuple_item<_Index, _Tp> &&__t) {
  return static_cast<_Tp &&>(__t.__value);
}
template <class _Tp, size_t _Index> constexpr const _Tp &get(const __tuple_item<_Index, _Tp> &__t) {
  return __t.__value;
}
#define __WARPLINT_GET(qualifier, reference) \
  template <size_t _Index, class _Tp, size_t _Size> \
  constexpr qualifier _Tp reference get(qualifier array<_Tp, _Size> reference __a) { \
    return static_cast<qualifier _Tp reference>(__a[_Index]); \
  } \
  template <size_t _Index, class _Tp, class _Up> \
  constexpr decltype(auto) get(qualifier pair<_Tp, _Up> reference __p) { \
    if constexpr (_Index == 0) \
      return static_cast<qualifier _Tp reference>(__p.first); \
    else \
      return static_cast<qualifier _Up reference>(__p.second); \
  }
__WARPLINT_GET(, &)
__WARPLINT_GET(const, &)
__WARPLINT_GET(, &&)

template <class... _As> constexpr tuple<decay_t<_As>...> make_tuple(_As &&...__a) {
  return {static_cast<_As &&>(__a)...};
}
template <class... _As> constexpr tuple<_As &...> tie(_As &...__a) { return {__a...}; }
template <class... _As> constexpr tuple<_As &&...> forward_as_tuple(_As &&...__a) {
  return {static_cast<_As &&>(__a)...};
}
struct __ignored {
  template <class _Tp> constexpr const __ignored &operator=(const _Tp &) const { return *this; }
};
inline constexpr __ignored ignore;

template <class _Fn, class _Tp, size_t... _Is>
constexpr decltype(auto) __apply(_Fn &&__f, _Tp &&__t, index_sequence<_Is...>) {
  return __f(std::get<_Is>(__t)...);
}
template <class _Fn, class _Tp> constexpr decltype(auto) apply(_Fn &&__f, _Tp &&__t) {
  return std::__apply(__f, __t, make_index_sequence<tuple_size_v<remove_cvref_t<_Tp>>>());
}
constexpr tuple<> tuple_cat() { return {}; }
template <class... _Ts, class... _As>
constexpr auto tuple_cat(const tuple<_Ts...> &__first, const _As &...__rest) {
  return std::apply(
      [&](const auto &...__tail) {
        return std::apply(
            [&](const _Ts &...__head) { return std::make_tuple(__head..., __tail...); }, __first);
      },
      tuple_cat(__rest...));
}
} // namespace std

#pragma clang force_cuda_host_device end
