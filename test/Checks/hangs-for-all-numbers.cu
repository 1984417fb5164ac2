// Where a launch has unknown numbers, a hang is reported if none of them avoids it.
// RUN: not warplint --no-toolkit --arch sm_90 %s | FileCheck %s --implicit-check-not=warning:

#define AT(barrier) "r"((unsigned)__cvta_generic_to_shared(barrier))
__device__ void initialise(long long *barrier, int count) {
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::AT(barrier), "r"(count));
  __syncthreads();
}
__device__ void arrive(long long *barrier) {
  asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::AT(barrier));
}
#define WAIT(barrier, round)                                                             \
  for (int done = 0; !done;)                                                             \
  asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2;"        \
               "selp.u32 %0, 1, 0, p; }"                                                 \
               : "=r"(done)                                                              \
               : AT(barrier), "r"(round % 2))

__global__ void leaderAlone(int rounds) {
  __shared__ long long barrier;
  initialise(&barrier, blockDim.x);
  for (int round = 0; round < rounds; ++round) {
    if (threadIdx.x == 0)
      arrive(&barrier);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} for ever{{.*}} [cuda-divergent-barrier]
    WAIT(&barrier, round);
    __syncthreads();
  }
}

// In these, the host may give numbers that fit.
__global__ void countGiven(int rounds, int count) {
  __shared__ long long barrier;
  initialise(&barrier, count);
  for (int round = 0; round < rounds; ++round) {
    if (threadIdx.x < 7)
      arrive(&barrier);
    WAIT(&barrier, round);
    __syncthreads();
  }
}

__global__ void arriversGiven(int rounds, int count) {
  __shared__ long long barrier;
  initialise(&barrier, 77);
  for (int round = 0; round < rounds; ++round) {
    if (threadIdx.x * rounds < count)
      arrive(&barrier);
    WAIT(&barrier, round);
    __syncthreads();
  }
}

__global__ void modeGiven(int rounds, int mode) {
  __shared__ long long barrier;
  initialise(&barrier, 1);
  for (int round = 0; round < rounds; ++round) {
    if (threadIdx.x == 0 && mode * mode == 1234321)
      arrive(&barrier);
    WAIT(&barrier, round);
    __syncthreads();
  }
}

struct Plan {
  int rounds() const, count() const;
};
void launch(const Plan &plan) {
  leaderAlone<<<1, 128>>>(plan.rounds());
  countGiven<<<1, 128>>>(plan.rounds(), plan.count());
  arriversGiven<<<1, 128>>>(plan.rounds(), plan.count());
  modeGiven<<<1, 128>>>(plan.rounds(), plan.count());
}
