// wgmma and tcgen05 go on after their instructions, and read shared memory through descriptors.
// RUN: not warplint --no-toolkit --arch sm_90a %s | FileCheck %s --implicit-check-not=warning:

using u64 = unsigned long;
#define DEVICE static __device__ __forceinline__

DEVICE unsigned shared(const void *p) { return __cvta_generic_to_shared(p); }
DEVICE u64 describe(const void *p) { return (shared(p) & 0x3ffff) >> 4 | 64ul << 32 | 1ul << 62; }
DEVICE void init(u64 *bar, int count) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(shared(bar)), "r"(count));
}
DEVICE void arrive(u64 *bar) { asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(shared(bar))); }
DEVICE void await(u64 *bar, int parity) {
  asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra again; }" ::"r"(shared(bar)), "r"(parity));
}
DEVICE void fill(void *to, const void *map, u64 *bar) {
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 2048;" ::"r"(shared(bar)));
  asm volatile("cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {0}], [%2];" ::"r"(shared(to)), "l"(map), "r"(shared(bar)));
}
DEVICE void multiply(float *d, const void *a, const void *b) {
  asm volatile("wgmma.fence.sync.aligned;");
  asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;"
               : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "l"(describe(a)), "l"(describe(b)));
}
DEVICE void commit() { asm volatile("wgmma.commit_group.sync.aligned;"); }
template <int Left> DEVICE void drain() { asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Left)); }

// A warpgroup multiplies what thread 128 brings. A thread of its last warp frees each stage.
#define RING(name, beforeProduct, afterProduct) \
  __global__ void __launch_bounds__(160) name(const void *map, float *out, int tiles) { \
    __shared__ char stage[2][2048], weights[2048]; \
    __shared__ u64 full[2], empty[2]; \
    if (threadIdx.x < 2) \
      init(full + threadIdx.x, 1), init(empty + threadIdx.x, 1); \
    __syncthreads(); \
    float d[4] = {}; \
    if (threadIdx.x == 128) { \
      for (int k = 0; k < tiles; ++k) { \
        await(empty + k % 2, k / 2 % 2 ^ 1); \
        fill(stage[k % 2], map, full + k % 2); \
      } \
    } else if (threadIdx.x < 128) { \
      for (int k = 0; k < tiles; ++k) { \
        beforeProduct; \
        multiply(d, weights, stage[k % 2]); \
        afterProduct; \
      } \
      drain<0>(); \
      out[threadIdx.x] = d[0]; \
    } \
  }
#define AWAIT_FULL await(full + k % 2, k / 2 % 2)
#define FREE(round) if (threadIdx.x == 96 && round >= 0) arrive(empty + (round) % 2)

RING(sound, AWAIT_FULL, commit(); drain<0>(); FREE(k))
RING(soundAndOverlapped, AWAIT_FULL, commit(); drain<1>(); FREE(k - 1))

// CHECK: :[[@LINE+2]]:{{.*}} warning: thread 0 starts a matrix product from 'stage[0][0]' while thread 128's asynchronous copy may still be writing it [cuda-async-copy]
// CHECK: note: wait for that phase of the mbarrier before this
RING(notAwaited, , commit(); drain<0>(); AWAIT_FULL; FREE(k))

// CHECK: :[[@LINE+2]]:{{.*}} warning: thread 128 starts a copy into 'stage[0][0]' while thread {{[0-9]+}}'s asynchronous matrix product may still be reading it
// CHECK: note: follow the product with 'wgmma.commit_group' and 'wgmma.wait_group'
RING(notCommitted, AWAIT_FULL, drain<0>(); FREE(k))

// CHECK: :[[@LINE+2]]:{{.*}} warning: thread 128 starts a copy into 'stage[0][0]' while thread {{[0-9]+}}'s asynchronous matrix product
// CHECK: note: the product's group is committed here: wait for it with 'wgmma.wait_group'
RING(notDrained, AWAIT_FULL, commit(); FREE(k))

