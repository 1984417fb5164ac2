// The C library, apart from assert and mathematics.
#pragma once
#pragma clang force_cuda_host_device begin

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef signed char int8_t, int_least8_t, int_fast8_t;
typedef short int16_t, int_least16_t;
typedef int int32_t, int_least32_t;
typedef __INT64_TYPE__ int64_t, int_least64_t, int_fast16_t, int_fast32_t, int_fast64_t, intmax_t,
    intptr_t;
typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t, u_char, u_int8_t;
typedef unsigned short uint16_t, uint_least16_t, ushort, u_short, u_int16_t;
typedef unsigned uint32_t, uint_least32_t, uint, u_int, u_int32_t, wint_t;
typedef __UINT64_TYPE__ uint64_t, uint_least64_t, uint_fast16_t, uint_fast32_t, uint_fast64_t,
    uintmax_t, uintptr_t, u_int64_t;
typedef unsigned long ulong, u_long;
typedef int32_t __int32_t;
typedef int64_t __int64_t;
typedef uint32_t __uint32_t;
typedef uint64_t __uint64_t;
typedef long ssize_t, off_t, time_t, clock_t, fpos_t;
typedef struct {
  long long __a, __b;
} __attribute__((aligned(16))) max_align_t;
typedef __builtin_va_list va_list;

#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)
#define va_start(list, last) __builtin_va_start(list, last)
#define va_end(list) __builtin_va_end(list)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define alloca(size) __builtin_alloca(size)

#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define CHAR_MIN SCHAR_MIN
#define CHAR_MAX SCHAR_MAX
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define LONG_MAX __LONG_MAX__
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX (LONG_MAX * 2UL + 1)
#define LLONG_MAX __LONG_LONG_MAX__
#define LLONG_MIN (-LLONG_MAX - 1)
#define ULLONG_MAX (LLONG_MAX * 2ULL + 1)
#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MAX __INT64_MAX__
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX __UINT64_MAX__
#define SIZE_MAX __SIZE_MAX__
#define SSIZE_MAX LONG_MAX
#define PTRDIFF_MAX __PTRDIFF_MAX__
#define INTPTR_MAX __INTPTR_MAX__
#define UINTPTR_MAX __UINTPTR_MAX__
#define INT8_C(n) n
#define UINT8_C(n) n
#define INT16_C(n) n
#define UINT16_C(n) n
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL
#define PRId32 "d"
#define PRIi32 "i"
#define PRIu8 "u"
#define PRIu16 "u"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRIX32 "X"
#define PRId64 "ld"
#define PRIi64 "li"
#define PRIu64 "lu"
#define PRIx64 "lx"
#define PRIX64 "lX"
#define PRIuPTR "lu"
#define PRIxPTR "lx"
#define SCNd64 "ld"
#define SCNu32 "u"
#define SCNu64 "lu"

#define FLT_RADIX 2
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define FLT_DIG __FLT_DIG__
#define FLT_MANT_DIG __FLT_MANT_DIG__
#define FLT_MAX_EXP __FLT_MAX_EXP__
#define FLT_MIN_EXP __FLT_MIN_EXP__
#define DBL_MAX __DBL_MAX__
#define DBL_MIN __DBL_MIN__
#define DBL_EPSILON __DBL_EPSILON__
#define DBL_DIG __DBL_DIG__
#define DBL_MANT_DIG __DBL_MANT_DIG__
#define DBL_MAX_EXP __DBL_MAX_EXP__
#define DBL_MIN_EXP __DBL_MIN_EXP__
#define LDBL_MAX __LDBL_MAX__
#define LDBL_MIN __LDBL_MIN__
#define LDBL_EPSILON __LDBL_EPSILON__

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define PATH_MAX 4096
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define ENOENT 2
#define EINTR 4
#define EIO 5
#define EAGAIN 11
#define ENOMEM 12
#define EEXIST 17
#define EINVAL 22
#define EDOM 33
#define ERANGE 34

typedef struct _IO_FILE FILE;
struct div_t {
  int quot, rem;
};
struct ldiv_t {
  long quot, rem;
};
struct timespec {
  time_t tv_sec;
  long tv_nsec;
};
struct timeval {
  time_t tv_sec;
  long tv_usec;
};
struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

// A function type declares many functions in one line. Where the arguments
// cannot matter to a launch, they are left as "...".
typedef int __int_function(...);
typedef long __long_function(...);
typedef size_t __size_function(...);
typedef void __void_function(...);
typedef char *__text_function(...);
typedef void *__pointer_function(...);

extern "C" {
extern FILE *stdin, *stdout, *stderr;
extern int errno;

__attribute__((noreturn)) void exit(int), _Exit(int), quick_exit(int), abort();
__attribute__((noreturn)) void __assert_fail(const char *, const char *, unsigned, const char *);

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t),
    *aligned_alloc(size_t, size_t), *memalign(size_t, size_t), *valloc(size_t);
int posix_memalign(void **, size_t, size_t);
void free(void *);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t),
    *memset(void *, int, size_t), *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t);
