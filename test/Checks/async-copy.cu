// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/ptx>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;
namespace ptx = cuda::ptx;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void neverCommitted(const int *in, int *out) {
  __shared__ int tile[64];
  __pipeline_memcpy_async(tile + threadIdx.x, in, 4);
  __pipeline_wait_prior(0);
  // CHECK: :[[@LINE+2]]:22: warning: thread 0 reads 'tile[0]' while its own asynchronous copy may still be writing it [cuda-async-copy]
  // CHECK: :[[@LINE+1]]:22: note: the copy is in no group yet: commit it and wait for its group before this, then '__syncthreads()' if other threads use it too
  out[threadIdx.x] = tile[threadIdx.x];
}

__global__ void barrierBeforeWait(const int *in, int *out) {
  __shared__ int tile[64];
  __pipeline_memcpy_async(tile + threadIdx.x, in, 4);
  __pipeline_commit();
  __syncthreads();
  __pipeline_wait_prior(0);
  // CHECK: :[[@LINE+2]]:22: warning: thread 0 reads 'tile[63]' while thread 63's asynchronous copy may still be writing it [cuda-async-copy]
  // CHECK: :[[@LINE-2]]:3: note: this wait tells only its own thread that the copy is complete: put '__syncthreads()' after it
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

template <int Left> __global__ void twoGroups(const int *in, int *out) {
  __shared__ int tile[2][64];
  auto block = cg::this_thread_block();
  cg::memcpy_async(block, tile[0], in, sizeof tile[0]);
  cg::memcpy_async(block, tile[1], in + 64, sizeof tile[1]);
  cg::wait_prior<Left>(block);
  out[threadIdx.x] = tile[0][63 - threadIdx.x];
  // CHECK: :[[@LINE+2]]:27: warning: thread 0 reads 'tile[1][63]' while thread 63's
  // CHECK: :[[@LINE-3]]:7: note: this wait leaves the latest 1 of the groups in flight, and 0 came after the copy's: allow at most 0 here
  out[64 + threadIdx.x] = tile[1][63 - threadIdx.x];
}

__global__ void refilledWhileRead(const int *in, int *out) {
  __shared__ int tile[64];
  auto pipe = cuda::make_pipeline();
  for (int k = 0; k < 3; ++k) {
    pipe.producer_acquire();
    cuda::memcpy_async(tile + threadIdx.x, in + k, sizeof(int), pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    __syncthreads();
    // CHECK: :[[@LINE+2]]:33: warning: thread 63 reads 'tile[0]', which an asynchronous copy of thread 0 refills, with nothing ordering the two [cuda-async-copy]
    // CHECK: :[[@LINE-5]]:11: note: put '__syncthreads()' before this
    out[64 * k + threadIdx.x] = tile[63 - threadIdx.x];
    pipe.consumer_release();
  }
}

__global__ void blockPipeline(const int *in, int *out) {
  __shared__ int tile[2][32];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  bool produces = threadIdx.x < 32;
  auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state,
                                  produces ? cuda::pipeline_role::producer
                                           : cuda::pipeline_role::consumer);
  for (int k = 0; k < 5; ++k)
    if (produces) {
      pipe.producer_acquire();
      cuda::memcpy_async(&tile[k % 2][threadIdx.x], in + k, sizeof(int), pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      out[64 * k + threadIdx.x] = tile[k % 2][63 - threadIdx.x];
      pipe.consumer_release();
    }
}

__global__ void arrivalIsNoWait(const int *in, int *out) {
  __shared__ int tile[64];
  __shared__ Barrier full;
  if (threadIdx.x == 0)
    init(&full, 64);
  __syncthreads();
  cuda::memcpy_async(cg::this_thread_block(), tile, in, sizeof tile, full);
  auto token = full.arrive();
  // CHECK: :[[@LINE+2]]:15: warning: thread 0 reads 'tile[0]' while its own
  // CHECK: :[[@LINE+1]]:15: note: wait for that phase of the mbarrier before this
  int early = tile[threadIdx.x];
  full.wait(static_cast<decltype(token) &&>(token));
  out[threadIdx.x] = early + tile[63 - threadIdx.x];
}

// Two tensor copies end one phase, and a test that is not repeated may fail.
template <bool Repeats> __global__ void tensorCopies(const void *map, int *out) {
  __shared__ int left[64], right[64];
  __shared__ uint64_t full;
  if (threadIdx.x == 0) {
    ptx::mbarrier_init(&full, 1);
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &full, 512);
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, left, map, {0}, &full);
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, right, map, {1}, &full);
  }
  __syncthreads();
  while (!ptx::mbarrier_try_wait_parity(&full, 0) && Repeats)
    ;
  if (Repeats)
    out[threadIdx.x] = left[threadIdx.x] + right[threadIdx.x];
  else
    // CHECK: :[[@LINE+1]]:24: warning: thread 0 reads 'right[0]' while its own
    out[threadIdx.x] = right[threadIdx.x];
}

