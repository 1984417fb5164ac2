// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// Inline PTX is held to the same rules as the intrinsics.

__global__ void shuffles() {
  unsigned v = 1;
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("shfl.sync.idx.b32 %0, %0, 1, 31, 0xffffffff;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("shfl.sync.up.b32 %0, %0, 1, 0, 0xffffffff;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("shfl.sync.down.b32 %0, %0, 1, 31, 0xffffffff;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("shfl.sync.bfly.b32 %0, %0, 1, 31, 0xffffffff;" : "+r"(v));
}

__global__ void votes() {
  unsigned v = 1;
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.ballot.b32 %0, p, -1; }" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.any.pred p, p, -1; }" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.all.pred p, p, -1; }" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.uni.pred p, p, -1; }" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("match.any.sync.b32 %0, %0, -1;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("match.all.sync.b32 %0, %0, -1;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("{ .reg .pred p; elect.sync %0|p, 0xffffffff; }" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("bar.warp.sync 0xffffffff;");
}

__global__ void reductions() {
  unsigned v = 1;
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("redux.sync.add.u32 %0, %0, 0xffffffff;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("redux.sync.and.b32 %0, %0, 0xffffffff;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("redux.sync.or.b32 %0, %0, 0xffffffff;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("redux.sync.xor.b32 %0, %0, 0xffffffff;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("redux.sync.min.u32 %0, %0, 0xffffffff;" : "+r"(v));
}

__global__ void matrices() {
  unsigned v = 0;
  double d = 0;
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: 'mma.sync' needs lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %0}, {%0}, {%0}, {%0, %0};" : "+d"(d));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: 'mma.sp.sync' needs lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %0}, {%0, %0}, {%0, %0}, {%0, %0}, %0, 0;" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: 'wmma' needs lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("wmma.load.a.sync.aligned.row.m8n8k32.shared.s4 {%0}, [%0];" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: 'ldmatrix' needs lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%0];" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: 'stmatrix' needs lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%0};" : "+r"(v));
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: 'movmatrix' needs lanes 8-31, which do not make this call [cuda-divergent-sync]
    asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(v));
}

__global__ void blockBarriers() {
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for the whole block, and threads 8-63 do not come to it [cuda-divergent-barrier]
    asm volatile("bar.sync 0;");
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for the whole block, and threads 8-63 do not come to it [cuda-divergent-barrier]
    asm volatile("bar.cta.sync 0;");
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for the whole block, and threads 8-63 do not come to it [cuda-divergent-barrier]
    asm volatile("barrier.sync.aligned 0;");
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for the whole block, and threads 8-63 do not come to it [cuda-divergent-barrier]
    asm volatile("barrier.cta.sync.aligned 0;");
}

__global__ void maskOperand(unsigned *out) {
  unsigned v = 1;
  if (threadIdx.x < 8) {
    asm volatile("shfl.sync.bfly.b32 %0, %0, 4, 31, %1;" : "+r"(v) : "r"(0xff));
    out[threadIdx.x] = v;
  }
}

__global__ void sourceOperand(unsigned *out) {
  unsigned v = 1;
  if (threadIdx.x < 8) {
    // CHECK: :[[@LINE+1]]:5: warning: lane 0 reads lane 8, which is outside the mask, and the undefined value is used [cuda-inactive-source-lane]
    asm volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, 0xff;" : "+r"(v) : "r"(8));
    out[threadIdx.x] = v;
  }
}

__global__ void specialRegisters() {
  unsigned lane, below;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
  if (lane < 4)
    __syncwarp(0xf);
  if (lane < 5)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 5-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
  if (__popc(below) < 6)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 6-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}

__global__ void activeMask(unsigned *out) {
  unsigned mask;
  // CHECK: :[[@LINE+1]]:3: warning: the active mask holds the lanes that happen to run together, which may be fewer than those that come this way [cuda-activemask]
  asm volatile("activemask.b32 %0;" : "=r"(mask));
  out[threadIdx.x] = mask;
}

// These count their own participants, and still order shared memory.
__global__ void namedBarriers(int *out) {
  __shared__ int slots[64];
  if (threadIdx.x < 64) {
    slots[threadIdx.x] = 1;
    asm volatile("bar.sync 1, 64;");
    out[threadIdx.x] = slots[threadIdx.x ^ 1];
    asm volatile("barrier.sync %0, %1;" ::"r"(2), "r"(96));
  } else if (threadIdx.x < 96) {
    asm volatile("bar.arrive 2, 96;");
  }
}

__global__ void memoryBarrier(unsigned address) {
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], 5;" ::"r"(address));
  __syncthreads();
  if (threadIdx.x < 5)
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(address));
}

