// Steering keeps to the rounds that a loop has, so its runs show no race to be refuted.
// RUN: env WARPLINT_TRACE=ownPart:shared warplint --no-cache --no-toolkit %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=cuda-
// RUN: env WARPLINT_TRACE=windsDown:shared warplint --no-cache --no-toolkit %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=cuda-
// CHECK: steer [

#include <cuda_pipeline.h>

void enrol(void *kernel);

// A round more than the loop allows would reach into the next thread's part.
__global__ void ownPart(float *out, unsigned length, int mode) {
  extern __shared__ float parts[];
  float *own = parts + threadIdx.x * length;
  own[0] = 0;
  if (mode * mode == 1522756) {
    for (unsigned at = 0; at < length; ++at)
      out[threadIdx.x] += own[at];
    own[0] = 1;
  }
}
void enrolOwnPart() { enrol((void *)ownPart); }

// No copy is started for a round that never comes.
__global__ void windsDown(float *out, const float *in, int rounds) {
  __shared__ float stages[2][64];
  __pipeline_memcpy_async(&stages[0][threadIdx.x], in + threadIdx.x, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  float sum = 0;
  for (int left = rounds, stage = 0;; stage ^= 1) {
    if (left > 1)
      __pipeline_memcpy_async(&stages[stage ^ 1][threadIdx.x], in + threadIdx.x, 4);
    __pipeline_commit();
    sum += stages[stage][63 - threadIdx.x];
    if (--left <= 0)
      break;
    __pipeline_wait_prior(0);
    __syncthreads();
  }
  __pipeline_wait_prior(0);
  stages[1][63 - threadIdx.x] = sum;
  __syncthreads();
  out[threadIdx.x] = stages[1][threadIdx.x];
}
void launchWindsDown(float *out, const float *in, int rounds) {
  if (rounds == 1)
    windsDown<<<1, 64>>>(out, in, rounds);
}
