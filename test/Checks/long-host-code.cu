// Host code that takes most of the work leaves the kernel to its inner launcher.
// RUN: warplint --no-toolkit --strict %s | FileCheck %s --allow-empty --implicit-check-not=warning:

__global__ void rows(float *out, int width) {
  int last = threadIdx.x;
  for (int at = last; at < width; last = at, at += blockDim.x)
    ;
  // Its address is known only after the whole loop.
  if (last < width)
    out[blockIdx.x * width + last] += 1;
}
void launchRows(float *out, int width) { rows<<<4, 64>>>(out, width); }

#define SUM for (int i = 0; i < 60; ++i) for (int j = 0; j < 8; ++j) total += i ^ j;
#define TEN(X) X X X X X X X X X X
int main() {
  int total = 0;
  TEN(SUM SUM)
  float *out;
  cudaMalloc(&out, 1 << 24);
  if (total > 0)
    launchRows(out, 50257);
}