// CHECK: :[[@LINE+2]]:{{.*}} warning: thread 128 starts a copy into 'stage[0][0]' while thread {{[0-9]+}}'s asynchronous matrix product
// CHECK: note: this wait leaves the product's group in flight: allow at most 0 here
RING(freedOneTooSoon, AWAIT_FULL, commit(); drain<1>(); FREE(k))

__global__ void __launch_bounds__(128) unfenced(float *out) {
  extern __shared__ int tile[];
  float d[4] = {};
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread 0 starts a matrix product from {{.*}} with no proxy fence between the two
  multiply(d, tile, tile);
  commit(), drain<0>();
  out[threadIdx.x] = d[0];
}

__global__ void __launch_bounds__(128) fenced(float *out) {
  extern __shared__ int tile[];
  __shared__ int other[512];
  float d[4] = {};
  tile[threadIdx.x] = threadIdx.x;
  asm volatile("fence.proxy.async;");
  __syncthreads();
  multiply(d, tile, tile);
  // The descriptor has no room to say which variable it means.
  other[threadIdx.x] = shared(other);
  commit(), drain<0>();
  out[threadIdx.x] = d[0] + other[threadIdx.x];
}

__global__ void __launch_bounds__(128) fencedButNotMet(float *out) {
  extern __shared__ int tile[];
  float d[4] = {};
  tile[threadIdx.x] = threadIdx.x;
  asm volatile("fence.proxy.async;");
  // CHECK: :[[@LINE+2]]:{{.*}} warning: thread 32 starts a matrix product from {{.*}}, which thread 0 writes, with nothing ordering the two
  // CHECK: note: put '__syncthreads()' before this
  multiply(d, tile, tile);
  commit(), drain<0>();
  out[threadIdx.x] = d[0];
}

DEVICE void multiplyInto(unsigned cell, const void *a) {
  asm volatile("{ .reg .b64 both; mov.b64 both, {%1, 64}; tcgen05.mma.cta_group::1.kind::f16 [%0], both, both, 0, 1; }" ::"r"(cell), "r"(unsigned(describe(a))));
}
DEVICE void commitTo(u64 *bar) {
  asm volatile("tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [%0];" ::"r"(shared(bar)));
}
DEVICE float result(unsigned cell) {
  float sum;
  asm volatile("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%0}, [%1];" : "=f"(sum) : "r"(cell + (threadIdx.x / 32 << 21)));
  asm volatile("tcgen05.wait::ld.sync.aligned;");
  return sum;
}

#define TENSOR(name, afterProduct, beforeResult, afterResult) \
  __global__ void __launch_bounds__(160) name(const void *map, float *out, int tiles) { \
    __shared__ char stage[2048]; \
    __shared__ u64 full, done, drained; \
    __shared__ unsigned cell; \
    if (threadIdx.x == 0) \
      init(&full, 1), init(&done, 1), init(&drained, 128); \
    if (threadIdx.x < 32) \
      asm volatile("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%0], 32;" ::"r"(shared(&cell))); \
    __syncthreads(); \
    for (int k = 0; k < tiles; ++k) \
      if (threadIdx.x == 128) { \
        fill(stage, map, &full); \
        await(&full, k % 2); \
        multiplyInto(cell, stage); \
        afterProduct; \
      } else if (threadIdx.x < 128) { \
        beforeResult; \
        out[k * 128 + threadIdx.x] = result(cell); \
        afterResult; \
      } \
  }

TENSOR(soundInTensorMemory, commitTo(&done); await(&drained, k % 2), await(&done, k % 2), arrive(&drained))

// CHECK: :[[@LINE+2]]:{{.*}} warning: thread 128 starts a copy into 'stage[0]' while its own asynchronous matrix product may still be reading it
// CHECK: note: follow the product with 'tcgen05.commit'
TENSOR(plainArrival, arrive(&done); await(&drained, k % 2), await(&done, k % 2), arrive(&drained))

