// Thrust. Its algorithms launch no kernel that warplint checks.
#pragma once
#include "../std/std_complex.h"
#include "../std/std_random.h"
#include "../std/std_streams.h"
#include "warplint_libcudacxx.h"
#pragma clang force_cuda_host_device begin

#define THRUST_VERSION 200700
#define THRUST_MAJOR_VERSION 2
#define THRUST_MINOR_VERSION 7

namespace thrust {
using std::complex, std::abs, std::arg, std::norm, std::conj, std::exp, std::log, std::sqrt,
    std::pow, std::sin, std::cos, std::polar;
using std::pair, std::make_pair, std::tuple, std::make_tuple, std::tie, std::get,
    std::tuple_element, std::tuple_size, std::swap, std::min, std::max, std::iterator_traits,
    std::distance, std::advance, std::next, std::prev, std::system_error;
using std::plus, std::minus, std::multiplies, std::divides, std::modulus, std::negate, std::bit_and,
    std::bit_or, std::bit_xor, std::logical_and, std::logical_or, std::equal_to, std::not_equal_to,
    std::less, std::less_equal, std::greater, std::greater_equal, std::unary_function,
    std::binary_function, ::cuda::maximum, ::cuda::minimum;
inline namespace random {
using std::default_random_engine, std::minstd_rand, std::uniform_int_distribution,
    std::uniform_real_distribution, std::normal_distribution;
}
template <class = void> struct identity {
  template <class _Tp> _Tp operator()(_Tp __x) const { return __x; }
};
template <class _It> struct iterator_difference {
  using type = ptrdiff_t;
};
template <class _It> struct iterator_value {
  using type = typename iterator_traits<_It>::value_type;
};

struct __policy {
  __policy on(cudaStream_t) const, operator()(__anything) const;
};
inline constexpr __policy host, device, seq;
namespace cuda {
inline constexpr __policy par, par_nosync;
}
namespace system {
namespace cuda = thrust::cuda;
}

// Pointers and iterators are one template, told apart only by their element.
template <class _Tp> struct device_ptr {
  using value_type = std::remove_cv_t<_Tp>;
  _Tp *__at;
  device_ptr(_Tp *__p = nullptr) : __at(__p) {}
  template <class _Up> device_ptr(const device_ptr<_Up> &__p) : __at(__p.__at) {}
  _Tp *get() const { return __at; }
  std::add_lvalue_reference_t<_Tp> operator*() const { return *__at; }
  std::add_lvalue_reference_t<_Tp> operator[](ptrdiff_t __i) const { return __at[__i]; }
  device_ptr operator+(ptrdiff_t __n) const { return __at + __n; }
  device_ptr operator-(ptrdiff_t __n) const { return __at - __n; }
  device_ptr &operator++(), operator++(int), &operator--(), &operator+=(ptrdiff_t), base() const;
  template <class _Up> ptrdiff_t operator-(const device_ptr<_Up> &) const;
  bool operator==(__anything) const, operator!=(__anything) const, operator<(__anything) const;
};
template <class _Tp> device_ptr<_Tp> device_pointer_cast(_Tp *__p) { return __p; }
template <class _Tp> _Tp &raw_reference_cast(_Tp &__x) { return __x; }
template <class _Tp> _Tp *raw_pointer_cast(_Tp *__p) { return __p; }
template <class _Tp> _Tp *raw_pointer_cast(device_ptr<_Tp> __p) { return __p.__at; }
template <class _Tp = void> device_ptr<_Tp> device_malloc(size_t);
void device_free(__anything);

template <class _Tp, class = void> struct host_vector : std::__sequence<_Tp> {
  using std::__sequence<_Tp>::__sequence;
  host_vector();
  template <class _Up>
  host_vector(const std::__sequence<_Up> &__v) : std::__sequence<_Tp>(__v.size()) {}
};
template <class _Tp, class = void> struct device_vector : host_vector<_Tp> {
  using host_vector<_Tp>::host_vector;
  using iterator = device_ptr<_Tp>;
  using const_iterator = iterator;
  iterator data() const { return this->__items; }
  iterator begin() const { return this->__items; }
  iterator end() const { return this->__items + this->__size; }
  iterator erase(iterator, __anything = {});
};
template <class _Tp> using universal_vector = device_vector<_Tp>;

template <class _Tp> struct __fancy_iterator : device_ptr<_Tp> {
  __fancy_iterator(__anything = {}, __anything = {});
  __fancy_iterator operator+(ptrdiff_t) const;
};
template <class _It> using __element = std::remove_reference_t<decltype(*std::declval<_It &>())>;
template <class _Tp, class...> struct counting_iterator : __fancy_iterator<_Tp> {
  counting_iterator(_Tp = {});
};
template <class _Tp, class...> struct constant_iterator : __fancy_iterator<_Tp> {
  constant_iterator(_Tp = {});
};
template <class = void> struct discard_iterator : __fancy_iterator<__anything> {};
template <class _Fn, class _It, class...>
using transform_iterator =
    __fancy_iterator<std::decay_t<std::invoke_result_t<_Fn, __element<_It> &>>>;
template <class _It, class> using permutation_iterator = __fancy_iterator<__element<_It>>;
template <class _It> using reverse_iterator = __fancy_iterator<__element<_It>>;
template <class> struct __zipped;
template <class... _Its> struct __zipped<tuple<_Its...>> {
  using type = tuple<__element<_Its>...>;
};
template <class _Its> using zip_iterator = __fancy_iterator<typename __zipped<_Its>::type>;
template <class _Tp> counting_iterator<_Tp> make_counting_iterator(_Tp);
template <class _Tp> constant_iterator<_Tp> make_constant_iterator(_Tp);
discard_iterator<> make_discard_iterator();
template <class _It, class _Fn> transform_iterator<_Fn, _It> make_transform_iterator(_It, _Fn) {
  return {};
}
template <class _It> reverse_iterator<_It> make_permutation_iterator(_It, __anything);
template <class _It> reverse_iterator<_It> make_reverse_iterator(_It);
template <class... _Its> zip_iterator<tuple<_Its...>> make_zip_iterator(tuple<_Its...>);
template <class _It, class _Next, class... _Its>
zip_iterator<tuple<_It, _Next, _Its...>> make_zip_iterator(_It, _Next, _Its...);

// `result` may name _It, the first iterator, and _Out, the argument after the first range.
#define __WARPLINT_REST \
  __anything = {}, __anything = {}, __anything = {}, __anything = {}, __anything = {}
#define __WARPLINT_THRUST(name, ...) \
  template <class _It, class _Out = _It> \
  __VA_ARGS__ name(_It, std::type_identity_t<_It>, _Out = {}, __WARPLINT_REST); \
  template <class _It, class _Out = _It> \
  __VA_ARGS__ name(__policy, _It, std::type_identity_t<_It>, _Out = {}, __WARPLINT_REST)
__WARPLINT_THRUST(sort, void);
__WARPLINT_THRUST(stable_sort, void);
__WARPLINT_THRUST(sort_by_key, void);
__WARPLINT_THRUST(stable_sort_by_key, void);
__WARPLINT_THRUST(fill, void);
__WARPLINT_THRUST(uninitialized_fill, void);
__WARPLINT_THRUST(sequence, void);
__WARPLINT_THRUST(tabulate, void);
__WARPLINT_THRUST(generate, void);
__WARPLINT_THRUST(for_each, void);
__WARPLINT_THRUST(reverse, void);
__WARPLINT_THRUST(shuffle, void);
__WARPLINT_THRUST(replace, void);
__WARPLINT_THRUST(replace_if, void);
__WARPLINT_THRUST(gather, void);
__WARPLINT_THRUST(scatter, void);
__WARPLINT_THRUST(scatter_if, void);
__WARPLINT_THRUST(transform_if, void);
__WARPLINT_THRUST(transform_inclusive_scan, void);
__WARPLINT_THRUST(transform_exclusive_scan, void);
__WARPLINT_THRUST(inclusive_scan_by_key, void);
__WARPLINT_THRUST(exclusive_scan_by_key, void);
__WARPLINT_THRUST(merge, void);
__WARPLINT_THRUST(merge_by_key, void);
__WARPLINT_THRUST(find, _It);
__WARPLINT_THRUST(find_if, _It);
__WARPLINT_THRUST(min_element, _It);
__WARPLINT_THRUST(max_element, _It);
__WARPLINT_THRUST(lower_bound, _It);
__WARPLINT_THRUST(upper_bound, _It);
__WARPLINT_THRUST(unique, _It);
__WARPLINT_THRUST(remove, _It);
__WARPLINT_THRUST(remove_if, _It);
__WARPLINT_THRUST(partition, _It);
__WARPLINT_THRUST(stable_partition, _It);
__WARPLINT_THRUST(copy, _Out);
__WARPLINT_THRUST(copy_if, _Out);
__WARPLINT_THRUST(unique_copy, _Out);
__WARPLINT_THRUST(remove_copy, _Out);
__WARPLINT_THRUST(remove_copy_if, _Out);
__WARPLINT_THRUST(transform, _Out);
__WARPLINT_THRUST(inclusive_scan, _Out);
__WARPLINT_THRUST(exclusive_scan, _Out);
__WARPLINT_THRUST(adjacent_difference, _Out);
__WARPLINT_THRUST(equal, bool);
__WARPLINT_THRUST(all_of, bool);
__WARPLINT_THRUST(any_of, bool);
__WARPLINT_THRUST(none_of, bool);
__WARPLINT_THRUST(is_sorted, bool);
__WARPLINT_THRUST(binary_search, bool);
__WARPLINT_THRUST(count, ptrdiff_t);
__WARPLINT_THRUST(count_if, ptrdiff_t);
__WARPLINT_THRUST(minmax_element, pair<_It, _It>);
__WARPLINT_THRUST(equal_range, pair<_It, _It>);
__WARPLINT_THRUST(unique_by_key, pair<_It, _Out>);
__WARPLINT_THRUST(unique_by_key_copy, pair<_It, _Out>);
__WARPLINT_THRUST(reduce_by_key, pair<_It, _Out>);
__WARPLINT_THRUST(mismatch, pair<_It, _Out>);
__WARPLINT_THRUST(reduce, std::conditional_t<__is_same(_It, _Out), __element<_It>, _Out>);
#define __WARPLINT_THRUST_FOLD(name) \
  template <class _It, class _Tp> \
  _Tp name(_It, _It, __anything, _Tp, __anything = {}, __anything = {}); \
  template <class _It, class _Tp> \
  _Tp name(__policy, _It, _It, __anything, _Tp, __anything = {}, __anything = {})
__WARPLINT_THRUST_FOLD(transform_reduce);
__WARPLINT_THRUST_FOLD(inner_product);
// With or without a policy, the iterators keep their types.
#define __WARPLINT_THRUST_COUNTED(name) \
  template <class _First, class _Second, class _Third, class _Fourth = int> \
  void name(_First, _Second, _Third, _Fourth = {})
__WARPLINT_THRUST_COUNTED(copy_n);
__WARPLINT_THRUST_COUNTED(fill_n);
__WARPLINT_THRUST_COUNTED(for_each_n);
__WARPLINT_THRUST_COUNTED(generate_n);
} // namespace thrust

#pragma clang force_cuda_host_device end
