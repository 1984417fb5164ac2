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

// What one block wrote to an unknown place after a cut is nothing to the next.
__global__ void ranksRows(const int *in, int *out, int rows) {
  __shared__ int ranks[64];
  int place = (threadIdx.x + blockIdx.x) % 32;
  ranks[place] = in[place];
  __syncwarp();
  // CHECK-DAG: line [[@LINE+1]]: shared-memory access exercised
  out[blockIdx.x * 32 + threadIdx.x] = ranks[threadIdx.x ^ 1];
  __syncwarp();
  for (int round = 0; round < 100000; ++round)
    place = (place * 5 + 1) % 32;
  ranks[32 + place] = rows;
}
void launchRanksRows(const int *in, int *out) { ranksRows<<<4, 32>>>(in, out, 4); }
