// The samples' arithmetic on vectors and OpenCV's views, where the repository has neither.
// RUN: rm -rf %t && mkdir -p %t/own/common && git init -q %t && cp %s %t/images.cu
// RUN: not warplint --no-toolkit %t/images.cu 2>&1 | FileCheck %s --implicit-check-not=warning:

// A header of the repository's own comes first, even in angle brackets.
// RUN: echo '#define OWN_MATH < 1' > %t/own/common/helper_math.h
// RUN: echo '#include <helper_math.h>' > %t/own/own.cu
// RUN: echo '__global__ void k() { if (threadIdx.x OWN_MATH) __syncthreads(); }' >> %t/own/own.cu
// RUN: not warplint --no-toolkit %t/own/own.cu | FileCheck %s --check-prefix=OWN
// OWN: warning: {{.*}} [cuda-divergent-barrier]

#include <helper_math.h>
#include <opencv2/core/cuda/common.hpp>

using namespace cv::cuda;

#define MIRROR(name, meet)                                                                         \
  __global__ void name(PtrStepSz<float4> image) {                                                  \
    __shared__ device::TypeVec<float, 3>::vec_type tile[16][16];                                    \
    int2 own = make_int2(threadIdx), at = make_int2(blockIdx) * 16 + own, other = 15 - own;        \
    tile[own.y][own.x] = normalize(make_float3(image(at.y, at.x)));                                \
    meet;                                                                                          \
    image(at.y, at.x) += make_float4(tile[other.y][other.x], 1);                                   \
  }                                                                                                \
  void launch##name(const GpuMat &image) {                                                         \
    CV_Assert(image.cols % 16 == 0 && image.step >= image.cols * sizeof(float4));                  \
    name<<<dim3(device::divUp(image.cols, 16), image.rows / 16), dim3(16, 16)>>>(image);           \
  }

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}'tile[15][15]'{{.*}} [cuda-shared-race]
MIRROR(tooEarly, )
MIRROR(inTime, __syncthreads())

__global__ void pairUp(PtrStepSzf row) {
  if (threadIdx.x < row.cols)
    row(0, threadIdx.x) = __shfl_xor_sync(~0u, row(0, threadIdx.x), 1);
}
void launchChecked(const GpuMat &row) {
  if (row.cols % 32)
    CV_Error_(1, ("%d columns", row.cols));
  pairUp<<<1, 64>>>(row);
}
void launchResized(const GpuMat &image, GpuMat &row) {
  cv::cuda::resize(image, row, cv::Size(64, 1));
  pairUp<<<1, 64>>>(row);
}
void launchEnlarged(GpuMat &row) {
  ensureSizeIsEnough(1, 64, CV_32FC1, row);
  pairUp<<<1, 64>>>(row);
}
// The last two leave the shuffle unconfirmed.
// CHECK: 1 unconfirmed

namespace cv::cuda::device {
static_assert(__is_same(decltype(0.5f * uchar3()), float3));
static_assert(__is_same(decltype(uchar4() - uchar4()), int4));
} // namespace cv::cuda::device
