// The tiles that WMMA's PTX loads and stores are accesses.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

template <bool Meets> __global__ void load(const short *in, unsigned *out) {
  __shared__ short tile[16][16];
  for (int i = threadIdx.x; i < 256; i += 64)
    tile[i / 16][i % 16] = in[i];
  if (Meets)
    __syncthreads();
  unsigned a, b, c, d;
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [cuda-shared-race]
  asm volatile("wmma.load.a.sync.aligned.row.m16n16k16.shared.bf16 "
               "{%0, %1, %2, %3}, [%4], %5;"
               : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
               : "l"(tile), "r"(16));
  out[threadIdx.x] = a + b + c + d;
}

// Each warp has a tile of its own, and no stride means the tile's length.
__global__ void store(unsigned *out) {
  __shared__ unsigned tiles[2][128];
  unsigned v = out[threadIdx.x];
  asm volatile("wmma.store.d.sync.aligned.col.m16n16k16.f16 [%0], "
               "{%1, %1, %1, %1};" ::"l"(tiles[threadIdx.x / 32]),
               "r"(v));
  __syncwarp();
  out[threadIdx.x] = tiles[threadIdx.x / 32][threadIdx.x];
}

void launch(const short *in, unsigned *out) {
  load<true><<<1, 64>>>(in, out);
  load<false><<<1, 64>>>(in, out);
  store<<<1, 64>>>(out);
}
