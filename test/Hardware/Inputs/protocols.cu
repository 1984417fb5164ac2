// What barriers and asynchronous copies do on a GPU. Each kernel ends, hangs, or reads stale data.
// To record them again, on sm_90:
//
//   nvcc -arch=sm_90 protocols.cu -o protocols
//   for name in $(./protocols); do
//     timeout 5 ./protocols $name || echo $name hangs
//   done > protocols.txt

#include <cstdio>
#include <cstring>

#define NEAR(p) "r"(unsigned(__cvta_generic_to_shared(p)))
#define PTX(text, ...) asm volatile(text ::__VA_ARGS__ : "memory")
#define GATE(count)                                                                                \
  __shared__ unsigned long gate;                                                                   \
  if (threadIdx.x == 0)                                                                            \
    PTX("mbarrier.init.shared.b64 [%0], " #count "; fence.proxy.async;", NEAR(&gate));             \
  __syncthreads()
#define ARRIVE(how) PTX("mbarrier." how, NEAR(&gate))
#define WAIT(parity)                                                                               \
  PTX("{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [%0], " #parity "; @!p bra L; }", \
      NEAR(&gate))
#define TILE                                                                                       \
  __shared__ __align__(16) int tile[128];                                                          \
  tile[threadIdx.x] = tile[64 + threadIdx.x] = 0;                                                  \
  PTX("fence.proxy.async;");                                                                       \
  __syncthreads()
#define COPY(at) PTX("cp.async.ca.shared.global [%0], [%1], 4;", NEAR(tile + at), "l"(in + at))
#define BULK(bytes)                                                                                \
  PTX("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], " #bytes      \
      ", [%2];",                                                                                   \
      NEAR(tile), "l"(in), NEAR(&gate))
#define READ(at) out[threadIdx.x] = *(volatile int *)&tile[at]
#define KERNEL(name) __global__ void name(const int *in, int *out)

KERNEL(countLeavesOtherWarpsOut) {
  if (threadIdx.x < 32)
    PTX("bar.sync 1, 32;");
}
KERNEL(countAboveTheBlock) { PTX("bar.sync 1, 96;"); }
KERNEL(arrivalDoesNotWait) {
  if (threadIdx.x < 32)
    PTX("bar.arrive 1, 64; bar.arrive 2, 64;");
  else
    PTX("bar.sync 2, 64; bar.sync 1, 64;");
}
KERNEL(barriersAreDistinct) {
  if (threadIdx.x < 32)
    PTX("bar.sync 1, 64;");
  else
    PTX("bar.sync 2, 64;");
}
KERNEL(warpWithExitedLanesCountsWhole) {
  if (threadIdx.x >= 40)
    return;
  PTX("bar.sync 1, 64;");
}
KERNEL(exitedWarpWithoutCount) {
  if (threadIdx.x >= 32)
    return;
  PTX("bar.sync 1;");
}
KERNEL(exitedWarpWithCount) {
  if (threadIdx.x >= 32)
    return;
  PTX("bar.sync 1, 64;");
}
KERNEL(unalignedMeetInArms) {
  if (threadIdx.x < 32)
    PTX("barrier.sync 0; nanosleep.u32 1;");
  else
    PTX("barrier.sync 0;");
}
KERNEL(freshMbarrierPassesParityOne) {
  GATE(64);
  WAIT(1);
}
KERNEL(freshMbarrierHoldsParityZero) {
  GATE(64);
  WAIT(0);
}
KERNEL(mbarrierCountsThreads) {
  GATE(64);
  ARRIVE("arrive.shared.b64 _, [%0];");
  WAIT(0);
}
KERNEL(mbarrierAwaitsExitedThreads) {
  GATE(64);
  if (threadIdx.x >= 32)
    return;
  ARRIVE("arrive.shared.b64 _, [%0];");
  WAIT(0);
}
KERNEL(dropLowersLaterPhases) {
  GATE(64);
  if (threadIdx.x >= 32) {
    ARRIVE("arrive_drop.shared.b64 _, [%0];");
    return;
  }
  ARRIVE("arrive.shared.b64 _, [%0];");
  WAIT(0);
  ARRIVE("arrive.shared.b64 _, [%0];");
  WAIT(1);
}
KERNEL(bytesAsExpected) {
  TILE;
  GATE(1);
  if (threadIdx.x == 0) {
    ARRIVE("arrive.expect_tx.shared.b64 _, [%0], 256;");
    BULK(256);
  }
  WAIT(0);
  READ(threadIdx.x);
}
KERNEL(bytesBeforeTheyAreExpected) {
  TILE;
  GATE(1);
  if (threadIdx.x == 0) {
    BULK(256);
    ARRIVE("arrive.expect_tx.shared.b64 _, [%0], 256;");
  }
  WAIT(0);
  READ(threadIdx.x);
}
KERNEL(fewerBytesThanExpected) {
  TILE;
  GATE(1);
  if (threadIdx.x == 0) {
    ARRIVE("arrive.expect_tx.shared.b64 _, [%0], 512;");
    BULK(256);
  }
  WAIT(0);
}
KERNEL(copyArrivalAddsToTheCount) {
  TILE;
  GATE(64);
  COPY(threadIdx.x);
  PTX("cp.async.mbarrier.arrive.shared.b64 [%0];", NEAR(&gate));
  WAIT(0);
}
KERNEL(copyArrivalWithoutIncrement) {
  TILE;
  GATE(64);
  COPY(threadIdx.x);
  PTX("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];", NEAR(&gate));
  WAIT(0);
  READ(63 - threadIdx.x);
}
KERNEL(blockBarrierAwaitsNoCopy) {
  TILE;
  COPY(threadIdx.x);
  PTX("cp.async.commit_group;");
  __syncthreads();
  READ(threadIdx.x);
}
KERNEL(latestGroupStaysInFlight) {
  TILE;
  COPY(threadIdx.x);
  PTX("cp.async.commit_group; cp.async.wait_group 1;");
  READ(threadIdx.x);
}
KERNEL(emptyGroupCounts) {
  TILE;
  COPY(threadIdx.x);
  PTX("cp.async.commit_group; cp.async.commit_group; cp.async.wait_group 1;");
  READ(threadIdx.x);
}
KERNEL(waitSkipsUncommittedCopy) {
  TILE;
  COPY(threadIdx.x);
  PTX("cp.async.wait_group 0;");
  READ(threadIdx.x);
}
KERNEL(waitAllCommits) {
  TILE;
  COPY(threadIdx.x);
  PTX("cp.async.wait_all;");
  READ(threadIdx.x);
}
KERNEL(waitIsForOwnCopies) {
  TILE;
  if (threadIdx.x >= 32)
    COPY(threadIdx.x);
  PTX("cp.async.wait_all;");
  READ(32 + threadIdx.x % 32);
}

#define RUN(name)                                                                                  \
  if (!asked)                                                                                      \
    puts(#name);                                                                                   \
  else if (!strcmp(asked, #name))                                                                  \
  name<<<1, 64>>>(in, out)

void run(const char *asked, const int *in, int *out) {
  RUN(countLeavesOtherWarpsOut);
  RUN(countAboveTheBlock);
  RUN(arrivalDoesNotWait);
  RUN(barriersAreDistinct);
  RUN(warpWithExitedLanesCountsWhole);
  RUN(exitedWarpWithoutCount);
  RUN(exitedWarpWithCount);
  RUN(unalignedMeetInArms);
  RUN(freshMbarrierPassesParityOne);
  RUN(freshMbarrierHoldsParityZero);
  RUN(mbarrierCountsThreads);
  RUN(mbarrierAwaitsExitedThreads);
  RUN(dropLowersLaterPhases);
  RUN(bytesAsExpected);
  RUN(bytesBeforeTheyAreExpected);
  RUN(fewerBytesThanExpected);
  RUN(copyArrivalAddsToTheCount);
  RUN(copyArrivalWithoutIncrement);
  RUN(blockBarrierAwaitsNoCopy);
  RUN(latestGroupStaysInFlight);
  RUN(emptyGroupCounts);
  RUN(waitSkipsUncommittedCopy);
  RUN(waitAllCommits);
  RUN(waitIsForOwnCopies);
}

int main(int count, char **words) {
  if (count < 2)
    return run(nullptr, nullptr, nullptr), 0;
  int *in, *out, seen[64];
  cudaMalloc(&in, 512);
  cudaMalloc(&out, sizeof seen);
  cudaMemset(in, 1, 512);
  bool isStale = false;
  for (int round = 0; round < 200; ++round) {
    cudaMemset(out, 1, sizeof seen);
    run(words[1], in, out);
    if (cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost) != cudaSuccess)
      return printf("%s fails\n", words[1]), 0;
    for (int each : seen)
      isStale |= each == 0;
  }
  printf("%s %s\n", words[1], isStale ? "is-stale" : "ends");
}
