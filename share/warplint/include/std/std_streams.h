// <iostream>, <fstream>, <sstream> and <iomanip>.
#pragma once
#include "std_string.h"
#pragma clang force_cuda_host_device begin

namespace std {
typedef long streamsize, streamoff, streampos;
struct streambuf {
  streamsize in_avail();
};
struct stringbuf : streambuf {
  string str() const;
  void str(const string &);
  virtual int sync();
};
struct locale {
  static const locale &classic();
  locale(__anything = {}, __anything = {});
};

struct ios_base {
  typedef int openmode, fmtflags, iostate, seekdir;
  static constexpr int in = 1, out = 2, binary = 4, app = 8, ate = 16, trunc = 32;
  static constexpr int beg = 0, cur = 1, end = 2;
  static constexpr int goodbit = 0, badbit = 1, eofbit = 2, failbit = 4;
  static constexpr int fixed = 1, scientific = 2, floatfield = 3, left = 4, right = 8,
                       adjustfield = 12, dec = 16, hex = 32, basefield = 48, showpoint = 64,
                       showpos = 128, boolalpha = 256;
  struct failure : runtime_error {
    using runtime_error::runtime_error;
  };
  static bool sync_with_stdio(bool = true);
  bool good() const, bad() const, fail() const, eof() const, operator!() const;
  explicit operator bool() const;
  int flags(int = 0), setf(int, int = 0), rdstate() const;
  streamsize precision(streamsize = 0), width(streamsize = 0);
  char fill(char = 0);
  void unsetf(int), clear(int = 0), setstate(int), exceptions(int), copyfmt(const ios_base &),
      imbue(const locale &), tie(__anything);
  streambuf *rdbuf(streambuf * = nullptr) const;
};
using ios = ios_base;

struct __manipulator {};
extern const __manipulator endl, ends, flush, ws, fixed, scientific, defaultfloat, hexfloat, left,
    right, internal, dec, hex, oct, showpoint, noshowpoint, showpos, noshowpos, showbase, boolalpha,
    uppercase, skipws, noskipws;
__manipulator setw(int), setprecision(int), setfill(char), setbase(int), setiosflags(int),
    resetiosflags(int), put_time(const tm *, const char *);

// One class serves both directions and every character type.
template <class _Char, class = char_traits<_Char>> struct basic_iostream : ios_base {
  using __stream = basic_iostream;
  explicit basic_iostream(streambuf * = nullptr);
  __stream &operator<<(bool), &operator<<(int), &operator<<(unsigned), &operator<<(long),
      &operator<<(unsigned long), &operator<<(long long), &operator<<(unsigned long long),
      &operator<<(float), &operator<<(double), &operator<<(long double), &operator<<(const void *),
      &operator<<(const __text<_Char> &), &operator<<(__manipulator), &operator>>(__manipulator),
      &operator>>(__text<_Char> &), &operator>>(_Char *);
  template <class _Tp> enable_if_t<__is_arithmetic(_Tp), __stream &> operator>>(_Tp &);
  __stream &put(_Char), &write(const _Char *, streamsize), &flush(), &read(_Char *, streamsize),
      &get(_Char &), &getline(_Char *, streamsize, _Char = 0), &ignore(streamsize = 1, int = 0),
      &unget(), &putback(_Char), &seekg(streamoff, int = 0), &seekp(streamoff, int = 0);
  int get(), peek();
  streampos tellg(), tellp(), gcount() const;
};
template <class _Char, class _Traits = char_traits<_Char>>
using basic_ostream = basic_iostream<_Char, _Traits>;
template <class _Char, class _Traits = char_traits<_Char>>
using basic_istream = basic_iostream<_Char, _Traits>;
typedef basic_iostream<char> iostream, istream, ostream;
ostream &operator<<(ostream &, const char *);
extern iostream cin, cout, cerr, clog;
istream &getline(const istream &, string &, char = '\n');

struct fstream : iostream {
  fstream();
  explicit fstream(__anything, int = 0);
  void open(__anything, int = 0), close();
  bool is_open() const;
};
struct ifstream : fstream {
  using fstream::fstream;
};
struct ofstream : fstream {
  using fstream::fstream;
};

struct stringstream : iostream {
  stringstream(__anything = {}, int = 0);
  string str() const;
  void str(const string &);
};
struct istringstream : stringstream {
  using stringstream::stringstream;
};
struct ostringstream : stringstream {
  using stringstream::stringstream;
};

template <class _Tp> struct istream_iterator {
  istream_iterator(__anything = {});
  const _Tp &operator*() const;
  istream_iterator &operator++();
  bool operator==(__anything) const, operator!=(__anything) const;
};
template <class _Tp> using istreambuf_iterator = istream_iterator<_Tp>;
template <class> struct ostream_iterator : __output_iterator {
  ostream_iterator(ostream &, const char * = nullptr);
};
} // namespace std

#pragma clang force_cuda_host_device end