template <bool Fences> __device__ void storeTile(int *tile, int *out) {
  tile[threadIdx.x] = threadIdx.x;
  if (Fences)
    ptx::fence_proxy_async();
  __syncthreads();
  if (threadIdx.x == 0) {
    // CHECK: :[[@LINE+2]]:10: warning: thread 0 starts a copy out of 'unfenced[0]', which thread 0 has written, with no proxy fence between the two [cuda-async-copy]
    // CHECK: :[[@LINE-6]]:3: note: run 'fence.proxy.async' in every thread that writes
    ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, out, tile, 256);
    ptx::cp_async_bulk_commit_group();
  }
}

__global__ void noProxyFence(int *out) {
  __shared__ int unfenced[64];
  storeTile<false>(unfenced, out);
}

__global__ void writtenWhileStored(int *out) {
  __shared__ int tile[64];
  storeTile<true>(tile, out);
  __syncthreads();
  // CHECK: :[[@LINE+1]]:3: warning: thread 0 writes 'tile[0]' while its own asynchronous copy may still be reading it [cuda-async-copy]
  tile[threadIdx.x] = 0;
}

__global__ void writtenAfterTheStore(int *out) {
  __shared__ int tile[64];
  storeTile<true>(tile, out);
  ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
  __syncthreads();
  tile[threadIdx.x] = 0;
}

__global__ void hiddenAsARace(const int *in, int *out) {
  __shared__ int tile[64];
  __pipeline_memcpy_async(tile + threadIdx.x, in, 4);
  out[threadIdx.x] = tile[63 - threadIdx.x]; // NOLINT(cuda-shared-race)
}

__global__ void lastGroupAfterTheLoop(const int *in, int *out) {
  __shared__ int tile[4][64];
  for (int k = 0; k < 4; ++k) {
    __pipeline_memcpy_async(&tile[k][threadIdx.x], in, 4);
    __pipeline_commit();
    __pipeline_wait_prior(1);
  }
  // CHECK: :[[@LINE+2]]:22: warning: thread 0 reads 'tile[3][0]' while its own
  // CHECK: :[[@LINE+1]]:22: note: wait for all groups between the loop and this
  out[threadIdx.x] = tile[3][threadIdx.x];
}

__global__ void signalledWhileInFlight(const int *in, int *out) {
  __shared__ int tile[32];
  if (threadIdx.x < 32) {
    // CHECK: :[[@LINE+6]]:24: warning: thread 32 reads 'tile[0]' while thread 0's
    // CHECK: :[[@LINE+1]]:5: note: before this thread signals the other, let it commit the copy
    __pipeline_memcpy_async(tile + threadIdx.x, in, 4);
    asm volatile("bar.arrive 1, 64;");
  } else {
    asm volatile("bar.sync 1, 64;");
    out[threadIdx.x] = tile[threadIdx.x - 32];
  }
}

