// CUB. No collective needs a body: warplint knows them by name.
#pragma once
#include "../../std/std_algorithm.h"
#include "../cuda_bf16.h"
#include "../warplint_libcudacxx.h"
#pragma clang force_cuda_host_device begin

#define CUB_VERSION 200700
#define CUB_MAJOR_VERSION 2
#define CUB_MINOR_VERSION 7
#define CUB_PTX_ARCH __CUDA_ARCH__
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CUB_WARP_THREADS(arch) 32
#define CUB_NS_QUALIFIER ::cub
#define CUB_RUNTIME_FUNCTION __host__ __device__
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_QUOTIENT_CEILING(a, b) (((a) + (b) - 1) / (b))
#define CUB_ROUND_UP_NEAREST(a, b) (CUB_QUOTIENT_CEILING(a, b) * (b))
#define CubDebug(status) (status)
#define CubDebugExit(status) ((status) ? exit(1) : (void)0)

namespace cub {
struct NullType {};
template <int _Value> struct Int2Type {
  enum { VALUE = _Value };
};
template <int _Value> struct Log2 {
  enum { VALUE = _Value <= 1 ? 0 : 32 - __builtin_clz(_Value - 1) };
};
template <int _Value> struct PowerOfTwo {
  enum { VALUE = (_Value & (_Value - 1)) == 0 };
};
template <bool _If, class _Tp, class _Up> struct If {
  using Type = std::conditional_t<_If, _Tp, _Up>;
};
template <class _Tp> struct Uninitialized {
  alignas(_Tp) char __bytes[sizeof(_Tp)];
  _Tp &Alias() { return reinterpret_cast<_Tp &>(*this); }
};
template <class _Key, class _Value> struct KeyValuePair {
  using Key = _Key;
  using Value = _Value;
  _Key key;
  _Value value;
  KeyValuePair() = default;
  constexpr KeyValuePair(const _Key &__k, const _Value &__v) : key(__k), value(__v) {}
};
template <class _Tp> struct DoubleBuffer {
  _Tp *d_buffers[2];
  int selector;
  DoubleBuffer(_Tp * = nullptr, _Tp * = nullptr);
  _Tp *Current(), *Alternate();
};
template <class _Tp> struct Traits {
  using UnsignedBits = std::conditional_t<
      sizeof(_Tp) == 8, unsigned long long,
      std::conditional_t<sizeof(_Tp) == 4, unsigned,
                         std::conditional_t<sizeof(_Tp) == 2, unsigned short, unsigned char>>>;
  // The bits of a key, such that they sort as unsigned numbers.
  static constexpr UnsignedBits __top = UnsignedBits(1) << (8 * sizeof(UnsignedBits) - 1);
  static UnsignedBits __flipped(bool __is_negative) {
    if (std::is_integral<_Tp>::value)
      return std::is_signed<_Tp>::value ? __top : 0;
    return __is_negative ? UnsignedBits(-1) : __top;
  }
  static UnsignedBits TwiddleIn(UnsignedBits __key) { return __key ^ __flipped(__key & __top); }
  static UnsignedBits TwiddleOut(UnsignedBits __key) { return __key ^ __flipped(!(__key & __top)); }
  static _Tp Max(), Lowest();
};
template <class _Tp> struct NumericTraits : Traits<_Tp> {};
template <class _Tp> struct FpLimits : Traits<_Tp> {};
template <class _Tp, class _Up> constexpr _Tp DivideAndRoundUp(_Tp __a, _Up __b) {
  return (__a + __b - 1) / __b;
}

struct Sum : std::plus<> {};
struct Difference : std::minus<> {};
struct Equality : std::equal_to<> {};
struct Inequality : std::not_equal_to<> {};
struct Max : cuda::maximum<> {};
struct Min : cuda::minimum<> {};
struct ArgMax {
  template <class _Tp> _Tp operator()(const _Tp &, const _Tp &) const;
};
struct ArgMin {
  template <class _Tp> _Tp operator()(const _Tp &, const _Tp &) const;
};
template <class _Tp> struct CastOp {
  template <class _Up> _Tp operator()(const _Up &__x) const { return _Tp(__x); }
};

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };
enum WarpLoadAlgorithm {
  WARP_LOAD_DIRECT,
  WARP_LOAD_STRIPED,
  WARP_LOAD_VECTORIZE,
  WARP_LOAD_TRANSPOSE
};
enum WarpStoreAlgorithm {
  WARP_STORE_DIRECT,
  WARP_STORE_STRIPED,
  WARP_STORE_VECTORIZE,
  WARP_STORE_TRANSPOSE
};
enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };
enum CacheLoadModifier {
  LOAD_DEFAULT,
  LOAD_CA,
  LOAD_CG,
  LOAD_CS,
  LOAD_CV,
  LOAD_LDG,
  LOAD_VOLATILE
};
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

