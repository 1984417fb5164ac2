// A test of an mbarrier orders nothing unless its thread acts on the result.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cuda/ptx>
namespace ptx = cuda::ptx;

#define TEST ptx::mbarrier_try_wait_parity(&full, 0)
#define COPY_THEN(name, wait)                                                                      \
  __global__ void name(const float *in, float *out) {                                              \
    __shared__ alignas(16) float tile[64];                                                         \
    __shared__ uint64_t full;                                                                      \
    if (threadIdx.x == 0)                                                                          \
      ptx::mbarrier_init(&full, 1);                                                                \
    __syncthreads();                                                                               \
    if (threadIdx.x == 0) {                                                                        \
      ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &full,   \
                                     sizeof tile);                                                 \
      ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, tile, in, sizeof tile, &full);     \
    }                                                                                              \
    wait;                                                                                          \
    out[threadIdx.x] = tile[threadIdx.x];                                                          \
  }                                                                                                \
  void launch##name(float *in, float *out) { name<<<1, 64>>>(in, out); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-async-copy]
COPY_THEN(once, TEST)
COPY_THEN(untilTrue, TEST; while (!TEST))
