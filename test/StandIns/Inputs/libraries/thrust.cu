#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/std/cstddef>
#include <cuda/std/limits>
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/memory.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

__global__ void draw(float *out, int *count) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  init(&barrier, blockDim.x);
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  out[threadIdx.x] =
      curand_uniform(&state) * cuda::std::numeric_limits<float>::max();
  cuda::atomic_ref<int, cuda::thread_scope_device>(*count).fetch_add(
      1, cuda::memory_order_relaxed);
  barrier.arrive_and_wait();
}

float launch(int n, int *count) {
  thrust::device_vector<float> values(n);
  draw<<<1, values.size()>>>(thrust::raw_pointer_cast(values.data()), count);
  thrust::sort(thrust::device, values.begin(), values.end(),
               thrust::greater<float>());
  return thrust::reduce(values.begin(), values.end()) + values[0];
}

__global__ void widen(const cuda::std::byte *bytes, unsigned *out) {
  thrust::raw_reference_cast(out[threadIdx.x]) = cuda::std::to_integer<unsigned>(bytes[threadIdx.x]);
}
