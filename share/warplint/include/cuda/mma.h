// Warp matrix functions. None has a body: warplint knows them by name.
#pragma once
#include "cuda_bf16.h"
#pragma clang force_cuda_host_device begin

namespace nvcuda::wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}
namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

template <class _Tp> struct __storage {
  using type = _Tp;
};
template <> struct __storage<precision::tf32> {
  using type = float;
};
template <> struct __storage<experimental::precision::u4> {
  using type = unsigned;
};
template <> struct __storage<experimental::precision::s4> {
  using type = int;
};
template <> struct __storage<experimental::precision::b1> {
  using type = unsigned;
};

template <class _Use, int _Rows, int _Columns, int _Depth, class _Tp, class _Layout = void>
struct fragment {
  using element_type = typename __storage<_Tp>::type;
  using storage_element_type = element_type;
  // A lane holds a 32nd of the tile, but always 16 halves of an operand.
  static constexpr int num_elements =
      __is_same(_Use, accumulator) ? _Rows * _Columns / 32
      : __is_same(_Tp, __half)     ? 16
                                   : (__is_same(_Use, matrix_a) ? _Rows : _Columns) * _Depth / 32;
  static constexpr int num_storage_elements = num_elements;
  element_type x[num_elements];
};

template <class _Fragment> void fill_fragment(_Fragment &, typename _Fragment::element_type);
template <class _Fragment> void load_matrix_sync(_Fragment &, const void *, unsigned);
template <class _Fragment> void load_matrix_sync(_Fragment &, const void *, unsigned, layout_t);
template <class _Fragment> void store_matrix_sync(void *, const _Fragment &, unsigned, layout_t);
template <class _Out, class _Left, class _Right, class _In>
void mma_sync(_Out &, const _Left &, const _Right &, const _In &, bool = false);
template <class _Out, class _Left, class _Right>
void bmma_sync(_Out &, const _Left &, const _Right &, const _Out &,
               experimental::bmmaBitOp = experimental::bmmaBitOpXOR,
               experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC);
float __float_to_tf32(float);
} // namespace nvcuda::wmma

#pragma clang force_cuda_host_device end
