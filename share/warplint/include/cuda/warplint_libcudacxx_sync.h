// libcu++'s atomics, barriers, pipelines and PTX wrappers. None has a body.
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
using ::std::memory_order, ::std::memory_order_relaxed, ::std::memory_order_consume,
    ::std::memory_order_acquire, ::std::memory_order_release, ::std::memory_order_acq_rel,
    ::std::memory_order_seq_cst, ::std::atomic_thread_fence;

template <class _Tp, thread_scope = thread_scope_system> struct atomic : ::std::atomic<_Tp> {
  using ::std::atomic<_Tp>::atomic;
  using ::std::atomic<_Tp>::operator=;
};
template <class _Tp, thread_scope = thread_scope_system>
struct atomic_ref : ::std::atomic_ref<_Tp> {
  explicit atomic_ref(_Tp &__x) : ::std::atomic_ref<_Tp>(__x) {}
  using ::std::atomic_ref<_Tp>::operator=;
};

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
template <thread_scope, ptrdiff_t = 1> struct counting_semaphore {
  int __state;
  constexpr counting_semaphore(ptrdiff_t __n = 0) : __state(__n) {}
  void acquire(), release(ptrdiff_t = 1);
  bool try_acquire();
};
template <thread_scope _Scope> using binary_semaphore = counting_semaphore<_Scope>;

template <size_t> struct aligned_size_t {
  size_t value;
  constexpr explicit aligned_size_t(size_t __n) : value(__n) {}
  constexpr operator size_t() const { return value; }
};
enum class pipeline_role { producer, consumer };
template <thread_scope, uint8_t> struct pipeline_shared_state {
  uint64_t __state;
};
template <thread_scope> struct pipeline {
  void producer_acquire(), producer_commit(), consumer_wait(), consumer_release();
  bool quit();
};
pipeline<thread_scope_thread> make_pipeline();
template <thread_scope _Scope, uint8_t _Stages>
pipeline<_Scope> make_pipeline(__anything, pipeline_shared_state<_Scope, _Stages> *,
                               __anything = {});
template <uint8_t> void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &);
void pipeline_producer_commit(pipeline<thread_scope_thread> &, __anything);
template <class... _As> void memcpy_async(_As &&...);

namespace device {
uint64_t *barrier_native_handle(barrier<thread_scope_block> &),
    barrier_arrive_tx(barrier<thread_scope_block> &, ptrdiff_t, ptrdiff_t);
void barrier_expect_tx(barrier<thread_scope_block> &, ptrdiff_t);
template <class... _As> void memcpy_async_tx(_As &&...);
namespace experimental {
__void_function fence_proxy_async_shared_cta, cp_async_bulk_commit_group,
    cp_async_bulk_global_to_shared, cp_async_bulk_shared_to_global,
    cp_async_bulk_tensor_2d_global_to_shared, cp_async_bulk_tensor_2d_shared_to_global,
    cp_async_bulk_tensor_3d_global_to_shared, cp_async_bulk_tensor_3d_shared_to_global;
template <int> void cp_async_bulk_wait_group_read();
} // namespace experimental
} // namespace device

namespace ptx {
struct __qualifier {};
inline constexpr __qualifier sem_acquire, sem_release, sem_relaxed, sem_acq_rel, sem_sc, scope_cta,
    scope_cluster, scope_gpu, scope_sys, space_shared, space_cluster, space_global, op_add;
template <int _Value> using n32_t = ::std::integral_constant<int, _Value>;
__void_function mbarrier_init, fence, fence_proxy_async, fence_mbarrier_init, cp_async_bulk,
    cp_async_bulk_tensor, cp_reduce_async_bulk, cp_async_bulk_commit_group,
    cp_async_bulk_wait_group, cp_async_bulk_wait_group_read;
uint64_t mbarrier_arrive(...), mbarrier_arrive_expect_tx(...);
bool mbarrier_try_wait(...), mbarrier_try_wait_parity(...), mbarrier_test_wait(...);
inline unsigned get_sreg_laneid() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % 32;
}
inline unsigned get_sreg_lanemask_lt() { return (1u << get_sreg_laneid()) - 1; }
} // namespace ptx
} // namespace cuda

#pragma clang force_cuda_host_device end
