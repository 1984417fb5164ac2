// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --check-prefix=STRICT

#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/latch>
namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void eachWaitsForTheOther() {
  if (threadIdx.x < 32)
    // CHECK: :[[@LINE+2]]:5: warning: threads 0-31 wait here for ever, for threads 32-63 [cuda-divergent-barrier]
    // CHECK: :[[@LINE+2]]:3: note: threads 32-63 wait here, for threads 0-31
    asm volatile("bar.sync 1, 64;");
  __syncthreads();
}

__global__ void countTooHigh() {
  __shared__ Barrier gate;
  if (threadIdx.x == 0)
    init(&gate, 65);
  __syncthreads();
  // CHECK: :[[@LINE+2]]:8: warning: threads 0-63 wait here for ever, for a phase that has 64 of its 65 arrivals [cuda-divergent-barrier]
  // CHECK: :[[@LINE-3]]:5: note: the mbarrier is initialised here
  gate.arrive_and_wait();
}

__global__ void usedBeforeItIsSeen() {
  __shared__ Barrier gate;
  if (threadIdx.x == 0)
    init(&gate, 64);
  // CHECK: :[[@LINE+1]]:8: warning: thread 32 reads 'gate', which thread 0 writes, with no block barrier between the two [cuda-shared-race]
  gate.arrive_and_wait();
}

__global__ void latchOrders(int *out) {
  __shared__ int slots[32];
  __shared__ uint64_t storage;
  auto &ready = *reinterpret_cast<cuda::latch<cuda::thread_scope_block> *>(&storage);
  if (threadIdx.x == 0)
    new (&ready) cuda::latch<cuda::thread_scope_block>(32);
  __syncthreads();
  if (threadIdx.x >= 32) {
    ready.wait();
    out[threadIdx.x] = slots[63 - threadIdx.x];
  } else {
    slots[threadIdx.x] = 1;
    ready.count_down();
  }
}

__global__ void arrivalAcquiresNothing(int *out) {
  __shared__ int slots[32];
  if (threadIdx.x < 32) {
    slots[threadIdx.x] = 1;
    asm volatile("bar.sync 1, 64;");
  } else {
    asm volatile("bar.arrive 1, 64;");
    // CHECK: :[[@LINE+2]]:24: warning: thread 32 reads 'slots[0]', which thread 0 writes
    // CHECK: :[[@LINE+1]]:24: note: wait before this on a named barrier or an mbarrier
    out[threadIdx.x] = slots[threadIdx.x - 32];
  }
}

__global__ void arrivesTwice() {
  for (int k = 0; k < 2; ++k)
    if (threadIdx.x < 32)
      asm volatile("bar.sync 1, 64;");
    else
      // CHECK: :[[@LINE+1]]:7: warning: threads 32-63 arrive at this barrier without waiting, and may come again before it is complete
      asm volatile("bar.arrive 1, 64;");
}

__global__ void blockBarrierInARole() {
  if (threadIdx.x < 32) {
    asm volatile("bar.arrive 1, 64;");
  } else {
    asm volatile("bar.sync 1, 64;");
    // CHECK: :[[@LINE+2]]:5: warning: this barrier waits for the whole block, and threads 0-31 do not come to it
    // CHECK: :[[@LINE+1]]:5: note: these warps have a role of their own: use a named barrier that counts only them, as in 'bar.sync 1, 32'
    __syncthreads();
  }
}

// The other lanes wait for lane 0 at the warp's barrier, and keep their own values meanwhile.
__global__ void oneLaneWaits(int *out) {
  __shared__ int slot;
  __shared__ Barrier gate;
  if (threadIdx.x == 0)
    init(&gate, 1);
  __syncthreads();
  if (threadIdx.x < 32) {
    if (threadIdx.x == 0)
      gate.wait_parity(false);
    __syncwarp();
    out[threadIdx.x] = slot;
  } else if (threadIdx.x == 32) {
    slot = 1;
    (void)gate.arrive();
  }
}

__global__ void meetInArms(int *out) {
  __shared__ int slots[32];
  if (threadIdx.x >= 32) {
    cg::this_thread_block().sync();
    out[threadIdx.x] = slots[threadIdx.x - 32];
  } else {
    slots[threadIdx.x] = 1;
    cg::this_thread_block().sync();
  }
}

__global__ void halfOfALargeTile() {
  auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  if (tile.thread_rank() < 32)
    // CHECK: :[[@LINE+1]]:10: warning: threads 0-31 wait here for ever, for threads 32-63
    tile.sync();
}

__global__ void partOfAWarpGroup() {
  if (threadIdx.x < 64)
    // CHECK: :[[@LINE+1]]:5: warning: 'wgmma' needs all four warps of a warpgroup, and threads 64-127 never execute it [cuda-divergent-sync]
    asm volatile("wgmma.fence.sync.aligned;");
}

__device__ void arriveElsewhere(Barrier &);
__global__ void unknownPartner() {
  __shared__ Barrier gate;
  if (threadIdx.x == 0)
    init(&gate, 1);
  __syncthreads();
  if (threadIdx.x < 32)
    // STRICT: :[[@LINE+1]]:10: warning: cannot confirm that this wait_parity is safe: its barrier may be used by code that was not followed
    gate.wait_parity(false);
  else
    arriveElsewhere(gate);
}

