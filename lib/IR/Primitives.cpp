#include "IR/Primitives.h"
#include "IR/IR.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace warplint::ir {
namespace {

using F = Family;
using K = SiteKind;

constexpr Primitive Primitives[] = {
    {F::Intrinsic, "__shfl_sync", K::ShuffleIndex, "mvlw", "9.7.9.6"},
    {F::Intrinsic, "__shfl_up_sync", K::ShuffleUp, "mvlw", "9.7.9.6"},
    {F::Intrinsic, "__shfl_down_sync", K::ShuffleDown, "mvlw", "9.7.9.6"},
    {F::Intrinsic, "__shfl_xor_sync", K::ShuffleXor, "mvlw", "9.7.9.6"},
    {F::Intrinsic, "__ballot_sync", K::Ballot, "mv", "9.7.13.9"},
    {F::Intrinsic, "__any_sync", K::Any, "mv", "9.7.13.9"},
    {F::Intrinsic, "__all_sync", K::All, "mv", "9.7.13.9"},
    {F::Intrinsic, "__uni_sync", K::Unanimous, "mv", "9.7.13.9"},
    {F::Intrinsic, "__match_any_sync", K::MatchAny, "mv", "9.7.13.10"},
    {F::Intrinsic, "__match_all_sync", K::MatchAll, "mvp", "9.7.13.10"},
    {F::Intrinsic, "__reduce_add_sync", K::ReduceAdd, "mv", "9.7.13.12"},
    {F::Intrinsic, "__reduce_min_sync", K::ReduceMin, "mv", "9.7.13.12"},
    {F::Intrinsic, "__reduce_max_sync", K::ReduceMax, "mv", "9.7.13.12"},
    {F::Intrinsic, "__reduce_and_sync", K::ReduceAnd, "mv", "9.7.13.12"},
    {F::Intrinsic, "__reduce_or_sync", K::ReduceOr, "mv", "9.7.13.12"},
    {F::Intrinsic, "__reduce_xor_sync", K::ReduceXor, "mv", "9.7.13.12"},
    {F::Intrinsic, "__syncwarp", K::SyncWarp, "m", "9.7.13.2"},
    {F::Intrinsic, "__activemask", K::ActiveMask, "", "9.7.13.11"},
    {F::Intrinsic, "__syncthreads", K::Barrier, "", "9.7.13.1"},
    {F::Intrinsic, "__syncthreads_count", K::BarrierCount, "v", "9.7.13.1"},
    {F::Intrinsic, "__syncthreads_and", K::BarrierAnd, "v", "9.7.13.1"},
    {F::Intrinsic, "__syncthreads_or", K::BarrierOr, "v", "9.7.13.1"},
    {F::Intrinsic, "__barrier_sync", K::NamedSync, "k", "9.7.13.1"},
    {F::Intrinsic, "__barrier_sync_count", K::NamedSync, "ka", "9.7.13.1"},
    {F::Intrinsic, "__nvvm_shfl_sync_idx_i32", K::ShuffleIndex, "mvlc",
     "9.7.9.6"},
    {F::Intrinsic, "__nvvm_shfl_sync_idx_f32", K::ShuffleIndex, "mvlc",
     "9.7.9.6"},
    {F::Intrinsic, "__nvvm_shfl_sync_up_i32", K::ShuffleUp, "mvlc", "9.7.9.6"},
    {F::Intrinsic, "__nvvm_shfl_sync_up_f32", K::ShuffleUp, "mvlc", "9.7.9.6"},
    {F::Intrinsic, "__nvvm_shfl_sync_down_i32", K::ShuffleDown, "mvlc",
     "9.7.9.6"},
    {F::Intrinsic, "__nvvm_shfl_sync_down_f32", K::ShuffleDown, "mvlc",
     "9.7.9.6"},
    {F::Intrinsic, "__nvvm_shfl_sync_bfly_i32", K::ShuffleXor, "mvlc",
     "9.7.9.6"},
    {F::Intrinsic, "__nvvm_shfl_sync_bfly_f32", K::ShuffleXor, "mvlc",
     "9.7.9.6"},
    {F::Intrinsic, "__nvvm_vote_ballot_sync", K::Ballot, "mv", "9.7.13.9"},
    {F::Intrinsic, "__nvvm_vote_any_sync", K::Any, "mv", "9.7.13.9"},
    {F::Intrinsic, "__nvvm_vote_all_sync", K::All, "mv", "9.7.13.9"},
    {F::Intrinsic, "__nvvm_vote_uni_sync", K::Unanimous, "mv", "9.7.13.9"},
    {F::Intrinsic, "__nvvm_match_any_sync_i32", K::MatchAny, "mv", "9.7.13.10"},
    {F::Intrinsic, "__nvvm_match_any_sync_i64", K::MatchAny, "mv", "9.7.13.10"},
    {F::Intrinsic, "__nvvm_bar_warp_sync", K::SyncWarp, "m", "9.7.13.2"},
    {F::Intrinsic, "__nvvm_activemask", K::ActiveMask, "", "9.7.13.11"},
    {F::Intrinsic, "__nvvm_bar0_popc", K::BarrierCount, "v", "9.7.13.1"},
    {F::Intrinsic, "__nvvm_bar0_and", K::BarrierAnd, "v", "9.7.13.1"},
    {F::Intrinsic, "__nvvm_bar0_or", K::BarrierOr, "v", "9.7.13.1"},
    {F::Intrinsic, "__nvvm_bar_sync", K::NamedSync, "k", "9.7.13.1"},
    {F::Intrinsic, "__nvvm_barrier_sync", K::NamedSync, "k", "9.7.13.1"},
    {F::Intrinsic, "__nvvm_barrier_sync_cnt", K::NamedSync, "ka", "9.7.13.1"},
    {F::Intrinsic, "__cluster_barrier_arrive", K::ClusterArrive, "",
     "9.7.13.3"},
    {F::Intrinsic, "__cluster_barrier_arrive_relaxed", K::ClusterArrive, "",
     "9.7.13.3"},
    {F::Intrinsic, "__cluster_barrier_wait", K::ClusterWait, "", "9.7.13.3"},
    {F::Intrinsic, "__cluster_map_shared_rank", K::MapShared, "ok", "9.7.9.23"},
    {F::Intrinsic, "__warplint_await_oldest_copies", K::AwaitOldestCopies, "",
     "cuda/pipeline"},

    {F::Legacy, "__shfl", K::ShuffleIndex, "vlw", "9.7.9.5"},
    {F::Legacy, "__shfl_up", K::ShuffleUp, "vlw", "9.7.9.5"},
    {F::Legacy, "__shfl_down", K::ShuffleDown, "vlw", "9.7.9.5"},
    {F::Legacy, "__shfl_xor", K::ShuffleXor, "vlw", "9.7.9.5"},
    {F::Legacy, "__ballot", K::Ballot, "v", "9.7.13.8"},
    {F::Legacy, "__any", K::Any, "v", "9.7.13.8"},
    {F::Legacy, "__all", K::All, "v", "9.7.13.8"},

    // As they act on a tile. On a whole block, each is a barrier.
    {F::Group, "sync", K::SyncWarp, "", "cooperative_groups.h"},
    {F::Group, "barrier_wait", K::SyncWarp, "", "cooperative_groups.h"},
    {F::Group, "barrier_arrive", K::ClusterArrive, "", "cooperative_groups.h"},
    {F::Group, "wait", K::SyncWarp, "", "cooperative_groups/memcpy_async.h"},
    {F::Group, "wait_prior", K::SyncWarp, "",
     "cooperative_groups/memcpy_async.h"},
    {F::Group, "map_shared_rank", K::MapShared, "ok", "cooperative_groups.h"},
    {F::Group, "coalesced_threads", K::ActiveMask, "", "cooperative_groups.h"},
    {F::Group, "binary_partition", K::Ballot, "v", "cooperative_groups.h"},
    {F::Group, "labeled_partition", K::MatchAny, "v", "cooperative_groups.h"},
    {F::Group, "shfl", K::ShuffleIndex, "vl", "cooperative_groups.h"},
    {F::Group, "shfl_up", K::ShuffleUp, "vl", "cooperative_groups.h"},
    {F::Group, "shfl_down", K::ShuffleDown, "vl", "cooperative_groups.h"},
    {F::Group, "shfl_xor", K::ShuffleXor, "vl", "cooperative_groups.h"},
    {F::Group, "ballot", K::Ballot, "v", "cooperative_groups.h"},
    {F::Group, "any", K::Any, "v", "cooperative_groups.h"},
    {F::Group, "all", K::Ballot, "v", "cooperative_groups.h"},
    {F::Group, "match_any", K::MatchAny, "v", "cooperative_groups.h"},
    {F::Group, "match_all", K::MatchAll, "vp", "cooperative_groups.h"},
    {F::Group, "reduce", K::WarpFold, "v", "cooperative_groups/reduce.h"},
    {F::Group, "inclusive_scan", K::WarpOpaque, "v",
     "cooperative_groups/scan.h"},
    {F::Group, "exclusive_scan", K::WarpOpaque, "v",
     "cooperative_groups/scan.h"},

    {F::CubWarp, "WarpReduce::Sum", K::WarpFoldToFirst, "vn",
     "cub/warp/warp_reduce.cuh"},
    {F::CubWarp, "WarpReduce::Min", K::WarpFoldToFirst, "vn",
     "cub/warp/warp_reduce.cuh"},
    {F::CubWarp, "WarpReduce::Max", K::WarpFoldToFirst, "vn",
     "cub/warp/warp_reduce.cuh"},
    {F::CubWarp, "WarpReduce::Reduce", K::WarpFoldToFirst, "v-n",
     "cub/warp/warp_reduce.cuh"},
    {F::CubWarp, "ShuffleIndex", K::ShuffleIndex, "vlm", "cub/util_ptx.cuh"},
    {F::CubWarp, "ShuffleUp", K::ShuffleUp, "vl-m", "cub/util_ptx.cuh"},
    {F::CubWarp, "ShuffleDown", K::ShuffleDown, "vl-m", "cub/util_ptx.cuh"},
    {F::CubWarp, "WARP_SYNC", K::SyncWarp, "m", "cub/util_ptx.cuh"},
    {F::CubBlock, "CTA_SYNC", K::Barrier, "", "cub/util_ptx.cuh"},
    {F::CubWarp, "WarpReduce", K::WarpOpaque, "v", "cub/warp/warp_reduce.cuh"},
    {F::CubWarp, "WarpScan", K::WarpOpaque, "v", "cub/warp/warp_scan.cuh"},
    {F::CubWarp, "WarpExchange", K::WarpOpaque, "",
     "cub/warp/warp_exchange.cuh"},
    {F::CubWarp, "WarpMergeSort", K::WarpOpaque, "",
     "cub/warp/warp_merge_sort.cuh"},
    {F::CubWarp, "WarpLoad", K::WarpOpaque, "", "cub/warp/warp_load.cuh"},
    {F::CubWarp, "WarpStore", K::WarpOpaque, "", "cub/warp/warp_store.cuh"},
    {F::CubBlock, "BlockReduce::Sum", K::BlockFoldAll, "vn",
     "cub/block/block_reduce.cuh"},
    {F::CubBlock, "BlockReduce::Reduce", K::BlockFoldAll, "v-n",
     "cub/block/block_reduce.cuh"},
    {F::CubBlock, "BlockScan", K::BlockOpaque, "v", "cub/block/block_scan.cuh"},
    {F::CubBlock, "BlockRadixSort", K::BlockOpaque, "",
     "cub/block/block_radix_sort.cuh"},
    {F::CubBlock, "BlockRadixRank", K::BlockOpaque, "",
     "cub/block/block_radix_rank.cuh"},
    {F::CubBlock, "BlockMergeSort", K::BlockOpaque, "",
     "cub/block/block_merge_sort.cuh"},
    {F::CubBlock, "BlockMergeSortStrategy", K::BlockOpaque, "",
     "cub/block/block_merge_sort.cuh"},
    {F::CubBlock, "BlockHistogram::Histogram", K::BlockOpaque, "",
     "cub/block/block_histogram.cuh"},
    {F::CubBlock, "BlockExchange", K::BlockOpaque, "",
     "cub/block/block_exchange.cuh"},
    {F::CubBlock, "BlockDiscontinuity", K::BlockOpaque, "",
     "cub/block/block_discontinuity.cuh"},
    {F::CubBlock, "BlockAdjacentDifference", K::BlockOpaque, "",
     "cub/block/block_adjacent_difference.cuh"},
    {F::CubBlock, "BlockShuffle", K::BlockOpaque, "",
     "cub/block/block_shuffle.cuh"},
    {F::CubBlock, "BlockLoad", K::BlockOpaque, "", "cub/block/block_load.cuh"},
    {F::CubBlock, "BlockStore", K::BlockOpaque, "",
     "cub/block/block_store.cuh"},

    {F::Wmma, "load_matrix_sync", K::Matrix, "", "9.7.14.4"},
    {F::Wmma, "store_matrix_sync", K::Matrix, "", "9.7.14.4"},
    {F::Wmma, "mma_sync", K::Matrix, "", "9.7.14.4"},
    {F::Wmma, "bmma_sync", K::Matrix, "", "9.7.14.4"},

    {F::Ptx, "shfl.sync.idx", K::ShuffleIndex, "dvlcm", "9.7.9.6"},
    {F::Ptx, "shfl.sync.up", K::ShuffleUp, "dvlcm", "9.7.9.6"},
    {F::Ptx, "shfl.sync.down", K::ShuffleDown, "dvlcm", "9.7.9.6"},
    {F::Ptx, "shfl.sync.bfly", K::ShuffleXor, "dvlcm", "9.7.9.6"},
    {F::Ptx, "vote.sync.ballot", K::Ballot, "dvm", "9.7.13.9"},
    {F::Ptx, "vote.sync.any", K::Any, "dvm", "9.7.13.9"},
    {F::Ptx, "vote.sync.all", K::All, "dvm", "9.7.13.9"},
    {F::Ptx, "vote.sync.uni", K::Unanimous, "dvm", "9.7.13.9"},
    {F::Ptx, "match.any.sync", K::MatchAny, "dvm", "9.7.13.10"},
    {F::Ptx, "match.all.sync", K::MatchAll, "dvm", "9.7.13.10"},
    {F::Ptx, "redux.sync.add", K::ReduceAdd, "dvm", "9.7.13.12"},
    {F::Ptx, "redux.sync.and", K::ReduceAnd, "dvm", "9.7.13.12"},
    {F::Ptx, "redux.sync.or", K::ReduceOr, "dvm", "9.7.13.12"},
    {F::Ptx, "redux.sync.xor", K::ReduceXor, "dvm", "9.7.13.12"},
    {F::Ptx, "redux.sync", K::WarpFold, "dvm", "9.7.13.12"},
    {F::Ptx, "elect.sync", K::Elect, "dm", "9.7.13.14"},
    {F::Ptx, "activemask", K::ActiveMask, "d", "9.7.13.11"},
    {F::Ptx, "bar.warp.sync", K::SyncWarp, "m", "9.7.13.2"},
    // Barrier 0 with no count is that of `__syncthreads`.
    {F::Ptx, "bar.sync", K::NamedSync, "", "9.7.13.1"},
    {F::Ptx, "bar.red", K::NamedSync, "", "9.7.13.1"},
    {F::Ptx, "bar.arrive", K::NamedArrive, "", "9.7.13.1"},
    {F::Ptx, "barrier.sync", K::NamedSync, "", "9.7.13.1"},
    {F::Ptx, "barrier.red", K::NamedSync, "", "9.7.13.1"},
    {F::Ptx, "barrier.arrive", K::NamedArrive, "", "9.7.13.1"},
    {F::Ptx, "barrier.cluster.arrive", K::ClusterArrive, "", "9.7.13.3"},
    {F::Ptx, "barrier.cluster.wait", K::ClusterWait, "", "9.7.13.3"},
    {F::Ptx, "mbarrier.init", K::MbarrierInit, "ok", "9.7.13.15.9"},
    {F::Ptx, "mbarrier.expect_tx", K::MbarrierArrive, "oa", "9.7.13.15.11"},
    {F::Ptx, "mbarrier.complete_tx", K::MbarrierBytes, "oa", "9.7.13.15.12"},
    {F::Ptx, "mbarrier.arrive", K::MbarrierArrive, "dok", "9.7.13.15.13"},
    {F::Ptx, "mbarrier.arrive.expect_tx", K::MbarrierArrive, "doa",
     "9.7.13.15.13"},
    {F::Ptx, "mbarrier.arrive_drop", K::MbarrierDrop, "dok", "9.7.13.15.14"},
    {F::Ptx, "mbarrier.arrive_drop.expect_tx", K::MbarrierDrop, "doa",
     "9.7.13.15.14"},
    {F::Ptx, "cp.async.mbarrier.arrive", K::MbarrierAfterCopies, "o",
     "9.7.13.15.15"},
    {F::Ptx, "mbarrier.test_wait", K::MbarrierTest, "dok", "9.7.13.15.16"},
    {F::Ptx, "mbarrier.try_wait", K::MbarrierTest, "dok", "9.7.13.15.16"},
    {F::Ptx, "tcgen05.commit", K::MbarrierAfterCopies, "o", "9.7.16.12"},
    {F::Ptx, "cp.async.commit_group", K::CommitCopies, "", "9.7.9.25.3.2"},
    {F::Ptx, "cp.async.wait_group", K::AwaitCopies, "", "9.7.9.25.3.3"},
    {F::Ptx, "cp.async.wait_all", K::AwaitCopies, "", "9.7.9.25.3.3"},
    {F::Ptx, "cp.async.bulk.commit_group", K::CommitCopies, "", "9.7.9.27.2.1"},
    {F::Ptx, "cp.async.bulk.wait_group", K::AwaitCopies, "", "9.7.9.27.2.2"},
    {F::Ptx, "fence.proxy.async", K::ProxyFence, "", "9.7.13.4"},
    {F::Ptx, "fence.proxy.async::generic", K::ProxyFence, "", "9.7.13.4"},
    {F::Ptx, "mapa", K::MapShared, "", "9.7.9.23"},
    // These report to an mbarrier. Only a copy from global memory is followed.
    {F::Ptx, "cp.async.bulk", K::Fence, "", "9.7.9.25.4.1"},
    {F::Ptx, "st.async", K::Fence, "", "9.7.9.12"},
    {F::Ptx, "red.async", K::Fence, "", "9.7.13.7"},
    {F::Ptx, "clusterlaunchcontrol.try_cancel", K::Fence, "", "9.7.13.17"},
    {F::Ptx, "mma.sync", K::Matrix, "", "9.7.14.5"},
    {F::Ptx, "wmma", K::Matrix, "", "9.7.14.4"},
    {F::Ptx, "ldmatrix", K::Matrix, "", "9.7.14.5"},
    {F::Ptx, "stmatrix", K::Matrix, "", "9.7.14.5"},
    {F::Ptx, "movmatrix", K::Matrix, "", "9.7.14.5"},
    {F::Ptx, "mma.sp.sync", K::Matrix, "", "9.7.14.6"},
    {F::Ptx, "mma.sp::ordered_metadata.sync", K::Matrix, "", "9.7.14.6"},
    {F::Ptx, "tcgen05.sync.aligned", K::Matrix, "", "9.7.16.7"},
    {F::Ptx, "tensormap.cp_fenceproxy", K::Matrix, "", "9.7.13.16"},
    {F::Ptx, "wgmma", K::WarpGroup, "", "9.7.15.7"},
    {F::Ptx, "setmaxnreg", K::WarpGroup, "", "9.7.19.5"},
};

struct BuiltinRow {
  /// Separated by spaces.
  llvm::StringLiteral Names;
  Builtin Entry;
};

constexpr Builtin binary(Op Code) { return {Builtin::Binary, uint8_t(Code)}; }
constexpr Builtin math(MathFunction Function) {
  return {Builtin::Math, uint8_t(Function)};
}
constexpr Builtin atomic(AtomicFunction Function) {
  return {Builtin::Atomic, uint8_t(Function)};
}

constexpr BuiltinRow Builtins[] = {
    {"min umin llmin ullmin fmin fminf", binary(Op::Min)},
    {"max umax llmax ullmax fmax fmaxf", binary(Op::Max)},
    {"__fadd_rn __dadd_rn", binary(Op::Add)},
    {"__fsub_rn __dsub_rn", binary(Op::Sub)},
    {"__mul24 __umul24 __fmul_rn __dmul_rn", binary(Op::Mul)},
    {"__fdiv_rn __ddiv_rn __fdividef fdividef", binary(Op::Div)},
    {"__popc __popcll popcount popcountl popcountll",
     math(MathFunction::PopCount)},
    {"__ffs __ffsll ffs ffsl ffsll", math(MathFunction::FindFirstSet)},
    {"__clz __clzll clz clzl clzll", math(MathFunction::LeadingZeros)},
    {"ctz ctzl ctzll", math(MathFunction::TrailingZeros)},
    {"__brev __brevll", math(MathFunction::ReverseBits)},
    {"__umulhi __mulhi", math(MathFunction::MulHigh)},
    {"abs labs llabs fabs fabsf", math(MathFunction::Abs)},
    {"ceil ceilf __float2int_ru __float2uint_ru __double2int_ru __float2ll_ru "
     "__double2ll_ru",
     math(MathFunction::Ceil)},
    {"floor floorf __float2int_rd __float2uint_rd __double2int_rd "
     "__float2ll_rd __double2ll_rd",
     math(MathFunction::Floor)},
    {"round roundf lround lroundf llround llroundf", math(MathFunction::Round)},
    {"rint rintf lrint lrintf nearbyint nearbyintf __float2int_rn "
     "__float2uint_rn __double2int_rn __float2ll_rn __double2ll_rn",
     math(MathFunction::RoundToEven)},
    {"trunc truncf __float2int_rz __float2uint_rz __double2int_rz "
     "__float2ll_rz __double2ll_rz "
     "__int2float_rn __uint2float_rn __int2double_rn __uint2double_rn",
     math(MathFunction::Truncate)},
    {"__saturatef", math(MathFunction::Saturate)},
    {"sqrt sqrtf __fsqrt_rn", math(MathFunction::Sqrt)},
    {"rsqrt rsqrtf __frsqrt_rn", math(MathFunction::InverseSqrt)},
    {"exp expf __expf", math(MathFunction::Exp)},
    {"exp2 exp2f", math(MathFunction::Exp2)},
    {"log logf __logf", math(MathFunction::Log)},
    {"log2 log2f __log2f", math(MathFunction::Log2)},
    {"log10 log10f __log10f", math(MathFunction::Log10)},
    {"sin sinf __sinf", math(MathFunction::Sin)},
    {"cos cosf __cosf", math(MathFunction::Cos)},
    {"tan tanf __tanf", math(MathFunction::Tan)},
    {"tanh tanhf", math(MathFunction::Tanh)},
    {"asin asinf", math(MathFunction::Asin)},
    {"acos acosf", math(MathFunction::Acos)},
    {"atan atanf", math(MathFunction::Atan)},
    {"hypot hypotf", math(MathFunction::Hypot)},
    {"ldexp ldexpf scalbn scalbnf", math(MathFunction::Scale)},
    {"frexp frexpf", {Builtin::SplitExponent}},
    {"fma fmaf __fmaf_rn __fma_rn", {Builtin::MultiplyAdd}},
    {"atan2 atan2f", math(MathFunction::Atan2)},
    {"fmod fmodf", math(MathFunction::Remainder)},
    {"copysign copysignf", math(MathFunction::CopySign)},
    {"pow powf __powf", math(MathFunction::Pow)},
    {"isfinite __finitef", math(MathFunction::IsFinite)},
    {"isinf __isinf __isinff", math(MathFunction::IsInfinite)},
    {"isnan __isnan __isnanf", math(MathFunction::IsNaN)},
    {"__cvta_generic_to_shared __nvvm_get_smem_pointer",
     math(MathFunction::ToShared)},
    {"__cvta_shared_to_generic", math(MathFunction::FromShared)},
    {"atomicAdd", atomic(AtomicFunction::Add)},
    {"atomicSub", atomic(AtomicFunction::Sub)},
    {"atomicMin", atomic(AtomicFunction::Min)},
    {"atomicMax", atomic(AtomicFunction::Max)},
    {"atomicAnd", atomic(AtomicFunction::And)},
    {"atomicOr", atomic(AtomicFunction::Or)},
    {"atomicXor", atomic(AtomicFunction::Xor)},
    {"atomicInc", atomic(AtomicFunction::Increment)},
    {"atomicDec", atomic(AtomicFunction::Decrement)},
    {"atomicExch", atomic(AtomicFunction::Exchange)},
    {"atomicCAS", atomic(AtomicFunction::CompareAndSwap)},
    {"__float_as_int __float_as_uint __int_as_float __uint_as_float "
     "__double_as_longlong __longlong_as_double",
     {Builtin::Bitcast}},
    {"expect expect_with_probability assume_aligned", {Builtin::FirstArgument}},
    {"__ldg __ldca __ldcg __ldcs __ldlu __ldcv", {Builtin::Load}},
    {"__stwb __stcg __stcs __stwt", {Builtin::Store}},
    {"memcpy memmove", {Builtin::Copy}},
    {"memset", {Builtin::Fill}},
    {"assume __assume", {Builtin::Assume}},
    {"__trap trap unreachable abort exit _exit _Exit quick_exit "
     "__assert_fail __assertfail",
     {Builtin::Trap}},
    {"printf vprintf", {Builtin::Print}},
    {"atoi atol atoll strtol strtoll strtoul strtoull stoi stol stoll stoul "
     "stoull",
     {Builtin::CommandLineNumber}},
    {"cudaLaunchKernel cudaLaunchCooperativeKernel",
     {Builtin::LaunchWithArray}},
    {"scanf sscanf fscanf", {Builtin::Scan}},
    {"sincos sincosf __sincosf sincospi sincospif modf modff remquo remquof",
     {Builtin::GivesParts}},
    {"__half2float __bfloat162float __low2float", {Builtin::Widen}},
    {"__high2float", {Builtin::Widen, 1}},
    {"__half22float2 __bfloat1622float2", {Builtin::WidenPair}},
    {"cudaLaunchKernelEx cudaLaunchKernelExC", {Builtin::LaunchWithConfig}},
    {"__threadfence __threadfence_block __threadfence_cluster "
     "__threadfence_system",
     {Builtin::Fence}},
    {"__nanosleep", {Builtin::Ignored}},
};

} // namespace

