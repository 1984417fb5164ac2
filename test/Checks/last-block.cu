// Results that the last block reads need a fence and a barrier before the count, even where no run comes.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

int tuned(int);

struct Layout {
  int *counters;
  void *staging;
  int parts;
  __device__ int slotOf(int part) const {
    return (part + blockIdx.x * gridDim.y) * blockDim.x + threadIdx.x;
  }
};

// Nothing instantiates it.
template <class T, bool Fences> struct Reducer {
  Layout layout;
  T *out;

  __device__ bool isLastToFinish() const {
    __shared__ bool isLast;
    __syncthreads();
    if (threadIdx.x == 0 && threadIdx.y == 0)
      isLast = atomicAdd(&layout.counters[blockIdx.x], 1) == gridDim.y - 1;
    __syncthreads();
    return isLast;
  }

  __device__ void finish(T value) const {
    T *staged = (T *)layout.staging;
    if (threadIdx.y == 0)
      staged[layout.slotOf(blockIdx.y)] = value;
    if (isLastToFinish())
      for (int part = threadIdx.y; part < layout.parts; part += blockDim.y)
        // CHECK: :[[@LINE+2]]:{{.*}} warning: the last block reads {{.*}} no fence that covers the two [cuda-global-race]
        // CHECK: note: there must be a '__threadfence()' before this signal
        value += staged[layout.slotOf(part)];
    out[blockIdx.y] = value;
  }

  __device__ void finishWithFence(T value) const {
    T *staged = (T *)layout.staging;
    if (threadIdx.y == 0)
      staged[layout.slotOf(blockIdx.y)] = value;
    __threadfence();
    if (isLastToFinish())
      for (int part = threadIdx.y; part < layout.parts; part += blockDim.y)
        value += staged[layout.slotOf(part)];
    out[blockIdx.y] = value;
  }
};

__global__ void withoutBarrier(float *parts, unsigned *done, float *out, int n, int blocks) {
  __shared__ bool isLast;
  if (threadIdx.x < n)
    parts[blockIdx.x * n + threadIdx.x] = 1;
  __threadfence();
  if (threadIdx.x == 0)
    isLast = atomicInc(done, blocks) == blocks - 1;
  __syncthreads();
  if (!isLast)
    return;
  for (int block = 0; block < blocks; ++block)
    // CHECK: :[[@LINE+2]]:{{.*}} warning: the last block reads 'parts', {{.*}} no barrier that covers the two [cuda-global-race]
    // CHECK: note: put '__threadfence()' and then '__syncthreads()' before this signal
    out[threadIdx.x] += parts[block * n + threadIdx.x];
}

// The thread that counts is the only one that writes.
__global__ void oneWriter(float *parts, unsigned *done, float *out, int n, int blocks) {
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    parts[blockIdx.x * n + threadIdx.x] = 1;
    __threadfence();
    isLast = atomicInc(done, blocks) == blocks - 1;
  }
  __syncthreads();
  for (int block = 0; isLast && block < blocks; ++block)
    out[threadIdx.x] += parts[block * n];
}

// The last block only tidies up.
__global__ void readsNoResult(float *parts, unsigned *done, const float *in, int n, int blocks) {
  parts[blockIdx.x * n + threadIdx.x] = 1;
  if (threadIdx.x == 0 && atomicAdd(done, 1) == blocks - 1)
    done[1] = in[0];
}

void launch(float *parts, unsigned *done, float *out) {
  withoutBarrier<<<tuned(0), tuned(1)>>>(parts, done, out, tuned(2), tuned(3));
  oneWriter<<<tuned(0), tuned(1)>>>(parts, done, out, tuned(2), tuned(3));
  readsNoResult<<<tuned(0), tuned(1)>>>(parts, done, out, tuned(2), tuned(3));
}

// The last block reads what it wrote itself.
__device__ void readsItsOwn(float *parts, unsigned *done, float *out) {
  __shared__ bool isLast;
  parts[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0)
    isLast = atomicAdd(done, 1) == gridDim.x - 1;
  __syncthreads();
  if (isLast && threadIdx.x == 0)
    *out = parts[blockIdx.x * blockDim.x + blockDim.x - 1];
}

// The slot that it reads is no block's.
__device__ void readsTheScale(float *parts, unsigned *done, float *out) {
  if (threadIdx.x == 0) {
    parts[1 + blockIdx.x] = 2 * parts[0];
    if (atomicAdd(done, 1) == gridDim.x - 1)
      *out = parts[0];
  }
}

