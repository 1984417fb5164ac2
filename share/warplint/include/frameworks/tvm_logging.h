// TVM's internal checks, on top of glog's.
#pragma once
#pragma clang system_header
#include "glog_logging.h"

#define ICHECK CHECK
#define ICHECK_EQ CHECK_EQ
#define ICHECK_NE CHECK_NE
#define ICHECK_LT CHECK_LT
#define ICHECK_LE CHECK_LE
#define ICHECK_GT CHECK_GT
#define ICHECK_GE CHECK_GE
