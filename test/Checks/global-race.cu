// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups.h>
#include <cuda/atomic>

#define LAUNCH(name) void launch_##name(int *a, int *b, int *flag) { name<<<40, 64>>>(a, b, flag); }
#define OWN (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void lostUpdate(int *a, int *b, int *flag) {
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} element 0 of 'b', {{.*}} [cuda-global-race]
  // CHECK: note: make the update with one atomic
  *b += a[OWN];
}
LAUNCH(lostUpdate)

__global__ void ownElement(int *a, int *b, int *flag) { b[OWN] += a[OWN]; }
LAUNCH(ownElement)

// CHECK: :[[@LINE+1]]:{{.*}} of block (0, 1, 0) {{.*}} [cuda-global-race]
__global__ void ignoresAnAxis(int *b) { b[OWN] += 1; }
void launchIgnoresAnAxis(int *b) { ignoresAnAxis<<<dim3(4, 4), 64>>>(b); }

__global__ void notAGridBarrier(int *a, int *b, int *flag) {
  a[OWN] = OWN;
  __syncthreads();
  // CHECK: :[[@LINE+2]]:12: warning: thread 63 of block 0 reads element 64 of 'a', which thread 0 of block 1 overwrites, with nothing ordering the two [cuda-global-race]
  // CHECK: note: blocks run in no fixed order
  b[OWN] = a[OWN + 1];
}
LAUNCH(notAGridBarrier)

__global__ void gridBarrier(int *a, int *b, int *flag) {
  a[OWN] = OWN;
  cooperative_groups::this_grid().sync();
  b[OWN] = a[OWN + 1];
}
LAUNCH(gridBarrier)

__global__ void withinTheBlock(int *a, int *b, int *flag) {
  a[OWN] = OWN;
  // CHECK: :[[@LINE+2]]:12: warning: thread {{[0-9]+}} reads element
  // CHECK: :[[@LINE+1]]:12: note: put '__syncthreads()' before this
  b[OWN] = a[OWN ^ 32];
}
LAUNCH(withinTheBlock)

__global__ void narrowAtomic(int *a, int *b, int *flag) {
  atomicAdd_block(&a[blockIdx.x], 1);
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [cuda-global-race]
  // CHECK: note: an atomic of block scope holds only within its block
  atomicAdd_block(b, 1);
}
LAUNCH(narrowAtomic)

#define LAST_BLOCK(name, ticket)                                               \
  __global__ void name(int *a, int *b, int *flag) {                            \
    __shared__ bool isLast;                                                    \
    a[OWN] = OWN;                                                              \
    __syncthreads();                                                           \
    if (threadIdx.x == 0)                                                      \
      isLast = (ticket) == gridDim.x - 1;                                      \
    __syncthreads();                                                           \
    if (isLast)                                                                \
      b[threadIdx.x] = a[threadIdx.x];                                         \
  }                                                                            \
  LAUNCH(name)
using Counter = cuda::atomic_ref<int, cuda::thread_scope_device>;

LAST_BLOCK(fenced, (__threadfence(), atomicAdd(flag, 1)))
LAST_BLOCK(released, Counter(*flag).fetch_add(1, cuda::memory_order_acq_rel))
// CHECK: :[[@LINE+2]]:1: warning: {{.*}}, with a signal but no fence that covers the two [cuda-global-race]
// CHECK: note: there must be a '__threadfence()' before this signal
LAST_BLOCK(fencedInBlock, (__threadfence_block(), atomicAdd(flag, 1)))
// CHECK: :[[@LINE+1]]:1: warning: {{.*}}, with a signal but no fence that covers the two [cuda-global-race]
LAST_BLOCK(relaxed, Counter(*flag).fetch_add(1, cuda::memory_order_relaxed))

#define LOCKED(name, acquired, releasing)                                      \
  __global__ void name(int *a, int *b, int *flag) {                            \
    if (threadIdx.x == 0) {                                                    \
      while (atomicCAS(flag, 0, 1)) {                                          \
      }                                                                        \
      acquired;                                                                \
      *b += a[blockIdx.x];                                                     \
      releasing;                                                               \
      atomicExch(flag, 0);                                                     \
    }                                                                          \
  }                                                                            \
  LAUNCH(name)

LOCKED(locked, __threadfence(), __threadfence())
// CHECK: :[[@LINE+2]]:1: warning: {{.*}} [cuda-global-race]
// CHECK: note: there must be a '__threadfence()' before this signal and another after the lock is taken
LOCKED(takenWithoutFence, , __threadfence())
// CHECK: :[[@LINE+1]]:1: warning: {{.*}} [cuda-global-race]
LOCKED(leftWithoutFence, __threadfence(), )

__global__ void retriedUpdate(int *a, int *b, int *flag) {
  int old = *b, assumed;
  do {
    assumed = old;
    old = atomicCAS(b, assumed, assumed * a[OWN]);
  } while (old != assumed);
}
LAUNCH(retriedUpdate)

__global__ void flagResetWhileSet(const float *in, int *overflow) {
  if (OWN == 0)
    // CHECK: :[[@LINE+1]]:5: warning: {{.*}} writes element 0 of 'overflow', which thread 0 of block 1 overwrites differently
    *overflow = 0;
  __syncthreads();
  if (!isfinite(in[OWN]))
    *overflow = 1;
}

