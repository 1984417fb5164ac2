// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --pedantic %s | FileCheck %s --check-prefixes=CHECK,MILD --implicit-check-not=warning:

#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <mma.h>

#define LAUNCH(name) void launch_##name(int *in, int *out) { name<<<1, 128>>>(in, out); }

__global__ void refilled(int *in, int *out) {
  __shared__ int tile[2][64];
  int t = threadIdx.x;
  for (int k = 0; k < 4; ++k) {
    tile[t / 64][t % 64] = in[k * 128 + t];
    __syncthreads();
    // CHECK: :[[@LINE+4]]:24: warning: thread 64 reads 'tile[0][0]', which thread 0 overwrites, with no block barrier between the two [cuda-shared-race]
    // CHECK: :[[@LINE-3]]:5: note: thread 0 writes it here
    // CHECK: note: for example with <<<1, 128>>>, thread 64 in round 1 of the loop and thread 0 in round 2
    // CHECK: :[[@LINE-5]]:5: note: put '__syncthreads()' before this
    out[k * 128 + t] = tile[1 - t / 64][t % 64];
  }
}
LAUNCH(refilled)

__global__ void twoBuffersNeedOneBarrier(int *in, int *out) {
  __shared__ int tile[2][128];
  for (int k = 0; k < 4; ++k) {
    tile[k % 2][threadIdx.x] = in[k * 128 + threadIdx.x];
    __syncthreads();
    out[k * 128 + threadIdx.x] = tile[k % 2][127 - threadIdx.x];
  }
}
LAUNCH(twoBuffersNeedOneBarrier)

__device__ int broadcast(int v) {
  __shared__ int slot;
  if (threadIdx.x == 0)
    slot = v;
  __syncthreads();
  // CHECK: :[[@LINE+1]]:10: warning: thread {{[0-9]+}} reads 'slot', which thread 0 overwrites
  return slot;
}
__global__ void barrierGoesBetweenTheCalls(int *in, int *out) {
  int first = broadcast(in[0]);
  // CHECK: :[[@LINE+1]]:30: note: put '__syncthreads()' before this
  out[threadIdx.x] = first + broadcast(in[1]);
}
LAUNCH(barrierGoesBetweenTheCalls)

__global__ void storageUsedAgain(int *in, int *out) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage, other;
  int sum = Reduce(storage).Sum(in[threadIdx.x]);
  sum += Reduce(other).Sum(sum);
  sum += Reduce(storage).Sum(sum);
  // CHECK: :[[@LINE+1]]:26: warning: thread 32 uses the temporary storage at 'storage', which thread 0 uses
  sum += Reduce(storage).Sum(sum);
  out[threadIdx.x] = sum;
}
LAUNCH(storageUsedAgain)

__global__ void clearedWhileOthersAdd(int *in, int *out) {
  __shared__ int count;
  if (threadIdx.x == 0)
    // CHECK: :[[@LINE+1]]:5: warning: thread 0 writes 'count', which thread 32 atomically changes
    count = 0;
  atomicAdd(&count, in[threadIdx.x]);
  __syncthreads();
  out[threadIdx.x] = count;
}
LAUNCH(clearedWhileOthersAdd)

__global__ void lostUpdate(int *in, int *out) {
  __shared__ int count;
  if (threadIdx.x == 0)
    count = 0;
  __syncthreads();
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [cuda-shared-race]
  // CHECK: :[[@LINE+1]]:3: note: make the update with one atomic
  count += in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = count;
}
LAUNCH(lostUpdate)

__global__ void valuesDecide(int *in, int *out) {
  __shared__ int same, differing;
  // MILD: :[[@LINE+2]]:3: warning: {{.*}} [cuda-shared-race]
  // MILD: note: shown only in pedantic or strict mode: the threads were not seen to write different values
  same = in[0] * 2;
  // CHECK: :[[@LINE+2]]:3: warning: thread 32 writes 'differing', which thread {{[0-9]+}} writes differently
  // CHECK: :[[@LINE+1]]:3: note: leave the write to one thread
  differing = in[threadIdx.x / 32];
  __syncthreads();
  out[threadIdx.x] = same + differing;
}
LAUNCH(valuesDecide)

__global__ void neighbouringBytes(int *in, int *out) {
  __shared__ char bytes[128];
  bytes[threadIdx.x % 32 * 4 + threadIdx.x / 32] = in[threadIdx.x];
  out[threadIdx.x] = bytes[threadIdx.x % 32 * 4 + threadIdx.x / 32];
}
LAUNCH(neighbouringBytes)

