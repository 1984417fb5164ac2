// The first launches of a long kernel do not use up the work for the later ones.
// RUN: warplint --stats %s 2>&1 | FileCheck %s

template <int Rounds> __device__ unsigned stir(unsigned hash, int step) {
  if constexpr (Rounds > 1)
    return stir<Rounds / 2>(stir<Rounds / 2>(hash, step), step);
  else
    return hash * 31 + step;
}

__global__ void mix(unsigned *out, int step) {
  unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: line [[@LINE+1]]: global-memory access exercised
  out[2 * at + stir<256>(at, step) % 2] = at;
}

void launch(unsigned *out, int step) {
  mix<<<8, 1024>>>(out, step);
  mix<<<8, 1024>>>(out, step + 1);
  mix<<<8, 1024>>>(out, step + 2);
  mix<<<8, 1024>>>(out, step + 3);
  mix<<<8, 1024>>>(out, step + 4);
}