#define __WARPLINT_COLLECTIVE(name) \
  struct TempStorage { \
    alignas(16) char __bytes[16]; \
  }; \
  TempStorage *__storage; \
  name(); \
  name(TempStorage &);
// Outputs are passed by reference, in a position that varies with the overload.
#define __WARPLINT_METHOD(name) template <int = 0, class... _As> void name(_As &&...);
#define __WARPLINT_SCANS \
  __WARPLINT_METHOD(InclusiveSum) \
  __WARPLINT_METHOD(ExclusiveSum) __WARPLINT_METHOD(InclusiveScan) __WARPLINT_METHOD(ExclusiveScan)

template <class _Tp, int _Lanes = 32, int = 0> struct WarpReduce {
  __WARPLINT_COLLECTIVE(WarpReduce)
  _Tp Sum(_Tp), Sum(_Tp, int), Max(_Tp), Max(_Tp, int), Min(_Tp), Min(_Tp, int),
      Reduce(_Tp, __anything), Reduce(_Tp, __anything, int), HeadSegmentedSum(_Tp, int),
      TailSegmentedSum(_Tp, int), HeadSegmentedReduce(_Tp, int, __anything),
      TailSegmentedReduce(_Tp, int, __anything);
};
template <class _Tp, int _Lanes = 32, int = 0> struct WarpScan {
  __WARPLINT_COLLECTIVE(WarpScan)
  __WARPLINT_SCANS
  __WARPLINT_METHOD(Scan)
  _Tp Broadcast(_Tp, unsigned);
};
template <class _Tp, int _Items, WarpLoadAlgorithm = WARP_LOAD_DIRECT, int _Lanes = 32, int = 0>
struct WarpLoad {
  __WARPLINT_COLLECTIVE(WarpLoad)
  template <class _It, class... _As> void Load(_It, _Tp (&)[_Items], _As...);
};
template <class _Tp, int _Items, WarpStoreAlgorithm = WARP_STORE_DIRECT, int _Lanes = 32, int = 0>
struct WarpStore {
  __WARPLINT_COLLECTIVE(WarpStore)
  template <class _It, class... _As> void Store(_It, const _Tp (&)[_Items], _As...);
};
template <class _Tp, int _Items, int _Lanes = 32, WarpExchangeAlgorithm = WARP_EXCHANGE_SMEM>
struct WarpExchange {
  __WARPLINT_COLLECTIVE(WarpExchange)
  __WARPLINT_METHOD(BlockedToStriped)
  __WARPLINT_METHOD(StripedToBlocked)
  __WARPLINT_METHOD(ScatterToStriped)
};
template <class _Key, int _Items, int _Lanes = 32, class _Value = NullType, int = 0>
struct WarpMergeSort {
  __WARPLINT_COLLECTIVE(WarpMergeSort)
  __WARPLINT_METHOD(Sort)
  __WARPLINT_METHOD(StableSort)
};

template <class _Tp, int _DimX, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int _DimY = 1,
          int _DimZ = 1, int = 0>
struct BlockReduce {
  __WARPLINT_COLLECTIVE(BlockReduce)
  _Tp Sum(_Tp), Sum(_Tp, int), Reduce(_Tp, __anything), Reduce(_Tp, __anything, int);
  template <int _Items> _Tp Sum(const _Tp (&)[_Items]);
  template <int _Items> _Tp Reduce(const _Tp (&)[_Items], __anything);
};
template <class _Tp, int _DimX, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int _DimY = 1,
          int _DimZ = 1, int = 0>
