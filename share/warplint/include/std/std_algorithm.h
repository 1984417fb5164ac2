// <algorithm>, <numeric> and <iterator>.
#pragma once
#include "std_functional.h"
#pragma clang force_cuda_host_device begin

namespace std {
struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};
template <class _It> struct iterator_traits {
  using reference = decltype(*declval<_It &>());
  using value_type = remove_cvref_t<reference>;
  using pointer = remove_reference_t<reference> *;
  using difference_type = ptrdiff_t;
  using iterator_category = random_access_iterator_tag;
};
template <class _Tag, class _Tp, class = ptrdiff_t, class = _Tp *, class = _Tp &> struct iterator {
  using value_type = _Tp;
};
template <class _It> _It make_move_iterator(_It __i) { return __i; }
struct __output_iterator {
  __output_iterator &operator*(), &operator++(), operator++(int);
  void operator=(__anything);
};
template <class _Tp> __output_iterator back_inserter(_Tp &);
template <class _Tp> __output_iterator inserter(_Tp &, __anything);

template <class _Tp> constexpr auto begin(_Tp &__c) -> decltype(__c.begin()) { return __c.begin(); }
template <class _Tp> constexpr auto end(_Tp &__c) -> decltype(__c.end()) { return __c.end(); }
template <class _Tp> constexpr auto size(const _Tp &__c) -> decltype(__c.size()) {
  return __c.size();
}
template <class _Tp, size_t _Size> constexpr _Tp *begin(_Tp (&__a)[_Size]) { return __a; }
template <class _Tp, size_t _Size> constexpr _Tp *end(_Tp (&__a)[_Size]) { return __a + _Size; }
template <class _Tp, size_t _Size> constexpr size_t size(const _Tp (&)[_Size]) { return _Size; }
template <class _It> ptrdiff_t distance(_It, _It);
template <class _Tp> constexpr ptrdiff_t distance(_Tp *__from, _Tp *__to) { return __to - __from; }
template <class _It> void advance(_It &, ptrdiff_t);
template <class _It> _It next(_It, ptrdiff_t = 1);
template <class _It> _It prev(_It, ptrdiff_t = 1);

// Algorithms are grouped by what they return. The iterators keep their types,
// so that the memory they reach counts as changed.
#define __WARPLINT_ALGORITHM(result, name) \
  template <class _It> result name(_It, _It, __anything = {}, __anything = {}, __anything = {});
#define __WARPLINT_COPYING(name) \
  template <class _It, class _Out> _Out name(_It, _It, _Out, __anything = {}, __anything = {});
#define __WARPLINT_MERGING(name) \
  template <class _It, class _Other, class _Out> \
  _Out name(_It, _It, _Other, _Other, _Out, __anything = {});
__WARPLINT_ALGORITHM(void, sort)
__WARPLINT_ALGORITHM(void, stable_sort)
__WARPLINT_ALGORITHM(void, partial_sort)
__WARPLINT_ALGORITHM(void, nth_element)
__WARPLINT_ALGORITHM(void, reverse)
__WARPLINT_ALGORITHM(void, fill)
__WARPLINT_ALGORITHM(void, generate)
__WARPLINT_ALGORITHM(void, iota)
__WARPLINT_ALGORITHM(void, shuffle)
__WARPLINT_ALGORITHM(void, random_shuffle)
__WARPLINT_ALGORITHM(void, replace)
__WARPLINT_ALGORITHM(void, replace_if)
__WARPLINT_ALGORITHM(void, for_each)
__WARPLINT_ALGORITHM(void, make_heap)
__WARPLINT_ALGORITHM(void, push_heap)
__WARPLINT_ALGORITHM(void, pop_heap)
__WARPLINT_ALGORITHM(void, sort_heap)
__WARPLINT_ALGORITHM(void, inplace_merge)
__WARPLINT_ALGORITHM(void, uninitialized_fill)
__WARPLINT_ALGORITHM(_It, find)
__WARPLINT_ALGORITHM(_It, find_if)
__WARPLINT_ALGORITHM(_It, find_if_not)
__WARPLINT_ALGORITHM(_It, adjacent_find)
__WARPLINT_ALGORITHM(_It, search)
__WARPLINT_ALGORITHM(_It, min_element)
__WARPLINT_ALGORITHM(_It, max_element)
__WARPLINT_ALGORITHM(_It, lower_bound)
__WARPLINT_ALGORITHM(_It, upper_bound)
__WARPLINT_ALGORITHM(_It, unique)
__WARPLINT_ALGORITHM(_It, remove)
__WARPLINT_ALGORITHM(_It, remove_if)
__WARPLINT_ALGORITHM(_It, partition)
__WARPLINT_ALGORITHM(_It, stable_partition)
__WARPLINT_ALGORITHM(_It, rotate)
__WARPLINT_ALGORITHM(bool, all_of)
__WARPLINT_ALGORITHM(bool, any_of)
__WARPLINT_ALGORITHM(bool, none_of)
__WARPLINT_ALGORITHM(bool, equal)
__WARPLINT_ALGORITHM(bool, is_sorted)
__WARPLINT_ALGORITHM(bool, binary_search)
__WARPLINT_ALGORITHM(bool, includes)
__WARPLINT_ALGORITHM(bool, next_permutation)
__WARPLINT_ALGORITHM(bool, lexicographical_compare)
__WARPLINT_ALGORITHM(ptrdiff_t, count)
__WARPLINT_ALGORITHM(ptrdiff_t, count_if)
__WARPLINT_COPYING(copy)
__WARPLINT_COPYING(copy_if)
__WARPLINT_COPYING(copy_backward)
__WARPLINT_COPYING(move)
__WARPLINT_COPYING(reverse_copy)
__WARPLINT_COPYING(unique_copy)
__WARPLINT_COPYING(remove_copy_if)
__WARPLINT_COPYING(swap_ranges)
__WARPLINT_COPYING(partial_sum)
__WARPLINT_COPYING(adjacent_difference)
__WARPLINT_COPYING(inclusive_scan)
__WARPLINT_COPYING(exclusive_scan)
__WARPLINT_COPYING(uninitialized_copy)
__WARPLINT_MERGING(merge)
__WARPLINT_MERGING(set_union)
__WARPLINT_MERGING(set_intersection)
__WARPLINT_MERGING(set_difference)
template <class _It, class _Out> _Out transform(_It, _It, _Out, __anything);
template <class _It, class _Other, class _Out> _Out transform(_It, _It, _Other, _Out, __anything);
template <class _It, class _Out> _Out copy_n(_It, size_t, _Out);
template <class _It> _It fill_n(_It, size_t, __anything);
template <class _It> _It generate_n(_It, size_t, __anything);
template <class _It> pair<_It, _It> minmax_element(_It, _It, __anything = {});
template <class _It> pair<_It, _It> equal_range(_It, _It, __anything, __anything = {});
template <class _It, class _Other> pair<_It, _Other> mismatch(_It, _It, _Other, __anything = {});
template <class _It> void iter_swap(_It, _It);

