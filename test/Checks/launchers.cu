// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// The host code above a launch decides which shapes and arguments are possible.

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <iostream>
#include <torch/extension.h>

// Right exactly when n is a multiple of 32, or covers the whole grid.
#define VOTE_BELOW(n)                                                          \
  if (blockIdx.x * blockDim.x + threadIdx.x < n)                               \
  __syncwarp()

// Right exactly when the block holds whole warps.
#define READ_LAST_LANE(out) out[threadIdx.x] = __shfl_sync(0xffffffff, 1, 31)

__global__ void raggedConstant(int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    // CHECK: :[[@LINE+5]]:5: warning: mask 0xffffffff names lanes 4-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-2]]:7: note: lanes part here: 'blockIdx.x * blockDim.x + threadIdx.x < n' is false in lanes 4-31
    // CHECK: :[[@LINE+7]]:3: note: for example with <<<2, 64>>> and n = 100, in warp 1 of block 1: ####............................
    // CHECK: :[[@LINE-4]]:7: note: let every lane make the call and guard only the load and the store, or take the mask from a '__ballot_sync' of the condition before the branch, or assert 'n % 32 == 0'
    // CHECK: :[[@LINE-5]]:7: note: the other lanes do nothing further, so nvcc may emit the same code as for an early 'return', but need not; writing that 'return' is a full fix
    __syncwarp();
}
__global__ void roundConstant(int n) { VOTE_BELOW(n); }
void launchConstants() {
  raggedConstant<<<2, 64>>>(100);
  roundConstant<<<2, 64>>>(96);
}

// CHECK: :[[@LINE+1]]:35: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
__global__ void freeSize(int n) { VOTE_BELOW(n); }
void launchFree(int n) { freeSize<<<(n + 127) / 128, 128>>>(n); }

__global__ void roundedUp(int n) { VOTE_BELOW(n); }
int roundUp(int n, int unit) { return (n + unit - 1) / unit * unit; }
void launchRounded(int n) { roundedUp<<<(n + 127) / 128, 128>>>(roundUp(n, 32)); }

__global__ void asserted(int n) { VOTE_BELOW(n); }
void launchAsserted(int n) {
  assert(n % 32 == 0);
  asserted<<<(n + 127) / 128, 128>>>(n);
}

// CHECK: :[[@LINE+1]]:44: warning: mask 0xffffffff names lanes 16-31, which do not make this call [cuda-divergent-sync]
__global__ void assertedTooLittle(int n) { VOTE_BELOW(n); }
void launchAssertedTooLittle(int n) {
  assert(n % 16 == 0);
  assertedTooLittle<<<(n + 127) / 128, 128>>>(n);
}

__global__ void afterEarlyReturn(int n) { VOTE_BELOW(n); }
bool launchOrRefuse(int n) {
  if (n & 31)
    return false;
  afterEarlyReturn<<<(n + 127) / 128, 128>>>(n);
  return true;
}

__global__ void checkedFarAbove(int n) { VOTE_BELOW(n); }
void inner(int n) { checkedFarAbove<<<(n + 127) / 128, 128>>>(n); }
void middle(int n) { inner(n); }
void outer(int rows) { middle(rows * 64); }

__global__ void checkedTensor(int n) { VOTE_BELOW(n); }
void launchCheckedTensor(torch::Tensor x) {
  TORCH_CHECK(x.size(0) % 32 == 0, "rows must fill whole warps");
  checkedTensor<<<(x.size(0) + 127) / 128, 128>>>(x.size(0));
}

// CHECK: :[[@LINE+1]]:42: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
__global__ void uncheckedTensor(int n) { VOTE_BELOW(n); }
void launchTensor(torch::Tensor x) { uncheckedTensor<<<(x.numel() + 127) / 128, 128>>>(x.numel()); }

// CHECK: :[[@LINE+1]]:43: warning: mask 0xffffffff names lanes 7-31, which do not make this call [cuda-divergent-sync]
__global__ void raggedThroughApi(int n) { VOTE_BELOW(n); }
__global__ void roundThroughApi(int n) { VOTE_BELOW(n); }
void launchThroughApi() {
  int ragged = 7, round = 32;
  void *first[] = {&ragged}, *second[] = {&round};
  cudaLaunchKernel((void *)raggedThroughApi, dim3(1), dim3(64), first, 0, nullptr);
  cudaLaunchKernel((void *)roundThroughApi, dim3(1), dim3(64), second, 0, nullptr);
}

// CHECK: :[[@LINE+1]]:46: warning: mask 0xffffffff names lanes 9-31, which do not make this call [cuda-divergent-sync]
__global__ void raggedThroughConfig(int n) { VOTE_BELOW(n); }
void launchThroughConfig() {
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 64;
  cudaLaunchKernelEx(&config, raggedThroughConfig, 9);
}

template <class Kernel, class... Arguments> void launch(Kernel kernel, Arguments... arguments) {
  kernel<<<1, 64>>>(arguments...);
}
// CHECK: :[[@LINE+1]]:47: warning: mask 0xffffffff names lanes 11-31, which do not make this call [cuda-divergent-sync]
__global__ void raggedThroughWrapper(int n) { VOTE_BELOW(n); }
__global__ void roundThroughWrapper(int n) { VOTE_BELOW(n); }
void launchThroughWrapper() {
  launch(raggedThroughWrapper, 11);
  launch(roundThroughWrapper, 32);
}