__global__ void bytesNotExpected(const void *map) {
  __shared__ int tile[64];
  __shared__ uint64_t full;
  ptx::mbarrier_init(&full, 1);
  ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, tile, map, {0}, &full);
  ptx::mbarrier_arrive(&full);
  // CHECK: :[[@LINE+1]]:16: warning: thread 0 waits here for ever, for a phase that expects none of the bytes that are copied
  while (!ptx::mbarrier_try_wait_parity(&full, 0))
    ;
}

__global__ void fenceOfAnotherSpace(int *out) {
  __shared__ int staged[4];
  staged[0] = 1;
  asm volatile("fence.proxy.async.global;");
  // CHECK: :[[@LINE+1]]:8: warning: thread 0 starts a copy out of 'staged[0]', which thread 0 has written, with no proxy fence
  ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, out, staged, 16);
}

// The first part holds eight steps, and nothing here says that there are no more.
__global__ void partsOfOneArray(const int *in, int *out, int steps, int absent) {
  extern __shared__ int all[];
  int *perStep = all, *state = all + 8;
  if (in[0] != absent)
    __pipeline_memcpy_async(state + threadIdx.x, in, 4);
  else
    state[threadIdx.x] = 0;
  if (threadIdx.x < steps)
    perStep[threadIdx.x] = in[threadIdx.x];
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  out[threadIdx.x] = state[0] + perStep[0];
}

// A run that is steered to both accesses is no execution.
__global__ void eitherReadsOrCopies(const int *in, int *out) {
  __shared__ int tile[64];
  int isFull = in[0] * in[0] == 123454321 ? 1 : 0;
  tile[threadIdx.x] = 0;
  __syncthreads();
  if (isFull != 0)
    out[threadIdx.x] = tile[63 - threadIdx.x];
  out[64 + threadIdx.x] = 0;
  if (isFull == 0)
    __pipeline_memcpy_async(tile + threadIdx.x, in, 4);
  if (isFull == 0)
    __pipeline_commit();
}

void launch(int *in, int *out) {
  eitherReadsOrCopies<<<1, 64>>>(in, out);
  lastGroupAfterTheLoop<<<1, 64>>>(in, out);
  signalledWhileInFlight<<<1, 64>>>(in, out);
  bytesNotExpected<<<1, 1>>>(in);
  fenceOfAnotherSpace<<<1, 1>>>(out);
  neverCommitted<<<1, 64>>>(in, out);
  barrierBeforeWait<<<1, 64>>>(in, out);
  twoGroups<1><<<1, 64>>>(in, out);
  refilledWhileRead<<<1, 64>>>(in, out);
  blockPipeline<<<1, 64>>>(in, out);
  arrivalIsNoWait<<<1, 64>>>(in, out);
  tensorCopies<true><<<1, 64>>>(in, out);
  tensorCopies<false><<<1, 64>>>(in, out);
  noProxyFence<<<1, 64>>>(out);
  writtenWhileStored<<<1, 64>>>(out);
  writtenAfterTheStore<<<1, 64>>>(out);
  hiddenAsARace<<<1, 64>>>(in, out);
}

// The note names the wait that blocks, not the test that looks ahead.
__global__ void looksAhead(const void *map, int *out) {
  __shared__ int tile[64];
  __shared__ uint64_t full;
  if (threadIdx.x == 0) {
    ptx::mbarrier_init(&full, 1);
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &full, 256);
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, tile, map, {0}, &full);
  }
  __syncthreads();
  // CHECK: :[[@LINE+5]]:22: warning: thread 0 reads 'tile[0]' while its own
  // CHECK: :[[@LINE+1]]:16: note: this wait is for another barrier, or for an earlier phase
  while (!ptx::mbarrier_try_wait_parity(&full, 1))
    ;
  out[64] = ptx::mbarrier_test_wait_parity(&full, 1);
  out[threadIdx.x] = tile[threadIdx.x];
}
void launchAhead(const void *map, int *out) { looksAhead<<<1, 1>>>(map, out); }