struct BlockScan {
  __WARPLINT_COLLECTIVE(BlockScan)
  __WARPLINT_SCANS
};
// Loads and stores that exchange nothing are plain accesses, with `place` for an item's index.
// No block is larger than they are told.
template <class _It, class _Offset, class _Tp>
__WARPLINT_MODEL _Offset LowerBound(_It __from, _Offset __count, _Tp __value) {
  _Offset __low = 0;
  while (__low < __count)
    if (_Offset __middle = __low + (__count - __low) / 2; __from[__middle] < __value)
      __low = __middle + 1;
    else
      __count = __middle;
  return __low;
}
template <class _It, class _Offset, class _Tp>
__WARPLINT_MODEL _Offset UpperBound(_It __from, _Offset __count, _Tp __value) {
  _Offset __low = 0;
  while (__low < __count)
    if (_Offset __middle = __low + (__count - __low) / 2; __value < __from[__middle])
      __count = __middle;
    else
      __low = __middle + 1;
  return __low;
}

#define __WARPLINT_DIRECT(layout, place, fits, ...) \
  template <__VA_ARGS__ class _Tp, int _Items, class _It, class... _Default> \
  __WARPLINT_MODEL void LoadDirect##layout(int __own_rank, _It __from, _Tp (&__own)[_Items], \
                                           int __end = __INT_MAX__, _Default... __default) { \
    __builtin_assume(fits); \
    for (int __item = 0; __item < _Items; ++__item) \
      if (place < __end) \
        __own[__item] = __from[place]; \
      else \
        ((__own[__item] = __default), ...); \
  } \
  template <__VA_ARGS__ class _Tp, int _Items, class _It> \
  __WARPLINT_MODEL void StoreDirect##layout(int __own_rank, _It __to, _Tp (&__own)[_Items], \
                                            int __end = __INT_MAX__) { \
    __builtin_assume(fits); \
    for (int __item = 0; __item < _Items; ++__item) \
      if (place < __end) \
        __to[place] = __own[__item]; \
  }
__WARPLINT_DIRECT(Blocked, __own_rank * _Items + __item, true)
__WARPLINT_DIRECT(Striped, __item * _Threads + __own_rank, __own_rank < _Threads, int _Threads, )
__WARPLINT_DIRECT(WarpStriped, (__own_rank / 32 * _Items + __item) * 32 + __own_rank % 32, true)
template <class _Tp, int _Items>
__WARPLINT_MODEL void LoadDirectBlockedVectorized(int __own_rank, const _Tp *__from,
                                                  _Tp (&__own)[_Items]) {
  LoadDirectBlocked(__own_rank, __from, __own);
}
template <class _Tp, int _Items>
__WARPLINT_MODEL void StoreDirectBlockedVectorized(int __own_rank, _Tp *__to,
                                                   _Tp (&__own)[_Items]) {
  StoreDirectBlocked(__own_rank, __to, __own);
}

