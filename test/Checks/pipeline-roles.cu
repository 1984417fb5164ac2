// A pipeline whose threads take roles.
// RUN: warplint --no-toolkit %s | count 0
// RUN: warplint --no-toolkit %s -DLENGTH='configuredLength()' | count 0
// RUN: not warplint --no-toolkit %s -DNO_COMMIT | FileCheck %s --check-prefix=HANG
// A short run that never refills a stage does not speak against a race of the refill.
// RUN: not warplint --no-toolkit %s -DLENGTH='configuredLength()' -DNO_ACQUIRE \
// RUN:   | FileCheck %s --check-prefix=EARLY
// HANG: warning: {{.*}} [cuda-divergent-barrier]
// EARLY: warning: {{.*}} [cuda-async-copy]

#include <cooperative_groups.h>
#include <cuda/pipeline>

#ifndef LENGTH
#define LENGTH 256
#endif

constexpr int Stages = 4;

__global__ void sumTiles(const float *in, float *out, int length) {
  __shared__ float tiles[Stages][32];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, Stages> state;
  bool produces = threadIdx.x < 32;
  auto pipe =
      cuda::make_pipeline(cooperative_groups::this_thread_block(), &state,
                          produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  float sum = 0;
  for (int tile = 0; tile < length / 16; ++tile) {
    float *own = &tiles[(length + tile) % Stages][threadIdx.x % 32];
    if (produces) {
#ifndef NO_ACQUIRE
      pipe.producer_acquire();
#endif
      cuda::memcpy_async(own, &in[tile * 32 + threadIdx.x], sizeof(float), pipe);
#ifndef NO_COMMIT
      pipe.producer_commit();
#endif
    } else {
      pipe.consumer_wait();
      sum += *own;
      pipe.consumer_release();
    }
  }
  out[threadIdx.x] = sum;
}

int configuredLength();
void run(const float *in, float *out) { sumTiles<<<1, 64>>>(in, out, LENGTH); }
