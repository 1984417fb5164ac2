// Kernel templates whose launchers use a library that is not there.
// RUN: not warplint --no-toolkit --fail-on-partial %s | FileCheck %s --implicit-check-not=warning:
// RUN: not warplint --no-toolkit --stats %s 2>&1 | FileCheck %s --check-prefix=STATS --implicit-check-not=unconfirmed:
// STATS: undeclared, and taken as unknown: pool::Buffer, pool::Stream{{$}}

#include <pool/buffer.hpp>

template <class T, int Lane> __global__ void withStream(T *data, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: mask 0xffffffff names lanes
    data[threadIdx.x] = __shfl_sync(~0u, data[threadIdx.x], Lane);
}
void launchWithStream(int *data, int n, pool::Stream stream) {
  withStream<int, 0><<<1, 64, 0, stream.value()>>>(data, n);
}

template <class T, int Lane> __global__ void spelt(T *data, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: mask 0xffffffff names lanes
    data[threadIdx.x] = __shfl_sync(~0u, data[threadIdx.x], Lane);
}
void launchSpelt(pool::Buffer<int> buffer, int n) { spelt<int, 0><<<1, 64>>>(buffer.data(), n); }

// Only the argument that is not understood could tell its type.
template <int Lane, class T> __global__ void deduced(T *data, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: mask 0xffffffff names lanes
    data[threadIdx.x] = __shfl_sync(~0u, data[threadIdx.x], Lane);
}
void launchDeduced(pool::Buffer<int> buffer, int n) { deduced<0><<<1, 64>>>(buffer.data(), n); }

template <class T> __global__ void wholeWarps(T *data, const T *in, int n) {
  if (threadIdx.x < n)
    data[threadIdx.x] = __shfl_sync(~0u, in[threadIdx.x], 0);
}
void launchWholeWarps(pool::Buffer<int> buffer, const int *in) {
  wholeWarps<<<1, 64>>>(buffer.data(), in, 32);
}
