// The C interfaces to asynchronous copies and mbarriers, each written as the PTX that it means.
#pragma once
#pragma clang force_cuda_host_device begin

// warplint enters a library's function that has this mark.
#define __WARPLINT_MODEL __attribute__((annotate("warplint_model"))) inline
#define __WARPLINT_REGISTER(function, name) \
  __WARPLINT_MODEL unsigned function() { return __nvvm_read_ptx_sreg_##name(); }
#define __WARPLINT_AWAIT_PHASE(barrier, phase) \
  asm volatile( \
      "{ .reg .pred p; again: mbarrier.try_wait p, [%0], %1; @!p bra again; }" ::"r"(barrier), \
      "r"(phase))
#define __WARPLINT_RETURN_TEST(barrier, phase) \
  bool __is_over; \
  asm volatile("mbarrier.test_wait %0, [%1], %2;" : "=r"(__is_over) : "r"(barrier), "r"(phase)); \
  return __is_over
#define __WARPLINT_RETURN_PHASE(arrival, barrier, number) \
  unsigned long __phase; \
  asm volatile(arrival " %0, [%1], %2;" : "=r"(__phase) : "r"(barrier), "r"(number)); \
  return __phase

void __warplint_await_oldest_copies();

inline void __pipeline_memcpy_async(void *__to, const void *__from, size_t __bytes, size_t = 0) {
  asm volatile("cp.async.shared.global [%0], [%1], %2;" ::"r"(__to), "r"(__from), "r"(__bytes));
}
inline void __pipeline_commit() { asm volatile("cp.async.commit_group;"); }
inline void __pipeline_wait_prior(size_t __groups) {
  asm volatile("cp.async.wait_group %0;" ::"r"(__groups));
}

// Which thread of a group copies which byte is not specified.
template <class _Group>
void __warplint_copy_together(const _Group &__group, void *__to, const void *__from,
                              size_t __bytes) {
  size_t __rank = __group.thread_rank(), __threads = __group.size();
  size_t __share = __bytes / __threads, __rest = __bytes % __threads;
  __pipeline_memcpy_async((char *)__to + __rank * __share + (__rank < __rest ? __rank : __rest),
                          __from, __share + (__rank < __rest));
}

typedef unsigned long __mbarrier_t, __mbarrier_token_t;
inline void __mbarrier_init(__mbarrier_t *__barrier, unsigned __count) {
  asm volatile("mbarrier.init [%0], %1;" ::"r"(__barrier), "r"(__count));
}
inline void __mbarrier_inval(__mbarrier_t *) {}
inline __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *__barrier) {
  __WARPLINT_RETURN_PHASE("mbarrier.arrive", __barrier, 1);
}
inline __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *__barrier) {
  __WARPLINT_RETURN_PHASE("mbarrier.arrive_drop", __barrier, 1);
}
inline bool __mbarrier_test_wait(__mbarrier_t *__barrier, __mbarrier_token_t __token) {
  __WARPLINT_RETURN_TEST(__barrier, __token);
}
inline bool __mbarrier_test_wait_parity(__mbarrier_t *__barrier, bool __parity) {
  __WARPLINT_RETURN_TEST(__barrier, __parity);
}
inline bool __mbarrier_try_wait(__mbarrier_t *__barrier, __mbarrier_token_t __token, unsigned) {
  __WARPLINT_RETURN_TEST(__barrier, __token);
}
inline bool __mbarrier_try_wait_parity(__mbarrier_t *__barrier, bool __parity, unsigned) {
  __WARPLINT_RETURN_TEST(__barrier, __parity);
}
inline void __pipeline_arrive_on(__mbarrier_t *__barrier) {
  asm volatile("cp.async.mbarrier.arrive [%0];" ::"r"(__barrier));
}

#pragma clang force_cuda_host_device end
