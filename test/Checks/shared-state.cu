// A kernel that keeps its whole state in one structure in shared memory.
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --implicit-check-not='warning: {{thread|lane}}'

struct Column { const int *values; int rows, kind; };
struct State {
  Column column;
  int first;
  int buffer[128];
  int parts[64];
};

// The description is copied in word by word, its pointer too.
__global__ void copiedPointer(const Column *columns, int *out) {
  __shared__ State state;
  if (threadIdx.x < sizeof(Column) / 4)
    ((int *)&state.column)[threadIdx.x] = ((const int *)columns)[threadIdx.x];
  __syncthreads();
  state.parts[threadIdx.x] = 0;
  int step = state.column.values[0] ? 32 : 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
  out[threadIdx.x] = state.parts[threadIdx.x ^ step];
}

// A write to an unknown place in one member leaves the others known.
__global__ void unknownIndex(int *out) {
  __shared__ State state;
  if (threadIdx.x == 0)
    state.first = 32;
  __syncthreads();
  if (threadIdx.x == 0)
    state.buffer[clock() % 128] = 1;
  state.parts[threadIdx.x] = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
  out[threadIdx.x] = state.parts[threadIdx.x ^ state.first] + state.buffer[127 * (state.first == 0)];
}

// So does a loop that is too long to run.
template <bool Moves> __device__ void afterLongLoop(int *out) {
  __shared__ State state;
  if (threadIdx.x == 0)
    state.first = 32;
  __syncthreads();
  for (int round = 0; round < 1000000; ++round) {
    state.buffer[threadIdx.x] = round;
    if (Moves && round == 900000 && threadIdx.x == 0)
      state.first = 0;
  }
  __syncthreads();
  state.parts[threadIdx.x] = 0;
  if constexpr (Moves)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm
    out[threadIdx.x] = state.parts[threadIdx.x ^ state.first];
  else
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
    out[threadIdx.x] = state.parts[threadIdx.x ^ state.first];
}
__global__ void keepsFirst(int *out) { afterLongLoop<false>(out); }
__global__ void movesFirst(int *out) { afterLongLoop<true>(out); }

// The second round takes two large sizes and a long column at once.
__global__ void fragments(const Column *columns, int *out, int fragment, int limit) {
  __shared__ int parts[1024];
  int sum = 0;
  for (int first = 0; first < min(fragment, limit); first += 1024) {
    parts[threadIdx.x] = first;
    __syncthreads();
    if (first + threadIdx.x < columns->rows)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
      sum += parts[threadIdx.x / 32];
  }
  out[threadIdx.x] = sum;
}

void launch(const Column *columns, int *out, int fragment, int limit) {
  copiedPointer<<<1, 64>>>(columns, out);
  unknownIndex<<<1, 64>>>(out);
  keepsFirst<<<1, 64>>>(out);
  movesFirst<<<1, 64>>>(out);
  fragments<<<1, 1024>>>(columns, out, fragment, limit);
}
