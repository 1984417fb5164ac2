// Two groups of warps that use one named barrier may fill it with warps of both.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#define MIRROR(name, number)                                                                       \
  __global__ void name(float *data) {                                                              \
    __shared__ float tile[2][128];                                                                 \
    int group = threadIdx.x / 128, own = threadIdx.x % 128;                                        \
    tile[group][own] = data[threadIdx.x];                                                          \
    asm volatile("bar.sync %0, 128;" ::"r"(number) : "memory");                                    \
    data[threadIdx.x] = tile[group][127 - own];                                                    \
  }

// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-shared-race]
// CHECK: note: {{.*}} give each group of warps a barrier number of its own
MIRROR(oneNumber, 1)
MIRROR(ownNumbers, 1 + group)
MIRROR(oneGroup, 1)
MIRROR(notLaunched, 1)

void launch(float *data) {
  oneNumber<<<1, 256>>>(data);
  ownNumbers<<<1, 256>>>(data);
  oneGroup<<<1, 128>>>(data);
}

__device__ int Numbers[2];
MIRROR(loadedNumbers, Numbers[group])
void launchLoaded(float *data, const int *numbers) {
  cudaMemcpyToSymbol(Numbers, numbers, sizeof(Numbers));
  loadedNumbers<<<1, 256>>>(data);
}
