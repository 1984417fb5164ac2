// A check that gives a library's status may reject any size, even if the library is absent.
// RUN: warplint --no-toolkit %s | count 0
// RUN: not warplint --no-toolkit -DCHECKED=m %s | grep -c 'warning: mask' | grep -x 3

#include "absent/status.h"
#include <string>

#define RAGGED(name)                                                           \
  __global__ void name(int n) {                                                \
    if (threadIdx.x < n)                                                       \
      __syncwarp();                                                            \
  }
#ifndef CHECKED
#define CHECKED n
#endif

static absent::Status validate(int size) {
  if (size % 32 == 0)
    return absent::Status::OK();
  return absent::errors::BadShape("size");
}
RAGGED(inMacro)
void first(int n, int m) {
  RETURN_NOT_OK(validate(CHECKED));
  inMacro<<<1, 128>>>(n);
}

static Status inspect(int size) {
  if (size % 32 != 0)
    return Status::Invalid("size");
  return Status::OK();
}
RAGGED(inVariable)
Status second(int n, int m) {
  if (n <= 0 || absentOptions.dryRun)
    return Status::OK();
  Status result = inspect(CHECKED);
  if (!result.ok())
    return result;
  inVariable<<<1, 128>>>(n);
  return result;
}

static std::string complaint(int size) { return size % 32 ? std::string("ragged") : std::string(); }
RAGGED(inText)
void third(int n, int m) {
  if (complaint(CHECKED).empty())
    inText<<<1, 128>>>(n);
}
