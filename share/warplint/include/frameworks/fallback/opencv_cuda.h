// What kernels and their launchers need of OpenCV's core: views of images, and checks.
#pragma once
#pragma clang system_header
#include "../warplint_checks.h"
#include <cuda_runtime.h>
#include <limits>
#pragma clang force_cuda_host_device begin

typedef unsigned char uchar;
typedef signed char schar;
typedef unsigned short ushort;
typedef unsigned uint;

#define CV_EXPORTS
#define CV_PI 3.141592653589793
#define CV_PI_F 3.14159265f
#define CV_UNUSED(...) (void)(__VA_ARGS__)
#define CV_Assert(...) __WARPLINT_CHECK(__VA_ARGS__)
#define CV_DbgAssert(...) __WARPLINT_CHECK(__VA_ARGS__)
#define CV_Error(...) __WARPLINT_FAIL
#define CV_Error_(...) __WARPLINT_FAIL

// The type of a pixel holds its depth, and its further channels above that.
#define CV_MAKETYPE(depth, channels) ((depth) + 8 * ((channels) - 1))
#define __WARPLINT_DEPTH(name, depth) \
  constexpr int name = depth, name##C1 = depth, name##C2 = CV_MAKETYPE(depth, 2), \
                name##C3 = CV_MAKETYPE(depth, 3), name##C4 = CV_MAKETYPE(depth, 4);
__WARPLINT_DEPTH(CV_8U, 0)
__WARPLINT_DEPTH(CV_8S, 1)
__WARPLINT_DEPTH(CV_16U, 2)
__WARPLINT_DEPTH(CV_16S, 3)
__WARPLINT_DEPTH(CV_32S, 4)
__WARPLINT_DEPTH(CV_32F, 5)
__WARPLINT_DEPTH(CV_64F, 6)

namespace cv {
template <class... _As> [[noreturn]] void error(const _As &...);

struct Size {
  int width, height;
  Size(int __width = 0, int __height = 0) : width(__width), height(__height) {}
  int area() const { return width * height; }
  bool empty() const { return width <= 0 || height <= 0; }
  bool operator==(Size __other) const { return width == __other.width && height == __other.height; }
  bool operator!=(Size __other) const { return !(*this == __other); }
};
} // namespace cv

namespace cv::cuda {
template <class _Tp> struct DevPtr {
  typedef _Tp elem_type;
  typedef int index_type;
  enum { elem_size = sizeof(_Tp) };
  _Tp *data;

  DevPtr(_Tp *__data = nullptr) : data(__data) {}
  size_t elemSize() const { return sizeof(_Tp); }
  operator _Tp *() const { return data; }
};

template <class _Tp> struct PtrSz : DevPtr<_Tp> {
  size_t size;
  PtrSz(_Tp *__data = nullptr, size_t __size = 0) : DevPtr<_Tp>(__data), size(__size) {}
};

template <class _Tp> struct PtrStep : DevPtr<_Tp> {
  // In bytes.
  size_t step;

  PtrStep() : step(0) {}
  PtrStep(_Tp *__data, size_t __step) : DevPtr<_Tp>(__data), step(__step) {}
  _Tp *ptr(int __row = 0) const { return (_Tp *)((char *)this->data + __row * step); }
  _Tp &operator()(int __row, int __column) const { return ptr(__row)[__column]; }
};

template <class _Tp> struct PtrStepSz : PtrStep<_Tp> {
  int cols, rows;

  PtrStepSz() : cols(0), rows(0) {}
  PtrStepSz(int __rows, int __columns, _Tp *__data, size_t __step)
      : PtrStep<_Tp>(__data, __step), cols(__columns), rows(__rows) {}
  template <class _Up>
  explicit PtrStepSz(const PtrStepSz<_Up> &__other)
      : PtrStepSz(__other.rows, __other.cols, (_Tp *)__other.data, __other.step) {}
};

#define __WARPLINT_VIEWS(suffix, type) \
  typedef PtrStep<type> PtrStep##suffix; \
  typedef PtrStepSz<type> PtrStepSz##suffix;
__WARPLINT_VIEWS(b, uchar)
__WARPLINT_VIEWS(us, ushort)
__WARPLINT_VIEWS(i, int)
__WARPLINT_VIEWS(f, float)

// The host's handle of an image, which a launch converts to a view.
struct GpuMat {
  int flags, rows, cols;
  size_t step;
  uchar *data, *datastart, *dataend;

