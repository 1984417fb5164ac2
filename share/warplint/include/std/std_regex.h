// <regex>.
#pragma once
#include "std_string.h"
#pragma clang force_cuda_host_device begin

namespace std {
struct regex {
  enum flag_type { icase = 1, optimize = 4, ECMAScript = 16, extended = 64 };
  regex(__anything = {}, __anything = {});
};
struct ssub_match {
  bool matched;
  string str() const;
  operator string() const;
};
struct smatch {
  size_t size() const, position(size_t = 0) const, length(size_t = 0) const;
  bool empty() const;
  string str(size_t = 0) const;
  const ssub_match &operator[](size_t) const, &prefix() const, &suffix() const;
};
using cmatch = smatch;
bool regex_match(__anything, __anything, __anything = {}, __anything = {}),
    regex_search(__anything, __anything, __anything = {}, __anything = {});
string regex_replace(__anything, const regex &, __anything, __anything = {});
} // namespace std

#pragma clang force_cuda_host_device end
