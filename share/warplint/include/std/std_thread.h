// <thread>, <mutex>, <condition_variable> and <future>.
#pragma once
#include "std_atomic.h"
#include "std_chrono.h"
#include "std_string.h"
#pragma clang force_cuda_host_device begin

namespace std {
struct thread {
  using id = unsigned long;
  thread();
  template <class _Fn, class... _As> explicit thread(_Fn &&, _As &&...) {}
  void join(), detach();
  bool joinable() const;
  static unsigned hardware_concurrency();
};
namespace this_thread {
thread::id get_id();
void yield(), sleep_for(__anything);
} // namespace this_thread

struct mutex {
  void lock(), unlock();
  bool try_lock();
};
struct recursive_mutex : mutex {};
struct shared_mutex : mutex {};
template <class _Tp> struct lock_guard {
  explicit lock_guard(_Tp &);
};
template <class... _Ts> struct scoped_lock {
  explicit scoped_lock(_Ts &...);
};
template <class _Tp> struct unique_lock : mutex {
  explicit unique_lock(_Tp &, __anything = {});
};
template <class _Tp> struct shared_lock : mutex {
  explicit shared_lock(_Tp &);
};
struct once_flag {};
template <class _Fn, class... _As> void call_once(once_flag &, _Fn &&__f, _As &&...__a) {
  __f(__a...);
}
struct condition_variable {
  void notify_one(), notify_all(), wait(__anything, __anything = {});
  bool wait_for(__anything, __anything, __anything = {});
};

enum class launch { async = 1, deferred };
template <class _Tp> struct future {
  future(__anything = {});
  _Tp get();
  void wait() const;
  bool valid() const;
};
template <class... _As> future<__any_result> async(_As &&...) { return {}; }
} // namespace std

#pragma clang force_cuda_host_device end
