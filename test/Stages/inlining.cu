// Calls are replaced by their bodies, and locals by the values that they hold.

__device__ int pick(int n) {
  if (n)
    return 1;
  __syncwarp();
  return 2;
}

// RUN: %dump helperReturns
// helperReturns-NOT:  exit
// helperReturns:      __syncwarp
// helperReturns-NOT:  exit
// helperReturns:      [[RESULT:%[0-9]+]]:i32 = phi 1 2
// helperReturns-NEXT: store out [[RESULT]]
__global__ void helperReturns(int *out, int n) { *out = pick(n); }

struct Pair {
  unsigned first, second;
};
__device__ void assign(unsigned &to, unsigned from) { to = from; }

// RUN: %dump throughReferences
// throughReferences-NOT: {{load|store}}
// throughReferences:     __syncwarp mask
__global__ void throughReferences(unsigned mask) {
  Pair pair{1, 2};
  assign(pair.second, mask);
  auto meet = [&] { __syncwarp(pair.second); };
  meet();
}

// RUN: %dump loopVariable
// loopVariable:      [[I:%[0-9]+]]:i32 = phi 0 [[NEXT:%[0-9]+]]
// loopVariable-NEXT: lt [[I]] n
// loopVariable:      [[NEXT]]:i32 = add [[I]] 1
__global__ void loopVariable(int n) {
  for (int i = 0; i < n; ++i)
    __syncwarp();
}

// An array with a run-time index stays in memory.
// RUN: %dump indexedArray
// indexedArray:      store [[ARRAY:&local[0-9]+]] 5
// indexedArray:      [[ELEMENT:%[0-9]+]]:ptr = offset [[ARRAY]] %
// indexedArray-NEXT: [[MASK:%[0-9]+]]:u32 = load [[ELEMENT]]
// indexedArray-NEXT: __syncwarp [[MASK]]
__global__ void indexedArray(int n) {
  unsigned masks[] = {5, 6};
  __syncwarp(masks[n]);
}

__device__ int countDown(int n) {
  __syncwarp();
  return n ? countDown(n - 1) : 0;
}

// RUN: %dump recursion
// recursion-COUNT-12: __syncwarp
// recursion:      [[LESS:%[0-9]+]]:i32 = sub {{%[0-9]+}} 1
// recursion-NEXT: external [[LESS]]
// recursion-NOT:  __syncwarp
__global__ void recursion(int *out, int n) { *out = countDown(n); }