// It folds the half that an earlier launch wrote.
__global__ void readsOtherHalf(float *parts, unsigned *done, float *out, int blocks) {
  if (threadIdx.x != 0)
    return;
  parts[blocks + blockIdx.x] = 2;
  if (atomicAdd(done, 1) == blocks - 1)
    for (int block = 0; block < blocks; ++block)
      *out += parts[block];
}
void launchOtherHalf(float *parts, unsigned *done, float *out) {
  int blocks = tuned(0);
  readsOtherHalf<<<blocks, 256>>>(parts, done, out, blocks);
}

// What follows the fence goes to a second array, which the last block does not read.
__device__ void addsTimes(float *parts, unsigned *done, float *out) {
  if (threadIdx.x != 0)
    return;
  parts[blockIdx.x] = 1;
  __threadfence();
  parts[gridDim.x + blockIdx.x] = clock();
  if (atomicAdd(done, 1) == gridDim.x - 1)
    for (int block = 0; block < gridDim.x; ++block)
      *out += parts[block];
}

// With one row of threads, the writer is the one that counts.
__device__ void writerPerRow(float *parts, unsigned *done, float *out) {
  if (threadIdx.x == 0)
    parts[blockIdx.x * blockDim.y + threadIdx.y] = 1;
  __threadfence();
  if (threadIdx.x == 0 && threadIdx.y == 0 && atomicAdd(done, 1) == gridDim.x - 1)
    for (int block = 0; block < gridDim.x; ++block)
      *out += parts[block];
}

// A ticket may overtake an atomic that nobody waits for.
template <bool Fences, bool Waits> __device__ void addUp(int *total, unsigned *done, int *out) {
  if (threadIdx.x != 0)
    return;
  int before = atomicAdd(total, out[blockIdx.x + 1]);
  if (Waits)
    out[blockIdx.x + 1] = before;
  if (Fences)
    __threadfence();
  if (atomicInc(done, gridDim.x - 1) == gridDim.x - 1) {
    *out = *total;
    *done = 0;
  }
}
__global__ void totalFenced(int *total, unsigned *done, int *out) { addUp<true, false>(total, done, out); }
__global__ void totalAwaited(int *total, unsigned *done, int *out) { addUp<false, true>(total, done, out); }

struct Tally {
  int total;
  unsigned done;
};
__global__ void totalOvertaken(Tally *tally, int *out) {
  if (threadIdx.x != 0)
    return;
  atomicAdd(&tally->total, blockIdx.x);
  if (atomicInc(&tally->done, gridDim.x - 1) == gridDim.x - 1)
    // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} atomically changes, with a signal but no fence {{.*}} [cuda-global-race]
    // CHECK: note: there must be a '__threadfence()' before this signal
    *out = tally->total;
}

// Nothing instantiates these two. The second reads a part that no block adds to.
template <class Keys> __device__ void mergeCounts(Keys keys, int *counts, unsigned *done, int *out) {
  atomicAdd(counts + threadIdx.x, keys.count());
  __threadfence();
  bool isLast = threadIdx.x == 0 && atomicInc(done, gridDim.x - 1) == gridDim.x - 1;
  if (__syncthreads_or(isLast))
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the last block reads 'counts', {{.*}} no barrier {{.*}} [cuda-global-race]
    out[threadIdx.x] = counts[threadIdx.x];
}
template <class Keys> __device__ void mergeAside(Keys keys, int *counts, unsigned *done, int *out) {
  atomicAdd(counts + threadIdx.x, keys.count());
  bool isLast = threadIdx.x == 0 && atomicInc(done, gridDim.x - 1) == gridDim.x - 1;
  if (__syncthreads_or(isLast))
    out[threadIdx.x] = counts[1024 + threadIdx.x];
}

// A launch of one thread needs no barrier, and does not excuse a wider one.
__global__ void narrowOrWide(float *parts, unsigned *done, float *out, int n, int blocks) {
  __shared__ bool isLast;
  parts[blockIdx.x * n + threadIdx.x] = 1;
  __threadfence();
  if (threadIdx.x == 0)
    isLast = atomicInc(done, blocks) == blocks - 1;
  __syncthreads();
  if (!isLast)
    return;
  for (int block = 0; block < blocks; ++block)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the last block reads 'parts', {{.*}} no barrier that covers
    out[threadIdx.x] += parts[block * n + threadIdx.x];
}
void launchNarrowOrWide(float *parts, unsigned *done, float *out) {
  narrowOrWide<<<tuned(0), 1>>>(parts, done, out, tuned(2), tuned(1));
  narrowOrWide<<<tuned(0), 64>>>(parts, done, out, tuned(2), tuned(1));
}