// CHECK: :[[@LINE+2]]:{{.*}} warning: thread 0 reads tensor memory, which an asynchronous matrix product of thread 128 refills
// CHECK: note: read a result only after a wait for the mbarrier of its 'tcgen05.commit'
TENSOR(readTooSoon, commitTo(&done); await(&drained, k % 2), , await(&done, k % 2); arrive(&drained))

// CHECK: :[[@LINE+1]]:{{.*}} warning: thread 0 reads tensor memory{{.*}} matrix product
TENSOR(drainedTooSoon, commitTo(&done); await(&drained, k % 2), await(&done, k % 2); arrive(&drained), )

// CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{32|64|96}} reads tensor memory{{.*}} matrix product
TENSOR(oneWarpWaits, commitTo(&done); await(&drained, k % 2), if (threadIdx.x < 32) await(&done, k % 2), arrive(&drained); await(&drained, k % 2))

DEVICE void arriveRelaxed(u64 *bar) {
  asm volatile("tcgen05.fence::before_thread_sync;");
  asm volatile("mbarrier.arrive.relaxed.cta.shared.b64 _, [%0];" ::"r"(shared(bar)));
}
TENSOR(soundAndRelaxed, commitTo(&done); await(&drained, k % 2), await(&done, k % 2), arriveRelaxed(&drained))

DEVICE void arriveIn(u64 *bar, unsigned rank) {
  asm volatile("{ .reg .b32 far; mapa.shared::cluster.u32 far, %0, %1; mbarrier.arrive.shared::cluster.b64 _, [far]; }" ::"r"(shared(bar)), "r"(rank));
}

// A stage is free once both blocks of the cluster have said so.
#define PAIR(name, afterProduct) \
  __global__ void __launch_bounds__(160) __cluster_dims__(2, 1, 1) name(const void *map, float *out, int tiles) { \
    __shared__ char stage[2048]; \
    __shared__ u64 full, empty; \
    if (threadIdx.x == 0) \
      init(&full, 1), init(&empty, 2); \
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;"); \
    unsigned cluster; \
    asm("mov.u32 %0, %%clusterid.x;" : "=r"(cluster)); \
    float d[4] = {}; \
    if (threadIdx.x == 128) { \
      for (int k = cluster; k < tiles; ++k) { \
        await(&empty, (k - cluster) % 2 ^ 1); \
        fill(stage, map, &full); \
      } \
    } else if (threadIdx.x < 128) { \
      for (int k = cluster; k < tiles; ++k) { \
        await(&full, (k - cluster) % 2); \
        multiply(d, stage, stage); \
        commit(); \
        afterProduct; \
      } \
      out[blockIdx.x * 128 + threadIdx.x] = d[0]; \
    } \
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;"); \
  }
#define FREE_BOTH if (threadIdx.x < 2) arriveIn(&empty, threadIdx.x)

PAIR(soundPair, drain<0>(); FREE_BOTH)

// CHECK: :[[@LINE+1]]:{{.*}} warning: thread 128 starts a copy into 'stage[0]' while thread {{[0-9]+}}'s asynchronous matrix product
PAIR(pairFreedTooSoon, FREE_BOTH; drain<0>())

// Only the leader waits for the copies of both blocks, and the cluster's barrier passes that on.
// The leader's threads come to that barrier at different times, and yet as often as the other's.
__global__ void __launch_bounds__(64) __cluster_dims__(2, 1, 1) ledPair(const void *map, int *out) {
  __shared__ int stage[512];
  __shared__ u64 full;
  if (threadIdx.x == 0)
    init(&full, 1);
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;");
  if (threadIdx.x == 0) {
    asm volatile("cp.async.bulk.tensor.1d.cta_group::2.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {0}], [%2];" ::"r"(shared(stage)), "l"(map), "r"(shared(&full) & 0xfeffffff));
    if (blockIdx.x % 2 == 0) {
      asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 4096;" ::"r"(shared(&full)));
      await(&full, 0);
    }
  }
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;");
  out[blockIdx.x * 64 + threadIdx.x] = stage[threadIdx.x];
}