__global__ void wraps(float *sums) {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} of block 5 {{.*}} [cuda-global-race]
  sums[blockIdx.x % 5 * 64 + threadIdx.x] += 1;
}
void launchWraps(float *sums) { wraps<<<100, 64>>>(sums); }

// CHECK: :[[@LINE+1]]:{{.*}} of block 1 {{.*}} [cuda-global-race]
__global__ void splitSum(float *sums) { sums[threadIdx.x] += blockIdx.x; }
void launchSplitSum(float *sums, int n) { splitSum<<<(n + 1023) / 1024, 64>>>(sums); }

__global__ void rowsWaitForEachOther(volatile int *ready, float *x) {
  while (OWN > 0 && !ready[OWN - 1]) {
  }
  __threadfence();
  x[OWN + 1] = x[OWN] * 2;
  __threadfence();
  ready[OWN] = 1;
}

// Each of these would need inputs that no caller means to give.
__global__ void rowsOfAView(float *to, int rows, int columns, int rowStride, int planeStride) {
  for (int row = 0; row < rows; ++row)
    for (int column = threadIdx.x; column < columns; column += blockDim.x)
      to[blockIdx.x * planeStride + row * rowStride + column] += 1;
}

__global__ void findsTheOneKey(const int *keys, int *position) {
  if (keys[OWN] == 1)
    *position = OWN;
}

__global__ void scatters(const int *place, float *to) { to[place[OWN]] += 1; }

__global__ void compacts(const int *in, int *out, int *count) {
  if (in[OWN] > 0)
    out[atomicAdd(count, 1)] = OWN;
}

__global__ void serial(int *step) { *step += 1; }

// The thread that clears the flag also sets it, and only a long array with a
// short step gives a second block.
__global__ void samplesForOverflow(const float *in, int *overflow, int n, int step) {
  int at = OWN * step;
  if (at == 0)
    // CHECK: :[[@LINE+1]]:5: warning: {{.*}} of block 0 writes element 0 of 'overflow'
    *overflow = 0;
  __syncthreads();
  if (at < n && !isfinite(in[at]))
    *overflow = 1;
}
void sample(const float *in, int *overflow, int n, int step) {
  samplesForOverflow<<<((n + step - 1) / step + 511) / 512, 512>>>(in, overflow, n, step);
}

// A grid that is passed on whole has only the dimensions that its kernel reads.
__global__ void oneRowOfBlocks(int *a) { a[blockIdx.x * blockDim.x + threadIdx.x] += 1; }
void launchOneRow(int *a, dim3 grid) { oneRowOfBlocks<<<grid, 64>>>(a); }

// Numbers that the host code puts in a grid are free.
__global__ void forgetsItsRow(int *a) {
  // CHECK: :[[@LINE+1]]:3: warning: thread 0 of block (0, 1, 0) reads
  a[OWN] += 1;
}
void launchRows(int *a, int rows, int layers) { forgetsItsRow<<<dim3(1, rows, layers), 64>>>(a); }

// With a size of zero, what lies before an array is likely no part of it.
__global__ void beforeEachPart(int *a, int size) { a[int(blockIdx.x) * size - 1] = blockIdx.x; }
void launchEmptyParts(int *a) { beforeEachPart<<<2, 1>>>(a, 0); }

// Otherwise a pointer may well lead into the middle of one.
__global__ void beforeThePointer(int *a) {
  // CHECK: :[[@LINE+1]]:3: warning: thread 0 of block 1 writes element -1
  a[-1] = blockIdx.x;
}
void launchInside(int *a) { beforeThePointer<<<2, 1>>>(a + 1); }

// The read is volatile, and so is the write that the signal lets through.
__global__ void slotGivenBack(volatile int *slot, int *flag, int *out) {
  if (blockIdx.x == 0) {
    *out = *slot;
    atomicExch(flag, 1);
  } else {
    while (atomicAdd(flag, 0) != 1)
      ;
    *slot = 7;
  }
}
void launchSlot(int *slot, int *flag, int *out) { slotGivenBack<<<2, 1>>>(slot, flag, out); }

// The threads of a row write one value, since the rows' ranges do not overlap.
__global__ void entriesOfRows(int rows, const int *starts, const int *columns,
                              const float *weights, float *out, int *count) {
  for (int row = threadIdx.y + blockIdx.y * blockDim.y; row < rows; row += gridDim.y * blockDim.y)
    for (int at = starts[row] + blockIdx.x; at < starts[row + 1]; at += gridDim.x) {
      out[at] = weights[row] + weights[columns[at]];
      atomicAdd(count, threadIdx.x);
    }
}

// Rising numbers would give every thread the same difference.
__global__ void lengthAtSlot(const int *slot, const int *starts, int *lengths) {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} writes differently
  lengths[*slot] = starts[threadIdx.x + 1] - starts[threadIdx.x];
}
void launchLength(int *slot, int *starts, int *lengths) { lengthAtSlot<<<1, 128>>>(slot, starts, lengths); }

// An atomic on a pair covers both halves.
__global__ void addsToPair(half *out, half2 added) {
  if (threadIdx.x == 0)
    atomicAdd((half2 *)out, added);
  if (threadIdx.x == 32)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} atomically changes{{.*}} [cuda-global-race]
    out[1] = added.x;
}
