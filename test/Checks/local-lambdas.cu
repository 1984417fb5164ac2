// Lambdas in templates that no guess instantiates.
// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

template <class Config> __global__ void calledByAll(float *data) {
  typename Config::Tag tag;
  auto meet = [&] { __syncthreads(); };
  auto twice = [&](int rounds) {
    for (int round = 0; round < rounds; ++round)
      meet();
  };
  twice(2);
  twice(blockIdx.x);
}

template <class Config> __global__ void calledBySome(float *data) {
  typename Config::Tag tag;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-divergent-barrier]
  auto meet = [&] { __syncthreads(); };
  if (threadIdx.x < 5)
    meet();
  data[threadIdx.x] = 1;
}

// A return leaves the lambda, and not the kernel.
template <class Config> __global__ void returnsEarly(float *data) {
  typename Config::Tag tag;
  auto store = [&](auto at) {
    if (at >= 5)
      return;
    data[at] = 1;
  };
  store(threadIdx.x);
  __syncthreads();
}

template <class Config> __global__ void givesMask(float *data) {
  typename Config::Tag tag;
  auto lowest = [](int count) { return (1u << count) - 1; };
  float own = data[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-divergent-sync]
  data[threadIdx.x] = __shfl_sync(lowest(16), own, 0);
}

template <class Config> __global__ void copiesBeforeChange(float *data) {
  typename Config::Tag tag;
  int bound = 1;
  auto meet = [=] {
    if (bound)
      __syncthreads();
  };
  bound = threadIdx.x % 2;
  meet();
  data[threadIdx.x] = bound;
}

template <class Config> __global__ void seesChange(float *data) {
  typename Config::Tag tag;
  int bound = 1;
  auto change = [](int &number) { number = threadIdx.x % 2; };
  auto meet = [&] {
    if (bound)
      // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-divergent-barrier]
      __syncthreads();
  };
  change(bound);
  meet();
  data[threadIdx.x] = bound;
}

template <class Config> __global__ void calledWhereItStands(float *data) {
  typename Config::Tag tag;
  const int rounds = [&] { return blockIdx.x % 4; }();
  for (int round = 0; round < rounds; ++round)
    __syncthreads();
}

template <class Config> __global__ void racesThroughArgument(float *data) {
  typename Config::Tag tag;
  __shared__ short tile[1024];
  auto fill = [&](auto &array) { array[threadIdx.x] = data[threadIdx.x]; };
  fill(tile);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-shared-race]
  data[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

// Whoever is given it may call it from anywhere.
template <class Config> __global__ void passedOn(float *data) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: cannot confirm
  auto meet = [&] { __syncthreads(); };
  meet();
  Config::run(meet);
}
