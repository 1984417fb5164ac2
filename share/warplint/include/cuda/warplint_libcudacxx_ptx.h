// libcu++'s bulk copies and wrappers of PTX. A form that has no body is not understood.
#pragma once
#include "warplint_libcudacxx_sync.h"
#pragma clang force_cuda_host_device begin

#define __WARPLINT_BULK_LOAD(to, from, bytes, barrier) \
  asm volatile("cp.async.bulk.shared.global [%0], [%1], %2, [%3];" ::"r"(to), "r"(from), \
               "r"(size_t(bytes)), "r"(barrier))
#define __WARPLINT_BULK_STORE(to, from, bytes) \
  asm volatile("cp.async.bulk.global.shared [%0], [%1], %2;" ::"r"(to), "r"(from), "r"(bytes))
#define __WARPLINT_TENSOR_LOAD(to, barrier) \
  asm volatile("cp.async.bulk.tensor.shared.global [%0], [0], [%1];" ::"r"(to), "r"(barrier))
#define __WARPLINT_TENSOR_STORE(from) \
  asm volatile("cp.async.bulk.tensor.global.shared [0], [%0];" ::"r"(from))

namespace cuda::device {
using __barrier = barrier<thread_scope_block>;
__WARPLINT_MODEL uint64_t *barrier_native_handle(__barrier &__own) { return &__own.__state; }
__WARPLINT_MODEL void barrier_expect_tx(__barrier &__own, ptrdiff_t __bytes) {
  asm volatile("mbarrier.expect_tx [%0], %1;" ::"r"(&__own), "r"(__bytes));
}
__WARPLINT_MODEL uint64_t barrier_arrive_tx(__barrier &__own, ptrdiff_t __count,
                                            ptrdiff_t __bytes) {
  barrier_expect_tx(__own, __bytes);
  return __own.arrive(__count);
}
__WARPLINT_MODEL void memcpy_async_tx(void *__to, const void *__from, size_t __bytes,
                                      __barrier &__own) {
  __WARPLINT_BULK_LOAD(__to, __from, __bytes, &__own);
}

namespace experimental {
__WARPLINT_MODEL void fence_proxy_async_shared_cta() { asm volatile("fence.proxy.async;"); }
__WARPLINT_MODEL void cp_async_bulk_commit_group() { asm volatile("cp.async.bulk.commit_group;"); }
template <int _Groups> __WARPLINT_MODEL void cp_async_bulk_wait_group_read() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"r"(_Groups));
}
__WARPLINT_MODEL void cp_async_bulk_global_to_shared(void *__to, const void *__from,
                                                     uint32_t __bytes, __barrier &__own) {
  __WARPLINT_BULK_LOAD(__to, __from, __bytes, &__own);
}
__WARPLINT_MODEL void cp_async_bulk_shared_to_global(void *__to, const void *__from,
                                                     uint32_t __bytes) {
  __WARPLINT_BULK_STORE(__to, __from, __bytes);
}
#define __WARPLINT_TENSOR_COPIES(rank, ...) \
  __WARPLINT_MODEL void cp_async_bulk_tensor_##rank##d_global_to_shared( \
      void *__to, const void *, __VA_ARGS__, __barrier &__own) { \
    __WARPLINT_TENSOR_LOAD(__to, &__own); \
  } \
  __WARPLINT_MODEL void cp_async_bulk_tensor_##rank##d_shared_to_global(const void *, __VA_ARGS__, \
                                                                        const void *__from) { \
    __WARPLINT_TENSOR_STORE(__from); \
  }
__WARPLINT_TENSOR_COPIES(1, int)
__WARPLINT_TENSOR_COPIES(2, int, int)
__WARPLINT_TENSOR_COPIES(3, int, int, int)
__WARPLINT_TENSOR_COPIES(4, int, int, int, int)
__WARPLINT_TENSOR_COPIES(5, int, int, int, int, int)
} // namespace experimental
} // namespace cuda::device

