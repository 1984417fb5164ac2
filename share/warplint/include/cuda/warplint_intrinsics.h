// Device intrinsics. None has a body: warplint knows them by name.
#pragma once
#pragma clang force_cuda_host_device begin

// Programs add overloads of their own to these sets, often for a type that
// only some toolkits cover. As templates, ours give way instead of clashing.
#define __WARPLINT_WEAK template <int = 0>

#define __WARPLINT_SHUFFLES(type) \
  __WARPLINT_WEAK type __shfl_sync(unsigned mask, type var, int srcLane, int width = 32); \
  __WARPLINT_WEAK type __shfl_up_sync(unsigned mask, type var, unsigned delta, int width = 32); \
  __WARPLINT_WEAK type __shfl_down_sync(unsigned mask, type var, unsigned delta, int width = 32); \
  __WARPLINT_WEAK type __shfl_xor_sync(unsigned mask, type var, int laneMask, int width = 32); \
  __WARPLINT_WEAK type __shfl(type var, int srcLane, int width = 32); \
  __WARPLINT_WEAK type __shfl_up(type var, unsigned delta, int width = 32); \
  __WARPLINT_WEAK type __shfl_down(type var, unsigned delta, int width = 32); \
  __WARPLINT_WEAK type __shfl_xor(type var, int laneMask, int width = 32);
#define __WARPLINT_WARP_VALUE(type) \
  __WARPLINT_SHUFFLES(type); \
  unsigned __match_any_sync(unsigned, type), __match_all_sync(unsigned, type, int *);
__WARPLINT_WARP_VALUE(int)
__WARPLINT_WARP_VALUE(unsigned)
__WARPLINT_WARP_VALUE(long)
__WARPLINT_WARP_VALUE(unsigned long)
__WARPLINT_WARP_VALUE(long long)
__WARPLINT_WARP_VALUE(unsigned long long)
__WARPLINT_WARP_VALUE(float)
__WARPLINT_WARP_VALUE(double)

void __syncwarp(unsigned = 0xffffffff);
unsigned __activemask(), __ballot_sync(unsigned, int), __ballot(int);
int __all_sync(unsigned, int), __any_sync(unsigned, int), __uni_sync(unsigned, int), __all(int),
    __any(int);
int __reduce_add_sync(unsigned, int), __reduce_min_sync(unsigned, int),
    __reduce_max_sync(unsigned, int);
unsigned __reduce_add_sync(unsigned, unsigned), __reduce_min_sync(unsigned, unsigned),
    __reduce_max_sync(unsigned, unsigned), __reduce_and_sync(unsigned, unsigned),
    __reduce_or_sync(unsigned, unsigned), __reduce_xor_sync(unsigned, unsigned);

// __syncthreads itself is built into Clang.
int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
void __barrier_sync(unsigned), __barrier_sync_count(unsigned, unsigned);
void __threadfence(), __threadfence_block(), __threadfence_system(), __threadfence_cluster(),
    __nanosleep(unsigned), __brkpt(), __prof_trigger(int);
__attribute__((noreturn)) void __trap();
long long clock64();

