// What wgmma does on a GPU. Each kernel ends with the right sum, or has read stale data.
// To record them again, on sm_90a:
//
//   nvcc -gencode arch=compute_90a,code=sm_90a products.cu -o products
//   ./products > products.txt

#include <cstdio>

#define PTX(text) asm volatile(text ::: "memory")
#define EIGHT(at)                                                                                  \
  "+f"(sum[at]), "+f"(sum[at + 1]), "+f"(sum[at + 2]), "+f"(sum[at + 3]), "+f"(sum[at + 4]),       \
      "+f"(sum[at + 5]), "+f"(sum[at + 6]), "+f"(sum[at + 7])
// Both matrices are the tile, with no swizzle.
#define MULTIPLY                                                                                   \
  PTX("wgmma.fence.sync.aligned;");                                                                \
  _Pragma("unroll") for (int round = 0; round < 4; ++round) asm volatile(                          \
      "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, "   \
      "%9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, "  \
      "%27, %28, %29, %30, %31}, %32, %32, 1, 1, 1, 0, 0;"                                         \
      : EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24)                                                   \
      : "l"((__cvta_generic_to_shared(tile) & 0x3ffff) >> 4 | 8ul << 16 | 16ul << 32)              \
      : "memory")
#define COMMIT PTX("wgmma.commit_group.sync.aligned;")
#define AWAIT(left) PTX("wgmma.wait_group.sync.aligned " #left ";")
#define FILL(bits) tile[threadIdx.x] = {bits, bits, bits, bits}
#define ONES 0x3c003c00
#define PUBLISH                                                                                    \
  PTX("fence.proxy.async;");                                                                       \
  __syncthreads()
#define KERNEL(name, ...)                                                                          \
  __global__ void name(int *isStale) {                                                             \
    __shared__ __align__(128) uint4 tile[128];                                                     \
    float sum[32] = {};                                                                            \
    FILL(0);                                                                                       \
    PUBLISH;                                                                                       \
    __VA_ARGS__;                                                                                   \
    COMMIT;                                                                                        \
    AWAIT(0);                                                                                      \
    for (float each : sum)                                                                         \
      if (each != 64)                                                                              \
        atomicOr(isStale, 1);                                                                      \
  }
#define START                                                                                      \
  FILL(ONES);                                                                                      \
  PUBLISH;                                                                                         \
  MULTIPLY

KERNEL(awaitedProduct, START; COMMIT; AWAIT(0); __syncthreads(); FILL(0))
KERNEL(blockBarrierAwaitsNoProduct, START; COMMIT; __syncthreads(); FILL(0))
KERNEL(latestProductsStayInFlight, START; COMMIT; AWAIT(1); __syncthreads(); FILL(0))
KERNEL(emptyGroupOfProductsCounts, START; COMMIT; COMMIT; AWAIT(1); __syncthreads(); FILL(0))

#define RUN(name)                                                                                  \
  cudaMemset(isStale, 0, sizeof seen);                                                             \
  for (int round = 0; round < 200; ++round)                                                        \
    name<<<1024, 128>>>(isStale);                                                                  \
  printf(#name " %s\n", cudaMemcpy(&seen, isStale, sizeof seen, cudaMemcpyDeviceToHost) ? "fails"  \
                        : seen ? "is-stale"                                                        \
                               : "ends")

int main() {
  int *isStale, seen;
  cudaMalloc(&isStale, sizeof seen);
  RUN(awaitedProduct);
  RUN(blockBarrierAwaitsNoProduct);
  RUN(latestProductsStayInFlight);
  RUN(emptyGroupOfProductsCounts);
}
