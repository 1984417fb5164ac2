// Launches through a function that has no body here, or with arguments of undeclared types.
// RUN: not warplint --no-toolkit -DTHREADS=64 %s | FileCheck %s --implicit-check-not=warning:
// RUN: warplint --no-toolkit -DTHREADS=32 %s

#include <orbit/all.h>

// Each is right for one warp only.
#define KERNEL(name) \
  template <class T> __global__ void name(T *out, const T *in) { \
    __shared__ float tile[64]; \
    tile[threadIdx.x] = in[threadIdx.x]; \
    __syncwarp(); \
    out[blockIdx.x * 64 + threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x]; \
  }

// CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 0 reads 'tile[63]'
KERNEL(byFunction)
void launchByFunction(float *out, const float *in, cudaStream_t stream) {
  orbit::LaunchKernel(byFunction<float>, 1, THREADS, 0, stream, out, in);
}

// CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 0 reads 'tile[63]'
KERNEL(byMacro)
void launchByMacro(float *out, const float *in, cudaStream_t stream) {
  ORBIT_LAUNCH_KERNEL((byMacro<float>), dim3(1), dim3(THREADS), 0, stream, out, in);
}

// CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 0 reads 'tile[63]'
KERNEL(byAddresses)
void addNode(void *kernel, dim3 grid, dim3 cluster, dim3 block, unsigned bytes, void **arguments);
void launchByAddresses(float *out, const float *in) {
  void *arguments[] = {&out, &in};
  addNode((void *)byAddresses<float>, 2, 2, THREADS, 0, arguments);
}

// CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 0 reads 'tile[63]'
KERNEL(withVectors)
template <class T> void launchWithVectors(int n) {
  orbit::Vector<T> out(n), in(n);
  auto items = in.data();
  withVectors<T><<<1, THREADS>>>(out.data(), items);
}
template void launchWithVectors<float>(int);
