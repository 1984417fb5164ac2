// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

// A launch is followed however the host code gets to it. Under --strict, a
// kernel with no warning has been cleared or exercised.

#include <functional>
#include <torch/extension.h>

// Right exactly when n is a multiple of 32, or covers the whole grid.
#define RAGGED(name)                                                           \
  __global__ void name(int n) {                                                \
    if (blockIdx.x * blockDim.x + threadIdx.x < n)                             \
      __syncwarp();                                                            \
  }
#define COVER(kernel, n) kernel<<<(n + 127) / 128, 128>>>(n)

// Right exactly when the block holds whole warps.
#define PARTIAL(name)                                                          \
  __global__ void name(int *out) { out[threadIdx.x] = __shfl_sync(~0u, 1, 31); }

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(boundAndCalled)
RAGGED(boundAndChecked)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(boundInLambda)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(boundAsOperator)
void anySize(int n) { COVER(boundAndCalled, n); }
void roundSize() { anySize(64); }
void checkedSize(int n) {
  TORCH_CHECK(n % 32 == 0);
  COVER(boundAndChecked, n);
}
void anOperator(int n) { COVER(boundAsOperator, n); }
PYBIND11_MODULE(extension, m) {
  m.def("any", &anySize).def("checked", checkedSize);
  m.def("lambda", [](int n) { COVER(boundInLambda, n); });
}
TORCH_LIBRARY_IMPL(ops, CUDA, m) { m.impl("op", TORCH_FN(anOperator)); }

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(launcherInTable)
void listed(int n) { COVER(launcherInTable, n); }
void (*Launchers[])(int) = {listed};

// Each kernel of a table gets the block size that stands beside it.
PARTIAL(tableWide)
// CHECK: :[[@LINE+1]]:1: warning: lane {{.*}} [cuda-inactive-source-lane]
PARTIAL(tableNarrow)
static const struct {
  const char *name;
  void (*kernel)(int *);
  int threads;
} Variants[] = {{"wide", tableWide, 64}, {"narrow", tableNarrow, 24}};
void launchAllVariants(int *out) {
  for (int at = 0; at < 2; ++at)
    Variants[at].kernel<<<1, Variants[at].threads>>>(out);
}

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(callbackRagged)
RAGGED(callbackRound)
float timeIt(const std::function<void()> &work);
void measure() {
  int ragged = 40, round = 96;
  timeIt([&] { COVER(callbackRagged, ragged); });
  timeIt([&] { COVER(callbackRound, round); });
}

// CHECK: :[[@LINE+1]]:1: warning: lane {{.*}} [cuda-inactive-source-lane]
PARTIAL(overrideNarrow)
PARTIAL(overrideWide)
struct Stage {
  virtual void apply(int *out) = 0;
};
struct Narrow : Stage {
  void apply(int *out) override { overrideNarrow<<<1, 8>>>(out); }
};
struct Wide : Stage {
  void apply(int *out) override { overrideWide<<<1, 96>>>(out); }
};
void applyStage(Stage *stage, int *out) { stage->apply(out); }

// A virtual call that only passes its parameters on leaves them free.
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(forwardedSize)
struct Pass {
  virtual void run(int n, int) = 0;
};
struct FirstPass : Pass {
  void run(int n, int) override { COVER(forwardedSize, n); }
};
void runPass(Pass &pass, int n, int m) { pass.run(n, m); }

// One that restricts them gives no ground for a warning.
// CHECK: :[[@LINE+1]]:1: warning: cannot confirm
RAGGED(restrictedSize)
struct Step {
  virtual void take(int n) = 0;
};
struct FirstStep : Step {
  void take(int n) override { COVER(restrictedSize, n); }
};
void takeStep(Step &step, int n) {
  if (n % 32 == 0)
    step.take(n);
}

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(pointedRagged)
RAGGED(pointedRound)
// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(wrappedRagged)
RAGGED(wrappedRound)
static void coverRagged(int n) { COVER(pointedRagged, n); }
static void coverRound(int n) { COVER(pointedRound, n); }
static void callWith(void (*launcher)(int), int n) { launcher(n); }
static void callWrapped(const std::function<void(int)> &launcher, int n) { launcher(n); }
void passLaunchers(int rows) {
  callWith(coverRagged, rows * 4);
  callWith(coverRound, rows * 64);
  int factor = 16;
  callWrapped([=](int n) { COVER(wrappedRagged, n * factor); }, rows);
  callWrapped([=](int n) { COVER(wrappedRound, n * factor); }, rows * 2);
}

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(deepRagged)
RAGGED(deepRound)
template <int Levels, class Body> void descend(int n, Body body) {
  if constexpr (Levels)
    descend<Levels - 1>(n, body);
  else
    body(n);
}
void launchDeep(int rows) {
  descend<12>(rows * 8, [](int n) { COVER(deepRagged, n); });
  descend<12>(rows * 32, [](int n) { COVER(deepRound, n); });
}

