// libcu++'s atomics, semaphores, barriers and pipelines.
#pragma once
#include "../std/std_atomic.h"
#include "warplint_libcudacxx.h"
#pragma clang force_cuda_host_device begin

namespace cuda {
enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread
};
namespace std {
using cuda::thread_scope, cuda::thread_scope_system, cuda::thread_scope_device,
    cuda::thread_scope_block, cuda::thread_scope_thread;
}
using ::std::memory_order, ::std::memory_order_relaxed, ::std::memory_order_consume,
    ::std::memory_order_acquire, ::std::memory_order_release, ::std::memory_order_acq_rel,
    ::std::memory_order_seq_cst, ::std::atomic_thread_fence;

template <class _Tp, thread_scope = thread_scope_system> struct atomic : ::std::atomic<_Tp> {
  using ::std::atomic<_Tp>::atomic;
  using ::std::atomic<_Tp>::operator=;
};
template <class _Tp, thread_scope = thread_scope_system>
struct atomic_ref : ::std::atomic_ref<_Tp> {
  constexpr explicit atomic_ref(_Tp &__x) : ::std::atomic_ref<_Tp>(__x) {}
  using ::std::atomic_ref<_Tp>::operator=;
};

// What a completion function does is not followed.
template <thread_scope, class = void> struct barrier {
  using arrival_token = uint64_t;
  uint64_t __state;
  barrier() = default;
  barrier(ptrdiff_t, __anything = {});
  arrival_token arrive(ptrdiff_t = 1);
  void wait(arrival_token) const, wait_parity(bool) const, arrive_and_wait(), arrive_and_drop();
  bool try_wait(arrival_token) const, try_wait_parity(bool) const;
};
template <thread_scope _Scope, class _Fn>
void init(barrier<_Scope, _Fn> *, ptrdiff_t, __anything = {});

template <thread_scope _Scope> struct barrier<_Scope, void> {
  using arrival_token = uint64_t;
  uint64_t __state;
  barrier() = default;
  __WARPLINT_MODEL barrier(ptrdiff_t __count) { __mbarrier_init(&__state, __count); }
  __WARPLINT_MODEL arrival_token arrive(ptrdiff_t __count = 1) {
    __WARPLINT_RETURN_PHASE("mbarrier.arrive", this, __count);
  }
  __WARPLINT_MODEL void wait(arrival_token __token) const { __WARPLINT_AWAIT_PHASE(this, __token); }
  __WARPLINT_MODEL void wait_parity(bool __parity) const { __WARPLINT_AWAIT_PHASE(this, __parity); }
  __WARPLINT_MODEL void arrive_and_wait() { __WARPLINT_AWAIT_PHASE(this, arrive()); }
  __WARPLINT_MODEL void arrive_and_drop() { __mbarrier_arrive_and_drop(&__state); }
  __WARPLINT_MODEL bool try_wait(arrival_token __token) const {
    __WARPLINT_RETURN_TEST(this, __token);
  }
  __WARPLINT_MODEL bool try_wait_parity(bool __parity) const {
    __WARPLINT_RETURN_TEST(this, __parity);
  }
};
template <thread_scope _Scope>
__WARPLINT_MODEL void init(barrier<_Scope> *__barrier, ptrdiff_t __count) {
  __mbarrier_init(&__barrier->__state, __count);
}

template <thread_scope _Scope> struct latch {
  barrier<_Scope> __once;
  __WARPLINT_MODEL explicit latch(ptrdiff_t __count) : __once(__count) {}
  __WARPLINT_MODEL void count_down(ptrdiff_t __count = 1) { __once.arrive(__count); }
  __WARPLINT_MODEL bool try_wait() const { __WARPLINT_RETURN_TEST(this, 0); }
  __WARPLINT_MODEL void wait() const { __WARPLINT_AWAIT_PHASE(this, 0); }
  __WARPLINT_MODEL void arrive_and_wait(ptrdiff_t __count = 1) {
    count_down(__count);
    __WARPLINT_AWAIT_PHASE(this, 0);
  }
};

template <thread_scope, ptrdiff_t = 1> struct counting_semaphore {
  int __state;
  constexpr counting_semaphore(ptrdiff_t __n = 0) : __state(__n) {}
  void acquire(), release(ptrdiff_t = 1);
  bool try_acquire();
};
template <thread_scope _Scope> using binary_semaphore = counting_semaphore<_Scope>;

namespace std {
template <class _Fn = void> using barrier = ::cuda::barrier<thread_scope_system, _Fn>;
using latch = ::cuda::latch<thread_scope_system>;
template <ptrdiff_t _Most = 1>
using counting_semaphore = ::cuda::counting_semaphore<thread_scope_system, _Most>;
using binary_semaphore = counting_semaphore<>;
} // namespace std

