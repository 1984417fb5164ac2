// The executor runs only what a suspect site, or a launch, depends on.

// RUN: %dump guards
// guards: mul n 3 ; grid{{$}}
// guards: store out {{.*}} ; grid{{$}}
// guards: mul n 5 ; grid, run
// guards: branch {{.*}} ; lane, run
// guards: __syncwarp {{.*}}, suspect, run
__global__ void guards(unsigned *out, unsigned n) {
  *out = n * 3;
  if (threadIdx.x < n * 5)
    __syncwarp();
}

// What a shuffle carries does not matter; where its result goes does.
// RUN: %dump shuffled
// shuffled: load in ; {{[a-z]+$}}
// shuffled: __shfl_down_sync {{.*}}, suspect, run
// shuffled: store out {{.*}}, run
__global__ void shuffled(const int *in, int *out) {
  if (threadIdx.x < 16)
    *out = __shfl_down_sync(0xffff, *in, 1);
}

// RUN: %dump throughMemory
// throughMemory: store limit 11 ; grid, run
// throughMemory: store other 12 ; grid{{$}}
// throughMemory: load limit ; lane, run
__global__ void throughMemory(unsigned *limit, unsigned *other) {
  *limit = 11;
  *other = 12;
  if (threadIdx.x < *limit)
    __syncwarp();
}

// RUN: %dump unrelatedLoop
// unrelatedLoop: phi 0 {{.*}} ; grid{{$}}
// unrelatedLoop: branch {{.*}} ; grid{{$}}
// unrelatedLoop: branch {{.*}} ; lane, run
__global__ void unrelatedLoop(int *out, int n) {
  for (int i = 0; i < n; ++i)
    out[i] = i;
  if (threadIdx.x < 4)
    __syncwarp(0xf);
}

__global__ void launched(int n) {
  if (threadIdx.x < n)
    __syncwarp();
}

// RUN: %dump launcher
// launcher: mul n 3 ; grid{{$}}
// launcher: mul n 32 ; grid, run
// launcher: launch &launched {{.*}}, run
void launcher(int *log, int n) {
  *log = n * 3;
  launched<<<1, 64>>>(n * 32);
}
