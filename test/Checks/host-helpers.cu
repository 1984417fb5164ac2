// Host code that only reports costs no launch its checks, and is never taken for device code.
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --implicit-check-not=warning:

#include <cstdlib>

int written;
// Inlined whole, it would be some millions of instructions.
template <int Depth> void format(int number) {
  if constexpr (Depth > 0)
    for (int i = 0; i < number; ++i) {
      format<Depth - 1>(number - i);
      format<Depth - 1>(number + i);
      written += number;
    }
}

void requireWholeWarps(int count) {
  if (count % 32 != 0) {
    format<18>(count);
    abort();
  }
  format<18>(count);
}

__global__ void checked(int count) {
  if (threadIdx.x < count)
    __syncwarp();
}
void launchChecked(int count) {
  format<18>(1);
  requireWholeWarps(count);
  checked<<<1, 64>>>(count);
}

// Each instantiation calls all the others, so there are millions of orders to inline them in.
template <int Type> void fill(int wanted);
template <int From, int... Types> void fillAs(int wanted) {
  ((wanted == Types ? fill<Types>(wanted) : void()), ...);
}
template <int Type> void fill(int wanted) {
  if (wanted != Type)
    fillAs<Type, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9>(wanted);
  written = Type;
}
void launchFilled(int count, int type) {
  fill<0>(type);
  requireWholeWarps(count);
  checked<<<1, 128>>>(count);
}

__global__ void launchedBeforeExit(int count) {
  if (threadIdx.x < count)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: mask {{.*}} [cuda-divergent-sync]
    __syncwarp();
}
int half(int count) { return count / 2; }
void runTest(bool once) {
  if (once) {
    launchedBeforeExit<<<1, 32>>>(half(32));
    exit(0);
  }
}

int *context;
int *currentContext() {
  if (!context)
    context = new int;
  return context;
}
struct Callback {
  template <class Callable> Callback(Callable call) { call(0); }
};
void setCallback(Callback);
inline void install() {
  setCallback([](int level) {
    if (level < 0)
      asm volatile("");
    *currentContext() = level;
  });
}
