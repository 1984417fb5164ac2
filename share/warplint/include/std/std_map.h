// <map>, <set> and their unordered forms.
#pragma once
#include "std_string.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <class _Key, class _Item> struct __associative : __container<_Item> {
  using key_type = _Key;
  using typename __container<_Item>::iterator;
  __associative();
  __associative(initializer_list<_Item>);
  template <class _It, class = decltype(*declval<_It &>())> __associative(_It, _It);
  iterator find(const _Key &) const, lower_bound(const _Key &) const,
      upper_bound(const _Key &) const, erase(iterator), erase(iterator, iterator),
      insert(__anything, __anything);
  pair<iterator, iterator> equal_range(const _Key &) const;
  pair<iterator, bool> insert(const _Item &),
      emplace(__anything = {}, __anything = {}, __anything = {}),
      try_emplace(const _Key &, __anything = {}), insert_or_assign(const _Key &, __anything);
  size_t count(const _Key &) const, erase(const _Key &);
  bool contains(const _Key &) const, operator==(const __associative &) const,
                                     operator!=(const __associative &) const;
};

template <class _Key, class _Value, class...>
struct map : __associative<_Key, pair<const _Key, _Value>> {
  using mapped_type = _Value;
  using __associative<_Key, pair<const _Key, _Value>>::__associative;
  _Value &operator[](const _Key &), &at(const _Key &) const;
};
template <class _Key, class...> struct set : __associative<_Key, _Key> {
  using __associative<_Key, _Key>::__associative;
};
template <class _Key, class _Value, class...> struct multimap : map<_Key, _Value> {
  using map<_Key, _Value>::map;
};
template <class _Key, class _Value, class...> struct unordered_map : map<_Key, _Value> {
  using map<_Key, _Value>::map;
};
template <class _Key, class _Value, class...> struct unordered_multimap : map<_Key, _Value> {
  using map<_Key, _Value>::map;
};
template <class _Key, class...> struct multiset : set<_Key> {
  using set<_Key>::set;
};
template <class _Key, class...> struct unordered_set : set<_Key> {
  using set<_Key>::set;
};

struct piecewise_construct_t {};
inline constexpr piecewise_construct_t piecewise_construct;
} // namespace std

#pragma clang force_cuda_host_device end
