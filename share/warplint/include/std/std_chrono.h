// <chrono> and <ratio>. All clocks share one type of time point.
#pragma once
#include "std_utility.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <intmax_t _Num, intmax_t _Den = 1> struct ratio {
  static constexpr intmax_t num = _Num, den = _Den;
};
using nano = ratio<1, 1000000000>;
using micro = ratio<1, 1000000>;
using milli = ratio<1, 1000>;

namespace chrono {
template <class _Rep, class _Period = ratio<1>> struct duration {
  using rep = _Rep;
  using period = _Period;
  _Rep __ticks;
  duration() = default;
  template <class _Tp> duration(const _Tp &);
  static duration zero(), min(), max();
  _Rep count() const;
  duration operator+(__anything) const, operator-(__anything) const, operator*(double) const,
                                                                     operator/(double) const,
      &operator+=(__anything), &operator-=(__anything), &operator*=(double), &operator/=(double);
  template <class _Tp, class _Up> _Rep operator/(duration<_Tp, _Up>) const;
  bool operator<(__anything) const, operator>(__anything) const, operator<=(__anything) const
      ,
      operator>=(__anything) const, operator==(__anything) const;
};
using nanoseconds = duration<long, nano>;
using microseconds = duration<long, micro>;
using milliseconds = duration<long, milli>;
using seconds = duration<long>;
using minutes = duration<long, ratio<60>>;
using hours = duration<long, ratio<3600>>;
using days = duration<int, ratio<86400>>;
template <class _To> _To duration_cast(__anything);
template <class _To> _To floor(__anything);
template <class _To> _To ceil(__anything);

struct __time_point {
  nanoseconds time_since_epoch() const, operator-(__time_point) const;
  __time_point operator+(nanoseconds) const;
  bool operator<(__time_point) const, operator>(__time_point) const;
};
template <class, class = nanoseconds> using time_point = __time_point;
template <class> __time_point time_point_cast(__time_point);

struct system_clock {
  using time_point = __time_point;
  using duration = nanoseconds;
  using period = nano;
  using rep = long;
  static time_point now();
  static time_t to_time_t(time_point);
};
template <class _Span> struct sys_time {
  using duration = _Span;
  using rep = typename _Span::rep;
  using period = typename _Span::period;
  _Span __since;
  sys_time() = default;
  template <class _Tp> sys_time(const _Tp &);
  _Span time_since_epoch() const;
};
struct steady_clock : system_clock {};
using high_resolution_clock = system_clock;
} // namespace chrono

inline namespace literals {
inline namespace chrono_literals {
chrono::hours operator""h(unsigned long long);
chrono::seconds operator""s(unsigned long long);
chrono::milliseconds operator""ms(unsigned long long);
chrono::microseconds operator""us(unsigned long long);
} // namespace chrono_literals
} // namespace literals
} // namespace std

#pragma clang force_cuda_host_device end
