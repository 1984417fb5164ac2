// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --strict --checks=-cuda-global-race %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:

#include <cooperative_groups.h>
#include <cuda/atomic>

__device__ int onDevice;
__managed__ int managed;
__device__ void initialise();

__global__ void deviceVariable(const int *in) {
  // CHECK: :[[@LINE+4]]:7: warning: several threads test 'onDevice' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  // CHECK: :[[@LINE+4]]:5: note: the write is here
  // CHECK: :[[@LINE-3]]:17: note: for example with <<<1, {{[0-9]+}}>>> and memory holding {0, 1, 2, ...}, thread 1 and thread 2 both test and both write
  // CHECK: :[[@LINE+1]]:7: note: let one atomic test and write: 'atomicMax', 'atomicMin' or a loop around 'atomicCAS'
  if (in[threadIdx.x] > onDevice)
    onDevice = in[threadIdx.x];
}

__global__ void managedVariable() {
  // CHECK: :[[@LINE+1]]:7: warning: several threads test 'managed' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  if (managed == 0)
    managed = threadIdx.x + 1;
}

__global__ void sharedBetweenWarps(int *out) {
  __shared__ int last;
  if (threadIdx.x == 0)
    last = 0;
  __syncthreads();
  if (threadIdx.x % 32 == 0)
    // CHECK: :[[@LINE+1]]:12: warning: several threads test 'last' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
    last = max(last, (int)threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = last;
}

__global__ void sharedVariable(const int *in, int *out) {
  __shared__ int least;
  if (threadIdx.x == 0)
    least = 100;
  __syncthreads();
  // CHECK: :[[@LINE+1]]:7: warning: several threads test 'least' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  if (in[threadIdx.x] < least)
    least = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = least;
}

__global__ void maximumIsATest(const int *in, int *best) {
  // CHECK: :[[@LINE+2]]:11: warning: several threads test 'best' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  // CHECK: :[[@LINE+1]]:11: note: use 'atomicMax', or a loop around 'atomicCAS' for a floating-point type
  *best = max(*best, in[threadIdx.x]);
}

__global__ void minimumIsATest(const float *in, float *best) {
  // CHECK: :[[@LINE+2]]:11: warning: several threads test 'best' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  // CHECK: :[[@LINE+1]]:11: note: use 'atomicMin', or a loop around 'atomicCAS' for a floating-point type
  *best = fminf(*best, in[threadIdx.x]);
}

__global__ void exchangeIsOnlyAWrite(const int *in, int *best) {
  // CHECK: :[[@LINE+1]]:7: warning: several threads test 'best' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  if (in[threadIdx.x] > *best)
    atomicExch(best, in[threadIdx.x]);
}

__global__ void oneThreadOfEachBlock(const int *in, int *best) {
  if (threadIdx.x == 0)
    // CHECK: :[[@LINE+2]]:9: warning: several threads test 'best' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
    // CHECK: :[[@LINE-3]]:17: note: for example with <<<2, 64>>> and memory holding another number in each array, thread 0 of block 0 and thread 0 of block 1 both test and both write
    if (in[blockIdx.x] > *best)
      *best = in[blockIdx.x];
}

__global__ void oneThreadOfTheGrid(const int *in, int *best) {
  if (blockIdx.x == 0 && threadIdx.x == 0 && *in > *best)
    *best = *in;
}

__global__ void launchedAlone(const int *in, int *best) { *best = max(*best, *in); }
void launch(const int *in, int *best) { launchedAlone<<<1, 1>>>(in, best); }

__global__ void elementOfItsOwn(int *data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (data[i] < 0)
    data[i] = -data[i];
}

__global__ void argumentsDoNotAlias(const int *in, int *out) {
  if (*in > 0)
    out[threadIdx.x] = threadIdx.x;
}

__global__ void atomicDecidesAgain(const int *in, int *best, int *owner) {
  if (in[threadIdx.x] > *best)
    atomicMax(best, in[threadIdx.x]);
  if (*owner == -1)
    atomicCAS(owner, -1, threadIdx.x);
}

__global__ void takingTurns(const int *in, int *best) {
  for (int turn = 0; turn < 4; ++turn) {
    if (threadIdx.x == turn && in[turn] > *best)
      *best = in[turn];
    __syncthreads();
  }
}

__global__ void underALock(const int *in, int *best, int *lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  if (in[threadIdx.x] > *best)
    *best = in[threadIdx.x];
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void flagGuardsACall() {
  // CHECK: :[[@LINE+1]]:8: warning: several threads test 'onDevice' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  if (!onDevice) {
    onDevice = 1;
    initialise();
  }
}
void launchOneWarp() { flagGuardsACall<<<1, 32>>>(); }

__global__ void flagGuardsASharedStore(int *first) {
  // CHECK: :[[@LINE+1]]:8: warning: several threads test 'onDevice' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  if (!onDevice) {
    onDevice = 1;
    *first = 1;
  }
}

__global__ void flagAlone(int *seen) {
  // STRICT: :[[@LINE+2]]:8: warning: several threads test 'seen' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  // STRICT: :[[@LINE+1]]:8: note: shown only in pedantic or strict mode: every thread writes the same constant
  if (!*seen)
    *seen = 1;
}
void launchFlag(int *seen) { flagAlone<<<1, 32>>>(seen); }

__global__ void loadedAddress(const int *labels, int *best) {
  int t = threadIdx.x;
  // STRICT: :[[@LINE+2]]:7: warning: several threads test 'best' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  // STRICT: :[[@LINE+1]]:7: note: shown only in pedantic or strict mode: the address depends on loaded data, which may never collide
  if (t > best[labels[t]])
    best[labels[t]] = t;
}

__global__ void freeStride(int *best, int stride) {
  int i = blockIdx.x * stride + threadIdx.x;
  // STRICT: :[[@LINE+2]]:13: warning: several threads test 'best' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  // STRICT: :[[@LINE+1]]:13: note: shown only in pedantic or strict mode: the address is shared only for some arguments or block shapes
  best[i] = max(best[i], 3);
}

__global__ void blockSizeSpeltAsAConstant(float *data) {
  int i = blockIdx.x * 16 + threadIdx.x;
  // STRICT: :[[@LINE+2]]:13: warning: several threads test 'data' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  // STRICT: :[[@LINE+1]]:13: note: shown only in pedantic or strict mode: the address is shared only for some arguments or block shapes
  data[i] = fmaxf(data[i], 0.0f);
}

__global__ void underTheBlocksLock(const int *in, int *best, int *lock) {
  while (threadIdx.x == 0 && atomicCAS(lock, 0, 1)) {
  }
  __threadfence();
  __syncthreads();
  best[threadIdx.x] = max(best[threadIdx.x], in[blockIdx.x]);
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0)
    atomicExch(lock, 0);
}

__global__ void blocksTakeTurns(const int *in, int *best) {
  for (int turn = 0; turn < gridDim.x; ++turn) {
    if (blockIdx.x == turn && threadIdx.x == 0)
      *best = max(*best, in[turn]);
    cooperative_groups::this_grid().sync();
  }
}

__global__ void firstErrorWins(const float *in, int *where) {
  // CHECK: :[[@LINE+1]]:30: warning: several threads test 'where' and then write it; each can pass the test before another's write lands [cuda-check-then-set]
  if (in[threadIdx.x] < 0 && *where == 0)
    *where = threadIdx.x;
}