#define TIMES4(launch) launch; launch; launch; launch
#define TIMES128(launch) TIMES4(TIMES4(TIMES4(launch; launch)))
// CHECK: :[[@LINE+1]]:1: warning: lane {{.*}} [cuda-inactive-source-lane]
PARTIAL(oddOneOut)
PARTIAL(allAlike)
void launchOften(int *out) {
  TIMES128((oddOneOut<<<1, 64>>>(out), allAlike<<<1, 64>>>(out)));
  oddOneOut<<<1, 48>>>(out);
}

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(untypedRagged)
RAGGED(untypedRound)
void launchUntyped() {
  cudaLaunchConfig_t config{dim3(1), dim3(64)};
  int ragged = 50, round = 32;
  void *first[] = {&ragged}, *second[] = {&round};
  const void *kernel = (const void *)untypedRagged;
  cudaLaunchKernelExC(&config, kernel, first);
  cudaFuncSetAttribute(untypedRound, cudaFuncAttributeMaxDynamicSharedMemorySize, 0);
  cudaLaunchKernelExC(&config, (const void *)untypedRound, second);
}

// CHECK: :[[@LINE+1]]:1: warning: mask {{.*}} [cuda-divergent-sync]
RAGGED(nodeRagged)
RAGGED(nodeRound)
static void addNode(cudaGraph_t graph, void *kernel, int n) {
  void *arguments[] = {&n};
  cudaKernelNodeParams node = {};
  node.func = kernel;
  node.gridDim = 1;
  node.blockDim = 64;
  node.kernelParams = arguments;
  cudaGraphNode_t made;
  cudaGraphAddKernelNode(&made, graph, nullptr, 0, &node);
}
void buildGraph(cudaGraph_t graph) {
  addNode(graph, (void *)nodeRagged, 12);
  addNode(graph, (void *)nodeRound, 32);
}

template <class T, int Lanes> __global__ void spelledRagged(T *out) {
  if (threadIdx.x < Lanes)
    // CHECK: :[[@LINE+1]]:5: warning: mask {{.*}} [cuda-divergent-sync]
    __syncwarp();
}
template <class T, int Lanes> __global__ void spelledRound(T *out) {
  if (threadIdx.x < Lanes)
    __syncwarp();
}
template <class Traits> struct Plan {
  void run(typename Traits::Type *out) {
    auto kernel = spelledRagged<typename Traits::Type, 48>;
    kernel<<<1, 64>>>(out);
    spelledRound<typename Traits::Type, 32><<<1, 64>>>(out);
  }
};

// A constructor that only a library calls is run apart from its callers.
// CHECK: :[[@LINE+1]]:1: warning: lane {{.*}} [cuda-inactive-source-lane]
PARTIAL(builtNarrow)
// CHECK: :[[@LINE+1]]:1: warning: cannot confirm
RAGGED(builtRound)
struct Built {
  Built(int *out) { builtNarrow<<<1, 4>>>(out); }
};
struct Owned {
  Owned(int n) { COVER(builtRound, n); }
};
void build(int *out) {
  delete new Built(out);
  std::make_unique<Owned>(64);
}

// To be a key is not to be launched, but another file may launch what it is given.
RAGGED(cachedKernel)
// CHECK: :[[@LINE+1]]:1: warning: cannot confirm {{.*}} a launch of its kernel was not followed
RAGGED(sharedKernel)
void enrol(void (*kernel)(int));
void launchCached(std::unordered_map<void *, int> &uses) {
  ++uses[(void *)cachedKernel];
  cachedKernel<<<1, 64>>>(32);
  enrol(sharedKernel);
  sharedKernel<<<1, 64>>>(32);
}

// Code that nothing runs launches nothing, and has no sites.
PARTIAL(onlyWide)
void launchOrNot(int *out) {
  auto unused = [&] { onlyWide<<<1, 8>>>(out); };
  onlyWide<<<1, 32>>>(out);
}
__global__ void holdsUnusedLambda() {
  unsigned lane = threadIdx.x;
  auto unused = [&] {
    if (lane < 8)
      __syncwarp();
  };
}