__WARPLINT_MODEL int RowMajorTid(int __x, int __y, int __z) {
  return ((__z == 1 ? 0 : threadIdx.z) * __y + (__y == 1 ? 0 : threadIdx.y)) * __x + threadIdx.x;
}
// The transposing algorithms are known by name, so only the others come to these bodies.
#define __WARPLINT_BLOCK_ACCESS(verb, VERB, item) \
  template <class _Tp, int _DimX, int _Items, Block##verb##Algorithm _How = BLOCK_##VERB##_DIRECT, \
            int _DimY = 1, int _DimZ = 1, int = 0> \
  struct Block##verb { \
    __WARPLINT_COLLECTIVE(Block##verb) \
    template <class _It, class... _As> void verb(_It, item (&)[_Items], _As...); \
    template <class _Element, class... _As> \
    __WARPLINT_MODEL void verb(_Element *__tile, item (&__own)[_Items], _As... __rest) { \
      int __own_rank = RowMajorTid(_DimX, _DimY, _DimZ); \
      __builtin_assume(__own_rank < _DimX * _DimY * _DimZ); \
      if constexpr (_How == BLOCK_##VERB##_STRIPED) \
        verb##DirectStriped<_DimX * _DimY * _DimZ>(__own_rank, __tile, __own, __rest...); \
      else \
        verb##DirectBlocked(__own_rank, __tile, __own, __rest...); \
    } \
  };
__WARPLINT_BLOCK_ACCESS(Load, LOAD, _Tp)
__WARPLINT_BLOCK_ACCESS(Store, STORE, const _Tp)
template <class _Tp, int _DimX, int _Items, bool _TimeSliced = false, int _DimY = 1, int _DimZ = 1,
          int = 0>
struct BlockExchange {
  __WARPLINT_COLLECTIVE(BlockExchange)
  __WARPLINT_METHOD(BlockedToStriped)
  __WARPLINT_METHOD(StripedToBlocked)
  __WARPLINT_METHOD(BlockedToWarpStriped)
  __WARPLINT_METHOD(WarpStripedToBlocked)
  __WARPLINT_METHOD(ScatterToBlocked)
  __WARPLINT_METHOD(ScatterToStriped)
  __WARPLINT_METHOD(ScatterToStripedGuarded)
  __WARPLINT_METHOD(ScatterToStripedFlagged)
};
template <class _Key, int _DimX, int _Items, class _Value = NullType, int _Bits = 4,
          bool _Memoize = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          cudaSharedMemConfig = cudaSharedMemBankSizeFourByte, int _DimY = 1, int _DimZ = 1,
          int = 0>
struct BlockRadixSort {
  __WARPLINT_COLLECTIVE(BlockRadixSort)
  __WARPLINT_METHOD(Sort)
  __WARPLINT_METHOD(SortDescending)
  __WARPLINT_METHOD(SortBlockedToStriped)
  __WARPLINT_METHOD(SortDescendingBlockedToStriped)
};
template <class _Key, int _DimX, int _Items, class _Value = NullType, int _DimY = 1, int _DimZ = 1>
struct BlockMergeSort {
  __WARPLINT_COLLECTIVE(BlockMergeSort)
  __WARPLINT_METHOD(Sort)
  __WARPLINT_METHOD(StableSort)
};
template <class _Tp, int _DimX, int _DimY = 1, int _DimZ = 1, int = 0> struct BlockDiscontinuity {
  __WARPLINT_COLLECTIVE(BlockDiscontinuity)
  __WARPLINT_METHOD(FlagHeads)
  __WARPLINT_METHOD(FlagTails)
  __WARPLINT_METHOD(FlagHeadsAndTails)
};
template <class _Tp, int _DimX, int _DimY = 1, int _DimZ = 1, int = 0>
struct BlockAdjacentDifference {
  __WARPLINT_COLLECTIVE(BlockAdjacentDifference)
  __WARPLINT_METHOD(SubtractLeft)
  __WARPLINT_METHOD(SubtractRight)
  __WARPLINT_METHOD(SubtractLeftPartialTile)
  __WARPLINT_METHOD(SubtractRightPartialTile)
  __WARPLINT_METHOD(FlagHeads)
};
template <class _Tp, int _DimX, int _DimY = 1, int _DimZ = 1, int = 0> struct BlockShuffle {
  __WARPLINT_COLLECTIVE(BlockShuffle)
  __WARPLINT_METHOD(Offset)
  __WARPLINT_METHOD(Rotate)
  __WARPLINT_METHOD(Up)
  __WARPLINT_METHOD(Down)
};
template <class _Tp, int _DimX, int _Items, int _Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT,
          int _DimY = 1, int _DimZ = 1, int = 0>
struct BlockHistogram {
  __WARPLINT_COLLECTIVE(BlockHistogram)
  __WARPLINT_METHOD(InitHistogram)
  __WARPLINT_METHOD(Histogram)
  __WARPLINT_METHOD(Composite)
};

template <int _Lanes, class _Tp> _Tp ShuffleUp(_Tp, int, int, unsigned);
template <int _Lanes, class _Tp> _Tp ShuffleDown(_Tp, int, int, unsigned);
template <int _Lanes, class _Tp> _Tp ShuffleIndex(_Tp, int, unsigned);
__WARPLINT_REGISTER(LaneId, laneid)
__WARPLINT_REGISTER(LaneMaskLt, lanemask_lt)
__WARPLINT_REGISTER(LaneMaskLe, lanemask_le)
__WARPLINT_REGISTER(LaneMaskGt, lanemask_gt)
__WARPLINT_REGISTER(LaneMaskGe, lanemask_ge)
unsigned WarpId();
inline void CTA_SYNC() { __syncthreads(); }
inline void WARP_SYNC(unsigned __mask) { __syncwarp(__mask); }
template <int _Lanes> constexpr unsigned WarpMask(unsigned __warp) {
  return ~0u >> (32 - _Lanes) << (PowerOfTwo<_Lanes>::VALUE && _Lanes < 32 ? __warp * _Lanes : 0);
}
template <class _Tp, int _Threads, int = 0> struct BlockRakingLayout {
  static constexpr int SHARED_ELEMENTS = _Threads, SEGMENT_LENGTH = (_Threads + 31) / 32,
                       RAKING_THREADS = (_Threads + SEGMENT_LENGTH - 1) / SEGMENT_LENGTH,
                       UNGUARDED = _Threads % RAKING_THREADS == 0;
  struct TempStorage {
    _Tp __items[RAKING_THREADS * SEGMENT_LENGTH];
  };
  static _Tp *PlacementPtr(TempStorage &__grid, unsigned __rank) { return __grid.__items + __rank; }
  static _Tp *RakingPtr(TempStorage &__grid, unsigned __rank) {
    return __grid.__items + __rank * SEGMENT_LENGTH;
  }
};
template <class _Tp> constexpr unsigned BFE(_Tp __x, unsigned __first, unsigned __count) {
  return __x >> __first & ((1ull << __count) - 1);
}
template <CacheLoadModifier, class _It> auto ThreadLoad(_It __p) { return *__p; }
template <CacheStoreModifier, class _It, class _Tp> void ThreadStore(_It __p, _Tp __x) {
  *__p = __x;
}

template <class _Tp> struct __input_iterator {
  using value_type = _Tp;
  __input_iterator(__anything = {}, __anything = {});
  _Tp operator*() const, operator[](ptrdiff_t) const;
  __input_iterator operator+(ptrdiff_t) const, &operator++(), &operator+=(ptrdiff_t);
};
template <class _Tp, class = ptrdiff_t> using CountingInputIterator = __input_iterator<_Tp>;
template <class _Tp, class = ptrdiff_t> using ConstantInputIterator = __input_iterator<_Tp>;
template <class _Tp, class, class, class = ptrdiff_t>
using TransformInputIterator = __input_iterator<_Tp>;
template <CacheLoadModifier, class _Tp, class = ptrdiff_t>
using CacheModifiedInputIterator = __input_iterator<_Tp>;
template <class _It, class _Offset = ptrdiff_t>
using ArgIndexInputIterator =
    __input_iterator<KeyValuePair<_Offset, typename std::iterator_traits<_It>::value_type>>;

// Every device-wide algorithm begins with its scratch space and that space's size.
typedef cudaError_t __algorithm(void *, size_t &, ...);
struct DeviceReduce {
  static __algorithm Reduce, Sum, Min, Max, ArgMin, ArgMax, ReduceByKey, TransformReduce;
};
struct DeviceSegmentedReduce : DeviceReduce {};
struct DeviceScan {
  static __algorithm InclusiveSum, ExclusiveSum, InclusiveScan, ExclusiveScan, InclusiveSumByKey,
      ExclusiveSumByKey, InclusiveScanByKey, ExclusiveScanByKey;
};
struct DeviceRadixSort {
  static __algorithm SortKeys, SortPairs, SortKeysDescending, SortPairsDescending;
};
struct DeviceSegmentedRadixSort : DeviceRadixSort {};
struct DeviceMergeSort : DeviceRadixSort {
  static __algorithm StableSortKeys, StableSortPairs, SortKeysCopy, SortPairsCopy;
};
struct DeviceSegmentedSort : DeviceMergeSort {};
struct DeviceSelect {
  static __algorithm Flagged, If, Unique, UniqueByKey;
};
struct DevicePartition : DeviceSelect {};
struct DeviceRunLengthEncode {
  static __algorithm Encode, NonTrivialRuns;
};
struct DeviceHistogram {
  static __algorithm HistogramEven, HistogramRange;
};
struct CachingDeviceAllocator {
  CachingDeviceAllocator(...);
  __cuda_function DeviceAllocate, DeviceFree, FreeAllCached;
};
} // namespace cub

#pragma clang force_cuda_host_device end