__global__ void onlyOneWarpUsesIt(int *in, int *out) {
  __shared__ int tile[128];
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x >= 96)
    tile[threadIdx.x] = 0;
  int v = tile[(threadIdx.x + 32) % 128];
  if (threadIdx.x < 32)
    out[threadIdx.x] = v;
}
LAUNCH(onlyOneWarpUsesIt)

__global__ void handedOver(int *in, int *out) {
  __shared__ volatile int ready, value;
  if (threadIdx.x == 0)
    ready = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    value = in[0];
    __threadfence_block();
    ready = 1;
  } else if (threadIdx.x == 32) {
    while (!ready) {
    }
    *out = value;
  }
}
LAUNCH(handedOver)

// A group's rank does not give the default block a second dimension.
__global__ void ranksAndIndices(int *out) {
  __shared__ int slots[1024];
  slots[threadIdx.x] = cooperative_groups::this_thread_block().thread_rank();
  out[threadIdx.x] = slots[threadIdx.x];
}

__global__ void waitBehindALabel(int *in, int *out) {
  __shared__ int value;
  __shared__ unsigned long long arrived;
  if (threadIdx.x == 0)
    value = in[0];
  asm volatile("{ .reg .pred p;\n // Until the phase ends.\n AGAIN: mbarrier.try_wait.parity.shared.b64 p, [%0], 0;\n @!p bra AGAIN; }"
               :: "r"(unsigned(__cvta_generic_to_shared(&arrived))));
  out[threadIdx.x] = value;
}
LAUNCH(waitBehindALabel)

__global__ void lastWarpGathers(int *in, int *out) {
  __shared__ int parts[4], done;
  if (threadIdx.x == 0)
    done = 0;
  __syncthreads();
  if (threadIdx.x % 32 == 0) {
    parts[threadIdx.x / 32] = in[threadIdx.x];
    __threadfence_block();
    if (atomicAdd(&done, 1) == 3)
      *out = parts[0] + parts[1] + parts[2] + parts[3];
  }
}
LAUNCH(lastWarpGathers)

__global__ void scanInPlace(int *in, int *out) {
  __shared__ int sums[128];
  sums[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  // CHECK: :[[@LINE+2]]:24: warning: {{.*}} [cuda-shared-race]
  // CHECK: :[[@LINE+1]]:3: note: read into a local first, then '__syncthreads()'
  sums[threadIdx.x] += sums[threadIdx.x / 2];
  __syncthreads();
  out[threadIdx.x] = sums[threadIdx.x];
}
LAUNCH(scanInPlace)

__global__ void readAfterItsAtomic(int *in, int *out) {
  __shared__ int peak;
  if (threadIdx.x == 0)
    peak = 0;
  __syncthreads();
  atomicMax(&peak, in[threadIdx.x]);
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = peak;
}
LAUNCH(readAfterItsAtomic)

__global__ void secondRoundNeedsALongRow(int *in, int *out, int n) {
  using Reduce = cub::BlockReduce<int, 1024>;
  __shared__ Reduce::TempStorage storage;
  int sum = 0;
  for (int round = 0; round < (n + 4095) / 4096; ++round)
    // CHECK: :[[@LINE+1]]:28: warning: {{.*}} temporary storage {{.*}} [cuda-shared-race]
    sum += Reduce(storage).Sum(in[round * 1024 + threadIdx.x]);
  out[threadIdx.x] = sum;
}

__global__ void matrixTile(int *in, int *out) {
  using namespace nvcuda;
  __shared__ half tile[16][16];
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  reinterpret_cast<int *>(tile)[threadIdx.x] = in[threadIdx.x];
  // CHECK: :[[@LINE+1]]:9: warning: thread {{[0-9]+}} reads 'tile[{{.*}}]', which thread {{[0-9]+}} writes
  wmma::load_matrix_sync(a, &tile[0][0], 16);
}
LAUNCH(matrixTile)

__global__ void matrixRows(int *in, int *out) {
  __shared__ int tile[128];
  tile[threadIdx.x] = in[threadIdx.x];
  unsigned row = __cvta_generic_to_shared(&tile[threadIdx.x % 8 * 4]);
  // CHECK: :[[@LINE+1]]:3: warning: thread 32 reads 'tile[0]', which thread 0 writes
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(out[threadIdx.x]) : "r"(row));
}
LAUNCH(matrixRows)
