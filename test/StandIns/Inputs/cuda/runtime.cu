// What a file may use without including anything.

__managed__ int total;
__constant__ float weights[4];

template <class T> __global__ void __launch_bounds__(256, 2) warp(T *data) {
  extern __shared__ __align__(16) char scratch[];
  unsigned mask = __ballot_sync(__activemask(), threadIdx.x < warpSize);
  T value = __shfl_sync(mask, __ldg(data), 0) +
            __shfl_up_sync(mask, __ldcs(data), 1, 16);
  value += __shfl_down_sync(mask, value, 1) + __shfl_xor_sync(mask, value, 1);
  int same;
  total = __any_sync(mask, 1) + __all_sync(mask, 1) +
          __match_any_sync(mask, value) + __match_all_sync(mask, value, &same) +
          __reduce_add_sync(mask, same) + __syncthreads_count(1) +
          __popc(mask) + __ffs(mask) + __clz(mask);
  __syncwarp();
  __syncthreads();
  atomicAdd(data, min(value, T(1)));
  __stcs(data, value);
}

__global__ void mathematics(float4 *out, double d, int n) {
  static_assert(sizeof(sqrt(1.0f)) == 4 && sizeof(sqrt(n)) == 8 &&
                sizeof(max(1.0f, d)) == 8);
  static_assert(alignof(float4) == 16 && alignof(char4) == 4 &&
                sizeof(float3) == 12);
  float x = rsqrtf(fmaxf(weights[0], __expf(1))) + __int_as_float(n) +
            __float2int_rn(pow(d, 2));
  out[min(threadIdx.x, n)] = make_float4(x, abs(x), isnan(x), clock64());
  printf("%d\n", n);
  int *fresh = new int[n];
  delete[] fresh;
}

void launch(int n, cudaStream_t stream) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  cudaMemcpyToSymbol(weights, data, sizeof weights);
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  warp<<<dim3(max(n, 1), 2), device.maxThreadsPerBlock, 0, stream>>>(data);
  [&] { warp<<<1, 32>>>(&total); }();
  void *arguments[] = {&data};
  cudaLaunchKernel((void *)warp<float>, 1, 32, arguments, 0, stream);
  cudaLaunchConfig_t config = {};
  cudaLaunchKernelEx(&config, warp<float>, data);
  if (cudaDeviceSynchronize() != cudaSuccess)
    exit(EXIT_FAILURE);
}
