// RUN: not warplint %s 2>&1 | FileCheck %s --implicit-check-not='warning: mask'

// A launcher that only partly parsed keeps its launch. The sizes that the rest
// may have tested are no ground for a warning, and the others still are.

#define GUARDED(name)                                                          \
  __global__ void name(int n) {                                                \
    if (threadIdx.x < n)                                                       \
      __syncwarp();                                                            \
  }

GUARDED(compared)
void compare(int n) {
  ACME_ENFORCE_EQ(n % 32, 0);
  compared<<<1, 64>>>(n);
}

GUARDED(thrownBare)
void throwBare(int n) {
  if (n % 32 != 0)
    throw acme::Refusal("ragged");
  thrownBare<<<1, 64>>>(n);
}

GUARDED(thrownInBraces)
void throwInBraces(int n) {
  if (n % 32 != 0) {
    throw acme::Refusal("ragged");
  }
  thrownInBraces<<<1, 64>>>(n);
}

GUARDED(thrownInElse)
void throwInElse(int n) {
  if (n % 32 == 0)
    n += 32;
  else
    throw acme::Refusal("ragged");
  thrownInElse<<<1, 64>>>(n);
}

#define WANT(holds)                                                            \
  do {                                                                         \
    if (!(holds))                                                              \
      throw acme::Refusal(#holds);                                             \
  } while (0)
GUARDED(thrownInMacro)
void throwInMacro(int n) {
  WANT(n % 32 == 0);
  thrownInMacro<<<1, 64>>>(n);
}

GUARDED(logged)
GUARDED(loggedIf)
GUARDED(validated)
void logFatally(int a, int b, int c) {
  if (a % 32)
    LOG(FATAL) << "ragged";
  LOG_IF(FATAL, b % 32) << "ragged";
  acme::validate(c);
  logged<<<1, 64>>>(a);
  loggedIf<<<1, 64>>>(b);
  validated<<<1, 64>>>(c);
}

GUARDED(member)
GUARDED(pointee)
GUARDED(captured)
struct Job {
  int size;
  void run(const Job *other, int n) {
    if (size % 32 || other->size % 32)
      throw acme::Refusal("ragged");
    [&] {
      if (n % 32)
        throw acme::Refusal("ragged");
    }();
    member<<<1, 64>>>(size);
    pointee<<<1, 64>>>(other->size);
    captured<<<1, 64>>>(n);
  }
};

GUARDED(inTemplate)
template <class Size> void compareInTemplate(Size n) {
  ACME_CHECK(n % 32 == 0) << "ragged";
  inTemplate<<<1, 64>>>(n);
}
template void compareInTemplate(int);

// CHECK: :[[@LINE+1]]:1: warning: mask 0xffffffff names lanes
GUARDED(otherSize)
void compareOther(int n, int rows) {
  ACME_ENFORCE_EQ(rows % 32, 0);
  ACME_TRACE_RANGE(n);
  if (rows > 1000)
    throw acme::Refusal("large");
  otherSize<<<1, 64>>>(n);
}

// CHECK: :[[@LINE+1]]:1: warning: mask 0xffffffff names lanes 16-31,
GUARDED(tooWeak)
template <class Size> void checkTooLittle(Size n, Size rows) {
  ACME_CHECK(n % 16 == 0);
  rows.log();
  tooWeak<<<1, 64>>>(n);
}
void run(int n) { checkTooLittle(n, 1); }
