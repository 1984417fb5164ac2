// <atomic>.
#pragma once
#include "std_utility.h"
#pragma clang force_cuda_host_device begin

namespace std {
enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst
};
void atomic_thread_fence(memory_order, __anything = {});

template <class _Tp> struct __atomic_operations {
  using value_type = _Tp;
#define __WARPLINT_ORDER memory_order = memory_order_seq_cst
  _Tp load(__WARPLINT_ORDER) const volatile, exchange(_Tp, __WARPLINT_ORDER) const volatile,
      fetch_add(_Tp, __WARPLINT_ORDER) const volatile,
      fetch_sub(_Tp, __WARPLINT_ORDER) const volatile,
      fetch_and(_Tp, __WARPLINT_ORDER) const volatile,
      fetch_or(_Tp, __WARPLINT_ORDER) const volatile,
      fetch_xor(_Tp, __WARPLINT_ORDER) const volatile,
      fetch_min(_Tp, __WARPLINT_ORDER) const volatile,
      fetch_max(_Tp, __WARPLINT_ORDER) const volatile;
  void store(_Tp, __WARPLINT_ORDER) const volatile, wait(_Tp, __WARPLINT_ORDER) const volatile,
      notify_one() const, notify_all() const;
  bool compare_exchange_weak(_Tp &, _Tp, __WARPLINT_ORDER, __WARPLINT_ORDER) const volatile,
      compare_exchange_strong(_Tp &, _Tp, __WARPLINT_ORDER, __WARPLINT_ORDER) const volatile;
  _Tp operator++() const, operator++(int) const, operator--() const, operator--(int) const
      ,
      operator+=(_Tp) const, operator-=(_Tp) const, operator&=(_Tp) const, operator|=(_Tp) const,
                                                                           operator^=(_Tp) const;
  operator _Tp() const volatile;
};
template <class _Tp> struct atomic : __atomic_operations<_Tp> {
  _Tp __value;
  atomic() = default;
  constexpr atomic(_Tp __x) : __value(__x) {}
  _Tp operator=(_Tp);
};
template <class _Tp> struct atomic_ref : __atomic_operations<_Tp> {
  _Tp *__target;
  constexpr explicit atomic_ref(_Tp &__x) : __target(&__x) {}
  _Tp operator=(_Tp) const;
};
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_size_t = atomic<size_t>;
struct atomic_flag {
  bool __value;
  bool test_and_set(__WARPLINT_ORDER);
  void clear(__WARPLINT_ORDER);
};
#define ATOMIC_FLAG_INIT \
  { \
  }
} // namespace std

#pragma clang force_cuda_host_device end