const Primitive *findPrimitive(Family From, llvm::StringRef Spelling) {
  static const auto ByName = [] {
    llvm::DenseMap<std::pair<Family, llvm::StringRef>, const Primitive *> Map;
    for (const Primitive &Row : Primitives) {
      assert(!Map.contains({Row.From, Row.Spelling}) &&
             "two rows for one name");
      Map[{Row.From, Row.Spelling}] = &Row;
    }
    return Map;
  }();
  return ByName.lookup({From, Spelling});
}

const Primitive *findPtxPrimitive(llvm::StringRef Opcode,
                                  llvm::ArrayRef<llvm::StringRef> Modifiers) {
  // A prefetch changes nothing.
  if (llvm::is_contained(Modifiers, "prefetch"))
    return nullptr;
  const Primitive *Best = nullptr;
  for (const Primitive &Row : Primitives) {
    auto [Name, Rest] = Row.Spelling.split('.');
    if (Row.From != Family::Ptx || Name != Opcode)
      continue;
    while (!Rest.empty() &&
           llvm::is_contained(Modifiers, Rest.split('.').first))
      Rest = Rest.split('.').second;
    if (Rest.empty() &&
        (!Best || Row.Spelling.count('.') > Best->Spelling.count('.')))
      Best = &Row;
  }
  return Best;
}

