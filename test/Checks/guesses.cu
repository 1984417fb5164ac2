// What is reported where the execution rests on a guess.
// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
#include <cassert>
#include <cuda/atomic>

// No instantiation compiles the first arm. Its mask is wrong in any that does,
// while its guard may suit a launch that is not in sight.
template <bool Narrow> __global__ void discardedArm(int *out) {
  if constexpr (Narrow) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: mask 0xfffffffe leaves out lane 0
    out[threadIdx.x] = __ballot_sync(0xfffffffe, 1);
    if (threadIdx.x < 16)
      __syncwarp();
  }
}
template __global__ void discardedArm<false>(int *);

// Such a tree is meant for a power of two, which only its launcher could say.
__global__ void treeWithNoLaunch(int *data, int n) {
  extern __shared__ int cells[];
  int t = threadIdx.x, step = 1;
  cells[t] = data[t];
  for (int active = n / 2; active > 0; active /= 2, step *= 2) {
    __syncthreads();
    if (t < active)
      cells[step * (2 * t + 2) - 1] += cells[step * (2 * t + 1) - 1];
  }
  if (t == 0)
    cells[n - 1] = 0;
  __syncthreads();
  data[t] = cells[t];
}

__global__ void underLibraryLock(int *gate, int *best, const int *scores) {
  cuda::atomic_ref<int, cuda::thread_scope_device> lock(*gate);
  while (lock.exchange(1, cuda::memory_order_acquire)) {
  }
  if (scores[threadIdx.x] > *best)
    *best = scores[threadIdx.x];
  lock.store(0, cuda::memory_order_release);
}

// Clang drops the argument that it cannot parse, and the zero moves up.
__global__ void maskDoesNotParse(int *out) {
  out[threadIdx.x] = __shfl_down_sync(UNDECLARED_MASK, 0, 1);
}

// A kernel with no output is still being written, so shared memory counts.
__global__ void unfinished(const int *in, int n) {
  __shared__ int partial[32];
  if (threadIdx.x >= n)
    return;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: lane 0 reads lane 16, which has exited
  int sum = in[threadIdx.x] + __shfl_down_sync(0xffffffff, in[threadIdx.x], 16);
  if (threadIdx.x % 32 == 0)
    partial[threadIdx.x / 32] = sum;
  __syncthreads();
  sum = __reduce_add_sync(0xffffffff, partial[0]);
}

// The launch cannot be followed. The first mask may suit its block, and the
// second suits none.
__global__ void launchedElsewhere(int *out) {
  out[threadIdx.x] = __shfl_xor_sync(0xffff, out[0], 8);
  // CHECK: :[[@LINE+1]]:3: warning: mask 0x0000fffe leaves out lanes 0, 16-31
  __syncwarp(0xfffe);
}
void (*registered)(int *) = launchedElsewhere;

template <class Traits> __global__ void chosenByTraits() {
  if constexpr (Traits::isEnabled())
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xfffffffe leaves out lane 0
    __syncwarp(0xfffffffe);
}

// A fault that is certain in one kernel confirms no guess in another.
__device__ int addNeighbour(int v) {
  return v + __shfl_xor_sync(0xffffffff, v, 1);
}
__global__ void certain(int *out) {
  if (threadIdx.x < 5)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: mask 0xffffffff names lanes 5-31
    *out = addNeighbour(*out);
}
void launchCertain(int *out) { certain<<<1, 32>>>(out); }
__global__ void guessed(int *out) {
  if (threadIdx.x < 48)
    *out = addNeighbour(*out);
}
void (*kernels[])(int *) = {guessed};

// Only a branch that is forced against a length of zero makes the mask empty.
__global__ void maskOfLength(const unsigned *key, const int *length, int *out) {
  if (key[0] * 31 + key[1] * 17 != 0x1234567)
    return;
  int words = length[0] / 32;
  if (threadIdx.x < words) {
    assert(int(threadIdx.x) >= 0 && threadIdx.x < words);
    unsigned mask = words >= 32 ? ~0u : (1u << words) - 1;
    out[threadIdx.x] = __any_sync(mask, out[threadIdx.x]);
  }
}
void launchMaskOfLength(const unsigned *key, const int *length, int *out) { maskOfLength<<<1, 32>>>(key, length, out); }

// No run comes here, and the mask is full only where all lanes call.
__global__ void carry(const int *lengths, const unsigned *keys, int *out) {
  if (keys[0] * keys[0] * 2654435761u != 0x9e3779b9u)
    return;
  assert(threadIdx.x < 32);
  int words = lengths[0] % 7 + 2;
  if (threadIdx.x < words) {
    unsigned mask = words >= 32 ? 0xffffffffu : (1u << words) - 1;
    if (mask == 0xffffffffu)
      out[threadIdx.x] = __shfl_sync(0xffffffffu, words, 31);
  }
}

// Half of the lanes stay out whatever the size is.
__global__ void halfWarp(const unsigned *keys, float *out, int n) {
  if ((keys[0] ^ keys[1]) != 0xC0FFEEu)
    return;
  if (threadIdx.x % 32 < 16 && threadIdx.x < n)
    for (int step = 1; step < n && step < 16; step *= 2)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
      out[threadIdx.x] += __shfl_xor_sync(0xffffffffu, 1.0f, step);
}
void launchHalfWarp(const unsigned *keys, float *out, int n) { halfWarp<<<1, 128>>>(keys, out, n); }

// Two reads of one unknown place give one number, so all lanes return or none does.
struct Beams { int *counts; int first; };
void *findBeams();
__global__ void readTwice(Beams beams, int *out, int k) {
  int at = beams.first + blockIdx.x;
  if (beams.counts[at] == 0 && threadIdx.x == 0)
    out[1] = 0;
  else if (beams.counts[at] == k)
    return;
  int next = __shfl_down_sync(0xffffffffu, threadIdx.x, 1);
  if (threadIdx.x == 0)
    out[0] = next;
}
void launchReadTwice(int *out) { readTwice<<<1, 32>>>(*(Beams *)findBeams(), out, 1); }

// The count wraps to 0 only in a grid of 2^32 blocks, which nobody launches.
__global__ void countsBlocks(float *out) {
  unsigned blocks = gridDim.x * gridDim.y * gridDim.z;
  float value = out[threadIdx.x];
  if (threadIdx.x == 0 || blocks != 0)
    value = __shfl_xor_sync(0xffffffffu, value, 1);
  atomicAdd(out + 64, value);
}
void launchCountsBlocks(float *out, int n) {
  if (n < 1024) countsBlocks<<<dim3(n * 2048, 1024, 32), 32>>>(out);
}
