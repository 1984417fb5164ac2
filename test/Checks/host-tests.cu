// RUN: not warplint --stats %s 2>&1 | FileCheck %s --implicit-check-not=warning:

// Launches behind tests that no change of a single input gets past.

#include <stdexcept>
#include <tvm/ffi/container/tensor.h>

#define RAGGED(name)                                                           \
  __global__ void name(int n) {                                                \
    if (blockIdx.x * blockDim.x + threadIdx.x < n)                             \
      __syncwarp();                                                            \
  }
#define COVER(kernel, n) kernel<<<(n + 127) / 128, 128>>>(n)

// CHECK-DAG: :[[@LINE+1]]:1: warning: mask
RAGGED(withNoOption)
static bool needsOtherKernel(bool sorted, bool stable, bool exact) {
  if (sorted)
    return true;
  if (stable)
    return true;
  return exact;
}
void chooseByOptions(int n, bool sorted, bool stable, bool exact) {
  if (!needsOtherKernel(sorted, stable, exact))
    COVER(withNoOption, n);
}

// CHECK-DAG: :[[@LINE+1]]:1: warning: mask
RAGGED(inPlainMode)
enum class Mode { Plain = 10, Small, Large };
static Mode parseMode(int number) {
  switch (number) {
  case 0:
    return Mode::Plain;
  case 1:
    return Mode::Small;
  case 2:
    return Mode::Large;
  }
  throw std::invalid_argument("mode");
}
void chooseByMode(int n, int number, int a, int b, int c, int d, int e, int f) {
  Mode mode = parseMode(number);
  if (a < 1 || b < 1 || c < 1 || d < 1 || e < 1 || f < 1)
    throw std::invalid_argument("sizes");
  if (mode == Mode::Plain)
    COVER(inPlainMode, n + a + b + c + d + e + f);
}

// CHECK-DAG: :[[@LINE+1]]:1: warning: mask
RAGGED(afterStrideAndRank)
void checkStrideFirst(tvm::ffi::TensorView x) {
  TVM_FFI_ICHECK_EQ(x.stride(-1), 1);
  TVM_FFI_ICHECK_EQ(x.ndim(), 3);
  COVER(afterStrideAndRank, x.size(2));
}

// CHECK-DAG: :[[@LINE+1]]:1: warning: mask
RAGGED(inSeveralChunks)
void splitLongRows(int n, int length) {
  if ((length + 49999) / 50000 != 1)
    COVER(inSeveralChunks, n);
}

// CHECK-DAG: :[[@LINE+1]]:1: warning: mask
RAGGED(afterLongChain)
static bool fits(const int *shape) {
  return shape[0] == 3 && shape[1] == 512 && shape[2] == 7 && shape[3] == 96 &&
         shape[4] == 2 && shape[5] == 11 && shape[6] == 40 && shape[7] == 5 &&
         shape[8] == 9 && shape[9] == 300;
}
void checkWholeShape(int n, const int *shape) {
  if (fits(shape))
    COVER(afterLongChain, n);
}

// CHECK-DAG: :[[@LINE+1]]:1: warning: mask
RAGGED(afterAffineTest)
void checkPaddedLength(int n, int rows) {
  if (12 * rows + 40 == 60040)
    COVER(afterAffineTest, n);
}

template <bool Masked, bool Scaled> __global__ void picked(int n) {
  if (!Masked && !Scaled && threadIdx.x < n)
    // CHECK-DAG: :[[@LINE+1]]:5: warning: mask
    __syncwarp();
}
void pickByPointer(int n, bool masked, bool scaled) {
  auto kernel = masked ? (scaled ? &picked<true, true> : &picked<true, false>)
                       : (scaled ? &picked<false, true> : &picked<false, false>);
  kernel<<<1, 64>>>(n);
}

// The cause is the test that no input passes, in the search for memory too.
__global__ void neverLaunched(int *out, unsigned n) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  if (threadIdx.x < n)
    __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x ^ 1];
}
void impossible(int *out, int version, unsigned n) {
  if (version != 7)
    return;
  // CHECK-DAG: {{[3-9]}} sites: {{.*}}:[[@LINE+1]]: no input that was tried passes this test
  if (n * n == 3)
    neverLaunched<<<1, 64>>>(out, n);
}