// Launchers pick sizes from short lists and copy shapes. So for whole numbers, and for a search in
// a constant table, these overloads have bodies.
#define __WARPLINT_ON_SIZES(iterator) \
  template <class _Tp, class _Fn, __if_size<_Tp> = 0> \
  constexpr bool any_of(iterator __at, iterator __end, _Fn __holds) { \
    for (; __at != __end; ++__at) \
      if (__holds(*__at)) \
        return true; \
    return false; \
  } \
  template <class _Tp, class _Fn, __if_size<_Tp> = 0> \
  constexpr bool none_of(iterator __at, iterator __end, _Fn __holds) { \
    return !std::any_of(__at, __end, __holds); \
  } \
  template <class _Tp, class _Fn, __if_size<_Tp> = 0> \
  constexpr bool all_of(iterator __at, iterator __end, _Fn __holds) { \
    for (; __at != __end; ++__at) \
      if (!__holds(*__at)) \
        return false; \
    return true; \
  } \
  template <class _Tp, class _Up, __if_size<_Tp> = 0> \
  constexpr _Up *copy(iterator __at, iterator __end, _Up *__to) { \
    for (; __at != __end; ++__at) \
      *__to++ = *__at; \
    return __to; \
  } \
  template <class _Tp, class _Up, __if_size<_Tp> = 0> \
  constexpr _Up *copy_n(iterator __at, size_t __count, _Up *__to) { \
    for (; __count; --__count, ++__at) \
      *__to++ = *__at; \
    return __to; \
  }
template <class _Tp> using __if_size = enable_if_t<is_integral_v<_Tp> && (sizeof(_Tp) > 1), int>;
template <class> struct __iterator;
__WARPLINT_ON_SIZES(_Tp *)
__WARPLINT_ON_SIZES(__iterator<_Tp>)
template <class _Tp, __if_size<_Tp> = 0>
constexpr _Tp *fill_n(_Tp *__at, size_t __count, remove_cv_t<_Tp> __number) {
  for (; __count; --__count)
    *__at++ = __number;
  return __at;
}
template <class _Tp, class _Fn, enable_if_t<__is_const(_Tp), int> = 0>
constexpr _Tp *find_if(_Tp *__at, _Tp *__end, _Fn __holds) {
  while (__at != __end && !__holds(*__at))
    ++__at;
  return __at;
}
// A sum or a product of whole numbers is how a shape is multiplied out, so it has a body.
template <class _It, class _Tp>
constexpr bool __folds_sizes =
    is_integral_v<_Tp> && is_integral_v<typename iterator_traits<_It>::value_type>;
template <class _It, class _Tp>
enable_if_t<!__folds_sizes<_It, _Tp>, _Tp> accumulate(_It, _It, _Tp, __anything = {});
template <class _It, class _Tp, class _Op = plus<>>
enable_if_t<__folds_sizes<_It, _Tp>, _Tp> accumulate(_It __first, _It __last, _Tp __value,
                                                     _Op __op = {}) {
  for (; __first != __last; ++__first)
    __value = __op(__value, *__first);
  return __value;
}
template <class _It, class _Tp = typename iterator_traits<_It>::value_type>
_Tp reduce(_It, _It, _Tp = {}, __anything = {});
template <class _It, class _Tp>
_Tp inner_product(_It, _It, __anything, _Tp, __anything = {}, __anything = {});
template <class _Tp>
constexpr pair<const _Tp &, const _Tp &> minmax(const _Tp &__a, const _Tp &__b) {
  return {std::min(__a, __b), std::max(__a, __b)};
}

template <class _Tp, class _Up> constexpr common_type_t<_Tp, _Up> gcd(_Tp __a, _Up __b) {
  common_type_t<_Tp, _Up> __x = __a < 0 ? -__a : __a, __y = __b < 0 ? -__b : __b;
  while (__y != 0)
    __x = std::exchange(__y, __x % __y);
  return __x;
}
template <class _Tp, class _Up> constexpr common_type_t<_Tp, _Up> lcm(_Tp __a, _Up __b) {
  return __a && __b ? __a / std::gcd(__a, __b) * __b : 0;
}
} // namespace std

#pragma clang force_cuda_host_device end
