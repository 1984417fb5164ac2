// Blocks that wait for each other: in turn at a counter, or all at a barrier of their own making.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__device__ void awaitTurn(int *turn, int own) {
  if (threadIdx.x == 0) {
    int seen;
    do
      asm volatile("ld.global.acquire.gpu.b32 %0, [%1];" : "=r"(seen) : "l"(turn));
    while (seen != own);
  }
  __syncthreads();
}
__device__ void passTurn(int *turn) {
  if (threadIdx.x == 0)
    asm volatile("red.release.gpu.global.add.s32 [%0], 1;" ::"l"(turn));
}

__global__ void passesEarly(float *sums, int *turn) {
  awaitTurn(turn, blockIdx.x);
  // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} of block 1 {{.*}} 'sums'{{.*}} [cuda-global-race]
  // CHECK: note: put '__threadfence()' and then '__syncthreads()' before this signal
  sums[threadIdx.x] += blockIdx.x;
  passTurn(turn);
}

__global__ void passesLast(float *sums, int *turn) {
  awaitTurn(turn, blockIdx.x);
  sums[threadIdx.x] += blockIdx.x;
  __syncthreads();
  passTurn(turn);
}

__global__ void passesBackwards(float *sums, int *turn) {
  awaitTurn(turn, gridDim.x - 1 - blockIdx.x);
  sums[threadIdx.x] += blockIdx.x;
  __syncthreads();
  passTurn(turn);
}

__global__ void storesTurnEarly(float *sums, volatile int *turn) {
  if (threadIdx.x == 0)
    while (*turn != blockIdx.x) {
    }
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} of block 1 {{.*}} 'sums'{{.*}} [cuda-global-race]
  sums[threadIdx.x] += blockIdx.x;
  __threadfence();
  if (threadIdx.x == 0)
    *turn = blockIdx.x + 1;
}

template <bool Meets, bool Fences> __device__ void countAndWait(unsigned *count) {
  if (Meets)
    __syncthreads();
  if (threadIdx.x == 0) {
    if (Fences)
      __threadfence();
    atomicAdd(count, 1);
    while (*(volatile unsigned *)count < gridDim.x) {
    }
    __threadfence();
  }
  __syncthreads();
}

__global__ void arrivesUnfenced(float *rows, unsigned *count, float *out) {
  rows[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x;
  countAndWait<true, false>(count);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a block reads 'rows', {{.*}} no fence {{.*}} [cuda-global-race]
  atomicAdd(out, rows[threadIdx.x]);
}

// No run has so many blocks.
void launchUnfenced(float *rows, unsigned *count, float *out) { arrivesUnfenced<<<40, 64>>>(rows, count, out); }

__global__ void arrivesWhole(float *rows, unsigned *count, float *out) {
  rows[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x;
  countAndWait<true, true>(count);
  atomicAdd(out, rows[threadIdx.x]);
}

// The second barrier orders what the first does not.
__global__ void arrivesTwice(float *rows, unsigned *counts, float *out) {
  rows[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x;
  countAndWait<false, false>(counts);
  countAndWait<true, true>(counts + 1);
  atomicAdd(out, rows[threadIdx.x]);
}

__device__ unsigned arrived;
__device__ volatile unsigned generation;
template <bool Meets> __device__ void awaitGeneration() {
  if (Meets)
    __syncthreads();
  if (threadIdx.x == 0) {
    unsigned old = generation;
    __threadfence();
    if (atomicInc(&arrived, gridDim.x - 1) == gridDim.x - 1) {
      __threadfence();
      generation = old + 1;
    }
    while (generation == old) {
    }
    __threadfence();
  }
  __syncthreads();
}

__global__ void arrivesEarly(float *rows, float *out) {
  rows[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x;
  awaitGeneration<false>();
  for (int row = 0; row < gridDim.x; ++row)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} of block 1 reads {{.*}} 'rows'{{.*}} [cuda-global-race]
    atomicAdd(out, rows[row * blockDim.x + threadIdx.x]);
}

__global__ void arrivesLate(float *rows, float *out) {
  rows[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x;
  awaitGeneration<true>();
  for (int row = 0; row < gridDim.x; ++row)
    atomicAdd(out, rows[row * blockDim.x + threadIdx.x]);
}

// What stands unfenced before the count lies in another part of the buffer.
__global__ void clearsNextRows(float *rows, unsigned *count, float *out) {
  rows[65536 + blockIdx.x * blockDim.x + threadIdx.x] = 0;
  countAndWait<false, false>(count);
  atomicAdd(out, rows[threadIdx.x]);
}

// One thread does everything, so it needs no barrier.
__global__ void addsAlone(float *total, unsigned *count, float *out) {
  if (threadIdx.x != 0)
    return;
  atomicAdd(total, blockIdx.x);
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(count, 1);
    while (*(volatile unsigned *)count < gridDim.x) {
    }
    __threadfence();
  }
  out[blockIdx.x] = *total;
}
// And so does a block of one thread.
__global__ void arrivesAlone(float *total, unsigned *count, float *out) {
  atomicAdd(total, blockIdx.x);
  countAndWait<false, true>(count);
  out[blockIdx.x] = *total;
}
void launchOthers(float *rows, unsigned *count, float *out) {
  arrivesAlone<<<40, 1>>>(rows, count, out);
  clearsNextRows<<<40, 64>>>(rows, count, out);
  addsAlone<<<40, 64>>>(rows, count, out);
}

// A count that goes down does not start at zero.
__global__ void countsDown(float *parts, int *left, float *out) {
  if (threadIdx.x != 0)
    return;
  if (blockIdx.x > 0) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    atomicAdd(left, -1);
    return;
  }
  while (*(volatile int *)left != 0) {
  }
  __threadfence();
  *out = parts[1];
}

// The reader tries again until the version stands still.
__global__ void readsVersioned(volatile unsigned *version, volatile float *pair, float *out) {
  if (threadIdx.x != 0)
    return;
  if (blockIdx.x == 0) {
    atomicAdd((unsigned *)version, 1);
    __threadfence();
    pair[0] = pair[1] = 1;
    __threadfence();
    atomicAdd((unsigned *)version, 1);
    return;
  }
  unsigned seen;
  do {
    seen = *version;
    __threadfence();
    out[blockIdx.x] = pair[0] + pair[1];
    __threadfence();
  } while (seen % 2 || seen != *version);
}

__global__ void pollsByAtomic(float *parts, unsigned *count, float *out) {
  if (threadIdx.x != 0)
    return;
  parts[blockIdx.x] = blockIdx.x;
  atomicAdd(count, 1);
  while (atomicAdd(count, 0) < gridDim.x) {
  }
  for (int block = 0; block < gridDim.x; ++block)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: a block reads 'parts', {{.*}} no fence {{.*}} [cuda-global-race]
    out[blockIdx.x] += parts[block];
}