// warplint enters every function of this namespace.
namespace cuda::ptx {
struct __qualifier {};
struct space_shared_t : __qualifier {};
struct space_global_t : __qualifier {};
inline constexpr __qualifier sem_acquire, sem_release, sem_relaxed, sem_acq_rel, sem_sc, scope_cta,
    scope_cluster, scope_gpu, scope_sys, space_cluster, op_add;
inline constexpr space_shared_t space_shared;
inline constexpr space_global_t space_global;
template <int _Value> using n32_t = ::std::integral_constant<int, _Value>;

__void_function fence, cp_async_bulk, cp_async_bulk_tensor, cp_reduce_async_bulk,
    mbarrier_expect_tx, st_async, red_async;
uint64_t mbarrier_arrive(...), mbarrier_arrive_expect_tx(...);

inline void mbarrier_init(uint64_t *__own, uint32_t __count) { __mbarrier_init(__own, __count); }
inline uint64_t mbarrier_arrive(uint64_t *__own, uint32_t __count = 1) {
  __WARPLINT_RETURN_PHASE("mbarrier.arrive", __own, __count);
}
inline uint64_t mbarrier_arrive(__qualifier, __qualifier, space_shared_t, uint64_t *__own,
                                uint32_t __count = 1) {
  __WARPLINT_RETURN_PHASE("mbarrier.arrive", __own, __count);
}
inline uint64_t mbarrier_arrive_expect_tx(__qualifier, __qualifier, space_shared_t, uint64_t *__own,
                                          uint32_t __bytes) {
  __WARPLINT_RETURN_PHASE("mbarrier.arrive.expect_tx", __own, __bytes);
}
inline void mbarrier_expect_tx(__qualifier, __qualifier, space_shared_t, uint64_t *__own,
                               uint32_t __bytes) {
  asm volatile("mbarrier.expect_tx [%0], %1;" ::"r"(__own), "r"(__bytes));
}
#define __WARPLINT_TESTS(name) \
  inline bool name(uint64_t *__own, uint64_t __phase, uint32_t = 0) { \
    __WARPLINT_RETURN_TEST(__own, __phase); \
  } \
  inline bool name(__qualifier, __qualifier, uint64_t *__own, uint64_t __phase, uint32_t = 0) { \
    __WARPLINT_RETURN_TEST(__own, __phase); \
  }
__WARPLINT_TESTS(mbarrier_test_wait)
__WARPLINT_TESTS(mbarrier_test_wait_parity)
__WARPLINT_TESTS(mbarrier_try_wait)
__WARPLINT_TESTS(mbarrier_try_wait_parity)

inline void fence_mbarrier_init(__qualifier, __qualifier) {}
inline void fence_proxy_async(__qualifier = {}) { asm volatile("fence.proxy.async;"); }
inline void barrier_cluster_arrive(__qualifier = {}) { asm volatile("barrier.cluster.arrive;"); }
inline void barrier_cluster_wait(__qualifier = {}) { asm volatile("barrier.cluster.wait;"); }

inline void cp_async_bulk(__qualifier, space_global_t, void *__to, const void *__from,
                          uint32_t __bytes, uint64_t *__own) {
  __WARPLINT_BULK_LOAD(__to, __from, __bytes, __own);
}
inline void cp_async_bulk(space_global_t, space_shared_t, void *__to, const void *__from,
                          uint32_t __bytes) {
  __WARPLINT_BULK_STORE(__to, __from, __bytes);
}
inline void cp_reduce_async_bulk(space_global_t, space_shared_t, __qualifier, void *__to,
                                 const void *__from, uint32_t __bytes) {
  __WARPLINT_BULK_STORE(__to, __from, __bytes);
}
template <int _Rank>
void cp_async_bulk_tensor(__qualifier, space_global_t, void *__to, const void *,
                          const int32_t (&)[_Rank], uint64_t *__own) {
  __WARPLINT_TENSOR_LOAD(__to, __own);
}
template <int _Rank>
void cp_async_bulk_tensor(space_global_t, space_shared_t, const void *, const int32_t (&)[_Rank],
                          const void *__from) {
  __WARPLINT_TENSOR_STORE(__from);
}
inline void cp_async_bulk_commit_group() { asm volatile("cp.async.bulk.commit_group;"); }
template <int _Groups> void cp_async_bulk_wait_group(n32_t<_Groups>) {
  asm volatile("cp.async.bulk.wait_group %0;" ::"r"(_Groups));
}
template <int _Groups> void cp_async_bulk_wait_group_read(n32_t<_Groups>) {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"r"(_Groups));
}

#define __WARPLINT_PTX_SHUFFLE(mode) \
  template <class _Tp> \
  _Tp shfl_sync_##mode(_Tp __given, uint32_t __lane, uint32_t __clamp, uint32_t __mask) { \
    asm volatile("shfl.sync." #mode " %0, %0, %1, %2, %3;" \
                 : "+r"(__given) \
                 : "r"(__lane), "r"(__clamp), "r"(__mask)); \
    return __given; \
  }
__WARPLINT_PTX_SHUFFLE(idx)
__WARPLINT_PTX_SHUFFLE(up)
__WARPLINT_PTX_SHUFFLE(down)
__WARPLINT_PTX_SHUFFLE(bfly)
inline bool elect_sync(uint32_t __mask) {
  bool __is_elected;
  asm volatile("elect.sync _|%0, %1;" : "=r"(__is_elected) : "r"(__mask));
  return __is_elected;
}

__WARPLINT_REGISTER(get_sreg_laneid, laneid)
__WARPLINT_REGISTER(get_sreg_lanemask_eq, lanemask_eq)
__WARPLINT_REGISTER(get_sreg_lanemask_lt, lanemask_lt)
__WARPLINT_REGISTER(get_sreg_lanemask_le, lanemask_le)
__WARPLINT_REGISTER(get_sreg_lanemask_gt, lanemask_gt)
__WARPLINT_REGISTER(get_sreg_lanemask_ge, lanemask_ge)
} // namespace cuda::ptx

#pragma clang force_cuda_host_device end
