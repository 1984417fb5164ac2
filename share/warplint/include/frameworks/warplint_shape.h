// The shape of a framework's tensor. Its fields are free numbers; the number of
// elements and the sizes counted from the end follow from them, so that a check
// of one restricts the others.
#pragma once
#pragma clang system_header
#include "warplint_checks.h"
#include <cstddef>
#include <cstdint>
#pragma clang force_cuda_host_device begin

namespace __warplint {
// New memory, as from malloc.
void *__allocate();

template <class _Tp> bool __equal(const _Tp *__a, size_t __m, const _Tp *__b, size_t __n) {
  if (__m != __n)
    return false;
  // The search learns only from the first round of a loop.
  if ((__n > 0 && __a[0] != __b[0]) || (__n > 1 && __a[1] != __b[1]) ||
      (__n > 2 && __a[2] != __b[2]) || (__n > 3 && __a[3] != __b[3]))
    return false;
  for (size_t __i = 4; __i < __n; ++__i)
    if (__a[__i] != __b[__i])
      return false;
  return true;
}

struct __shape {
  static constexpr int64_t __max_rank = 6;
  int64_t __dimensions, __sizes[__max_rank], __stride_slots[__max_rank];

  // A tensor is flat until a check or a use of a later dimension says otherwise.
  int64_t __rank() const { return uint64_t(__dimensions - 1) < __max_rank ? __dimensions : 1; }
  int64_t __axis(int64_t __d) const {
    if (__d == 0)
      return 0;
    int64_t __n = __rank();
    __WARPLINT_CHECK(__d < 0 ? -__d <= __n : __d < __n);
    return __d < 0 ? __d + __n : __d;
  }
  int64_t __size(int64_t __d) const { return __sizes[__axis(__d)]; }
  // The last stride keeps its slot, so that a check of it holds whatever rank is asked for next.
  const int64_t *__strides() const { return __stride_slots + (__max_rank - __rank()); }
  int64_t *__strides() { return __stride_slots + (__max_rank - __rank()); }
  int64_t __stride(int64_t __d) const {
    return __d == -1 ? __stride_slots[__max_rank - 1] : __strides()[__axis(__d)];
  }
  int64_t __count() const {
    int64_t __product = __sizes[0];
    for (int64_t __d = 1, __n = __rank(); __d < __n; ++__d)
      __product *= __sizes[__d];
    return __product;
  }

  // Makes it contiguous, with the given sizes.
  void __assign(const int64_t *__given, int64_t __n) {
    __dimensions = __n;
    __sizes[0] = __stride_slots[__max_rank - 1] = 1;
    int64_t __step = 1;
    for (int64_t __d = __n < __max_rank ? __n : __max_rank, __slot = __max_rank; __d-- > 0;
         __step *= __given[__d])
      __sizes[__d] = __given[__d], __stride_slots[--__slot] = __step;
  }
};
} // namespace __warplint

#pragma clang force_cuda_host_device end
