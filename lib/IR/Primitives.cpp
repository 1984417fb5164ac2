#include "IR/Primitives.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace warplint::ir {
namespace {

using F = Family;
using K = SiteKind;

constexpr Primitive Primitives[] = {
    {F::Intrinsic, "__shfl_sync", K::ShuffleIndex, "mvlw"},
    {F::Intrinsic, "__shfl_up_sync", K::ShuffleUp, "mvlw"},
    {F::Intrinsic, "__shfl_down_sync", K::ShuffleDown, "mvlw"},
    {F::Intrinsic, "__shfl_xor_sync", K::ShuffleXor, "mvlw"},
    {F::Intrinsic, "__ballot_sync", K::Ballot, "mv"},
    {F::Intrinsic, "__any_sync", K::Any, "mv"},
    {F::Intrinsic, "__all_sync", K::All, "mv"},
    {F::Intrinsic, "__uni_sync", K::Unanimous, "mv"},
    {F::Intrinsic, "__match_any_sync", K::MatchAny, "mv"},
    {F::Intrinsic, "__match_all_sync", K::MatchAll, "mvp"},
    {F::Intrinsic, "__reduce_add_sync", K::ReduceAdd, "mv"},
    {F::Intrinsic, "__reduce_min_sync", K::ReduceMin, "mv"},
    {F::Intrinsic, "__reduce_max_sync", K::ReduceMax, "mv"},
    {F::Intrinsic, "__reduce_and_sync", K::ReduceAnd, "mv"},
    {F::Intrinsic, "__reduce_or_sync", K::ReduceOr, "mv"},
    {F::Intrinsic, "__reduce_xor_sync", K::ReduceXor, "mv"},
    {F::Intrinsic, "__syncwarp", K::SyncWarp, "m"},
    {F::Intrinsic, "__activemask", K::ActiveMask, ""},
    {F::Intrinsic, "__syncthreads", K::Barrier, ""},
    {F::Intrinsic, "__syncthreads_count", K::BarrierCount, "v"},
    {F::Intrinsic, "__syncthreads_and", K::BarrierAnd, "v"},
    {F::Intrinsic, "__syncthreads_or", K::BarrierOr, "v"},
    {F::Intrinsic, "__barrier_sync", K::Fence, ""},
    {F::Intrinsic, "__barrier_sync_count", K::Fence, ""},
    {F::Intrinsic, "__nvvm_shfl_sync_idx_i32", K::ShuffleIndex, "mvlc"},
    {F::Intrinsic, "__nvvm_shfl_sync_idx_f32", K::ShuffleIndex, "mvlc"},
    {F::Intrinsic, "__nvvm_shfl_sync_up_i32", K::ShuffleUp, "mvlc"},
    {F::Intrinsic, "__nvvm_shfl_sync_up_f32", K::ShuffleUp, "mvlc"},
    {F::Intrinsic, "__nvvm_shfl_sync_down_i32", K::ShuffleDown, "mvlc"},
    {F::Intrinsic, "__nvvm_shfl_sync_down_f32", K::ShuffleDown, "mvlc"},
    {F::Intrinsic, "__nvvm_shfl_sync_bfly_i32", K::ShuffleXor, "mvlc"},
    {F::Intrinsic, "__nvvm_shfl_sync_bfly_f32", K::ShuffleXor, "mvlc"},
    {F::Intrinsic, "__nvvm_vote_ballot_sync", K::Ballot, "mv"},
    {F::Intrinsic, "__nvvm_vote_any_sync", K::Any, "mv"},
    {F::Intrinsic, "__nvvm_vote_all_sync", K::All, "mv"},
    {F::Intrinsic, "__nvvm_vote_uni_sync", K::Unanimous, "mv"},
    {F::Intrinsic, "__nvvm_match_any_sync_i32", K::MatchAny, "mv"},
    {F::Intrinsic, "__nvvm_match_any_sync_i64", K::MatchAny, "mv"},
    {F::Intrinsic, "__nvvm_bar_warp_sync", K::SyncWarp, "m"},
    {F::Intrinsic, "__nvvm_activemask", K::ActiveMask, ""},
    {F::Intrinsic, "__nvvm_bar0_popc", K::BarrierCount, "v"},
    {F::Intrinsic, "__nvvm_bar0_and", K::BarrierAnd, "v"},
    {F::Intrinsic, "__nvvm_bar0_or", K::BarrierOr, "v"},
    {F::Intrinsic, "__nvvm_bar_sync", K::Fence, ""},
    {F::Intrinsic, "__nvvm_barrier_sync", K::Fence, ""},
    {F::Intrinsic, "__nvvm_barrier_sync_cnt", K::Fence, ""},

    {F::Legacy, "__shfl", K::ShuffleIndex, "vlw"},
    {F::Legacy, "__shfl_up", K::ShuffleUp, "vlw"},
    {F::Legacy, "__shfl_down", K::ShuffleDown, "vlw"},
    {F::Legacy, "__shfl_xor", K::ShuffleXor, "vlw"},
    {F::Legacy, "__ballot", K::Ballot, "v"},
    {F::Legacy, "__any", K::Any, "v"},
    {F::Legacy, "__all", K::All, "v"},

    // As they act on a tile. On a whole block, each is a barrier.
    {F::Group, "sync", K::SyncWarp, ""},
    {F::Group, "shfl", K::ShuffleIndex, "vl"},
    {F::Group, "shfl_up", K::ShuffleUp, "vl"},
    {F::Group, "shfl_down", K::ShuffleDown, "vl"},
    {F::Group, "shfl_xor", K::ShuffleXor, "vl"},
    {F::Group, "ballot", K::Ballot, "v"},
    {F::Group, "any", K::Any, "v"},
    {F::Group, "all", K::All, "v"},
    {F::Group, "match_any", K::MatchAny, "v"},
    {F::Group, "match_all", K::MatchAll, "vp"},
    {F::Group, "reduce", K::WarpFold, "v"},
    {F::Group, "inclusive_scan", K::WarpOpaque, "v"},
    {F::Group, "exclusive_scan", K::WarpOpaque, "v"},

    {F::CubWarp, "WarpReduce::Sum", K::WarpFoldAll, "vn"},
    {F::CubWarp, "WarpReduce::Min", K::WarpFoldAll, "vn"},
    {F::CubWarp, "WarpReduce::Max", K::WarpFoldAll, "vn"},
    {F::CubWarp, "WarpReduce::Reduce", K::WarpFoldAll, "v-n"},
    {F::CubWarp, "WarpReduce", K::WarpOpaque, "v"},
    {F::CubWarp, "WarpScan", K::WarpOpaque, "v"},
    {F::CubWarp, "WarpExchange", K::WarpOpaque, ""},
    {F::CubWarp, "WarpMergeSort", K::WarpOpaque, ""},
    {F::CubWarp, "WarpLoad", K::WarpOpaque, ""},
    {F::CubWarp, "WarpStore", K::WarpOpaque, ""},
    {F::CubBlock, "BlockReduce::Sum", K::BlockFoldAll, "vn"},
    {F::CubBlock, "BlockReduce::Reduce", K::BlockFoldAll, "v-n"},
    {F::CubBlock, "BlockScan", K::BlockOpaque, "v"},
    {F::CubBlock, "BlockRadixSort", K::BlockOpaque, ""},
    {F::CubBlock, "BlockRadixRank", K::BlockOpaque, ""},
    {F::CubBlock, "BlockMergeSort", K::BlockOpaque, ""},
    {F::CubBlock, "BlockExchange", K::BlockOpaque, ""},
    {F::CubBlock, "BlockDiscontinuity", K::BlockOpaque, ""},
    {F::CubBlock, "BlockAdjacentDifference", K::BlockOpaque, ""},
    {F::CubBlock, "BlockShuffle", K::BlockOpaque, ""},
    {F::CubBlock, "BlockLoad", K::BlockOpaque, ""},
    {F::CubBlock, "BlockStore", K::BlockOpaque, ""},

    {F::Wmma, "load_matrix_sync", K::Matrix, ""},
    {F::Wmma, "store_matrix_sync", K::Matrix, ""},
    {F::Wmma, "mma_sync", K::Matrix, ""},
    {F::Wmma, "bmma_sync", K::Matrix, ""},

    {F::Ptx, "shfl.sync.idx", K::ShuffleIndex, "dvlcm"},
    {F::Ptx, "shfl.sync.up", K::ShuffleUp, "dvlcm"},
    {F::Ptx, "shfl.sync.down", K::ShuffleDown, "dvlcm"},
    {F::Ptx, "shfl.sync.bfly", K::ShuffleXor, "dvlcm"},
    {F::Ptx, "vote.sync.ballot", K::Ballot, "dvm"},
    {F::Ptx, "vote.sync.any", K::Any, "dvm"},
    {F::Ptx, "vote.sync.all", K::All, "dvm"},
    {F::Ptx, "vote.sync.uni", K::Unanimous, "dvm"},
    {F::Ptx, "match.any.sync", K::MatchAny, "dvm"},
    {F::Ptx, "match.all.sync", K::MatchAll, "dvm"},
    {F::Ptx, "redux.sync.add", K::ReduceAdd, "dvm"},
    {F::Ptx, "redux.sync.and", K::ReduceAnd, "dvm"},
    {F::Ptx, "redux.sync.or", K::ReduceOr, "dvm"},
    {F::Ptx, "redux.sync.xor", K::ReduceXor, "dvm"},
    {F::Ptx, "redux.sync", K::WarpFold, "dvm"},
    {F::Ptx, "elect.sync", K::WarpOpaque, "dm"},
    {F::Ptx, "activemask", K::ActiveMask, "d"},
    {F::Ptx, "bar.warp.sync", K::SyncWarp, "m"},
    // With a thread count, these two are named barriers.
    {F::Ptx, "bar.sync", K::Barrier, "-n"},
    {F::Ptx, "bar.cta.sync", K::Barrier, "-n"},
    {F::Ptx, "barrier.sync.aligned", K::Barrier, "-n"},
    {F::Ptx, "barrier.cta.sync.aligned", K::Barrier, "-n"},
    {F::Ptx, "bar", K::Fence, ""},
    {F::Ptx, "barrier", K::Fence, ""},
    {F::Ptx, "mbarrier", K::Fence, ""},
    {F::Ptx, "mma.sync", K::Matrix, ""},
    {F::Ptx, "mma.sp", K::Matrix, ""},
    {F::Ptx, "wmma", K::Matrix, ""},
    {F::Ptx, "ldmatrix", K::Matrix, ""},
    {F::Ptx, "stmatrix", K::Matrix, ""},
    {F::Ptx, "movmatrix", K::Matrix, ""},
};

struct BuiltinRow {
  /// Separated by spaces.
  llvm::StringLiteral Names;
  Builtin Entry;
};

constexpr Builtin math(MathFunction Function) {
  return {Builtin::Math, uint8_t(Function)};
}
constexpr Builtin atomic(AtomicFunction Function) {
  return {Builtin::Atomic, uint8_t(Function)};
}

constexpr BuiltinRow Builtins[] = {
    {"min umin llmin ullmin fmin fminf", {Builtin::Min}},
    {"max umax llmax ullmax fmax fmaxf", {Builtin::Max}},
    {"__mul24 __umul24", {Builtin::Mul}},
    {"__popc __popcll popcount popcountl popcountll",
     math(MathFunction::PopCount)},
    {"__ffs __ffsll ffs ffsl ffsll", math(MathFunction::FindFirstSet)},
    {"__clz __clzll clz clzl clzll", math(MathFunction::LeadingZeros)},
    {"ctz ctzl ctzll", math(MathFunction::TrailingZeros)},
    {"__brev __brevll", math(MathFunction::ReverseBits)},
    {"__umulhi __mulhi", math(MathFunction::MulHigh)},
    {"abs labs llabs fabs fabsf", math(MathFunction::Abs)},
    {"ceil ceilf", math(MathFunction::Ceil)},
    {"floor floorf", math(MathFunction::Floor)},
    {"round roundf", math(MathFunction::Round)},
    {"sqrt sqrtf", math(MathFunction::Sqrt)},
    {"exp expf __expf", math(MathFunction::Exp)},
    {"log logf __logf", math(MathFunction::Log)},
    {"log2 log2f __log2f", math(MathFunction::Log2)},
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
    {"__half2float __bfloat162float", {Builtin::Widen}},
    {"cudaLaunchKernelEx cudaLaunchKernelExC", {Builtin::LaunchWithConfig}},
    {"__threadfence __threadfence_block __threadfence_system",
     {Builtin::Fence}},
    {"__nanosleep __pipeline_commit", {Builtin::Ignored}},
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
