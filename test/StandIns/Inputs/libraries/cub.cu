#include <cub/block/block_scan.cuh>
#include <cub/cub.cuh>

template <int Threads>
__global__ void collectives(const float *in, float *out) {
  using Load =
      cub::BlockLoad<float, Threads, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Reduce = cub::BlockReduce<float, Threads>;
  using Scan = cub::BlockScan<float, Threads>;
  __shared__ union {
    typename Load::TempStorage load;
    typename Reduce::TempStorage reduce;
    typename Scan::TempStorage scan;
    cub::WarpReduce<float, 8>::TempStorage warp;
  } storage;
  float items[4], total;
  Load(storage.load).Load(in, items, 100, 0.0f);
  Scan(storage.scan).ExclusiveSum(items, items, total);
  total += Reduce(storage.reduce).Reduce(items, [](float a, float b) {
    return a * b;
  });
  *out = cub::WarpReduce<float, 8>(storage.warp).Sum(total);
}

__global__ void search(const int *sorted, int *out) {
  int items[4];
  cub::LoadDirectBlockedVectorized(threadIdx.x, sorted, items);
  items[0] = cub::UpperBound(sorted, 100, items[1]) -
             cub::LowerBound(sorted, 100, items[1]);
  cub::StoreDirectBlockedVectorized(threadIdx.x, out, items);
}

void launch(const float *in, float *out, int n) {
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, in, out, n);
  collectives<128><<<1, 128>>>(in, out);
}
