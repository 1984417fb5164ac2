// A word that the whole block reads races with a write that nothing orders, even where no run comes.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

struct Decoder {
  int position, mode, error, table[64];
};

// Only one stream in 2^32 goes on.
__device__ bool start(Decoder &state, const unsigned *stream) {
  if (threadIdx.x == 0) {
    unsigned hash = 0;
    for (int at = 0; at < 8; ++at)
      hash = hash * 31 + stream[at];
    state.mode = hash ^ stream[8];
    state.position = stream[9];
    state.error = 0;
  }
  __syncthreads();
  return state.mode == 0x1234567;
}

__global__ void overwritten(const unsigned *stream, int *out) {
  __shared__ Decoder state;
  if (!start(state, stream))
    return;
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: every thread reads 'state', which some thread overwrites, with no block barrier between the two [cuda-shared-race]
  int position = state.position;
  out[threadIdx.x] = position;
  // CHECK: :[[@LINE+1]]:{{.*}}: note: put '__syncthreads()' before this
  if (threadIdx.x == 0 && stream[10] * 7 == 0x7654321)
    state.position = position + 1;
}

__global__ void readInCondition(const unsigned *stream, int *out) {
  __shared__ Decoder state;
  if (!start(state, stream))
    return;
  // CHECK: :[[@LINE+2]]:{{.*}}: warning: every thread reads byte 8 of 'state', which some thread overwrites
  // CHECK: note: read into a local first, then '__syncthreads()'
  if (!state.error) {
    out[threadIdx.x] = 1;
    if (!threadIdx.x && stream[10] * 7 == 0x7654321)
      state.error = 1;
  }
}

__global__ void readTooSoon(const unsigned *stream, int *out) {
  __shared__ Decoder state;
  if (!start(state, stream))
    return;
  if (threadIdx.x == 0 && stream[10] * 7 == 0x7654321)
    state.position = 3;
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: every thread reads 'state', which some thread writes, with no block barrier
  out[threadIdx.x] = state.position;
}

__global__ void ordered(const unsigned *stream, int *out) {
  __shared__ Decoder state;
  if (!start(state, stream))
    return;
  int position = state.position;
  out[threadIdx.x] = position;
  if (stream[10] * 7 == 0x7654321)
    __syncthreads();
  if (threadIdx.x == 0 && stream[10] * 7 == 0x7654321)
    state.position = position + 1;
}

__global__ void usedByItsWriter(const unsigned *stream, int *out) {
  __shared__ Decoder state;
  if (!start(state, stream))
    return;
  int position = state.position;
  if (threadIdx.x == 0 && stream[10] * 7 == 0x7654321) {
    out[position] = 1;
    state.position = position + 1;
  }
}

__global__ void switchedOff(const unsigned *stream, int *out, int mode) {
  __shared__ Decoder state;
  start(state, stream);
  int position = state.position;
  out[threadIdx.x] = position;
  if (((mode == 1 || mode == 2) && threadIdx.x == 0) || threadIdx.x == 255)
    state.position = position + 1;
}

__global__ void usedByTheLast(const unsigned *stream, int *out) {
  __shared__ Decoder state;
  start(state, stream);
  int position = state.position;
  if (threadIdx.x >= blockDim.x - 1) {
    out[0] = position;
    if (stream[10] * 7 == 0x7654321)
      state.position = position + 1;
  }
}

__global__ void usedUnlessWritten(const unsigned *stream, int *out) {
  __shared__ Decoder state;
  start(state, stream);
  int position = state.position;
  bool restarts = stream[10] * 7 == 0x7654321;
  if (restarts && threadIdx.x == 0)
    state.position = 0;
  if (!restarts)
    out[threadIdx.x] = position;
}

__global__ void writtenAgain(const unsigned *stream, int *out) {
  __shared__ Decoder state;
  start(state, stream);
  out[threadIdx.x] = state.error;
  if (threadIdx.x == 0 && stream[10] * 7 == 0x7654321)
    state.error = 0;
}

void launch(const unsigned *stream, int *out) {
  overwritten<<<1, 128>>>(stream, out);
  readInCondition<<<1, 128>>>(stream, out);
  readTooSoon<<<1, 128>>>(stream, out);
  ordered<<<1, 128>>>(stream, out);
  usedByItsWriter<<<1, 128>>>(stream, out);
  switchedOff<<<1, 128>>>(stream, out, 0);
  usedByTheLast<<<1, 128>>>(stream, out);
  usedUnlessWritten<<<1, 128>>>(stream, out);
  writtenAgain<<<1, 128>>>(stream, out);
}

// The loop's test is opaque, but its barrier says that the whole block goes round.
__device__ int decodeSome(int);
__global__ void advancesInLoop(const unsigned *stream, int *out, int count) {
  __shared__ Decoder state;
  if (!start(state, stream))
    return;
  for (int done = 0; done < count; done += decodeSome(done)) {
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: every thread reads 'state', which some thread overwrites
    int position = state.position;
    out[threadIdx.x] = position;
    if (threadIdx.x == 0 && stream[10] * 7 == 0x7654321)
      state.position = position + 1;
    __syncthreads();
  }
}
void launchAdvancing(const unsigned *stream, int *out, int count) { advancesInLoop<<<1, 128>>>(stream, out, count); }
