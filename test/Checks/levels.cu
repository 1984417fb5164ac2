// Each level shows what the one before it does, and more.
// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --pedantic %s | FileCheck %s --check-prefixes=CHECK,PEDANTIC --implicit-check-not=warning:
// RUN: not warplint --strict %s | FileCheck %s --check-prefixes=CHECK,PEDANTIC,STRICT --implicit-check-not=warning:

// RUN: rm -rf %t && mkdir -p %t/.git && cp %s %t && cd %t
// RUN: echo 'CheckOptions: {cuda-divergent-barrier.Pedantic: true}' > .clang-tidy
// RUN: not warplint levels.cu | FileCheck %s --check-prefixes=CHECK,PEDANTIC --implicit-check-not=warning:

// The level outlasts a stored report.
// RUN: not warplint --strict --format=json levels.cu > report.json
// RUN: not warplint --merge report.json --format=json | diff report.json -
// RUN: grep '"pedantic": true' report.json | count 2

__global__ void serious() {
  if (threadIdx.x < 3)
    // CHECK: :[[@LINE+1]]:5: warning: mask
    __syncwarp();
}

__global__ void mild() {
  if (threadIdx.x > 3)
    return;
  // PEDANTIC: :[[@LINE+1]]:3: warning: this barrier
  __syncthreads();
}

__device__ unsigned unknown();
__global__ void unconfirmed() {
  // STRICT: :[[@LINE+1]]:3: warning: cannot confirm
  __syncwarp(unknown());
}
