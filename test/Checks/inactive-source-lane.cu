// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// Which lane a shuffle reads, and what counts as a use of what it got.

constexpr unsigned Full = 0xffffffff;

__global__ void exited(int *out) {
  if (threadIdx.x >= 10)
    return;
  // CHECK: :[[@LINE+5]]:22: warning: lane 9 reads lane 10, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  // CHECK: :[[@LINE-3]]:7: note: lanes part here: 'threadIdx.x >= 10' is true in lanes 10-31
  // CHECK: :[[@LINE+3]]:3: note: the undefined value reaches memory here
  // CHECK: :[[@LINE-6]]:17: note: for example with <<<1, {{[0-9]+}}>>>, in warp 0: ##########xxxxxxxxxxxxxxxxxxxxxx
  // CHECK: :[[@LINE-6]]:7: note: keep every lane in the call and give the spare ones the operation's identity, or discard what is read from them
  out[threadIdx.x] = __shfl_down_sync(Full, 1, 1);
}

__global__ void readsOnlyLowerLanes(int *out) {
  if (threadIdx.x >= 10)
    return;
  out[threadIdx.x] = __shfl_up_sync(Full, 1, 1) + __shfl_sync(Full, 1, 9) + __shfl_xor_sync(Full, 1, 1);
}

__global__ void upFromExited(int *out) {
  if (threadIdx.x < 2)
    return;
  // CHECK: :[[@LINE+1]]:22: warning: lane 2 reads lane 1, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  out[threadIdx.x] = __shfl_up_sync(Full, 1, 1);
}

__global__ void outsideTheMask(int *out) {
  if (threadIdx.x < 8)
    // CHECK: :[[@LINE+1]]:24: warning: lane 0 reads lane 8, which is outside the mask, and the undefined value is used [cuda-inactive-source-lane]
    out[threadIdx.x] = __shfl_sync(0xff, 1, 8);
}

__global__ void pastTheBlock(int *out) {
  // CHECK: :[[@LINE+1]]:22: warning: lane 0 reads lane 16, which is past the end of the block, and the undefined value is used [cuda-inactive-source-lane]
  out[threadIdx.x] = __shfl_xor_sync(Full, 1, 16);
}
__global__ void voteInPartialWarp(int *out) { out[threadIdx.x] = __ballot_sync(Full, 1); }
void launchPartialWarps(int *out) {
  pastTheBlock<<<1, 48>>>(out);
  voteInPartialWarp<<<1, 48>>>(out);
}

__global__ void edgesOfASegmentKeepTheirValue(int *out) {
  if (threadIdx.x >= 8 && threadIdx.x < 16)
    out[threadIdx.x] = __shfl_down_sync(0xff00, 1, 4, 8) + __shfl_up_sync(0xff00, 1, 4, 8);
}

__global__ void indexWrapsAtTheWidth(int *out) {
  if (threadIdx.x < 8)
    out[threadIdx.x] = __shfl_sync(0xff, 1, 11, 8);
}

__global__ void xorIntoLaterSegment(int *out) {
  if (threadIdx.x < 8)
    out[threadIdx.x] = __shfl_xor_sync(0xff, 1, 8, 8);
}

__global__ void xorIntoEarlierSegment(int *out) {
  if (threadIdx.x >= 8 && threadIdx.x < 16)
    // CHECK: :[[@LINE+1]]:24: warning: lane 8 reads lane 0, which is outside the mask, and the undefined value is used [cuda-inactive-source-lane]
    out[threadIdx.x] = __shfl_xor_sync(0xff00, 1, 8, 8);
}

// Below, lanes 0-15 remain and lane 15 reads lane 16.

__global__ void usedAsAddress(int *out) {
  if (threadIdx.x >= 16)
    return;
  // CHECK: :[[@LINE+1]]:7: warning: lane 15 reads lane 16, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  out[__shfl_down_sync(Full, threadIdx.x, 1)] = 1;
}

__device__ void consume(int);
__global__ void usedByUnknownCall() {
  if (threadIdx.x >= 16)
    return;
  // CHECK: :[[@LINE+2]]:11: warning: lane 15 reads lane 16, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  // CHECK: :[[@LINE+1]]:3: note: the undefined value is passed to this call, or decides whether it is made
  consume(__shfl_down_sync(Full, 1, 1));
}

__global__ void guardsAStore(int *out) {
  if (threadIdx.x >= 16)
    return;
  // CHECK: :[[@LINE+1]]:7: warning: lane 15 reads lane 16, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  if (__shfl_down_sync(Full, 1, 1))
    out[threadIdx.x] = 1;
}

__global__ void usedByAtomic(int *out) {
  if (threadIdx.x >= 16)
    return;
  // CHECK: :[[@LINE+1]]:18: warning: lane 15 reads lane 16, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  atomicAdd(out, __shfl_down_sync(Full, 1, 1));
}

__device__ float twice(float v) { return 2 * v; }
__global__ void passedOnThenUsed(float *out) {
  __shared__ float kept[16];
  if (threadIdx.x >= 16)
    return;
  // CHECK: :[[@LINE+1]]:35: warning: lane 15 reads lane 16, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  kept[threadIdx.x] = sqrtf(twice(__shfl_down_sync(Full, 1.0f, 1)));
  __syncwarp();
  out[threadIdx.x] = kept[15];
}

__global__ void passedOnThenDropped(float *out) {
  __shared__ float kept[16];
  if (threadIdx.x >= 16)
    return;
  kept[threadIdx.x] = sqrtf(twice(__shfl_down_sync(Full, 1.0f, 1)));
  __syncwarp();
  out[threadIdx.x] = kept[14];
}

__global__ void discarded(int *out) {
  if (threadIdx.x >= 16)
    return;
  int next = __shfl_down_sync(Full, 1, 1);
  out[threadIdx.x] = threadIdx.x < 15 ? next : 0;
}

__global__ void treeThatFits(int *data) {
  if (threadIdx.x >= 16)
    return;
  int v = data[threadIdx.x];
  for (int step = 8; step; step /= 2)
    v += __shfl_down_sync(Full, v, step);
  if (threadIdx.x == 0)
    *data = v;
}

__global__ void treeTooTall(int *data) {
  if (threadIdx.x >= 16)
    return;
  int v = data[threadIdx.x];
  for (int step = 16; step; step /= 2)
    // CHECK: :[[@LINE+1]]:10: warning: lane 0 reads lane 16, which has exited, and the undefined value is used [cuda-inactive-source-lane]
    v += __shfl_down_sync(Full, v, step);
  if (threadIdx.x == 0)
    *data = v;
}

__global__ void exitDecidedByASentinel(const int *labels, int *out) {
  if (labels[threadIdx.x] == -100)
    return;
  // CHECK: :[[@LINE+1]]:22: warning: lane 0 reads lane 1, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  out[threadIdx.x] = __shfl_xor_sync(Full, 1, 1);
}