// nvcc folds it, so a `static_assert` may call it.
constexpr int abs(int __n) { return __n < 0 ? -__n : __n; }
int atoi(const char *), rand(), system(const char *), atexit(void (*)());
long labs(long), atol(const char *), random(), lrand48(), strtol(const char *, char **, int);
long long llabs(long long), atoll(const char *), strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
double atof(const char *), strtod(const char *, char **), drand48(), erand48(unsigned short *),
    difftime(time_t, time_t);
float strtof(const char *, char **);
long double strtold(const char *, char **);
void srand(unsigned), srandom(unsigned), srand48(long);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
constexpr div_t div(int __a, int __b) { return {__a / __b, __a % __b}; }
ldiv_t ldiv(long, long);

int printf(const char *, ...), fprintf(FILE *, const char *, ...),
    sprintf(char *, const char *, ...), snprintf(char *, size_t, const char *, ...);
FILE *fopen(const char *, const char *), *fdopen(int, const char *),
    *popen(const char *, const char *), *freopen(const char *, const char *, FILE *), *tmpfile();
size_t strlen(const char *);
clock_t clock();
time_t time(time_t *), mktime(tm *);
tm *localtime(const time_t *), *gmtime(const time_t *), *localtime_r(const time_t *, tm *);
int isalnum(int), isalpha(int), isblank(int), iscntrl(int), isdigit(int), isgraph(int),
    islower(int), isprint(int), ispunct(int), isspace(int), isupper(int), isxdigit(int),
    tolower(int), toupper(int);
}

// These have C++ linkage, so that a program may declare one again in full.
__int_function scanf, fscanf, sscanf, vprintf, vfprintf, vsprintf, vsnprintf, asprintf, puts, fputs,
    putc, fputc, putchar, getc, fgetc, getchar, ungetc, fclose, pclose, fflush, fseek, fseeko, feof,
    ferror, fileno, fgetpos, fsetpos, setvbuf, remove, rename, strcmp, strncmp, strcasecmp,
    strncasecmp, setenv, unsetenv, putenv, rand_r, mkstemp, clock_gettime, clock_getres, nanosleep;
__long_function ftell, ftello;
__size_function fread, fwrite, strnlen, strspn, strcspn, strftime, wcslen, mbstowcs, wcstombs;
__void_function perror, rewind, setbuf, clearerr, bzero, bcopy;
__text_function fgets, getenv, strcpy, strncpy, strcat, strncat, strchr, strrchr, strstr, strpbrk,
    strtok, strtok_r, strsep, strdup, strndup, strerror, asctime, ctime, realpath;
ssize_t getline(char **, size_t *, FILE *);

void *operator new(size_t, void *) noexcept;
void *operator new[](size_t, void *) noexcept;

namespace std {
typedef decltype(nullptr) nullptr_t;
using ::exit, ::_Exit, ::quick_exit, ::abort, ::atexit, ::system, ::getenv, ::malloc, ::calloc,
    ::realloc, ::aligned_alloc, ::free, ::memcpy, ::memmove, ::memset, ::memchr, ::memcmp, ::labs,
    ::llabs, ::div, ::atoi, ::atol, ::atoll, ::atof, ::strtol, ::strtoll, ::strtoul, ::strtoull,
    ::strtod, ::strtold, ::isblank, ::strtof, ::rand, ::srand, ::qsort, ::bsearch;
using ::printf, ::fprintf, ::sprintf, ::snprintf, ::vprintf, ::vfprintf, ::vsnprintf, ::scanf,
    ::fscanf, ::sscanf, ::puts, ::fputs, ::fputc, ::putchar, ::getchar, ::fgetc, ::fgets, ::fopen,
    ::fclose, ::fflush, ::fread, ::fwrite, ::fseek, ::ftell, ::feof, ::ferror, ::rewind, ::perror,
    ::remove, ::rename, ::setvbuf;
using ::size_t, ::ptrdiff_t, ::max_align_t, ::va_list, ::FILE, ::time_t, ::clock_t, ::tm,
    ::timespec, ::div_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t,
    ::uint32_t, ::uint64_t, ::intptr_t, ::uintptr_t, ::intmax_t, ::uintmax_t, ::int_fast8_t,
    ::int_fast16_t, ::int_fast32_t, ::int_fast64_t, ::uint_fast8_t, ::uint_fast16_t,
    ::uint_fast32_t, ::uint_fast64_t, ::uint_least32_t, ::uint_least64_t;
using ::strlen, ::strcmp, ::strncmp, ::strcpy, ::strncpy, ::strcat, ::strncat, ::strchr, ::strrchr,
    ::strstr, ::strtok, ::strerror, ::clock, ::time, ::difftime, ::localtime, ::gmtime, ::strftime,
    ::ctime, ::asctime, ::isalnum, ::isalpha, ::isdigit, ::islower, ::isprint, ::ispunct, ::isspace,
    ::isupper, ::isxdigit, ::tolower, ::toupper;
[[noreturn]] void terminate() noexcept;
} // namespace std

#pragma clang force_cuda_host_device end
