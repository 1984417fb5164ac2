// Stock clang-tidy, with the plugin loaded, reports what the command does.

// DEFINE: %{headers} = %root/share/warplint/include
// REQUIRES: plugin
// DEFINE: %{tidy} = clang-tidy --load=%plugin --checks='-*,cuda-*' %s
// DEFINE: %{flags} = --cuda-device-only --cuda-gpu-arch=sm_80 --cuda-path=%{headers} \
// DEFINE:   -nocudainc -nocudalib -nostdinc -w -Xclang -fcuda-allow-variadic-functions \
// DEFINE:   -isystem %{headers}/cuda -isystem %{headers}/std -include warplint_prelude.h

// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
// RUN: %{tidy} --config={} -- %{flags} | FileCheck %s --implicit-check-not=warning:
// RUN: %{tidy} --config='{CheckOptions: {cuda-divergent-barrier.Strict: true}}' -- %{flags} \
// RUN:   | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:

__device__ int swapPairs(int v) { return __shfl_xor_sync(0xffffffff, v, 1); }

__global__ void ragged(int *data, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+4]]:25: warning: mask 0xffffffff names lanes 5-31, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-2]]:7: note: lanes part here: 'threadIdx.x < n' is false in lanes 5-31
    // CHECK: :[[@LINE-6]]:42: note: 'swapPairs' calls '__shfl_xor_sync' here
    // CHECK: :[[@LINE+3]]:{{[0-9]+}}: note: for example with <<<1, 64>>> and n = 37, in warp 1: #####...........................
    data[threadIdx.x] = swapPairs(data[threadIdx.x]);
}
void launch(int *data) { ragged<<<1, 64>>>(data, 37); }

__global__ void suppressed() {
  if (threadIdx.x < 4)
    __syncwarp(); // NOLINT(cuda-divergent-sync)
}

__global__ void returnAboveABarrier() {
  if (threadIdx.x >= 4)
    return;
  // STRICT: :[[@LINE+1]]:3: warning: this barrier waits for the whole block, {{.*}} [cuda-divergent-barrier]
  __syncthreads();
}
