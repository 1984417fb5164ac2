// RUN: not warplint %s | FileCheck %s --implicit-check-not=warning:

// A group's call needs the whole group, and no more.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__global__ void partOfATile(int *out) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  int t = threadIdx.x, rank = tile.thread_rank(), same;
  if (rank < 4)
    // CHECK: :[[@LINE+4]]:10: warning: 'thread_block_tile::sync' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    // CHECK: :[[@LINE-2]]:7: note: lanes part here: 'rank < 4' is false in lanes 4-7, 12-15, 20-23, 28-31
    // CHECK: :[[@LINE-6]]:17: note: for example with <<<1, {{[0-9]+}}>>>, in warp 0: ####............................
    // CHECK: :[[@LINE-4]]:7: note: let every lane make the call and guard only the load and the store
    tile.sync();
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:9: warning: 'thread_block_tile::sync' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    cg::sync(tile);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::shfl' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.shfl(t, 0);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::shfl_up' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.shfl_up(t, 1);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::shfl_down' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.shfl_down(t, 1);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::shfl_xor' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.shfl_xor(t, 1);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::ballot' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.ballot(t);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::any' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.any(t);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::all' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.all(t);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::match_any' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.match_any(t);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:19: warning: 'thread_block_tile::match_all' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = tile.match_all(t, same);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:18: warning: 'thread_block_tile::reduce' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = cg::reduce(tile, t, cg::plus<int>());
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:18: warning: 'thread_block_tile::inclusive_scan' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = cg::inclusive_scan(tile, t);
  if (rank < 4)
    // CHECK: :[[@LINE+1]]:18: warning: 'thread_block_tile::exclusive_scan' needs lanes 4-7, which do not make this call [cuda-divergent-sync]
    out[t] = cg::exclusive_scan(tile, t);
}

__global__ void wholeTiles(int *out) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  if (tile.meta_group_rank() % 2) {
    tile.sync();
    out[threadIdx.x] = tile.shfl_down(1, 4) + cg::reduce(tile, 1, cg::plus<int>());
  }
}

__global__ void reductionOverExitedLanes(int *out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (threadIdx.x >= 20)
    return;
  // CHECK: :[[@LINE+1]]:26: warning: 'thread_block_tile::reduce' reads lane 20, which has exited, and the undefined value is used [cuda-inactive-source-lane]
  out[threadIdx.x] = cg::reduce(warp, 1.0f, cg::plus<float>());
}

__global__ void coalescedFitsAnyBranch(int *out) {
  if (threadIdx.x % 3 == 0) {
    auto here = cg::coalesced_threads();
    here.sync();
    out[threadIdx.x] = here.shfl(1, 0) + cg::reduce(here, 1, cg::plus<int>());
  }
}

__global__ void blockSync() {
  cg::thread_block block = cg::this_thread_block();
  if (block.group_index().x == 0)
    block.sync();
  if (block.thread_rank() < 32)
    // CHECK: :[[@LINE+1]]:5: warning: this barrier waits for the whole block, and threads 32-63 do not come to it [cuda-divergent-barrier]
    block.sync();
  if (block.thread_rank() < 8)
    // CHECK: :[[@LINE+1]]:9: warning: this barrier waits for the whole block, and threads 8-63 do not come to it [cuda-divergent-barrier]
    cg::sync(block);
}

__global__ void gridSync() {
  cg::grid_group grid = cg::this_grid();
  grid.sync();
  if (threadIdx.x % 2 == 0)
    // CHECK: :[[@LINE+1]]:10: warning: this barrier waits for the whole block, and threads 1, 3, 5, 7, ... do not come to it [cuda-divergent-barrier]
    grid.sync();
}

__global__ void tileSyncOrdersMemory(int *out) {
  __shared__ int slots[1024];
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  slots[threadIdx.x] = 1;
  tile.sync();
  out[threadIdx.x] = slots[threadIdx.x ^ 8];
  // CHECK: :[[@LINE+1]]:23: warning: lane 0 reads shared memory that lane 16 writes, with nothing ordering the two [cuda-implicit-lockstep]
  out[threadIdx.x] += slots[threadIdx.x ^ 16];
}
