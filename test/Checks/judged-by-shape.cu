// A shuffle that whole warps reach needs no run of its own, if the block is assumed to be made of whole warps.
// RUN: not warplint --no-toolkit --strict %s | FileCheck %s --implicit-check-not=warning:

int deviceWarpSize();

__global__ void opaqueWidth(float *out, bool isRare) {
  if (isRare)
    __shfl_xor_sync(~0u, 1.0f, 16);
}
void launchOpaqueWidth(float *out, int height, int width) {
  opaqueWidth<<<1, deviceWarpSize()>>>(out, height * width == 49 * 49);
}

__global__ void oddWidth(float *out, bool isRare) {
  if (isRare)
    // CHECK: :[[@LINE+1]]:{{.*}}: warning: cannot confirm
    __shfl_xor_sync(~0u, 1.0f, 16);
}
void launchOddWidth(float *out, int height, int width) {
  bool isRare = height * width == 49 * 49;
  oddWidth<<<1, isRare ? 49 : 64>>>(out, isRare);
}
