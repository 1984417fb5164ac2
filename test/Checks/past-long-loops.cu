// What follows a long loop of fixed length, or depends on copied data.
// RUN: not warplint --stats %s 2>&1 | FileCheck %s --implicit-check-not=warning:
#include <cuda_pipeline.h>

__global__ void placesFromLoop(int *out) {
  __shared__ int places[256], cells[256];
  places[threadIdx.x] = threadIdx.x;
  for (int round = 0; round < 150; ++round)
    places[threadIdx.x] = (places[threadIdx.x] + 1) % 256;
  cells[threadIdx.x] = 1;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  out[threadIdx.x] = cells[places[threadIdx.x]];
}
void launchPlacesFromLoop(int *out) { placesFromLoop<<<1, 256>>>(out); }

__global__ void branchesOnCopy(const int *in, int *out) {
  __shared__ int keys[64], marks[64];
  marks[threadIdx.x] = 0;
  __pipeline_memcpy_async(&keys[threadIdx.x], &in[threadIdx.x], 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  if (keys[threadIdx.x] > 0)
    // CHECK-DAG: line [[@LINE+1]]: shared-memory access exercised
    out[threadIdx.x] = marks[threadIdx.x];
}
void launchBranchesOnCopy(const int *in, int *out) {
  branchesOnCopy<<<1, 64>>>(in, out);
}