__global__ void commentsAndModifiers() {
  unsigned v = 1;
  if (threadIdx.x < 8)
    asm volatile("// not run; bar.sync 0;\n /* nor; bar.warp.sync -1; */");
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 8-31
    asm volatile("// ; \n shfl.b32.bfly.sync %0, %0, 1, 31, -1;" : "+r"(v));
}

__global__ void guardsAndBranches() {
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %0, 4; @p bar.warp.sync 0xf; }" ::"r"(threadIdx.x));
  // CHECK: :[[@LINE+1]]:3: warning: mask 0xffffffff names lanes 0-4
  asm volatile("{ .reg .pred p; setp.gt.u32 p, %0, 4; @!p bra PAST; bar.warp.sync -1; PAST: }" ::"r"(threadIdx.x));
}

__global__ void election() {
  unsigned isChosen = 0;
  asm volatile("{ .reg .pred p; elect.sync _|p, -1; @p mov.u32 %0, 1; }" : "+r"(isChosen));
  if (isChosen)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 1-31
    __syncwarp();
}

__global__ void accesses(int *out) {
  __shared__ int slots[1025];
  unsigned own = __cvta_generic_to_shared(slots + threadIdx.x), next;
  asm volatile("st.shared.u32 [%0], %0;" ::"r"(own));
  // CHECK: :[[@LINE+1]]:3: warning: thread 31 reads 'slots[32]', which thread 32 writes
  asm volatile("ld.shared.u32 %0, [%1 + 4];" : "=r"(next) : "r"(own));
  out[threadIdx.x] = next;
}

// Each block waits until all have counted themselves, and some are not run before it.
__global__ void barrierOfTheGrid(int *count, int *slots, int *out) {
  slots[blockIdx.x] = 1;
  asm volatile("red.release.gpu.global.add.s32 [%0], 1;" ::"l"(count));
  for (int seen = 0; seen != 4;)
    asm volatile("ld.global.acquire.gpu.b32 %0, [%1];" : "=r"(seen) : "l"(count));
  out[blockIdx.x] = slots[blockIdx.x ^ 1];
}
void launchFourBlocks(int *count, int *slots, int *out) { barrierOfTheGrid<<<4, 1>>>(count, slots, out); }

// The members of a vector are loaded as any number is.
__global__ void vectorOfFlags(const int *flags) {
  int first, second;
  asm("ld.global.nc.v2.s32 {%0, %1}, [%2];" : "=r"(first), "=r"(second) : "l"(flags + 2 * threadIdx.x));
  if (second)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-divergent-barrier]
    __syncthreads();
}

// An input that the text writes holds the new value from there on.
__global__ void scratchInput(int *out) {
  __shared__ int slots[64];
  unsigned apart, alike;
  asm("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p add.u32 %1, %1, %2; mov.u32 %0, %1; }"
      : "=r"(apart) : "r"(0), "r"(threadIdx.x));
  slots[apart] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = slots[0];
  __syncthreads();
  asm("and.b32 %1, %1, 31; mov.u32 %0, %1;" : "=r"(alike) : "r"(threadIdx.x));
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  slots[alike] = threadIdx.x;
}
void launchScratch(int *out) { scratchInput<<<1, 64>>>(out); }