#define __WARPLINT_ATOMIC(name, ...) \
  __WARPLINT_WEAK __WARPLINT_ATOMIC_AT(name, __VA_ARGS__); \
  __WARPLINT_WEAK __WARPLINT_ATOMIC_AT(name##_block, __VA_ARGS__); \
  __WARPLINT_WEAK __WARPLINT_ATOMIC_AT(name##_system, __VA_ARGS__);
#define __WARPLINT_ATOMIC_AT(name, type, ...) type name(type *, type, ##__VA_ARGS__);
#define __WARPLINT_INTEGER_ATOMICS(type) \
  __WARPLINT_ATOMIC(atomicAdd, type); \
  __WARPLINT_ATOMIC(atomicExch, type); \
  __WARPLINT_ATOMIC(atomicMin, type); \
  __WARPLINT_ATOMIC(atomicMax, type); \
  __WARPLINT_ATOMIC(atomicAnd, type); \
  __WARPLINT_ATOMIC(atomicOr, type); \
  __WARPLINT_ATOMIC(atomicXor, type); \
  __WARPLINT_ATOMIC(atomicCAS, type, type);
__WARPLINT_INTEGER_ATOMICS(int)
__WARPLINT_INTEGER_ATOMICS(unsigned)
__WARPLINT_INTEGER_ATOMICS(unsigned long long)
__WARPLINT_ATOMIC(atomicSub, int);
__WARPLINT_ATOMIC(atomicSub, unsigned);
__WARPLINT_ATOMIC(atomicInc, unsigned);
__WARPLINT_ATOMIC(atomicDec, unsigned);
__WARPLINT_ATOMIC(atomicMin, long long);
__WARPLINT_ATOMIC(atomicMax, long long);
__WARPLINT_ATOMIC(atomicAnd, long long);
__WARPLINT_ATOMIC(atomicOr, long long);
__WARPLINT_ATOMIC(atomicXor, long long);
__WARPLINT_ATOMIC(atomicCAS, unsigned short, unsigned short);
__WARPLINT_ATOMIC(atomicExch, float);
__WARPLINT_ATOMIC(atomicAdd, float);
__WARPLINT_ATOMIC(atomicAdd, double);
__WARPLINT_ATOMIC(atomicAdd, float2);
__WARPLINT_ATOMIC(atomicAdd, float4);

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define __WARPLINT_SCOPED_ATOMIC(name) \
  template <class _Tp, class... _As> _Tp __nv_atomic_##name(_Tp *, _As...)
__WARPLINT_SCOPED_ATOMIC(load);
__WARPLINT_SCOPED_ATOMIC(load_n);
__WARPLINT_SCOPED_ATOMIC(store);
__WARPLINT_SCOPED_ATOMIC(store_n);
__WARPLINT_SCOPED_ATOMIC(exchange_n);
__WARPLINT_SCOPED_ATOMIC(compare_exchange_n);
__WARPLINT_SCOPED_ATOMIC(add);
__WARPLINT_SCOPED_ATOMIC(sub);
__WARPLINT_SCOPED_ATOMIC(min);
__WARPLINT_SCOPED_ATOMIC(max);
__WARPLINT_SCOPED_ATOMIC(fetch_add);
__WARPLINT_SCOPED_ATOMIC(fetch_sub);
__WARPLINT_SCOPED_ATOMIC(fetch_min);
__WARPLINT_SCOPED_ATOMIC(fetch_max);
__WARPLINT_SCOPED_ATOMIC(fetch_and);
__WARPLINT_SCOPED_ATOMIC(fetch_or);
__WARPLINT_SCOPED_ATOMIC(fetch_xor);
void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);

#define __WARPLINT_MIN_MAX(result, first, second) \
  __WARPLINT_WEAK result min(first, second); \
  __WARPLINT_WEAK result max(first, second);
#define __WARPLINT_MIN_MAX_PAIR(narrow, wide) \
  __WARPLINT_MIN_MAX(narrow, narrow, narrow); \
  __WARPLINT_MIN_MAX(wide, wide, wide); \
  __WARPLINT_MIN_MAX(wide, narrow, wide); \
  __WARPLINT_MIN_MAX(wide, wide, narrow);
__WARPLINT_MIN_MAX_PAIR(int, unsigned)
__WARPLINT_MIN_MAX_PAIR(long, unsigned long)
__WARPLINT_MIN_MAX_PAIR(long long, unsigned long long)
__WARPLINT_MIN_MAX_PAIR(float, double)
unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
long long llmin(long long, long long), llmax(long long, long long);
unsigned long long ullmin(unsigned long long, unsigned long long),
    ullmax(unsigned long long, unsigned long long);

int __popc(unsigned), __popcll(unsigned long long), __ffs(int), __ffsll(long long), __clz(int),
    __clzll(long long), __mul24(int, int), __mulhi(int, int), __hadd(int, int), __rhadd(int, int);
unsigned __brev(unsigned), __fns(unsigned, unsigned, int), __umul24(unsigned, unsigned),
    __umulhi(unsigned, unsigned), __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned),
    __sad(int, int, unsigned);
long long __mul64hi(long long, long long);
unsigned long long __brevll(unsigned long long), __umul64hi(unsigned long long, unsigned long long);
int __dp4a(int, int, int), __dp4a(char4, char4, int), __dp2a_lo(int, int, int),
    __dp2a_hi(int, int, int);
unsigned __dp4a(unsigned, unsigned, unsigned), __dp4a(uchar4, uchar4, unsigned);

typedef unsigned __unsigned_unary(unsigned), __unsigned_binary(unsigned, unsigned),
    __unsigned_ternary(unsigned, unsigned, unsigned);
__unsigned_ternary __byte_perm, __usad, __funnelshift_l, __funnelshift_lc, __funnelshift_r,
    __funnelshift_rc;
#define __WARPLINT_SIMD(lanes) \
  __unsigned_unary __vabs##lanes, __vabsss##lanes, __vneg##lanes, __vnegss##lanes; \
  __unsigned_binary __vadd##lanes, __vaddss##lanes, __vaddus##lanes, __vsub##lanes, \
      __vsubss##lanes, __vsubus##lanes, __vabsdiffs##lanes, __vabsdiffu##lanes, __vavgs##lanes, \
      __vavgu##lanes, __vhaddu##lanes, __vmaxs##lanes, __vmaxu##lanes, __vmins##lanes, \
      __vminu##lanes, __vsads##lanes, __vsadu##lanes, __vcmpeq##lanes, __vcmpne##lanes, \
      __vcmpges##lanes, __vcmpgeu##lanes, __vcmpgts##lanes, __vcmpgtu##lanes, __vcmples##lanes, \
      __vcmpleu##lanes, __vcmplts##lanes, __vcmpltu##lanes, __vseteq##lanes, __vsetne##lanes, \
      __vsetgeu##lanes, __vsetgtu##lanes, __vsetleu##lanes, __vsetltu##lanes, __vsetges##lanes, \
      __vsetgts##lanes, __vsetles##lanes, __vsetlts##lanes;
