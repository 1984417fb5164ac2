// Each value gets the widest group of threads that agree on it.

constexpr unsigned Full = 0xffffffff;

// RUN: %dump sources
// sources: add blockDim.x n ; grid
// sources: add blockIdx.x n ; block
// sources: add threadIdx.x n ; lane
__global__ void sources(unsigned *out, unsigned n) {
  out[0] = blockDim.x + n;
  out[1] = blockIdx.x + n;
  out[2] = threadIdx.x + n;
  __syncwarp();
}

// RUN: %dump memory
// memory: load in ; grid
// memory: load out ; lane
// memory: atomic out 1 ; lane
__global__ void memory(const int *in, int *out) {
  out[1] = *in;
  out[2] = *out;
  out[3] = atomicAdd(out, 1);
  __syncwarp();
}

// RUN: %dump votes
// votes: __ballot_sync 4294967295 {{.*}} ; warp
// votes: __reduce_add_sync {{.*}} ; warp
// votes: __match_any_sync {{.*}} ; lane
// votes: __ballot_sync %{{.*}} ; lane
// votes: __syncthreads_count {{.*}} ; block
__global__ void votes() {
  __ballot_sync(Full, threadIdx.x);
  __reduce_add_sync(Full, threadIdx.x);
  __match_any_sync(Full, threadIdx.x);
  __ballot_sync(0xffffu << (threadIdx.x & 16), threadIdx.x);
  __syncthreads_count(threadIdx.x);
}

// RUN: %dump broadcasts
// broadcasts: __shfl_sync {{.*}} 3 32 ; warp
// broadcasts: __shfl_sync {{.*}} 3 16 ; lane
// broadcasts: __shfl_xor_sync {{.*}} ; lane
__global__ void broadcasts() {
  __shfl_sync(Full, threadIdx.x, 3);
  __shfl_sync(Full, threadIdx.x, 3, 16);
  __shfl_xor_sync(Full, threadIdx.x, 3);
}

// A choice between constants varies as its condition does.
// RUN: %dump choices
// choices: phi 1 2 ; block
// choices: phi 3 4 ; lane
// choices: add n 5 ; grid
__global__ void choices(int *out, int n) {
  out[0] = blockIdx.x ? 1 : 2;
  out[1] = threadIdx.x ? 3 : 4;
  out[2] = n + 5;
  __syncwarp();
}

// RUN: %dump branches
// branches: __syncwarp {{.*}} ; warp{{(, run)?$}}
// branches: __syncthreads {{.*}}, suspect
// branches: __syncwarp {{.*}} ; lane, suspect
// branches: __syncwarp {{.*}} ; warp{{(, run)?$}}
__global__ void branches() {
  if (__any_sync(Full, threadIdx.x == 0)) {
    __syncwarp();
    __syncthreads();
  }
  if (threadIdx.x < 4)
    __syncwarp();
  __syncwarp();
}

// RUN: %dump loops
// loops: phi 10 {{.*}} ; grid
// loops: phi 20 {{.*}} ; lane
// loops: add n 7 ; grid
__global__ void loops(unsigned *out, unsigned n) {
  for (unsigned i = 10; i < n; ++i)
    __syncwarp();
  for (unsigned i = 20; i < threadIdx.x; ++i)
    out[i] = 0;
  *out = n + 7;
}

// The lanes that remain after an exit still agree, but a shuffle may miss the rest.
// RUN: %dump earlyReturn
// earlyReturn: exit ; lane
// earlyReturn: add n 1 ; grid
// earlyReturn: __syncwarp {{.*}} ; warp{{(, run)?$}}
// earlyReturn: __shfl_sync {{.*}}, suspect
__global__ void earlyReturn(int *out, int n) {
  if (threadIdx.x >= n)
    return;
  out[0] = n + 1;
  __syncwarp();
  out[1] = __shfl_sync(Full, n, 0);
}