const Builtin *findBuiltin(llvm::StringRef Name) {
  static const auto ByName = [] {
    llvm::StringMap<const Builtin *> Map;
    for (const BuiltinRow &Row : Builtins) {
      llvm::SmallVector<llvm::StringRef> Names;
      Row.Names.split(Names, ' ');
      for (llvm::StringRef Each : Names)
        Map[Each] = &Row.Entry;
    }
    return Map;
  }();
  Name.consume_front("__builtin_");
  if (Name.starts_with("atomic") && !Name.consume_back("_block"))
    Name.consume_back("_system");
  return ByName.lookup(Name);
}

std::optional<int64_t> findDeviceProperty(llvm::StringRef Name) {
  // As on an A100. What differs much between devices is left opaque.
  static constexpr std::pair<llvm::StringLiteral, int64_t> Properties[] = {
      {"warpSize", 32},
      {"maxThreadsPerBlock", 1024},
      {"maxThreadsPerMultiProcessor", 2048},
      {"multiProcessorCount", 108},
      {"sharedMemPerBlock", 49152},
      {"maxSharedMemoryPerBlock", 49152},
      {"regsPerBlock", 65536},
      {"maxRegistersPerBlock", 65536},
      {"regsPerMultiprocessor", 65536},
      {"maxRegistersPerMultiprocessor", 65536},
      {"maxBlocksPerMultiprocessor", 32},
      {"maxBlockDimX", 1024},
      {"maxBlockDimY", 1024},
      {"maxBlockDimZ", 64},
      {"maxGridDimX", INT32_MAX},
      {"maxGridDimY", UINT16_MAX},
      {"maxGridDimZ", UINT16_MAX},
      {"cooperativeLaunch", 1},
  };
  Name.consume_front("cudaDevAttr");
  for (auto [Property, Number] : Properties)
    if (Name.equals_insensitive(Property))
      return Number;
  return std::nullopt;
}

} // namespace warplint::ir
