// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// Destructors run on every way out of a scope.

#include <cstdlib>

struct Meeting {
  __device__ ~Meeting() { __syncthreads(); }
};

__global__ void inOneArm(int *out) {
  if (threadIdx.x % 2) {
    // CHECK: :[[@LINE+1]]:13: warning: {{.*}} [cuda-divergent-barrier]
    Meeting atEnd;
    out[threadIdx.x] = 0;
  }
  out[threadIdx.x] += 1;
}

__global__ void temporary(int *out) {
  if (threadIdx.x < 7)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-divergent-barrier]
    Meeting{};
  out[threadIdx.x] = 0;
}

struct Holder : Meeting {};
struct Outer {
  Holder inner;
};
__global__ void asMember(int *out) {
  for (int i = threadIdx.x; i < 40; i += 32) {
    // CHECK: :[[@LINE+1]]:11: warning: {{.*}} [cuda-divergent-barrier]
    Outer outer;
    out[i] = 0;
  }
  out[threadIdx.x] = 1;
}

// All threads meet in the one destructor, however they come to it.
__device__ int twoReturns(int v) {
  Meeting atEnd;
  if (v < 5)
    return 1;
  return 2;
}
__global__ void everyWayOut(int *out) {
  out[threadIdx.x] = twoReturns(threadIdx.x);
  for (int round = 0; round < 3; ++round) {
    Meeting atEnd;
    if (threadIdx.x == round)
      continue;
    out[threadIdx.x] += 1;
  }
  {
    Meeting atEnd;
    if (threadIdx.x % 3)
      goto done;
    out[threadIdx.x] += 1;
  }
done:
  Meeting last;
  if (threadIdx.x > 9)
    return;
  out[threadIdx.x] += 1;
}

struct Restore {
  int &place, old;
  __device__ ~Restore() { place = old; }
};
__global__ void writesOnBreak() {
  int limit = 32, other = 3;
  for (;;) {
    Restore first{limit, 9}, second{other, 32};
    break;
  }
  if (threadIdx.x % 32 < other)
    __syncwarp();
  if (threadIdx.x % 32 < limit)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 9-31,
    __syncwarp();
}

// A lane that returns has exited, whatever it destroys on its way.
__global__ void returnsEarly(int *out) {
  Restore guard{out[threadIdx.x], 0};
  if (threadIdx.x % 32 > 3)
    return;
  __syncwarp();
}

struct Complaint {
  Complaint &operator<<(int) { return *this; }
  ~Complaint() noexcept(false) { throw 1; }
};
struct Swallow {
  void operator&(Complaint &) {}
};
#define INSIST(holds) (holds) ? (void)0 : Swallow() & Complaint() << __LINE__

__global__ void checked(int n) {
  if (threadIdx.x < n)
    __syncwarp();
}
__global__ void checkedTooLittle(int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 16-31,
    __syncwarp();
}
void launch(int n, int m) {
  INSIST(n % 32 == 0) << n;
  INSIST(m % 16 == 0) << m;
  checked<<<1, 256>>>(n);
  checkedTooLittle<<<1, 256>>>(m);
}
