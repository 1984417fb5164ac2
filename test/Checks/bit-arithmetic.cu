// Numbers that PTX and CUB compute from bits. Each faulty call is reached only
// with the right result, and each other one only with a wrong one.
// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:
#include <cub/cub.cuh>

#define EXPECT(name, type, constraint, text, expected, ...)                    \
  __global__ void name() {                                                     \
    type result;                                                               \
    asm(text : "=" constraint(result) : __VA_ARGS__);                          \
    __syncwarp(result == (expected) ? 0xffu : 0xffffffffu);                    \
  }                                                                            \
  void launch_##name() { name<<<1, 32>>>(); }
#define EXPECT32(name, ...) EXPECT(name, unsigned, "r", __VA_ARGS__)
#define EXPECT64(name, ...) EXPECT(name, unsigned long long, "l", __VA_ARGS__)

// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(count, "popc.b32 %0, %1;", 5, "r"(0xf1u))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(leading, "clz.b64 %0, %1;", 55, "l"(0x100ull))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(highest, "bfind.u32 %0, %1;", 8, "r"(0x123u))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(noHighest, "bfind.u32 %0, %1;", 0xffffffff, "r"(0u))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(reversed, "brev.b32 %0, %1;", 0xc0000000, "r"(3u))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(field, "bfe.u32 %0, %1, 4, %2;", 0x23, "r"(0x1234u), "r"(8))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(longField, "bfe.u32 %0, %1, 28, %2;", 0xa, "r"(0xa0000000u), "r"(40))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(inserted, "bfi.b32 %0, %1, %2, 4, 8;", 0x1cd4, "r"(0xabcdu), "r"(0x1234u))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(high, "mul.hi.u32 %0, %1, %2;", 3, "r"(0x80000000u), "r"(6u))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT64(wide, "mad.wide.s32 %0, %1, %2, 20;", 8, "r"(-3), "r"(4))
// CHECK: :[[@LINE+1]]:1: warning: mask 0x000000ff
EXPECT32(shiftedOut, "shl.b32 %0, 1, %1;", 0, "r"(threadIdx.x + 32))

template <class T> __device__ auto sortable(T key) {
  using Traits = cub::Traits<T>;
  return Traits::TwiddleIn(reinterpret_cast<typename Traits::UnsignedBits &>(key));
}
__global__ void keysKeepTheirOrder() {
  bool sorts = sortable(-2.0f) < sortable(-1.0f) && sortable(-1.0f) < sortable(0.5f) &&
               sortable(-1) < sortable(1) && sortable(1u) < sortable(0x80000000u) &&
               cub::Traits<float>::TwiddleOut(sortable(-2.0f)) == 0xc0000000;
  // CHECK: :[[@LINE+2]]:3: warning: mask 0x000000ff
  // CHECK: note: for example with
  __syncwarp(sorts ? 0xffu : 0xffffffffu);
}

// Lane 31 overflows, which must not void every run.
__global__ void lanesBelow(int n) {
  int below = (1 << threadIdx.x % 32) - 1;
  if (__popc(below) < n)
    // CHECK: :[[@LINE+2]]:5: warning: mask 0xffffffff
    // CHECK: note: for example with
    __syncwarp();
}