  template <class... _As> explicit GpuMat(const _As &...);
  GpuMat();
  template <class _Tp> operator PtrStepSz<_Tp>() const { return {rows, cols, (_Tp *)data, step}; }
  template <class _Tp> operator PtrStep<_Tp>() const { return {(_Tp *)data, step}; }
  template <class _Tp = uchar> _Tp *ptr(int __row = 0) const {
    return (_Tp *)(data + __row * step);
  }
  void *cudaPtr() const { return data; }
  Size size() const { return {cols, rows}; }
  bool empty() const { return !data; }
  bool isContinuous() const;
  int type() const, depth() const, channels() const;
  size_t elemSize() const, elemSize1() const, step1() const;

#define __WARPLINT_CHANGES(name) template <class... _As> GpuMat &name(const _As &...);
#define __WARPLINT_DERIVES(name) template <class... _As> GpuMat name(_As &&...) const;
  __WARPLINT_CHANGES(create)
  __WARPLINT_CHANGES(release)
  __WARPLINT_CHANGES(upload)
  __WARPLINT_CHANGES(adjustROI)
  __WARPLINT_DERIVES(setTo)
  __WARPLINT_DERIVES(download)
  __WARPLINT_DERIVES(copyTo)
  __WARPLINT_DERIVES(convertTo)
  __WARPLINT_DERIVES(locateROI)
  __WARPLINT_DERIVES(clone)
  __WARPLINT_DERIVES(reshape)
  __WARPLINT_DERIVES(row)
  __WARPLINT_DERIVES(col)
  __WARPLINT_DERIVES(rowRange)
  __WARPLINT_DERIVES(colRange)
  __WARPLINT_DERIVES(operator())
  void swap(GpuMat &);
};

// These give their output a size that is not their input's.
template <class... _As> void ensureSizeIsEnough(_As &&...);
template <class... _As> void resize(_As &&...);
template <class... _As> void pyrDown(_As &&...);
template <class... _As> void pyrUp(_As &&...);
template <class... _As> void copyMakeBorder(_As &&...);
template <class... _As> void warpAffine(_As &&...);
template <class... _As> void warpPerspective(_As &&...);
template <class... _As> GpuMat createContinuous(_As &&...);

namespace device {
inline int divUp(int __total, int __grain) { return (__total + __grain - 1) / __grain; }
using std::numeric_limits;
template <class _To, class _From> _To saturate_cast(_From);

template <class _Tp, int _Channels> struct TypeVec;
template <class _Tp> struct VecTraits;
#define __WARPLINT_CHANNELS(vector, scalar, count) \
  template <> struct TypeVec<scalar, count> { \
    typedef vector vec_type; \
  }; \
  template <> struct VecTraits<vector> { \
    typedef scalar elem_type; \
    enum { cn = count }; \
    static vector all(scalar); \
    template <class... _As> static vector make(_As...); \
  };
#define __WARPLINT_PIXELS(name, scalar) \
  __WARPLINT_CHANNELS(scalar, scalar, 1) \
  __WARPLINT_CHANNELS(name##2, scalar, 2) \
  __WARPLINT_CHANNELS(name##3, scalar, 3) \
  __WARPLINT_CHANNELS(name##4, scalar, 4)
__WARPLINT_PIXELS(uchar, uchar)
__WARPLINT_PIXELS(char, schar)
__WARPLINT_PIXELS(ushort, ushort)
__WARPLINT_PIXELS(short, short)
__WARPLINT_PIXELS(uint, uint)
__WARPLINT_PIXELS(int, int)
__WARPLINT_PIXELS(float, float)
__WARPLINT_PIXELS(double, double)

// Arithmetic on pixels promotes their elements, as that on numbers does.
template <class _Tp, class _Up>
using __promoted = typename TypeVec<
    decltype(typename VecTraits<_Tp>::elem_type() + typename VecTraits<_Up>::elem_type()),
    int(VecTraits<_Tp>::cn) < int(VecTraits<_Up>::cn) ? int(VecTraits<_Up>::cn)
                                                      : int(VecTraits<_Tp>::cn)>::vec_type;
template <class _Tp, class _Up> __promoted<_Tp, _Up> operator+(_Tp, _Up);
template <class _Tp, class _Up> __promoted<_Tp, _Up> operator-(_Tp, _Up);
template <class _Tp, class _Up> __promoted<_Tp, _Up> operator*(_Tp, _Up);
template <class _Tp, class _Up> __promoted<_Tp, _Up> operator/(_Tp, _Up);

template <class _Tp> struct ForceGlob {
  static void Load(const _Tp *__from, int __index, _Tp &__into) { __into = __from[__index]; }
};
} // namespace device
} // namespace cv::cuda

#pragma clang force_cuda_host_device end
