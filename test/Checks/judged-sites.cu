// Sites that take a particular step of the search to be judged.
// RUN: warplint --no-toolkit --strict %s | FileCheck %s --allow-empty --implicit-check-not=warning:
// RUN: env WARPLINT_TRACE=step:global warplint --no-toolkit --no-cache %s 2>&1 | FileCheck %s --check-prefix=ONCE
// ONCE: search step
// ONCE-NOT: search step

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

// The size of a tile need not be a template argument.
__global__ void halves(int *out) {
  __shared__ int slots[64];
  cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), 16);
  slots[threadIdx.x] = out[threadIdx.x];
  cg::sync(tile);
  out[threadIdx.x] = slots[threadIdx.x ^ 8];
}
void launchHalves(int *out) { halves<<<1, 64>>>(out); }

// Launches that differ only in what no address depends on are searched once.
__global__ void step(float *state, float time) {
  for (int at = 0; at < 40; ++at)
    state[(blockIdx.x * 40 + at) * 256 + threadIdx.x] += time;
}
#define FIVE(...) __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__
void integrate(float *state, float time) {
  FIVE(step<<<4, 256>>>(state, time += 1); step<<<4, 256>>>(state, time *= 2);)
}

// An offset, and no null pointer, passes the test of alignment.
__global__ void aligned(int *out) {
  __shared__ int slots[64];
  slots[threadIdx.x] = out[threadIdx.x];
  __syncwarp();
  out[threadIdx.x] = slots[threadIdx.x ^ 1];
}
void launchAligned(int *out, int offset) {
  if (reinterpret_cast<unsigned long>(out + offset) % 1024 == 0)
    aligned<<<1, 64>>>(out + offset);
}
