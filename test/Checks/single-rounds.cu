// A loop that constants give one round is straight code.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --no-toolkit --stats %s 2>&1 | FileCheck %s --check-prefix=STATS

// STATS: kernel onlyLaterRounds (cleared)
__global__ void onlyLaterRounds() {
  for (int pass = 0; pass < 1; ++pass)
    for (int part = 0; part < 1; ++part)
      if (pass + part > 0 && threadIdx.x == 0)
        __syncthreads();
}

// What the loop leaves behind is that of its end.
__global__ void afterTheLoop() {
  int first = 3, second = 5, i = 0;
  for (; i++ < 1;) {
    int held = first;
    first = second;
    second = held;
  }
  // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 16-31,
  if (threadIdx.x < first * second + first - second - i + 1)
    __syncwarp();
}

__global__ void leftEarly(int n) {
  int i = 0;
  for (; i < 1; ++i)
    if (threadIdx.x >= 8)
      break;
  // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 8-31,
  if (i)
    __syncwarp();
}
