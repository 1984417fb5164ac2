// <vector>.
#pragma once
#include "std_algorithm.h"
#pragma clang force_cuda_host_device begin

namespace std {
// A class rather than a pointer, so that unqualified calls find std's algorithms.
template <class _Tp> struct __iterator {
  using value_type = remove_cv_t<_Tp>;
  _Tp *__at;
  _Tp &operator*() const { return *__at; }
  _Tp *operator->() const { return __at; }
  _Tp &operator[](ptrdiff_t __i) const { return __at[__i]; }
  __iterator &operator+=(ptrdiff_t __n) { return __at += __n, *this; }
  __iterator &operator-=(ptrdiff_t __n) { return __at -= __n, *this; }
  __iterator &operator++() { return ++__at, *this; }
  __iterator &operator--() { return --__at, *this; }
  __iterator operator++(int) { return {__at++}; }
  __iterator operator--(int) { return {__at--}; }
  __iterator operator+(ptrdiff_t __n) const { return {__at + __n}; }
  __iterator operator-(ptrdiff_t __n) const { return {__at - __n}; }
  ptrdiff_t operator-(const __iterator &__i) const { return __at - __i.__at; }
  bool operator==(const __iterator &__i) const { return __at == __i.__at; }
  bool operator!=(const __iterator &__i) const { return __at != __i.__at; }
  bool operator<(const __iterator &__i) const { return __at < __i.__at; }
  bool operator<=(const __iterator &) const, operator>(const __iterator &) const,
                                             operator>=(const __iterator &) const;
};

// What all containers share. Constant and mutable iterators are one type.
template <class _Tp> struct __container {
  using value_type = _Tp;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = _Tp &;
  using const_reference = const _Tp &;
  using pointer = _Tp *;
  using iterator = __iterator<_Tp>;
  using const_iterator = iterator;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = reverse_iterator;
  _Tp *__items;
  size_t __size;
  size_t size() const { return __size; }
  bool empty() const { return __size == 0; }
  iterator begin() const { return {__items}; }
  iterator end() const { return {__items + __size}; }
  iterator cbegin() const { return begin(); }
  iterator cend() const { return end(); }
  reverse_iterator rbegin() const, rend() const, crbegin() const, crend() const;
  size_t capacity() const, max_size() const;
  void clear(), reserve(size_t), shrink_to_fit(), swap(__container &);
};

template <class _Tp> struct __sequence : __container<_Tp> {
  using typename __container<_Tp>::iterator;
  __sequence();
  explicit __sequence(size_t __n) { resize(__n); }
  __sequence(size_t __n, const _Tp &) { resize(__n); }
  __sequence(initializer_list<_Tp>);
  template <class _It, class = decltype(*declval<_It &>())> __sequence(_It, _It);
  _Tp &operator[](size_t __i) { return this->__items[__i]; }
  const _Tp &operator[](size_t __i) const { return this->__items[__i]; }
  _Tp &at(size_t __i) { return this->__items[__i]; }
  const _Tp &at(size_t __i) const { return this->__items[__i]; }
  _Tp *data() { return this->__items; }
  const _Tp *data() const { return this->__items; }
  _Tp &front() const { return this->__items[0]; }
  _Tp &back() const { return this->__items[this->__size - 1]; }
  void resize(size_t __n, __anything = {}) {
    this->__items = static_cast<_Tp *>(__allocate());
    this->__size = __n;
  }
  void push_back(const _Tp &) { resize(this->__size + 1); }
  void push_front(const _Tp &) { resize(this->__size + 1); }
  template <class... _As> _Tp &emplace_back(_As &&...) { return resize(this->__size + 1), back(); }
  void pop_back(), pop_front(), assign(__anything, __anything), assign(initializer_list<_Tp>);
  iterator insert(iterator, const _Tp &), insert(iterator, __anything, __anything),
      insert(iterator, initializer_list<_Tp>), emplace(iterator, __anything = {}, __anything = {}),
      erase(iterator), erase(iterator, iterator);
  bool operator==(const __sequence &) const, operator!=(const __sequence &) const,
                                             operator<(const __sequence &) const;
};

template <class _Tp, class = allocator<_Tp>> class vector : public __sequence<_Tp> {
public:
  using __sequence<_Tp>::__sequence;
  // Not trivial, or a copy would share the elements.
  vector() = default;
  vector(const vector &);
  vector(vector &&);
  vector &operator=(const vector &), &operator=(vector &&);
};
template <class _Tp> vector(initializer_list<_Tp>) -> vector<_Tp>;
template <class _Tp> vector(size_t, _Tp) -> vector<_Tp>;
} // namespace std

#pragma clang force_cuda_host_device end
