// <source_location>, which the wrappers of launches use for their messages.
#pragma once
#pragma clang force_cuda_host_device begin

namespace std {
struct source_location {
  static constexpr source_location current() noexcept { return {}; }
  constexpr unsigned line() const noexcept { return 0; }
  constexpr unsigned column() const noexcept { return 0; }
  constexpr const char *file_name() const noexcept { return ""; }
  constexpr const char *function_name() const noexcept { return ""; }
};
namespace experimental {
using std::source_location;
}
} // namespace std

#pragma clang force_cuda_host_device end