__WARPLINT_SIMD(2)
__WARPLINT_SIMD(4)
#define __WARPLINT_DPX(type, suffix) \
  type __vimax##suffix(type, type), __vimin##suffix(type, type), \
      __vimax3##suffix(type, type, type), __vimin3##suffix(type, type, type), \
      __viaddmax##suffix(type, type, type), __viaddmin##suffix(type, type, type), \
      __vibmax##suffix(type, type, bool *, bool * = nullptr), \
      __vibmin##suffix(type, type, bool *, bool * = nullptr)
__WARPLINT_DPX(int, _s32);
__WARPLINT_DPX(int, _s32_relu);
__WARPLINT_DPX(unsigned, _u32);
__WARPLINT_DPX(unsigned, _s16x2);
__WARPLINT_DPX(unsigned, _s16x2_relu);
__WARPLINT_DPX(unsigned, _u16x2);

float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float), __sinf(float),
    __cosf(float), __tanf(float), __tanhf(float), __saturatef(float), __frsqrt_rn(float),
    __powf(float, float), __fdividef(float, float);
void __sincosf(float, float *, float *);
int __isnanf(float), __isinff(float), __finitef(float), __signbitf(float), __isnan(double),
    __isinf(double), __finite(double);

#define __WARPLINT_ROUNDED(result, name, ...) \
  result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), \
      name##_rd(__VA_ARGS__);
#define __WARPLINT_ROUNDED_MATH(type, prefix) \
  __WARPLINT_ROUNDED(type, prefix##add, type, type); \
  __WARPLINT_ROUNDED(type, prefix##sub, type, type); \
  __WARPLINT_ROUNDED(type, prefix##mul, type, type); \
  __WARPLINT_ROUNDED(type, prefix##div, type, type); \
  __WARPLINT_ROUNDED(type, prefix##rcp, type); \
  __WARPLINT_ROUNDED(type, prefix##sqrt, type); \
  __WARPLINT_ROUNDED(int, __##type##2int, type); \
  __WARPLINT_ROUNDED(unsigned, __##type##2uint, type); \
  __WARPLINT_ROUNDED(long long, __##type##2ll, type); \
  __WARPLINT_ROUNDED(unsigned long long, __##type##2ull, type); \
  __WARPLINT_ROUNDED(type, __int2##type, int); \
  __WARPLINT_ROUNDED(type, __uint2##type, unsigned); \
  __WARPLINT_ROUNDED(type, __ll2##type, long long); \
  __WARPLINT_ROUNDED(type, __ull2##type, unsigned long long);
__WARPLINT_ROUNDED_MATH(float, __f)
__WARPLINT_ROUNDED_MATH(double, __d)
__WARPLINT_ROUNDED(float, __fmaf, float, float, float);
__WARPLINT_ROUNDED(float, __fmaf_ieee, float, float, float);
__WARPLINT_ROUNDED(double, __fma, double, double, double);
__WARPLINT_ROUNDED(float, __double2float, double);
__WARPLINT_ROUNDED(float2, __fadd2, float2, float2);
__WARPLINT_ROUNDED(float2, __fmul2, float2, float2);
__WARPLINT_ROUNDED(float2, __ffma2, float2, float2, float2);

int __float_as_int(float), __double2hiint(double), __double2loint(double);
unsigned __float_as_uint(float);
long long __double_as_longlong(double);
float __int_as_float(int), __uint_as_float(unsigned);
double __longlong_as_double(long long), __hiloint2double(int, int);

// A cache hint changes nothing that warplint models: these are plain accesses.
#define __WARPLINT_LOAD(name) \
  template <class _Tp> _Tp name(const _Tp *__p) { return *__p; }
#define __WARPLINT_STORE(name) \
  template <class _Tp> void name(_Tp *__p, std::type_identity_t<_Tp> __x) { *__p = __x; }
__WARPLINT_LOAD(__ldg)
__WARPLINT_LOAD(__ldca)
__WARPLINT_LOAD(__ldcg)
__WARPLINT_LOAD(__ldcs)
__WARPLINT_LOAD(__ldcv)
__WARPLINT_LOAD(__ldlu)
__WARPLINT_STORE(__stcg)
__WARPLINT_STORE(__stcs)
__WARPLINT_STORE(__stwb)
__WARPLINT_STORE(__stwt)

unsigned __isGlobal(const void *), __isShared(const void *), __isConstant(const void *),
    __isLocal(const void *), __isGridConstant(const void *);
size_t __cvta_generic_to_shared(const void *), __cvta_generic_to_global(const void *),
    __cvta_generic_to_constant(const void *), __cvta_generic_to_local(const void *),
    __cvta_generic_to_grid_constant(const void *);
void *__cvta_shared_to_generic(size_t), *__cvta_global_to_generic(size_t);
void __cluster_barrier_arrive(), __cluster_barrier_arrive_relaxed(), __cluster_barrier_wait(),
    *__cluster_map_shared_rank(const void *, unsigned);
void cudaGridDependencySynchronize(), cudaTriggerProgrammaticLaunchCompletion();

#pragma clang force_cuda_host_device end

// Libraries declare this one again, as a device function.
extern "C" __device__ unsigned __nvvm_get_smem_pointer(void *);
