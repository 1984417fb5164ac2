// <string>, <string_view> and <stdexcept>.
#pragma once
#include "std_vector.h"
#pragma clang force_cuda_host_device begin

namespace std {
template <class> struct char_traits {};

template <class _Char> struct __text : __container<_Char> {
  static constexpr size_t npos = -1;
  size_t length() const { return this->__size; }
  _Char &operator[](size_t) const, &at(size_t) const, &front() const, &back() const, *data() const;
  int compare(__anything, __anything = {}, __anything = {}) const;
  typedef size_t __search(__anything) const, __search_from(__anything, size_t) const;
  __search find, rfind, find_first_of, find_last_of, find_first_not_of, find_last_not_of;
  __search_from find, rfind, find_first_of, find_last_of, find_first_not_of, find_last_not_of;
  bool starts_with(__anything) const, ends_with(__anything) const;
  typedef bool __compare(const __text &) const, __compare_literal(const _Char *) const;
  __compare operator==, operator!=, operator<, operator>, operator<=, operator>=;
  __compare_literal operator==, operator!=, operator<, operator>;
};
bool operator==(const char *, const __text<char> &), operator!=(const char *, const __text<char> &);

template <class _Char, class = char_traits<_Char>> struct basic_string_view : __text<_Char> {
  constexpr basic_string_view(const _Char *__p = nullptr, size_t __n = 0)
      : __text<_Char>{{const_cast<_Char *>(__p), __n ? __n : __length(__p)}} {}
  basic_string_view(const __text<_Char> &);
  basic_string_view substr(size_t = 0, size_t = -1) const;
  void remove_prefix(size_t), remove_suffix(size_t);
  static constexpr size_t __length(const _Char *__p) {
    return __p && *__p ? 1 + __length(__p + 1) : 0;
  }
};

template <class _Char, class = char_traits<_Char>, class = allocator<_Char>>
struct basic_string : __text<_Char> {
  basic_string();
  basic_string(const _Char *);
  explicit basic_string(const __text<_Char> &);
  basic_string(__anything, __anything, __anything = {});
  basic_string &operator=(_Char), &operator+=(__anything),
               &append(__anything, __anything = {}, __anything = {}),
               &assign(__anything, __anything = {}, __anything = {}),
               &insert(__anything, __anything, __anything = {}),
               &erase(__anything = {}, __anything = {}),
               &replace(__anything, __anything, __anything, __anything = {});
  basic_string substr(size_t = 0, size_t = -1) const;
  const _Char *c_str() const;
  size_t copy(_Char *, size_t, size_t = 0) const;
  void push_back(_Char), pop_back(), resize(size_t, _Char = 0);
};
template <class _Char>
basic_string<_Char> operator+(const basic_string<_Char> &, const basic_string<_Char> &);
template <class _Char> basic_string<_Char> operator+(const basic_string<_Char> &, const _Char *);
template <class _Char> basic_string<_Char> operator+(const basic_string<_Char> &, _Char);
template <class _Char> basic_string<_Char> operator+(const _Char *, const basic_string<_Char> &);
template <class _Char> basic_string<_Char> operator+(_Char, const basic_string<_Char> &);
using string = basic_string<char>;
using wstring = basic_string<wchar_t>;
using string_view = basic_string_view<char>;

string to_string(int), to_string(unsigned), to_string(long), to_string(unsigned long),
    to_string(long long), to_string(unsigned long long), to_string(double), to_string(long double);
int stoi(const string &, size_t * = nullptr, int = 10);
long stol(const string &, size_t * = nullptr, int = 10);
long long stoll(const string &, size_t * = nullptr, int = 10);
unsigned long stoul(const string &, size_t * = nullptr, int = 10);
unsigned long long stoull(const string &, size_t * = nullptr, int = 10);
float stof(const string &, size_t * = nullptr);
double stod(const string &, size_t * = nullptr);
long double stold(const string &, size_t * = nullptr);
inline namespace literals {
inline namespace string_literals {
string operator""s(const char *, size_t);
}
} // namespace literals

struct logic_error : exception {
  explicit logic_error(const string &);
};
struct runtime_error : exception {
  explicit runtime_error(const string &);
};
struct invalid_argument : logic_error {
  using logic_error::logic_error;
};
struct domain_error : logic_error {
  using logic_error::logic_error;
};
struct length_error : logic_error {
  using logic_error::logic_error;
};
struct out_of_range : logic_error {
  using logic_error::logic_error;
};
struct range_error : runtime_error {
  using runtime_error::runtime_error;
};
struct overflow_error : runtime_error {
  using runtime_error::runtime_error;
};
struct underflow_error : runtime_error {
  using runtime_error::runtime_error;
};
struct system_error : runtime_error {
  system_error(__anything, __anything = {}, __anything = {});
};
} // namespace std

#pragma clang force_cuda_host_device end
