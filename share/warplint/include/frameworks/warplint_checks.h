// What the frameworks' check macros share: a failure ends the program, and the
// message that is streamed to it is dropped.
#pragma once
#pragma clang system_header
#include <ostream>
#pragma clang force_cuda_host_device begin

namespace __warplint {
struct __message {
  template <class _Tp> const __message &operator<<(const _Tp &) const { return *this; }
  const __message &operator<<(std::ostream &(*)(std::ostream &)) const { return *this; }
};
[[noreturn]] __message __fail();
} // namespace __warplint

// These end in a string, as the real ones do, which a caller's own may continue.
#define __WARPLINT_FAIL ::__warplint::__fail() << ""
#define __WARPLINT_CHECK(...) \
  if (__VA_ARGS__) { \
  } else \
    __WARPLINT_FAIL

#pragma clang force_cuda_host_device end
