// glog's macros, which Abseil, DMLC and TensorFlow have too.
#pragma once
#pragma clang system_header
#include "warplint_checks.h"

#define __WARPLINT_LOG_INFO ::__warplint::__message() << ""
#define __WARPLINT_LOG_DEBUG __WARPLINT_LOG_INFO
#define __WARPLINT_LOG_WARNING __WARPLINT_LOG_INFO
#define __WARPLINT_LOG_ERROR __WARPLINT_LOG_INFO
#define __WARPLINT_LOG_FATAL __WARPLINT_FAIL
#define __WARPLINT_LOG_DFATAL __WARPLINT_FAIL
#define __WARPLINT_LOG_QFATAL __WARPLINT_FAIL
#define LOG(severity) __WARPLINT_LOG_##severity
#define LOG_IF(severity, condition) \
  if (!(condition)) { \
  } else \
    __WARPLINT_LOG_##severity
#define LOG_EVERY_N(severity, n) __WARPLINT_LOG_##severity
#define LOG_FIRST_N LOG_EVERY_N
#define DLOG LOG
#define DLOG_IF LOG_IF
#define VLOG(level) __WARPLINT_LOG_INFO
#define DVLOG VLOG
#define VLOG_IS_ON(level) false

#define CHECK __WARPLINT_CHECK
#define CHECK_EQ(a, b) __WARPLINT_CHECK((a) == (b))
#define CHECK_NE(a, b) __WARPLINT_CHECK((a) != (b))
#define CHECK_LT(a, b) __WARPLINT_CHECK((a) < (b))
#define CHECK_LE(a, b) __WARPLINT_CHECK((a) <= (b))
#define CHECK_GT(a, b) __WARPLINT_CHECK((a) > (b))
#define CHECK_GE(a, b) __WARPLINT_CHECK((a) >= (b))
#define CHECK_NOTNULL(pointer) (pointer)
#define DCHECK CHECK
#define DCHECK_EQ CHECK_EQ
#define DCHECK_NE CHECK_NE
#define DCHECK_LT CHECK_LT
#define DCHECK_LE CHECK_LE
#define DCHECK_GT CHECK_GT
#define DCHECK_GE CHECK_GE
#define QCHECK CHECK
#define QCHECK_EQ CHECK_EQ
#define QCHECK_NE CHECK_NE
#define QCHECK_LT CHECK_LT
#define QCHECK_LE CHECK_LE
#define QCHECK_GT CHECK_GT
#define QCHECK_GE CHECK_GE
