// <random>.
#pragma once
#include "std_string.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <class _Tp, int _Which> struct __engine {
  using result_type = _Tp;
  static constexpr _Tp default_seed = 1;
  __engine();
  explicit __engine(__anything);
  _Tp operator()();
  static _Tp min(), max();
  void seed(__anything = {}), discard(unsigned long long);
};
using random_device = __engine<unsigned, 0>;
using mt19937 = __engine<unsigned long, 1>;
using mt19937_64 = __engine<unsigned long, 2>;
using minstd_rand = __engine<unsigned long, 3>;
using minstd_rand0 = __engine<unsigned long, 4>;
using ranlux24 = __engine<unsigned long, 5>;
using ranlux48 = __engine<unsigned long, 6>;
using default_random_engine = minstd_rand0;
struct seed_seq {
  template <class... _As> seed_seq(const _As &...);
};

#define __WARPLINT_DISTRIBUTION(name, type) \
  template <class _Tp = type> struct name { \
    using result_type = _Tp; \
    name(__anything = {}, __anything = {}); \
    _Tp operator()(__anything) const, min() const, max() const; \
    void reset(); \
  }; \
  template <class _Tp> name(_Tp, _Tp)->name<_Tp>
__WARPLINT_DISTRIBUTION(uniform_int_distribution, int);
__WARPLINT_DISTRIBUTION(binomial_distribution, int);
__WARPLINT_DISTRIBUTION(geometric_distribution, int);
__WARPLINT_DISTRIBUTION(poisson_distribution, int);
__WARPLINT_DISTRIBUTION(discrete_distribution, int);
__WARPLINT_DISTRIBUTION(uniform_real_distribution, double);
__WARPLINT_DISTRIBUTION(normal_distribution, double);
__WARPLINT_DISTRIBUTION(lognormal_distribution, double);
__WARPLINT_DISTRIBUTION(exponential_distribution, double);
__WARPLINT_DISTRIBUTION(gamma_distribution, double);
using bernoulli_distribution = binomial_distribution<bool>;
} // namespace std

#pragma clang force_cuda_host_device end
