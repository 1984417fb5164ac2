// <list>, <forward_list>, <deque>, <queue> and <stack>.
#pragma once
#include "std_vector.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <class _Tp, class...> struct deque : __sequence<_Tp> {
  using __sequence<_Tp>::__sequence;
};
template <class _Tp, class...> struct list : __sequence<_Tp> {
  using __sequence<_Tp>::__sequence;
  void sort(__anything = {}), unique(__anything = {}), reverse(), remove(const _Tp &),
      remove_if(__anything), splice(__anything, list &, __anything = {});
};
template <class _Tp, class...> struct forward_list : list<_Tp> {
  using list<_Tp>::list;
};

template <class _Tp> struct __adaptor {
  __adaptor(__anything = {}, __anything = {});
  _Tp &top() const, &front() const, &back() const;
  void push(const _Tp &), pop(), emplace(__anything = {}, __anything = {}, __anything = {});
  bool empty() const;
  size_t size() const;
};
template <class _Tp, class...> struct queue : __adaptor<_Tp> {
  using __adaptor<_Tp>::__adaptor;
};
template <class _Tp, class...> struct priority_queue : __adaptor<_Tp> {
  using __adaptor<_Tp>::__adaptor;
};
template <class _Tp, class...> struct stack : __adaptor<_Tp> {
  using __adaptor<_Tp>::__adaptor;
};
} // namespace std

#pragma clang force_cuda_host_device end