// Each warp completes the barrier alone.
__global__ void oneWarpAtATime() { asm volatile("bar.sync 1, 32;"); }

__global__ void barrierZeroByNumber(int *out) {
  __shared__ int slots[32];
  if (threadIdx.x >= 32) {
    // STRICT: :[[@LINE+1]]:5: warning: cannot confirm that this
    asm volatile("barrier.sync 0;");
    out[threadIdx.x] = slots[threadIdx.x - 32];
  } else {
    slots[threadIdx.x] = 1;
    asm volatile("barrier.sync 0, 64;");
  }
}

__device__ void relaxedHandover(int *slot, uint64_t *gate, bool releases, bool acquires) {
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.b64 [%0], 1;" ::"l"(gate));
  __syncthreads();
  if (threadIdx.x == 32) {
    *slot = 1;
    if (releases)
      asm volatile("fence.acq_rel.cta;");
    asm volatile("mbarrier.arrive.relaxed.cta.b64 _, [%0];" ::"l"(gate));
  } else {
    asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.relaxed.cta.b64 p, [%0], 0;"
                 "@!p bra again; }" ::"l"(gate));
    if (acquires)
      asm volatile("fence.acq_rel.cta;");
  }
}

__global__ void relaxedNeedsBothFences(int *out) {
  __shared__ int both, first, second;
  __shared__ uint64_t gates[3];
  relaxedHandover(&both, gates, true, true);
  out[threadIdx.x] = both;
  relaxedHandover(&first, gates + 1, true, false);
  // CHECK: :[[@LINE+1]]:27: warning: thread 0 reads 'first', which thread 32 writes
  out[64 + threadIdx.x] = first;
  relaxedHandover(&second, gates + 2, false, true);
  // CHECK: :[[@LINE+1]]:28: warning: thread 0 reads 'second', which thread 32 writes
  out[128 + threadIdx.x] = second;
}

__global__ void initialisedBeforeRelaxedArrival() {
  __shared__ Barrier gate;
  if (threadIdx.x == 0) {
    init(&gate, 64);
    asm volatile("fence.mbarrier_init.release.cluster;");
  }
  asm volatile("barrier.cluster.arrive.relaxed.aligned; barrier.cluster.wait.aligned;");
  gate.arrive_and_wait();
}

__global__ void innerRegister() {
  unsigned waits;
  asm("{ .reg .pred p; setp.eq.u32 p, 0, 0; { .reg .pred p; setp.eq.u32 p, %1, 0; }"
      "selp.u32 %0, 1, 0, p; }"
      : "=r"(waits)
      : "r"(threadIdx.x));
  if (waits)
    __syncthreads();
}

// Only a large ratio of two sizes leads to the round that does not arrive.
__global__ void __launch_bounds__(64) laterRounds(int heads, int groups) {
  __shared__ Barrier full;
  if (threadIdx.x == 0)
    init(&full, 1);
  __syncthreads();
  for (int k = 0; k < min(heads / groups, 2); ++k)
    if (threadIdx.x >= 32)
      // CHECK: :[[@LINE+1]]:12: warning: threads 32-63 wait here for ever, for a phase that has 0 of its 1 arrivals
      full.wait_parity(k % 2);
    else if (threadIdx.x == 0 && k == 0)
      (void)full.arrive();
}

// Two hangs in one wrapper are two warnings, each in its kernel.
__device__ void start(Barrier &gate, int count) {
  if (threadIdx.x == 0)
    init(&gate, count);
  __syncthreads();
}
__device__ void pass(Barrier &gate) { gate.arrive_and_wait(); }
__global__ void oneShort() {
  __shared__ Barrier gate;
  start(gate, 65);
  // CHECK: :[[@LINE+1]]:3: warning: threads 0-63 wait here for ever, for a phase that has 64 of its 65
  pass(gate);
}
__global__ void twoShort() {
  __shared__ Barrier gate;
  start(gate, 66);
  // CHECK: :[[@LINE+1]]:3: warning: threads 0-63 wait here for ever, for a phase that has 64 of its 66
  pass(gate);
}

void launch(int *out) {
  oneShort<<<1, 64>>>();
  twoShort<<<1, 64>>>();
  oneWarpAtATime<<<1, 128>>>();
  barrierZeroByNumber<<<1, 64>>>(out);
  relaxedNeedsBothFences<<<1, 64>>>(out);
  initialisedBeforeRelaxedArrival<<<1, 64>>>();
  innerRegister<<<1, 64>>>();
  eachWaitsForTheOther<<<1, 64>>>();
  countTooHigh<<<1, 64>>>();
  usedBeforeItIsSeen<<<1, 64>>>();
  latchOrders<<<1, 64>>>(out);
  arrivalAcquiresNothing<<<1, 64>>>(out);
  arrivesTwice<<<1, 64>>>();
  blockBarrierInARole<<<1, 64>>>();
  oneLaneWaits<<<1, 64>>>(out);
  meetInArms<<<1, 64>>>(out);
  halfOfALargeTile<<<1, 64>>>();
  partOfAWarpGroup<<<1, 128>>>();
  unknownPartner<<<1, 64>>>();
}