// A block size that the file does not compute is taken to hold whole warps.
__global__ void sizeFromCaller(int *out) { READ_LAST_LANE(out); }
__global__ void sizeFromCommandLine(int *out) { READ_LAST_LANE(out); }
__global__ void sizeFromElsewhere(int *out) { READ_LAST_LANE(out); }
int tunedBlockSize();
void launchGivenSizes(int *out, int threads, char **argv) {
  sizeFromCaller<<<1, threads>>>(out);
  sizeFromCommandLine<<<1, atoi(argv[1])>>>(out);
  sizeFromElsewhere<<<1, tunedBlockSize()>>>(out);
}

// CHECK: :[[@LINE+1]]:37: warning: lane 0 reads lane 31, which is past the end of the block, and the undefined value is used [cuda-inactive-source-lane]
__global__ void clamped(int *out) { READ_LAST_LANE(out); }
void launchClamped(int *out, int columns) { clamped<<<1, std::min(columns, 1024)>>>(out); }

__global__ void clampedAndRounded(int *out) { READ_LAST_LANE(out); }
void launchClampedAndRounded(int *out, int columns) {
  clampedAndRounded<<<1, std::min(roundUp(columns, 32), 1024)>>>(out);
}

// CHECK: :[[@LINE+2]]:44: warning: lane 0 reads lane 31, which is past the end of the block, and the undefined value is used [cuda-inactive-source-lane]
// CHECK: :[[@LINE+6]]:3: note: for example with <<<1, 16>>>, in warp 0: ################----------------
__global__ void halfOfWarpSize(int *out) { READ_LAST_LANE(out); }
__global__ void largestBlock(int *out) { READ_LAST_LANE(out); }
void launchByDevice(int *out) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  halfOfWarpSize<<<1, device.warpSize / 2>>>(out);
  largestBlock<<<1, device.maxThreadsPerBlock>>>(out);
}

__global__ void invalidLaunch(int *out) { READ_LAST_LANE(out); }
void launchTooLarge(int *out) { invalidLaunch<<<1, 1030>>>(out); }

__global__ void onlyBlock() {
  if (blockIdx.x == 1 && threadIdx.x < 16)
    __syncwarp();
}
__global__ void secondBlock() {
  if (blockIdx.x == 1 && threadIdx.x < 16)
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff names lanes 16-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE+5]]:3: note: for example with <<<2, 32>>>, in warp 0 of block 1: ################................
    __syncwarp();
}
void launchBlocks() {
  onlyBlock<<<1, 32>>>();
  secondBlock<<<2, 32>>>();
}

// Warps are cut from the linear thread number.
__global__ void rowsOfAWarp() {
  if (threadIdx.y == 0)
    __syncwarp();
}
__global__ void rowsOfHalfAWarp() {
  if (threadIdx.y == 0)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 16-31, which do not make this call [cuda-divergent-sync]
    __syncwarp();
}
__global__ void planesOfAWarp() {
  if (threadIdx.z == 1)
    __syncwarp();
}
void launchShapes() {
  rowsOfAWarp<<<1, dim3(32, 4)>>>();
  rowsOfHalfAWarp<<<1, dim3(16, 4)>>>();
  planesOfAWarp<<<1, dim3(8, 4, 2)>>>();
}

// The host code cannot be run to these launches, so only what no input avoids is reported.
__global__ void sizeMightFit(int n) { VOTE_BELOW(n); }
__global__ void nothingFits() {
  if (threadIdx.x % 2)
    // CHECK: :[[@LINE+1]]:5: warning: mask 0xffffffff names lanes 0, 2, 4, 6, ..., which do not make this call [cuda-divergent-sync]
    __syncwarp();
}
void launchForOneKey(unsigned key, int n) {
  if (key * key * 2654435761u != 0x5bd1e991u)
    return;
  sizeMightFit<<<1, 64>>>(n);
  nothingFits<<<1, 64>>>();
}

__global__ void checkedByLastSize(int n) { VOTE_BELOW(n); }
void launchCheckedByLastSize(torch::Tensor x) {
  TORCH_CHECK(x.size(-1) == 128);
  checkedByLastSize<<<(x.numel() + 127) / 128, 128>>>(x.numel());
}

__constant__ int copiedSize;
__global__ void sizeInASymbol() { VOTE_BELOW(copiedSize); }
void launchAfterCopy() {
  int size = 64;
  cudaMemcpyToSymbol(copiedSize, &size, sizeof size);
  sizeInASymbol<<<1, 128>>>();
}

// CHECK: :[[@LINE+1]]:40: warning: mask 0xffffffff names lanes 1-31, which do not make this call [cuda-divergent-sync]
__global__ void sizeFromInput(int n) { VOTE_BELOW(n); }
void launchFromInput() {
  int n;
  std::cin >> n;
  sizeFromInput<<<(n + 63) / 64, 64>>>(n);
}
