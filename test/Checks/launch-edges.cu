// RUN: not warplint --checks=-cuda-global-race --stats %s > %t 2>&1
// RUN: FileCheck %s --implicit-check-not=warning: < %t
// RUN: FileCheck %s --check-prefix=SITE < %t

// Launches whose fault shows in one block, one round or one mode only, and
// host code that rules a fault out without saying so in the launcher.

#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <unistd.h>
#include <utility>

// Right exactly when n is a multiple of 32, or covers the whole grid.
#define RAGGED(name)                                                           \
  __global__ void name(int n) {                                                \
    if (blockIdx.x * blockDim.x + threadIdx.x < n)                             \
      __syncwarp();                                                            \
  }
#define COVER(kernel, n) kernel<<<(n + 127) / 128, 128>>>(n)
// Right exactly when the block is made of whole warps.
#define SWAPS(name)                                                            \
  __global__ void name(int *out) { *out = __shfl_xor_sync(~0u, *out, 16); }

// CHECK: :[[@LINE+1]]:1: warning: mask
RAGGED(endsInMiddleBlock)
void generousGrid() { endsInMiddleBlock<<<64, 256>>>(10000); }

RAGGED(endsBetweenWarps)
void generousRoundGrid() { endsBetweenWarps<<<64, 256>>>(9984 + 32); }

// CHECK: :[[@LINE+1]]:1: warning: mask
RAGGED(unlessPadded)
void mayPad(int n, bool pad) {
  if (pad)
    n = (n + 31) / 32 * 32;
  COVER(unlessPadded, n);
}

// CHECK: :[[@LINE+1]]:1: warning: {{.*}} [cuda-inactive-source-lane]
SWAPS(lateRounds)
void halve(int *out) {
  for (int n = 1 << 20; n > 1; n /= 2)
    lateRounds<<<1, n < 256 ? n : 256>>>(out);
}

// CHECK: :[[@LINE+1]]:1: warning: mask
RAGGED(fromOption)
void parse(int count, char **words) {
  int n = 1024;
  for (int option; (option = getopt(count, words, "n:")) != -1;)
    switch (option) {
    case 'n':
      n = atoi(optarg);
    }
  COVER(fromOption, n);
}

struct Matrix {
  int rows;
};
// CHECK: :[[@LINE+1]]:1: warning: mask
RAGGED(behindHandle)
void byHandle(uintptr_t handle) {
  int n = reinterpret_cast<Matrix *>(handle)->rows;
  COVER(behindHandle, n);
}

int countElements(const Matrix *);
// CHECK: :[[@LINE+1]]:1: warning: mask
RAGGED(countedElsewhere)
void byCount(const Matrix *shape, int rows, int columns) {
  int n = countElements(shape);
  if (n != rows * columns)
    abort();
  COVER(countedElsewhere, n);
}

int tileSize();
RAGGED(fixedElsewhere)
void byTile(int n) {
  if (n != tileSize())
    abort();
  COVER(fixedElsewhere, n);
}

int processors() {
  static int count = 0;
  if (count == 0)
    cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
  return count;
}
// CHECK: :[[@LINE+1]]:1: warning: {{.*}} [cuda-inactive-source-lane]
SWAPS(fromCachedQuery)
void perProcessor(int *out) { fromCachedQuery<<<1, processors()>>>(out); }

// CHECK: :[[@LINE+1]]:1: warning: {{.*}} [cuda-inactive-source-lane]
SWAPS(onLaterDevices)
void byCapability(int *out) {
  int major;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  onLaterDevices<<<1, major >= 9 ? 48 : 64>>>(out);
}

// CHECK: :[[@LINE+1]]:1: warning: mask
RAGGED(forwarded)
template <class... Arguments> void forward(Arguments &&...given) {
  forwarded<<<1, 64>>>(std::forward<Arguments>(given)...);
}
void forwardOdd() { forward(33); }

void check_aligned(int);
RAGGED(checkedElsewhere)
void afterCheck(int n) {
  check_aligned(n);
  COVER(checkedElsewhere, n);
}

void die(const char *);
RAGGED(elseDies)
void orDie(int n) {
  if (n % 32)
    die("odd size");
  COVER(elseDies, n);
}

RAGGED(checkedWhenMade)
class Layer {
  int width;

public:
  explicit Layer(int given) : width(given) {
    if (width % 32)
      throw std::invalid_argument("width");
  }
  void run() { COVER(checkedWhenMade, width); }
};

template <class T> struct Traits {
  template <int Lanes> static __device__ void meet(T first, T) {
    // CHECK: :[[@LINE+2]]:7: warning: mask
    if (threadIdx.x < first + Lanes)
      __syncwarp();
  }
};
// nvcc needs no `template` here.
template <class T> __global__ void lacksKeyword() { Traits<T>::meet<4>(1, 2); }
void launchLacksKeyword() { lacksKeyword<int><<<1, 32>>>(); }

__global__ void longLoop(int n) {
  for (int at = threadIdx.x; at < n; at += blockDim.x)
    // SITE: line [[@LINE+1]]: __syncwarp unconfirmed: it depends on a loop
    __syncwarp();
}
void launchLongLoop() { longLoop<<<1, 256>>>(5000001); }

// SITE: line [[@LINE+1]]: __syncwarp unconfirmed: a call of its function was not followed
__device__ void target() { __syncwarp(); }
__device__ void (*table)() = target;
__global__ void callsAnything(void (*given)()) {
  if (threadIdx.x < 16)
    given();
}

__global__ void shortened(int *out, int rounds) {
  __shared__ int cells[1024];
  int at = threadIdx.x;
  for (int round = 0; round < rounds * rounds * rounds; ++round)
    at = (at + 1) % blockDim.x;
  cells[at] = 1;
  // SITE: line [[@LINE+1]]: shared-memory access exercised
  out[at] = cells[at];
}

// No default block fits the array, and a smaller one may not be assumed.
__global__ void overruns(int *out) {
  __shared__ int cells[31];
  cells[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x < 64)
    *out = cells[0] + __shfl_xor_sync(~0u, cells[threadIdx.x], 4);
}

// The write need not come after the wait, so that is no test of it.
__global__ void waitsInOneArm(int *head, volatile int *tail, int rounds) {
  int at = *head;
  if (rounds > 0) {
    while (*tail < at) {
    }
    __syncwarp();
  }
  *head = at + 1;
}
void launchWaitsInOneArm(int *head, int *tail, int rounds) {
  waitsInOneArm<<<1, 32>>>(head, tail, rounds);
}

// CHECK: :[[@LINE+1]]:1: warning: {{.*}} [cuda-inactive-source-lane]
SWAPS(onLargeDevices)
void byProcessors(int *out, const cudaDeviceProp &device) {
  if (device.multiProcessorCount >= 148)
    onLargeDevices<<<1, 48>>>(out);
}

template <int Threads> __global__ void sizedToFit() {
  __syncwarp(Threads < 32 ? (1u << Threads % 32) - 1 : ~0u);
}
void bySwitch(int n) {
  int threads = n * n == 7777 * 7777 ? 16 : 256;
  switch (threads) {
  case 256:
    sizedToFit<256><<<1, threads>>>();
    break;
  case 16:
    sizedToFit<16><<<1, threads>>>();
  }
}
