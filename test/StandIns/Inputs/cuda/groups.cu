#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__device__ void wait(cg::thread_group group) { group.sync(); }

__global__ void groups(int *data) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
  int value = tile.shfl_down(data[block.thread_rank()], tile.size() / 2) +
              tile.meta_group_rank();
  value = cg::reduce(tile, value, cg::plus<int>());
  value = cg::reduce(tile, value, [](int a, int b) { return a ^ b; });
  cg::coalesced_group active = cg::coalesced_threads();
  data[0] = cg::exclusive_scan(active, value) + active.ballot(value);
  wait(block);
  cg::sync(cg::this_grid());
}
