// Enough of CUDA to run generated kernels on the CPU, a thread at a time.
// Shares nothing with warplint.

#ifndef WARPLINT_TEST_PROPERTY_ORACLE_H
#define WARPLINT_TEST_PROPERTY_ORACLE_H

#include <bitset>
#include <functional>

#define __global__
#define __device__

struct dim3 {
  dim3(unsigned X = 1, unsigned Y = 1) : x(X), y(Y) {}
  unsigned x, y;
};
extern dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

/// Sites, by their number within the kernel.
using SiteSet = std::bitset<128>;

/// A number that remembers which shuffles left it undefined. Assigning it to
/// global memory uses it.
struct value_t {
  value_t(unsigned Number = 0, SiteSet UndefinedBy = {})
      : Number(Number), UndefinedBy(UndefinedBy) {}
  value_t(const value_t &) = default;
  value_t &operator=(const value_t &Other);
  value_t &operator+=(const value_t &Other);

  unsigned Number;
  SiteSet UndefinedBy;
};
value_t min(const value_t &A, const value_t &B);
void atomicAdd(value_t *To, const value_t &Added);

enum class ScopeKind {
  Call,
  Loop,
  /// An arm of a branch, which ends where its siblings do.
  Arm,
  /// An arm that ends in a jump or falls through, so that it is a matter of
  /// taste which code is its sibling.
  OpenArm,
};

/// While it lives, one step of the thread's path: a call, a loop with its
/// iteration, or a branch with its arm. Positions rise in execution order.
struct Scope {
  Scope(ScopeKind Kind, int Position, int Index = 0);
  ~Scope();
  void nextIteration();

  unsigned Depth;
};

/// Names the site of the next collective. Two sites at one position are the
/// same call in the two arms of a branch. The result of a steering site goes
/// on to decide branches.
void at(int Site, int Position, bool Steers);
/// Comes before a kernel's `return`.
void leave(int Position);
/// Runs one launch and prints its verdict as a line of JSON.
void run(dim3 Grid, dim3 Block, const std::function<void(value_t *)> &Kernel);

void __syncwarp(unsigned Mask = ~0u);
unsigned __ballot_sync(unsigned Mask, bool Vote);
int __any_sync(unsigned Mask, bool Vote);
int __all_sync(unsigned Mask, bool Vote);
unsigned __match_any_sync(unsigned Mask, unsigned Key);
unsigned __reduce_add_sync(unsigned Mask, unsigned Term);
unsigned __reduce_max_sync(unsigned Mask, unsigned Term);
void __syncthreads();
int __syncthreads_count(bool Vote);
int __syncthreads_or(bool Vote);
inline int __popc(unsigned Bits) { return __builtin_popcount(Bits); }
inline int __ffs(unsigned Bits) { return __builtin_ffs(Bits); }

#define DECLARE_SHUFFLE(Name)                                                  \
  value_t Name(unsigned Mask, value_t Value, unsigned Lane, int Width = 32);   \
  inline unsigned Name(unsigned Mask, unsigned Value, unsigned Lane,           \
                       int Width = 32) {                                       \
    return Name(Mask, value_t(Value), Lane, Width).Number;                     \
  }
DECLARE_SHUFFLE(__shfl_sync)
DECLARE_SHUFFLE(__shfl_up_sync)
DECLARE_SHUFFLE(__shfl_down_sync)
DECLARE_SHUFFLE(__shfl_xor_sync)

#endif
