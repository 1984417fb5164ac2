// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:

// Nothing instantiates these templates, so their arguments are guessed.

template <class T> struct Cursor {
  unsigned at;
  __device__ bool before(unsigned end) const { return at < end; }
};

template <class T, int PerThread> __global__ void always(T *data) {
  Cursor<T> cursor{threadIdx.x % 32};
  if (cursor.before(PerThread))
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes
    // CHECK: note: nothing here instantiates the template, so its arguments were guessed
    __syncwarp();
}

// Only some values are wrong.
template <int Lanes> __global__ void sometimes() {
  if (threadIdx.x % 32 < Lanes)
    __syncwarp();
}

template <int Lanes> __global__ void asserted() {
  static_assert(Lanes <= 8);
  if (Cursor<int>{threadIdx.x % 32}.before(Lanes))
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes
    __syncwarp();
}

// The launcher knows which values go together.
template <class T, int Active> __global__ void matched(T *) {
  if (threadIdx.x < Active)
    __syncthreads();
}
template <class T, int Active> __global__ void mismatched(T *data) {
  if (threadIdx.x < Active)
    // CHECK: :[[@LINE+1]]:5: warning: {{.*}} [cuda-divergent-barrier]
    __syncthreads();
  data[threadIdx.x] = 0;
}
template <class T, int Threads> void launch(T *data) {
  matched<T, Threads><<<1, Threads>>>(data);
  mismatched<T, Threads / 2><<<1, Threads>>>(data);
}

// No guess fits the launcher, but the launch spells the value.
template <class T, int Lanes> __global__ void spelt(T *) {
  if (threadIdx.x % 32 < Lanes)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 11-31,
    __syncwarp();
}
template <class Config> void launchFor(typename Config::Type *data) {
  spelt<typename Config::Type, 11><<<1, 64>>>(data);
}

// No guess fits at all, and that is no error.
template <class Config> __global__ void asWritten(typename Config::Type *) {
  if (threadIdx.x % 32 < 12)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 12-31,
    __syncwarp();
}

// A parameter that is named as the warp's size is guessed to be that.
template <int THREADS_PER_WARP> __global__ void perLane(int *out) {
  __shared__ int cells[32][32];
  int *own = &cells[threadIdx.x / 32][threadIdx.x % THREADS_PER_WARP];
  if (threadIdx.x % 32 < THREADS_PER_WARP)
    *own = 1;
  out[threadIdx.x] = *own;
}
