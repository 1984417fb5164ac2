#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <mma.h>
#include <type_traits>

template <class One, class Two>
__global__ void arithmetic(One *one, Two *two, float f) {
  static_assert(sizeof(One) == 2 && alignof(Two) == 4);
  static_assert(std::is_same_v<decltype(one[0] * one[1]), One>);
  __shared__ One tile[32];
  tile[0] = f;
  volatile One *seen = tile;
  seen[1] = one[0];
  One sum = f > 0 ? one[0] + one[1] : -one[2];
  sum += __shfl_xor_sync(0xffffffff, sum, 1);
  two[0] = __hfma2(two[0], two[1] * two[2], Two(sum, __hmax(sum, One(0))));
  atomicAdd(one,
            static_cast<One>(__low2float(two[0]) + float(__nv_fp8_e4m3(f))));
}
template __global__ void arithmetic(half *, half2 *, float);
template __global__ void arithmetic(nv_bfloat16 *, nv_bfloat162 *, float);

__global__ void matrices(const half *in, float *out) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  static_assert(decltype(a)::num_elements == 16 &&
                decltype(c)::num_elements == 8);
  fill_fragment(c, 0.0f);
  load_matrix_sync(a, in, 16);
  load_matrix_sync(b, in, 16);
  mma_sync(c, a, b, c);
  c.x[0] += __half2float(__float2half_rn(1));
  store_matrix_sync(out, c, 16, mem_row_major);
}
