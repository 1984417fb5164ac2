// A place that is counted from tests of data is no loaded index, and needs no collision to race.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void gatherInWarp(const int *keys, int wanted, int *out) {
  __shared__ int found[4][64];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32, count = 0;
  for (int at = lane; at < 64; at += 32) {
    bool matches = keys[warp * 64 + at] == wanted;
    unsigned votes = __ballot_sync(0xffffffff, matches);
    if (matches)
      found[warp][count + __popc(votes & ((1u << lane) - 1))] = at;
    count += __popc(votes);
  }
  for (int at = lane; at < count; at += 32)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
    out[warp * 64 + at] = found[warp][at];
}

__global__ void gatherInStep(const int *keys, int wanted, int *out) {
  __shared__ int found[64];
  int count = 0;
  for (int at = threadIdx.x; at < 64; at += 32) {
    bool matches = keys[at] == wanted;
    unsigned votes = __ballot_sync(0xffffffff, matches);
    if (matches)
      found[count + __popc(votes & ((1u << threadIdx.x) - 1))] = at;
    count += __popc(votes);
  }
  __syncwarp();
  for (int at = threadIdx.x; at < count; at += 32)
    out[at] = found[at];
}

// No key comes more than four times, so a thread's list stays out of the next one's.
__global__ void gatherAlone(const int *keys, int *out) {
  __shared__ int found[64 * 4];
  int count = 0;
  for (int at = 0; at < 16; ++at)
    if (keys[at] == threadIdx.x)
      found[threadIdx.x * 4 + count++] = at;
  int sum = 0;
  for (int at = 0; at < count; ++at)
    sum += found[threadIdx.x * 4 + at];
  out[threadIdx.x] = sum;
}

// At most 12 keys are negative, so the first list ends before the second.
__global__ void gatherTwo(const int *keys, int *out) {
  __shared__ int found[64];
  unsigned below = (1u << threadIdx.x) - 1;
  bool isNegative = keys[threadIdx.x] < 0;
  unsigned negative = __ballot_sync(0xffffffff, isNegative);
  if (!isNegative)
    found[12 + __popc(~negative & below)] = threadIdx.x;
  __syncwarp();
  if (isNegative)
    found[__popc(negative & below)] = threadIdx.x;
  if (threadIdx.x < __popc(~negative))
    out[threadIdx.x] = found[12 + threadIdx.x];
}

__global__ void gatherOnce(const int *keys, int *out) {
  __shared__ int found[32];
  bool isNegative = keys[threadIdx.x] < 0;
  unsigned negative = __ballot_sync(0xffffffff, isNegative);
  if (isNegative)
    found[__popc(negative & ((1u << threadIdx.x) - 1))] = threadIdx.x;
  if (threadIdx.x < __popc(negative))
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
    out[threadIdx.x] = found[threadIdx.x];
}

__global__ void gatherInParts(const int *keys, int *out) {
  __shared__ int found[128];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  bool isNegative = keys[threadIdx.x] < 0;
  int negative = __ballot_sync(0xffffffff, isNegative), below = (1u << lane) - 1;
  if (isNegative)
    found[warp * 32 + __popc(negative & below)] = lane;
  for (int at = 0; at < __popc(negative); ++at)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
    out[threadIdx.x] += found[warp * 32 + at];
}

// The keys all differ, so each thread reads back its own place.
__global__ void sortByRank(const int *keys, int *out) {
  __shared__ int sorted[64];
  int rank = 0;
  for (int at = 0; at < 64; ++at)
    rank += keys[at] < keys[threadIdx.x];
  sorted[rank] = threadIdx.x;
  if (keys[threadIdx.x] > 0)
    out[threadIdx.x] = sorted[rank];
}

void run(const int *keys, int wanted, int *out) {
  gatherInWarp<<<1, 128>>>(keys, wanted, out);
  gatherInStep<<<1, 32>>>(keys, wanted, out);
  gatherAlone<<<1, 64>>>(keys, out);
  gatherTwo<<<1, 32>>>(keys, out);
  gatherOnce<<<1, 32>>>(keys, out);
  gatherInParts<<<1, 128>>>(keys, out);
  sortByRank<<<1, 64>>>(keys, out);
}

// No run gets past the test of a hash, so these are judged by their code.
#define RARE(key) ((key) * 2654435761u >> 8 == 0x12345)
#define GATHER(matches)                                                                                                \
  __shared__ int found[2][4 * 64];                                                                                     \
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;                                                                \
  unsigned key = keys[threadIdx.x];                                                                                    \
  if (!RARE(keys[128]))                                                                                                \
    return;                                                                                                            \
  unsigned votes = __ballot_sync(0xffffffff, matches);                                                                 \
  int rank = __popc(votes & ((1u << lane) - 1)), count = __popc(votes);

__global__ void unreached(const unsigned *keys, int *out) {
  GATHER(lane < 30 && key > 7)
  if (lane < 30 && key > 7)
    found[0][warp * 64 + rank] = key;
  for (int at = lane / 8; at < count; at += 4)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-implicit-lockstep]
    out[threadIdx.x] += found[0][warp * 64 + at];
}

__global__ void unreachedFlush(const unsigned *keys, int earlier, int *out) {
  GATHER(key > 7)
  if (key > 7)
    found[0][warp * 64 + earlier + rank] = key;
  if (earlier + count >= 32)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: a lane reads shared memory that another lane writes{{.*}} [cuda-implicit-lockstep]
    out[threadIdx.x] = found[0][warp * 64 + lane];
}

__global__ void unreachedInStep(const unsigned *keys, int *out) {
  GATHER(key > 7)
  if (key > 7)
    found[0][warp * 64 + rank] = key;
  __syncwarp();
  if (lane < count)
    out[threadIdx.x] = found[0][warp * 64 + lane];
}

__global__ void unreachedOtherList(const unsigned *keys, int *out) {
  GATHER(key > 7)
  found[1][warp * 64 + lane] = lane;
  if (key > 7)
    found[0][warp * 64 + rank] = key;
  if (lane < count)
    out[threadIdx.x] = found[1][warp * 64 + lane];
}

// Each lane's rank is its own number.
__global__ void unreachedPrefix(const unsigned *keys, int n, int *out) {
  GATHER(lane < n)
  if (lane < n)
    found[0][warp * 64 + rank] = key;
  if (lane < count)
    out[threadIdx.x] = found[0][warp * 64 + lane];
}

// Each lane reads its own entry back.
__global__ void unreachedOwnEntry(const unsigned *keys, int *out) {
  GATHER(key > 7)
  if (key > 7)
    found[0][warp * 64 + rank] = key;
  if (key > 7 && rank < count)
    out[threadIdx.x] = found[0][warp * 64 + rank];
}

void launchUnreached(const unsigned *keys, int n, int *out) {
  unreachedOwnEntry<<<1, 128>>>(keys, out);
  unreached<<<1, 128>>>(keys, out);
  unreachedFlush<<<1, 128>>>(keys, n % 32, out);
  unreachedInStep<<<1, 128>>>(keys, out);
  unreachedOtherList<<<1, 128>>>(keys, out);
  unreachedPrefix<<<1, 128>>>(keys, n, out);
}