template <size_t> struct aligned_size_t {
  size_t value;
  constexpr explicit aligned_size_t(size_t __n) : value(__n) {}
  constexpr operator size_t() const { return value; }
};
enum class pipeline_role { producer, consumer };
// Each stage has two barriers: for its producers' commits and for its consumers' releases.
template <thread_scope, uint8_t _Stages> struct pipeline_shared_state {
  uint64_t __barriers[2 * _Stages];
};
template <thread_scope> struct pipeline {
  uint64_t *__barriers;
  unsigned __stages, __produced, __consumed;
  __WARPLINT_MODEL void producer_acquire() {
    __WARPLINT_AWAIT_PHASE(__barriers + __produced % __stages * 2 + 1, __produced / __stages + 1);
  }
  __WARPLINT_MODEL void producer_commit() {
    asm volatile("cp.async.mbarrier.arrive [%0]; mbarrier.arrive _, [%0];" ::"r"(
        __barriers + __produced++ % __stages * 2));
  }
  __WARPLINT_MODEL void consumer_wait() {
    __WARPLINT_AWAIT_PHASE(__barriers + __consumed % __stages * 2, __consumed / __stages);
  }
  __WARPLINT_MODEL void consumer_release() {
    asm volatile("mbarrier.arrive _, [%0];" ::"r"(__barriers + __consumed++ % __stages * 2 + 1));
  }
  __WARPLINT_MODEL bool quit() { return false; }
};
template <> struct pipeline<thread_scope_thread> {
  __WARPLINT_MODEL void producer_acquire() {}
  __WARPLINT_MODEL void producer_commit() { asm volatile("cp.async.commit_group;"); }
  __WARPLINT_MODEL void consumer_wait() { __warplint_await_oldest_copies(); }
  __WARPLINT_MODEL void consumer_release() {}
  __WARPLINT_MODEL bool quit() { return false; }
};

template <thread_scope _Scope, uint8_t _Stages, class _Group>
__WARPLINT_MODEL pipeline<_Scope> __start_pipeline(const _Group &__group,
                                                   pipeline_shared_state<_Scope, _Stages> *__state,
                                                   unsigned __producers, unsigned __consumers) {
  if (__group.thread_rank() == 0)
    for (unsigned __at = 0; __at < 2 * _Stages; ++__at)
      __mbarrier_init(__state->__barriers + __at, __at % 2 ? __consumers : __producers);
  __group.sync();
  return {__state->__barriers, _Stages, 0, 0};
}
__WARPLINT_MODEL pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <thread_scope _Scope, uint8_t _Stages, class _Group>
__WARPLINT_MODEL pipeline<_Scope> make_pipeline(const _Group &__group,
                                                pipeline_shared_state<_Scope, _Stages> *__state) {
  return __start_pipeline(__group, __state, __group.size(), __group.size());
}
template <thread_scope _Scope, uint8_t _Stages, class _Group>
__WARPLINT_MODEL pipeline<_Scope> make_pipeline(const _Group &__group,
                                                pipeline_shared_state<_Scope, _Stages> *__state,
                                                size_t __producers) {
  return __start_pipeline(__group, __state, __producers, __group.size() - __producers);
}
template <thread_scope _Scope, uint8_t _Stages, class _Group>
__WARPLINT_MODEL pipeline<_Scope> make_pipeline(const _Group &__group,
                                                pipeline_shared_state<_Scope, _Stages> *__state,
                                                pipeline_role __role) {
  // Only the roles of a whole block are counted.
  size_t __warplint_unknown_count();
  return make_pipeline(__group, __state,
                       __group.size() == blockDim.x * blockDim.y * blockDim.z
                           ? __syncthreads_count(__role == pipeline_role::producer)
                           : __warplint_unknown_count());
}
template <uint8_t _Prior>
__WARPLINT_MODEL void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {
  asm volatile("cp.async.wait_group %0;" ::"r"(_Prior));
}
template <thread_scope _Scope>
__WARPLINT_MODEL void pipeline_producer_commit(pipeline<thread_scope_thread> &,
                                               barrier<_Scope> &__barrier) {
  asm volatile("cp.async.mbarrier.arrive [%0];" ::"r"(&__barrier));
}

void memcpy_async(...);
template <thread_scope _Scope>
__WARPLINT_MODEL void memcpy_async(void *__to, const void *__from, size_t __bytes,
                                   pipeline<_Scope> &) {
  __pipeline_memcpy_async(__to, __from, __bytes);
}
template <thread_scope _Scope, class _Group>
__WARPLINT_MODEL void memcpy_async(const _Group &__group, void *__to, const void *__from,
                                   size_t __bytes, pipeline<_Scope> &) {
  __warplint_copy_together(__group, __to, __from, __bytes);
}
template <thread_scope _Scope>
__WARPLINT_MODEL void memcpy_async(void *__to, const void *__from, size_t __bytes,
                                   barrier<_Scope> &__barrier) {
  __pipeline_memcpy_async(__to, __from, __bytes);
  asm volatile("cp.async.mbarrier.arrive [%0];" ::"r"(&__barrier));
}
template <thread_scope _Scope, class _Group>
__WARPLINT_MODEL void memcpy_async(const _Group &__group, void *__to, const void *__from,
                                   size_t __bytes, barrier<_Scope> &__barrier) {
  __warplint_copy_together(__group, __to, __from, __bytes);
  asm volatile("cp.async.mbarrier.arrive [%0];" ::"r"(&__barrier));
}
} // namespace cuda

#pragma clang force_cuda_host_device end
