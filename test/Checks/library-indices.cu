// Libraries give the numbers that kernels index with, and touch memory for them.
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups/scan.h>
#include <cub/cub.cuh>
#include <iterator>
#include <torch/extension.h>
namespace cg = cooperative_groups;

// Each thread has a cell of its own only if the number is exactly its lane.
#define LANE(name, number) \
  __global__ void name(int *data) { \
    __shared__ int cells[32]; \
    auto warp = cg::tiled_partition<32>(cg::this_thread_block()); \
    cells[number] = data[threadIdx.x]; \
    data[threadIdx.x] = cells[threadIdx.x]; \
  } \
  void launch_##name(int *data) { name<<<1, 32>>>(data); }
LANE(exclusive, cg::exclusive_scan(warp, 1))
LANE(inclusive, cg::inclusive_scan(warp, 2, cg::plus<int>()) / 2 - 1)
LANE(total, cg::reduce(warp, 1, cg::plus<int>()) - 32 + threadIdx.x)
LANE(broadcast, cg::invoke_one_broadcast(warp, [] { return 0; }) + threadIdx.x)
LANE(runTimeTile, cg::tiled_partition(cg::this_thread_block(), 32).thread_rank())
LANE(cubLane, cub::LaneId())
LANE(torchMask, __popc(at::cuda::getLaneMaskLt()))
LANE(pointers, std::distance(data, data + threadIdx.x))
LANE(bits, cub::BFE(threadIdx.x << 3, 3, 5))

// CHECK: :[[@LINE+1]]:{{.*}} warning: cannot confirm
LANE(greatest, cg::inclusive_scan(warp, int(threadIdx.x), cg::greater<int>()))

__device__ int sumOf(cg::thread_group group, int *parts, int own) {
  for (int half = group.size() / 2; half > 0; half /= 2) {
    parts[group.thread_rank()] = own;
    group.sync();
    if (group.thread_rank() < half)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
      own += parts[group.thread_rank() + half];
  }
  return own;
}
__global__ void anyGroup(int *data) {
  __shared__ int parts[128];
  data[threadIdx.x] = sumOf(cg::this_thread_block(), parts, data[threadIdx.x]);
}
void launchAnyGroup(int *data) { anyGroup<<<1, 128>>>(data); }

template <cub::BlockLoadAlgorithm How> __global__ void reload(float *data) {
  __shared__ float tile[128];
  float own[2];
  cub::BlockLoad<float, 64, 2>().Load(data, own, 100, 0.f);
  cub::BlockStore<float, 64, 2>().Store(tile, own);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} [cuda-shared-race]
  cub::BlockLoad<float, 64, 2, How>().Load(tile, own);
  cub::StoreDirectBlocked(threadIdx.x, data, own, 100);
}
void launchReload(float *data) { reload<cub::BLOCK_LOAD_STRIPED><<<1, 64>>>(data); }

__global__ void reloadOwn(float *data) {
  __shared__ float tile[128];
  float own[2];
  cub::LoadDirectWarpStriped(threadIdx.x, data, own);
  cub::StoreDirectStriped<64>(threadIdx.x, tile, own);
  cub::BlockLoad<float, 64, 2, cub::BLOCK_LOAD_STRIPED>().Load(tile, own);
  cub::StoreDirectWarpStriped(threadIdx.x, data, own);
}
void launchOwn(float *data) { reloadOwn<<<1, 64>>>(data); }

// Its arguments say that the block has one dimension.
__global__ void rowMajor(int *data) {
  __shared__ int cells[1024];
  cells[threadIdx.x] = data[cub::RowMajorTid(64, 1, 1)];
  atomicAdd(data + 1024, cells[threadIdx.x]);
}

// The class says how large the block may be.
__global__ void scaleTile(float *data) {
  float own[4];
  cub::BlockLoad<float, 128, 4>().Load(data + blockIdx.x * 512, own);
  own[0] *= 2;
  cub::BlockStore<float, 128, 4>().Store(data + blockIdx.x * 512, own);
}
void launchScale(float *data, int blocks, int threads) { scaleTile<<<blocks, threads>>>(data); }

struct Ticket {
  __device__ explicit Ticket(int &&number) : number(number) {}
  int number;
};
__global__ void noDefault(int *data) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  atomicAdd(data, cg::invoke_one_broadcast(warp, [](int &&n) { return Ticket(n + 1); }, 0).number);
}

// The largest lane of a warp picks a place in the other warp's half.
__global__ void afterLargest(float *out) {
  __shared__ float own[64];
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  own[threadIdx.x] = 1;
  int last = cg::reduce(warp, int(threadIdx.x), cg::greater<int>());
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'own[32]', {{.*}} [cuda-shared-race]
  out[threadIdx.x] = own[(last + 1) % 64];
}
void launchLargest(float *out) { afterLargest<<<1, 64>>>(out); }
